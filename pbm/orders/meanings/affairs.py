"""Challenges, votes, seconds and appointments."""

from typing import Literal

from pbm.orders import limits
from pbm.orders.context import Context, Fault, clipped, number, weapon
from pbm.orders.meanings.free_text import phrase
from pbm.orders.parser import Tree, holds, parse
from pbm.rules import orders as o
from pbm.rules.duelling.arms import Firing, Until, Weapon
from pbm.rules.house import WEEKS, Rules

_STANCES: dict[str, Literal["for", "against", "abstain"]] = {
    "in_favour": "for", "against": "against", "abstain": "abstain",
}  # fmt: skip


def challenge(context: Context, key: Tree, value: Tree) -> list[o.Order]:
    _check_name_ends(context, value)
    whom, named = context.man(value["name"]), terms(value["terms"], context.rules)
    grievance = ""
    if said := value.find("grievance"):
        text = phrase(context, said["text"].text, "grievance")
        grievance = f"{said['opening'].text.lower()} {text}"
        if _hides_terms(text, named):
            context.warn("meaning.terms_in_grievance")
    return [o.Challenge(whom, named, grievance)]


def _check_name_ends(context: Context, value: Tree) -> None:
    """In "Montfort he is rude" the grammar takes every word for the name."""
    said = value["name"].text.split()
    if len(said) < 3 or context.knows(value["name"].text):
        return
    for count in (3, 2, 1):
        name = " ".join(said[:count])
        if len(said) > count + 1 and said[count].islower() and context.knows(name):
            cause = " ".join(value.text.split()[count:])
            cause = cause[1:-1] if cause[0] + cause[-1] == "()" else cause
            nearest = clipped(f"{name}, because {cause}", limits.ECHO)
            raise Fault("meaning.grievance_unmarked", nearest=nearest)


def _hides_terms(grievance: str, named: o.Terms) -> bool:
    tail = parse("terms", grievance.rpartition(",")[2].strip())
    return bool(tail and tail.find("term")) or (not named.week and holds("duel_week", grievance))


def terms(tree: Tree, rules: Rules) -> o.Terms:
    low, high = rules.pistols.min_paces, rules.pistols.max_paces
    said: dict[str, set[int | str]] = {
        "week": {
            number(week.every("number", "ordinal")[0], "week", WEEKS[0], WEEKS[-1])
            for week in tree.every("duel_week")
        },
        "paces": {number(one["number"], "paces", low, high) for one in tree.every("paces")},
        "firing": {one.which for one in tree.every("firing")},
        "until": {one.which.replace("_", " ") for one in tree.every("until")},
    }
    for what, values in said.items():
        if len(values) > 1:
            raise Fault("meaning.said_twice", what=what, values=sorted(map(str, values)))
    week, paces, firing, until = (next(iter(values), None) for values in said.values())
    week = int(week) if week else None
    weapons = tuple(dict.fromkeys(weapon(one) for one in tree.every("weapon")))
    if Weapon.PISTOLS not in weapons:
        if paces or firing or until:
            raise Fault("meaning.only_for_pistols", first_blood=until == Until.FIRST_BLOOD)
        if len(weapons) > 2:
            raise Fault("meaning.too_many_swords", swords=weapons)
        return o.Terms(week, weapons)
    if len(weapons) > 1:
        raise Fault("meaning.sword_and_pistols")
    return o.Terms(
        week,
        pistols=o.PistolTerms(
            Firing(str(firing or Firing.SIMULTANEOUS)),
            int(paces or rules.pistols.paces),
            Until(str(until or Until.FIRST_BLOOD)),
        ),
    )


def choose(context: Context, key: Tree, value: Tree) -> list[o.Order]:
    whom, picked = context.man(value["name"]), value.find("weapon")
    return [o.Choose(whom, weapon(picked)) if picked else o.Clear(o.Choose.__name__, whom)]


def votes(context: Context, key: Tree, value: Tree) -> list[o.Order]:
    ballots = value.every("ballot")
    if ballots and key.find("challenge_number", "parties"):
        raise Fault("meaning.vote_named_twice")
    asked = [(ballot, ballot) for ballot in ballots] or [(key, value)]
    return [vote for question, answer in asked for vote in _vote(context, question, answer)]


def no_vote(context: Context, key: Tree) -> list[o.Order]:
    named = key.find("challenge_number", "parties")
    return _vote(context, key, key) if named else [o.Clear(o.Vote.__name__)]


def _vote(context: Context, question: Tree, answer: Tree) -> list[o.Order]:
    """An answer with no stance in it takes the vote back."""
    numbers = [
        number(one["digits"], "challenge", 1, limits.CHALLENGE)
        for one in question.every("challenge_number")
    ]
    if not (said := answer.find("stance")):
        if not numbers:
            raise Fault("meaning.unvote_by_number")
        return [o.Clear(o.Vote.__name__, str(one)) for one in numbers]
    stance = _STANCES[said.which]
    if parties := question.find("parties"):
        challenger, challenged = map(context.man, parties.every("name"))
        return [o.Vote(stance, parties=(challenger, challenged))]
    return [o.Vote(stance, one) for one in numbers] or [o.Vote(stance)]


def seconds(context: Context, key: Tree, value: Tree) -> list[o.Order]:
    return [o.Seconds(context.men(value), _opponent(context, key))]


def no_seconds(context: Context, key: Tree) -> list[o.Order]:
    return [o.Clear(o.Seconds.__name__, _opponent(context, key))]


def _opponent(context: Context, key: Tree) -> str:
    name = key.find("name")
    return context.man(name) if name else ""


def appoint(context: Context, key: Tree, value: Tree) -> list[o.Order]:
    whom, *replaced = map(context.man, value.every("name"))
    schools = context.rules.schools
    school = number(value["number"], "school", min(schools), max(schools))
    return [o.Appoint(whom, school, *replaced)]
