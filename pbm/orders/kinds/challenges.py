"""Making a challenge, taking it back, and answering one."""

from pbm.orders import limits
from pbm.orders.context import Context, number, weapon
from pbm.orders.declaration import Meant, OrderForm, OrderKind, Quota, Shape
from pbm.orders.faults import Fault, clipped
from pbm.orders.fields import Blank, Choice, Field, PublicFacts, Section, one_of
from pbm.orders.kinds.quarrels import Quarrels
from pbm.orders.peg.parser import holds, parse
from pbm.orders.peg.tree import Tree
from pbm.orders.situation import no_opponent
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o
from pbm.rules.duelling.arms import SWORDS, Firing, Until, Weapon
from pbm.rules.house import Rules
from pbm.rules.months import WEEKS

TERMS = OrderForm(
    "terms", "a week, one or two swords, or pistols with their paces", "week 2, sabre and rapier"
)


def _challenge(context: Context, key: Tree, value: Tree) -> Meant:
    if value.rule == "challenge_value":
        _check_name_ends(context, value)
    men = [context.man(one) for one in value.every("name", "implied")]
    named = terms(value, context.rules)
    grievance = ""
    if complaint := value.find("complaint"):
        word = said.text.lower() if (said := complaint.find("opening")) else "because"
        text = context.phrase(complaint["wrong"].text.rstrip("- "), "grievance")
        grievance = f"{'for' if complaint.find('over') else word} {text}"
    if said := value.find("grievance"):
        text = context.phrase(said["text"].text, "grievance")
        grievance = f"{said['opening'].text.lower()} {text}"
        if _hides_terms(text, named):
            context.warn("meaning.terms_in_grievance")
    return [o.Challenge(whom, named, grievance) for whom in dict.fromkeys(men)]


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
    weeks: set[int | str] = {
        number(week.every("number", "ordinal")[0], "week", WEEKS[0], WEEKS[-1])
        for week in tree.every("duel_week")
    }
    if tree.find("final_week"):
        weeks.add(WEEKS[-1])
    said: dict[str, set[int | str]] = {
        "week": weeks,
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


def _write_challenge(order: o.Challenge, spell: Spelling) -> str:
    week, swords, pistols = order.terms.week, order.terms.swords, order.terms.pistols
    parts = [spell.man(order.whom), f"week {week}" if week else "", " and ".join(swords)]
    if pistols:
        parts += ["pistols", pistols.firing, f"{pistols.paces} paces", f"to {pistols.until}"]
    return "Challenge: " + ", ".join(filter(None, [*parts, order.grievance]))


def _challenge_blanks(facts: PublicFacts) -> list[Blank]:
    pistols = facts.rules.pistols
    paces = sorted({pistols.min_paces, pistols.paces, pistols.max_paces})
    pistol_terms = (
        one_of("firing", Firing, ", ", optional=True),
        one_of("distance", (f"{count} paces" for count in paces), ", ", optional=True),
        one_of("until", Until, ", to ", optional=True),
    )
    weapons = (*(Choice(sword) for sword in SWORDS), Choice(Weapon.PISTOLS, then=pistol_terms))
    fields = (
        facts.man(),
        one_of("week", WEEKS, ", week ", optional=True),
        Field("weapon", weapons, ", ", optional=True),
        one_of("grievance", facts.grievances, ", ", optional=True),
    )
    return [Blank("Challenge", fields, Section.QUARRELS, repeats=True)]


CHALLENGE = OrderKind(
    name="challenge",
    blanks=_challenge_blanks,
    stores=o.Challenge,
    takes=f"a man, then if you wish {TERMS.takes}, and last the word for and your grievance",
    example="Challenge: CdR, week 2, sabre, for mocking my hat",
    shape=Shape.MAN,
    read=_challenge,
    write=_write_challenge,
    grave=lambda order: order.terms.pistols is not None,
    write_clear=lambda whom, spell: f"Withdraw: {spell.man(whom)}" if whom else "Challenge: none",
    in_turn=True,
    vet=lambda order, letter: letter.once(Quarrels).challenge(order),
    vet_clear=lambda letter: letter.once(Quarrels).withdraw_all(),
    # Each line of a letter has the docket drawn up afresh.
    quota=Quota("challenges", 50, 5_000, lambda order: len(order.grievance), lines=100),
)
WITHDRAW = OrderKind(
    name="withdraw",
    blanks=lambda facts: [Blank("Withdraw", (facts.man(),), Section.QUARRELS)],
    stores=o.Withdraw,
    takes="the man whom you challenged",
    example="Withdraw: CdR",
    shape=Shape.MEN,
    read=lambda context, key, value: [o.Withdraw(whom) for whom in context.men(value)],
    clear=lambda context, key: [],
    write=lambda order, spell: f"Withdraw: {spell.man(order.whom)}",
    vet=lambda order, letter: letter.once(Quarrels).withdraw(order),
)
REFUSE = OrderKind(
    name="refuse",
    blanks=lambda facts: [Blank("Refuse", (facts.man(),), Section.QUARRELS, repeats=True)],
    stores=o.Refuse,
    takes="the man whom you will not fight this month",
    example="Refuse: CdR",
    shape=Shape.MEN,
    read=lambda context, key, value: [o.Refuse(whom) for whom in context.men(value)],
    write=lambda order, spell: f"Refuse: {spell.man(order.whom)}",
    vet=lambda order, letter: no_opponent(order.whom, letter.situation),
)


def _choose(context: Context, key: Tree, value: Tree) -> Meant:
    whom, picked = context.man(value.every("name", "challenger", "man")[0]), value.find("weapon")
    return [o.Choose(whom, weapon(picked)) if picked else o.Clear.of(o.Choose, whom)]


CHOOSE = OrderKind(
    name="choose",
    blanks=lambda facts: [
        Blank("Choose", (one_of("weapon", Weapon), facts.man("opponent", " v ")), Section.QUARRELS)
    ],
    stores=o.Choose,
    takes="a weapon, then v and your opponent",
    example="Choose: sabre v CdR",
    read=_choose,
    grave=lambda order: order.weapon is Weapon.PISTOLS,
    write=lambda order, spell: f"Choose: {order.weapon} v {spell.man(order.whom)}",
    write_clear=lambda whom, spell: f"Choose: none{spell.versus(whom)}",
    vet=lambda order, letter: no_opponent(order.whom, letter.situation),
)
