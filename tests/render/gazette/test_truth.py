"""Every statement about a duel, checked against the raw record and not the paper's own facts."""

import calendar
import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from pbm.render.gazette.digest import meeting
from pbm.render.gazette.history import History
from pbm.render.gazette.memory import Annal, careers
from pbm.render.gazette.people import people
from pbm.render.gazette.phrasebook import standard
from pbm.render.gazette.public import public_record
from pbm.render.gazette.reporter import Reporter
from pbm.render.gazette.spectator import affairs
from pbm.render.gazette.writer import Writer
from pbm.rules.duelling.arms import Weapon
from pbm.rules.honour.events import Arming, Duel
from pbm.rules.months import month_index
from pbm.rules.world import Grounds
from tests.paris import RULES, season
from tests.render.gazette.newsroom import PRINTER
from tests.render.gazette.witness import (
    HURT,
    Witness,
    band,
    blows,
    ended,
    facing,
    hits,
    look_after,
    moves,
    result,
    shots,
    surrender,
    usual_stroke,
)

STROKES = (
    "blow", "turning point", "exchange", "kick", "riposte", "throw", "failure", "late blow",
    "same instant", "shot", "reversal", "last blow",
)  # fmt: skip


def check_claims(witness, line, last_told):
    """A claim that the witness has no test for is a KeyError."""
    duel, slot, words, at = witness.duel, line.phrase.slot, line.cue.words, line.cue.at
    a, b = facing(duel, line.cue.who)
    truth = witness.facts(a.who)
    assert [f for f, so in truth.items() if bool(so) != (f in line.cue.facts)] == [], line.text
    if slot in STROKES:
        truth |= witness.of_stroke(a.who, at)
        if slot == "shot":
            assert [s.place or "" for s in shots(duel, a) if s.exchange == at] == [words["part"]]
        else:
            assert (at, words["blow"]) in [one[:2] for one in blows(a)]
            assert words["blow"] == "throw" or (at in hits(duel, a)) == (slot != "failure")
    if slot == "exchange":
        assert (at, words["counter"], "landed") in blows(b)
        truth["alike"] = words["blow"] == words["counter"]
        unshaken = look_after(duel, a, at - 1) == look_after(duel, a, at) < HURT
        truth["lopsided"] = truth["heavy"] and unshaken
        given, taken = (moves(man)[at - 1].blow.damage for man in (a, b))
        assert not truth["lopsided"] or truth["felling"] or given / b.full > taken / a.full
        truth["ruinous"] = all(witness.of_stroke(man.who, at)["grave"] for man in (a, b))
    if slot == "reversal":
        assert last_told.who == b.who and last_told.at in hits(duel, b)
    if slot in ("turning point", "reversal"):
        assert truth["A.won"] and truth["B.worn"]
        dealt = {n: moves(a)[n - 1].blow.damage for n in hits(duel, a) if n < surrender(b)}
        assert dealt[at] == max(dealt.values()) or truth["felling"] or truth["A.behind"], line.text
    if slot == "earlier that evening":
        truth |= check_recollection(witness, line, foe_named=words["A"].last.foe)
    if slot == "end":
        truth["straightway"] = last_told and (last_told.who, last_told.at) == (
            a.who,
            len(moves(a)) - 1,
        )
    if slot.startswith("recall"):
        truth |= check_recollection(witness, line)
    if slot == "besides":
        held = {one.grounds for one in duel.causes[1:] if one.holder == a.who}
        truth |= {f"also_{one.name.lower()}": one in held for one in Grounds}
    if slot == "stalemate":
        assert all(n >= min(surrender(a), surrender(b)) for n in hits(duel, a) + hits(duel, b))
    if slot == "volley":
        assert [s.result for s in duel.outcome.gunplay.shots if s.exchange == at] == ["miss"] * 2
        truth["opening"] = at == 1
    if slot in STROKES:
        assert words["now"] == look_after(duel, b, at), line.text
        assert [f for f, so in truth.items() if bool(so) != (f in line.cue.facts)] == [], line.text
    assert all(truth[claim] for claim in line.phrase.needs), line.text
    assert not any(truth[claim] for claim in line.phrase.forbids), line.text


def check_recollection(witness, line, foe_named=None):
    """Finds the duel that the line recalls, and returns the facts of how he fared in it."""
    kind, words, duel = line.phrase.slot.removeprefix("recall "), line.cue.words, witness.duel
    me, him = (side.who for side in facing(duel, line.cue.who))
    men, now = people(witness.record.before, RULES), month_index(witness.record.month)

    def foe(one):
        return facing(one, me)[1].who

    def seconds(one):
        return one.attendance[one.parties.index(me)].seconds

    def beat_him(who):
        return any(who in one.parties and result(one, him) == "lost" for _, one in his_past)

    his_past = witness.past[him]
    fits = {
        "meeting": lambda one: foe(one) == him,
        "old second": lambda one: him in seconds(one),
        "lady": lambda one: one.causes[0].lady == duel.causes[0].lady is not None,
        "pistols": lambda one: one.outcome.gunplay and duel.outcome.gunplay,
        "old foe": lambda one: one.outcome.fought and foe(one) in seconds(duel),
        "conqueror": lambda one: result(one, me) == "lost" and beat_him(foe(one)),
    }.get(kind, lambda one: True)
    found = [(record, one) for record, one in witness.past[me] if fits(one)]
    record, then = found[-1]
    ago = now - month_index(record.month)
    assert (foe_named or words["foe"]) == men[foe(then)].short, line.text
    when = words["A"].last.when if foe_named else words["then"]
    assert (ago == 0) == when.endswith(("week", "evening")), line.text
    assert ago == 0 or calendar.month_name[int(record.month[-2:])] in when, line.text
    if kind in ("meeting", "lady", "pistols"):
        assert words["count"] == len(found), line.text
    if kind == "idle":
        assert words["count"] == ago, line.text
    outcomes = ("won", "lost", "drew", "walkover", "refused", "killed", "excused", "waited")
    fared = "killed" if foe(then) in then.outcome.dead else result(then, me)
    return {f"then_{how}": fared == how for how in outcomes} | {
        "then_both_declined": fared == "both"
    }


def check_figures(witness, cue, men):
    duel = witness.duel
    for figure, me in zip((cue.words["A"], cue.words["B"]), facing(duel, cue.who), strict=True):
        who, him = me.who, facing(duel, me.who)[1]
        looks = band(me, me.before), ended(duel, me), band(me, me.after)
        assert (figure.came, figure.ended, figure.left) == looks
        assert (figure.record.won, figure.record.lost) == witness.tally(who)
        assert (figure.wins, figure.streak) == (witness.score[who], abs(witness.run(who)))
        assert figure.all_walkovers == witness.results(who).count("walkover")
        assert figure.refusals == witness.refusals(who)
        assert figure.affairs == len(witness.results(who))
        assert dict(figure.blows) == witness.landed(me, 1, surrender(him) - 1)
        assert (figure.struck, figure.stroke) == (len(hits(duel, me)), usual_stroke(me, him))
        if wound := witness.wound(me):
            assert figure.wound.foe == men[facing(wound, who)[1].who].short
    assert cue.words["meetings"] == len(witness.met) + 1


def wounds_matter(side):
    came = band(side, side.before)
    return came >= HURT or (came and (side.after == 0 or side.refusal))


def looks_elsewhere(line):
    return line.phrase.slot.startswith(("arrival", "recall", "earlier", "sequel", "news", "upshot"))


def check_words(duel, lines):
    """Whatever a phrase claims, these words appear only where the thing itself did."""
    sides, text = (
        duel.outcome.sides,
        " ".join(one.text for one in lines if not looks_elsewhere(one)),
    )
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
    text = re.sub(r"as if for a \w+", "", text)
    for words, so in vouched.items():
        assert so or not re.search(rf"\b({words})\b", text, re.I), (words, text)


@settings(max_examples=5, phases=[Phase.generate])  # A smaller seed is no simpler a season.
@given(st.integers(0, 10**6))
def test_every_story_is_true(seed):
    duels, annals, recent = [], [], []
    for _, record in season(seed, men=10, months=7, challenges=5, grudges=0.4):
        men, writer = people(record.before, RULES), Writer(PRINTER, str(seed), recent)
        seen = affairs(public_record(record, RULES), men, RULES, careers(annals, men), History())
        reporter = Reporter(writer)
        duels += [(record, duel) for duel in record.every(Duel)]
        for duel, affair in zip(record.every(Duel), seen, strict=True):
            witness, story = Witness(duels, duel), reporter.story(affair)
            for told in (story, reporter.brief(affair)):
                last_told = None
                for line in (told.headline, *told.lines):
                    check_claims(witness, line, last_told)
                    last_told = line.cue if line.cue.at else last_told
                check_words(duel, (told.headline, *told.lines))
            check_figures(witness, story.headline.cue, men)
            arrived = {line.cue.who for line in story.lines if line.phrase.slot == "arrival"}
            at_stake = [one for one in duel.outcome.sides if duel.outcome.fought or one.refusal]
            assert arrived == {one.who for one in at_stake if wounds_matter(one)}
            assert all(men[who].full.lower() in story.text.lower() for who in duel.parties)
            assert len(story.text.split()) <= 200
            assert not re.search(r"\d|\b[A-Z]{2,}\b|[{}]| [,.]", story.text), story.text
            times = [line.cue.at for line in story.lines if line.cue.at]
            assert times == sorted(times)
        annals.append(Annal(record.month, tuple(meeting(one, "") for one in seen)))
        recent += writer.used


@pytest.mark.parametrize(
    ("words", "claims"),
    [
        ("unmarked|full possession|clean shirt|shirt clean|undamaged|good health", "came_fresh"),
        (r"what (was|is) left|what remained|nowhere left", "ended_spent|grave"),
        ("helped (up|to)|a litter|lie down|two sticks", "ended_hurt|left_hurt|ended_spent"),
        ("betting|would bet|the odds|bookmakers|backers", "favourite"),
        ("most of them", "ended_fresh"),
        ("Who Will Beat|No Stopping", "-engaged"),
        ("Shoots Straighter", "tried"),
        ("got (past|inside)|empty-handed against|stood up to|a ready ", "-threw"),
        ("could add to it", "-touched"),
        (r"Siege of \{\{B", "outhit"),
        ("Loses to a Novice|The Great ", "-untried|successful"),
        ("a litter|Stops a Ball|surgeon claimed", "holed"),
        ("helped to a carriage|walked off at|back streets|was sent home", "-stayed"),
        ("old age|meaning to stay so", "-doomed"),
        ("collection|introduced himself", "-rematch"),
    ],
)
def test_strong_words_declare_what_they_claim(words, claims):
    found = [p for slot in standard().values() for p in slot if re.search(words, p.source, re.I)]
    assert found
    for phrase in found:
        declared = {*phrase.needs, *(f"-{fact.split('.')[-1]}" for fact in phrase.forbids)}
        assert any(re.fullmatch(rf"([AB]\.)?({claims})", one) for one in declared), phrase.source
