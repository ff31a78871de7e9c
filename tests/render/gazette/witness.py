"""Every fact that a phrase may claim, worked out again from the raw records in per cent.

It shares no code with the paper, and reads the numbers that the paper never sees.
"""

from collections import Counter
from fractions import Fraction

from pbm.rules.characters import duelling_class, tie
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.honour.events import Arming, Counted
from pbm.rules.months import month_index
from pbm.rules.society.events import WentOut
from tests.paris import RULES

FRESH, MARKED, HURT, SPENT, DOWN = range(5)


def band(side, endurance):
    percent = Fraction(100 * endurance, side.full)
    return sum([percent < 90, percent < Fraction(200, 3), percent < 25, percent == 0])


def facing(duel, who):
    return sorted(duel.outcome.sides, key=lambda side: side.who != who)


def moves(side):
    return side.fencing.moves if side.fencing else ()


def blows(side):
    return [(n, m.action.name.lower(), m.blow.fate) for n, m in enumerate(moves(side), 1) if m.blow]


def force(side, at):
    blow = moves(side)[at - 1].blow
    return blow.weapon_factor * blow.action_factor


def shots(duel, side):
    gunplay = duel.outcome.gunplay
    return [shot for shot in gunplay.shots if shot.by == side.who] if gunplay else []


def hits(duel, side):
    landed = [at for at, _, fate in blows(side) if fate == "landed"]
    return landed + [shot.exchange for shot in shots(duel, side) if shot.damage]


def look_after(duel, me, at):
    him = facing(duel, me.who)[1]
    lost = sum(move.blow.damage for move in moves(him)[:at] if move.blow)
    lost += sum(shot.damage for shot in shots(duel, him) if shot.exchange <= at)
    impaled = any(move.blow and move.blow.kills for move in moves(him)[:at])
    return band(me, 0 if impaled else max(me.before - lost, 0))


def surrender(side):
    """The action at which he gave in, or one beyond any fight."""
    return len(moves(side)) if moves(side) and moves(side)[-1].action is Action.SURRENDER else 999


def usual_stroke(me, him):
    tried = [blow for at, blow, _ in blows(me) if at < surrender(him)]
    return next((one for one in tried if tried.count(one) > max(1, len(tried) / 2)), "")


def blade_weights(side, strokes):
    """By the table of 7.6. A kick or a throw owes nothing to the blade."""
    table = RULES.swords.weapon_factor.get(side.weapon)
    return [0 if b in ("kick", "throw") else table[Action[b.upper()]] for _, b, _ in strokes]


def ended(duel, me):
    return look_after(duel, me, surrender(me) - 1) if surrender(me) < 999 else band(me, me.after)


def result(duel, who):
    me, him = facing(duel, who)
    if me.refusal:
        return "both" if him.refusal else "excused" if me.under_half else "refused"
    if him.refusal:
        return "waited" if him.under_half else "walkover"
    return {who: "won", him.who: "lost", None: "drew"}[duel.outcome.winner]


class Witness:
    """Of one duel. `season` is every duel of the game so far, this month's too, with its record."""

    def __init__(self, season, duel):
        at = next(n for n, (_, one) in enumerate(season) if one is duel)
        self.record, self.duel = season[at]
        self.past = {w: [(r, d) for r, d in season[:at] if w in d.parties] for w in duel.parties}
        self.later = {w: [d for _, d in season[at + 1 :] if w in d.parties] for w in duel.parties}
        self.met = [(r, d) for r, d in season[:at] if {*d.parties} == {*duel.parties}]
        self.score = Counter(d.outcome.winner for _, d in self.met)

    def results(self, who):
        return [result(duel, who) for _, duel in self.past[who]]

    def refusals(self, who):
        sides = [facing(duel, who)[0] for _, duel in self.past[who]]
        return sum(bool(me.refusal) and 2 * me.before >= me.full for me in sides)

    def tally(self, who):
        """Wins and defeats."""
        count = Counter(self.results(who))
        return count["won"] + count["walkover"], count["lost"]

    def run(self, who):
        run = 0
        for _, duel in self.past[who]:
            me = facing(duel, who)[0]
            one = "refused" if me.refusal and not me.under_half else result(duel, who)
            steps = {"won": max(run, 0) + 1, "lost": min(run, 0) - 1, "drew": 0}
            steps |= {"walkover": steps["won"], "refused": min(run, 0)}
            run = steps.get(one, run)
        return run

    def wound(self, me):
        """The last duel to cost him anything, if it accounts for the state he came in."""
        for record, duel in reversed(self.past[me.who]):
            then = facing(duel, me.who)[0]
            if hits(duel, facing(duel, me.who)[1]):
                lately = month_index(self.record.month) - month_index(record.month) <= 2
                return (
                    duel if lately and band(then, then.after) >= band(me, me.before) > 0 else None
                )
        return None

    def facts(self, who):
        a, b = facing(self.duel, who)
        truth = self._of_duel(a, b)
        for name, me, him in ("A", a, b), ("B", b, a):
            his = self._of_fight(me, him) | self._of_past(me, him)
            truth |= {f"{name}.{fact}": so for fact, so in his.items()}
        return truth

    def of_stroke(self, who, at):
        duel = self.duel
        a, b = facing(duel, who)
        mine, his = hits(duel, a), hits(duel, b)
        truth = self.of_damage(b, at, at) if at in mine else {}
        for _, blow, fate in (one for one in blows(a) if one[0] == at):
            outdone = any(force(a, n) > force(a, at) for n in mine if n < surrender(b))
            if outdone or look_after(duel, b, at) - band(b, b.before) < 2:
                truth["grave"] = False
            previous = max((n for n in mine + his if n < at), default=None)
            met = moves(b)[at - 1].action.name
            truth |= {name: name == blow for name in ("lunge", "slash", "cut", "kick", "throw")}
            truth |= {name: name == fate for name in type(fate)} | {
                "first": previous is None,
                "opening": [n for n, *_ in blows(a) + blows(b) if n <= at] == [at],
                "on_rest": met == "REST",
                "on_close": met == "CLOSE",
                "on_guard": met in ("PARRY", "BLOCK"),
                "on_attack": met in ("LUNGE", "SLASH", "CUT", "KICK"),
            }
        for shot in (one for one in shots(duel, a) if one.exchange == at):
            exchange = [one for one in duel.outcome.gunplay.shots if one.exchange == at]
            truth |= {name: name == shot.result for name in type(shot.result)}
            truth |= {"opening": at == 1, "answer": exchange[0] is not shot}
            together = duel.outcome.gunplay.terms.firing != "turns"
            truth["crossed"] = together and exchange[0] is not shot and exchange[0].damage
        return dict.fromkeys(("telling", "heavy", "light", "grave", "felling")) | truth

    def is_host(self, me, him):
        visits = [(one.who, one.week, one.host) for one in self.record.every(WentOut)]
        return self.duel.on_the_spot and (him.who, self.duel.week, me.who) in visits

    def landed(self, side, start, end):
        return Counter(b for n, b, fate in blows(side) if start <= n <= end and fate == "landed")

    def of_damage(self, victim, start, end):
        was, now = (look_after(self.duel, victim, n) for n in (start - 1, end))
        return {
            "telling": was != now != DOWN,
            "heavy": now > was + 1,
            "light": now == FRESH,
            "grave": was != now > MARKED,
            "felling": now == DOWN,
        }

    def _of_duel(self, a, b):
        duel, month, men = self.duel, self.record.month, self.record.before.characters
        cause, gunplay, fought = duel.causes[0], duel.outcome.gunplay, not (a.refusal or b.refusal)
        counts = self.record.every(Counted)
        regiments = tie(men[a.who], men[b.who], RULES)
        return {
            grounds.name.lower(): grounds is cause.grounds for grounds in type(cause.grounds)
        } | {
            "grievance": 0 < len(cause.grievance.split()) <= 20,
            "mutual": sum(one.grounds == "vote" for one in duel.causes) == 2,
            "reticent": cause.grievance == "",
            "carried": any(one.challenge.number == cause.number for one in counts),
            "opposed": any(one.challenge.number == cause.number and one.no for one in counts),
            "short": 0 < len(moves(a)) < 5,
            "delayed": cause.due != month and not duel.on_the_spot,
            "spot": duel.on_the_spot,
            "door": duel.lady,
            "hosted": self.is_host(a, b) or self.is_host(b, a),
            "one_stroke": usual_stroke(a, b) and usual_stroke(a, b) == usual_stroke(b, a),
            "comrades": regiments == "same",
            "enemies": regiments == "enemy",
            "rematch": self.met,
            "chronicled": self.met,
            "feud": len(self.met) >= 2,
            "level": self.score[a.who] == self.score[b.who] != 0,
            "fought": fought,
            "drawn": fought and duel.outcome.winner is None,
            "matched": a.weapon is b.weapon,
            "pistols": a.weapon is Weapon.PISTOLS,
            "swords": a.fencing,
            "picked": duel.arming is Arming.PICKED,
            "no_consent": duel.arming is Arming.NO_CONSENT,
            "long": len(moves(a)) >= 25,
            "turns": gunplay and gunplay.terms.firing == "turns",
            "first_blood": gunplay and gunplay.terms.until == "first blood",
            "close": gunplay and gunplay.terms.paces <= 5,
        }

    def _of_fight(self, me, him):
        duel, last = self.duel, min(surrender(me), surrender(him))
        taken, given = hits(duel, him), hits(duel, me)
        mine, his = ([one for one in blows(side) if one[0] < last] for side in (me, him))
        scored, felt = ([one for one in side if one[2] == "landed"] for side in (mine, his))
        came, end, his_end = band(me, me.before), ended(duel, me), ended(duel, him)
        guards, faced = Counter(m.action.name for m in moves(me)), {one[1] for one in blows(him)}
        course = [(look_after(duel, me, n), look_after(duel, him, n)) for n, *_ in scored + felt]
        mistress = self.record.before.characters[me.who].mistress
        afterwards = self.record.after.characters[me.who]
        weights = [blade_weights(me, scored), blade_weights(him, felt)]
        return {
            "won": duel.outcome.winner == me.who,
            "dead": me.after == 0,
            "spared": me.end == "spared",
            "declined": me.refusal,
            "shirked": me.refusal and 2 * me.before >= me.full,
            "yielded": surrender(me) < 999,
            "touched": taken,
            "hurt": any(at < surrender(me) for at in taken),
            "bled": any(blow != "kick" for _, blow, _ in felt),
            "once": len(taken) == 1,
            "battered": len(felt) >= 4 and came != end > MARKED,
            "stung": surrender(me) - 1 in taken,
            "lingered": taken + given and max(taken + given) + 5 < surrender(me) < 999,
            "ahead": len(given) > len(taken),
            "behind": duel.outcome.winner == me.who
            and his_end > MARKED
            and any(low > max(came, high) + 1 for low, high in course),
            "host": self.is_host(me, him),
            "persistent": usual_stroke(me, him),
            "varied": len({blow for _, blow, _ in mine}) > 2,
            "tried": blows(me) or shots(duel, me),
            "threw": any(blow == "throw" for _, blow, _ in blows(me)),
            "threw_true": any(one[1:] == ("throw", "landed") for one in blows(me)),
            "booted": any(one[1:] == ("kick", "landed") for one in blows(me)),
            "riposted": any(one[1:] == ("riposte", "landed") for one in blows(me)),
            "holed": any(shot.result == "hit" for shot in shots(duel, him)),
            "jammed": any(shot.result == "jam" for shot in shots(duel, me)),
            "misarmed": len(scored) <= [fate for *_, fate in mine].count("harmless") != 0,
            "futile": "harmless" in [fate for *_, fate in mine],
            "wild": len(mine) > 2 and len(scored) / len(mine) < 0.34,
            "outhit": len(felt) > len(scored),
            "outweighed": felt and len(scored) >= len(felt) and not came and end > his_end + 1,
            "outbladed": scored
            and felt
            and me.weapon is not him.weapon
            and all(mine and mine <= his / 2 for mine in weights[0] for his in weights[1]),
            "parried_air": felt and guards["PARRY"] > 1 and "lunge" not in faced,
            "blocked_air": felt and guards["BLOCK"] > 1 and "slash" not in faced,
            "rushed": any(
                moves(me)[n - 1].action is Action.CLOSE and self.of_damage(me, n, n)["heavy"]
                for n, *_ in felt
            ),
            "bandaged": me.under_half and not me.refusal,
            "came_fresh": came == FRESH,
            "came_hurt": came > MARKED,
            "ended_fresh": end == FRESH,
            "ended_hurt": end > MARKED,
            "ended_spent": end > HURT,
            "left_hurt": band(me, me.after) > MARKED,
            "worn": end != came,
            "worse": end > his_end,
            "seconded": duel.attendance[duel.parties.index(me.who)].seconds,
            "has_her": mistress and mistress == duel.causes[0].lady,
            "lost_her": mistress == duel.causes[0].lady is not None
            and afterwards.alive
            and afterwards.mistress != mistress,
            # These seasons have no society, so no lady changes hands.
            **dict.fromkeys(("took_her", "robbed", "fickle")),
            "offended": duel.causes[0].holder == me.who,
        }

    def _of_past(self, me, him):
        who, men = me.who, self.record.before.characters
        results, (won, lost), wound = self.results(who), self.tally(who), self.wound(me)
        month = [result(duel, who) for record, duel in self.past[who] if record is self.record]
        between = [result(duel, who) for _, duel in self.met]
        later = self.later[who]
        then = later and facing(later[0], who)[0]
        carried = (
            then and band(me, me.after) > band(me, me.before) and 3 * then.before < 2 * me.full
        )
        size = duelling_class(men[who], RULES) - duelling_class(men[him.who], RULES)
        form, his_form = won - lost, self.tally(him.who)[0] - self.tally(him.who)[1]
        lead, proven = self.score[who] - self.score[him.who], form >= max(1, his_form + 3)
        return {
            "streak": self.run(who) > 2,
            "slump": self.run(who) < -2,
            "novice": not results,
            "untried": not {*results} & {"won", "walkover", "lost", "drew"},
            "unbeaten": won > 2 and not {*results} & {"lost", "refused", "both"},
            "undefeated": won > 2 and "lost" not in results,
            "winless": not won and lost + results.count("refused") > 2,
            "unflinching": not {*results} & {"refused", "excused", "both"},
            "shy": self.refusals(who) > 1,
            "indecisive": (results.count("drew") + 1) % 3 == 0,
            "milestone": (won + 1) % 5 == 0 and 2 * lost <= won,
            "killer": any(facing(duel, who)[1].after == 0 for _, duel in self.past[who]),
            "successful": won - lost > self.refusals(who),
            "busy": month,
            **{f"just_{how}": month[-1:] == [how] for how in ("won", "lost", "refused")},
            "scarred": wound,
            "scarred_by_him": wound and him.who in wound.parties,
            "scarred_winning": wound and wound.outcome.winner == who,
            "scarred_twice": wound and 10 * facing(wound, who)[0].before < 9 * me.full,
            "engaged": later,
            "stayed": self.duel.on_the_spot
            and any(one.on_the_spot and one.week == self.duel.week for one in later),
            "doomed": any(who in duel.outcome.dead for duel in later),
            "carried_it": carried,
            "laid_up": carried and result(later[0], who) == "excused",
            "won_next": later and result(later[0], who) == "won",
            "lost_next": later and result(later[0], who) == "lost",
            "won_last": between[-1:] in (["won"], ["walkover"]),
            "beat_last": between[-1:] == ["won"],
            "refused_last": between[-1:] == ["refused"],
            "excused_last": between[-1:] == ["excused"],
            "leads": lead > 0,
            "by_one": lead == 1,
            "master": lead == self.score[who] > 1,
            "grander": men[who].sl >= men[him.who].sl + 5,
            "bigger": size > 0,
            "giant": size > 1,
            "proven": proven,
            "favourite": me.weapon is not Weapon.PISTOLS
            and (proven or lead > 1 or size > 1)
            and self.run(who) > -2
            and between[-1:] not in (["lost"], ["refused"])
            and min(form, form - his_form, lead, size + 1) >= 0
            and band(me, me.before) <= band(him, him.before),
        }
