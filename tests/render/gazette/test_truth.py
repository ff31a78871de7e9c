"""Every statement about a fight, checked against the raw record and not the paper's own facts."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.render.gazette.affairs import affairs
from pbm.render.gazette.people import people
from pbm.render.gazette.stories import Reporter
from pbm.render.gazette.writer import Writer
from pbm.rules.duelling.arms import Action, Weapon
from pbm.rules.events import Arming, Duel
from tests.paris import RULES, season
from tests.render.gazette.newsroom import PRINTER


def blows(side):
    moves = side.fencing.moves if side.fencing else ()
    return [(at, m.action.name.lower(), m.blow.fate) for at, m in enumerate(moves, 1) if m.blow]


def shots(duel, side):
    gunplay = duel.outcome.gunplay
    return [shot for shot in gunplay.shots if shot.by == side.who] if gunplay else []


def hits(duel, side):
    landed = [at for at, _, fate in blows(side) if fate == "landed"]
    return landed + [shot.exchange for shot in shots(duel, side) if shot.damage]


def conduct(duel, me, him):
    yielded = bool(me.fencing) and me.fencing.moves[-1].action is Action.SURRENDER
    taken, given, last = hits(duel, him), hits(duel, me), len(me.fencing.moves) if yielded else 999
    return {
        "won": duel.outcome.winner == me.who,
        "dead": me.after == 0,
        "spared": me.end == "spared",
        "declined": me.refusal is not None,
        "yielded": yielded,
        "touched": bool(taken),
        "hurt": any(at < last for at in taken),
        "once": len(taken) == 1,
        "battered": len(taken) >= 4,
        "stung": last - 1 in taken,
        "ahead": len(given) > len(taken),
        "tried": bool(blows(me) or shots(duel, me)),
        "threw": any(blow == "throw" for _, blow, _ in blows(me)),
        "booted": any(one[1:] == ("kick", "landed") for one in blows(me)),
        "riposted": any(one[1:] == ("riposte", "landed") for one in blows(me)),
        "bandaged": me.under_half and me.refusal is None,
        "seconded": bool(duel.attendance[duel.parties.index(me.who)].seconds),
        "offended": duel.causes[0].holder == me.who,
    } | {weapon.value: me.weapon is weapon for weapon in Weapon}


def moment(duel, a, b, at):
    """What is so of A's stroke or shot at this action or exchange."""
    truth = {}
    for _, blow, fate in (one for one in blows(a) if one[0] == at):
        truth = {name: name == blow for name in ("lunge", "slash", "cut", "throw")}
        truth |= {name: name == fate for name in type(fate)}
        truth["first"] = not [n for n in hits(duel, b) if n <= at] and not [
            n for n in hits(duel, a) if n < at
        ]
        truth["on_rest"] = b.fencing.moves[at - 1].action is Action.REST
        truth["on_close"] = b.fencing.moves[at - 1].action is Action.CLOSE
    for shot in (one for one in shots(duel, a) if one.exchange == at):
        truth = {name: name == shot.result for name in type(shot.result)}
    return truth


def check_claims(duel, line):
    a, b = sorted(duel.outcome.sides, key=lambda side: side.who != line.cue.who)
    truth = {f"A.{fact}": so for fact, so in conduct(duel, a, b).items()}
    truth |= {f"B.{fact}": so for fact, so in conduct(duel, b, a).items()}
    truth |= moment(duel, a, b, line.cue.at) | {
        "fought": duel.outcome.fought,
        "drawn": duel.outcome.fought and duel.outcome.winner is None,
        "matched": a.weapon is b.weapon,
        "pistols": a.weapon is Weapon.PISTOLS,
        "spot": duel.on_the_spot,
        "rematch": duel.last is not None,
    }
    assert all(truth.get(claim, True) for claim in line.phrase.needs), line.text
    assert not any(truth.get(claim) for claim in line.phrase.forbids), line.text

    slot, words, at = line.phrase.slot, line.cue.words, line.cue.at
    if slot in ("blow", "kick", "riposte", "exchange"):
        assert (at, words["blow"], "landed") in blows(a), line.text
        assert slot in ("blow", "exchange", words["blow"])
    if slot == "exchange":
        assert (at, words["counter"], "landed") in blows(b), line.text
    if slot == "failure":
        assert at not in hits(duel, a) and (at, words["blow"]) in [one[:2] for one in blows(a)]
    if slot == "shot":
        assert [s.place or "" for s in shots(duel, a) if s.exchange == at] == [words["part"]]
    if slot == "volley":
        assert [s.result for s in duel.outcome.gunplay.shots if s.exchange == at] == ["miss"] * 2


def check_words(duel, text):
    """Whatever a phrase claims, these words appear only where the thing itself did."""
    sides = duel.outcome.sides
    made = {blow for side in sides for _, blow, _ in blows(side)}
    held = {side.weapon for side in sides}
    held |= {Weapon.PISTOLS} if duel.arming is Arming.NO_CONSENT else set()
    vouched = {
        r"surrendered|yielded|capitulated": any(s.fencing and s.fencing.surrendered for s in sides),
        r"died|dead|was killed|kills|slain": duel.outcome.dead,
        r"declined to fight|refused|refusal": not duel.outcome.fought,
        r"jammed|misfire": any(s.result == "jam" for side in sides for s in shots(duel, side)),
        r"threw|thrown|hurled|flung": "throw" in made,
        **{rf"{blow}(e?[ds])?": blow in made for blow in ("lunge", "slash", "kick", "riposte")},
        **{rf"{weapon.rstrip('s')}(s|ss|sses)?": weapon in held for weapon in Weapon},
    }
    for words, so in vouched.items():
        assert so or not re.search(rf"\b({words})\b", text, re.I), (words, text)


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_every_story_is_true_and_of_the_right_length(seed):
    for _, record in season(seed, men=14, months=4, challenges=7):
        men, reporter = people(record.before, RULES), Reporter(Writer(PRINTER, str(seed)))
        for duel, affair in zip(record.every(Duel), affairs(record, men, RULES), strict=True):
            story = reporter.story(affair)
            for told in (story, reporter.brief(affair)):
                for line in (told.headline, *told.lines):
                    check_claims(duel, line)
                check_words(duel, f"{told.headline.text}. {told.text}")
            present = {*duel.parties, *(who for his in duel.attendance for who in his.seconds)}
            named = {w for w, man in men.items() if re.search(rf"(?i)\b{man}\b", story.text)}
            assert set(duel.parties) <= named <= present
            assert 60 <= len(story.text.split()) <= 150
            assert not re.search(r"\d|\b[A-Z]{2,}\b|[{}]", story.text), story.text
            times = [line.cue.at for line in story.lines if line.cue.at]
            assert times == sorted(times)
