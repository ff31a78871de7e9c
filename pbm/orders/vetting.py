"""Refuses the orders that the rules forbid, where that can be known on reading the letter."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from pbm.orders.advice import advise
from pbm.orders.quarrels import Quarrels
from pbm.orders.quota import Quota
from pbm.orders.reading import Problem, Read, Reading
from pbm.orders.situation import Situation, Vetted, no_opponent, refuse, warn
from pbm.rules.characters import tie
from pbm.rules.events import Bar
from pbm.rules.honour.votes import has_vote
from pbm.rules.house import Rules
from pbm.rules.orders import (
    Appoint,
    Challenge,
    Choose,
    Clear,
    FallbackWeek,
    Order,
    Refuse,
    Seconds,
    Teach,
    Vote,
    Week,
    Withdraw,
)
from pbm.rules.schools.instructors import bar_to, unqualified
from pbm.rules.standing import Standing
from pbm.rules.world import OpenChallenge

__all__ = ["Situation", "vet_letter"]

# The month under review may lift these: a man learns, rises, or loses his post.
_PASSING_BARS = {Bar.LEVEL, Bar.EXPERTISE, Bar.ALREADY, Bar.FULL, Bar.NOT_THERE}


def vet_letter(
    parts: Sequence[Reading], rules: Rules, situation: Situation | None
) -> list[Reading]:
    """A body and its attachments, judged as one letter. With no game there is only advice.

    Each part comes back less its forbidden orders, and with its votes bound to numbers.
    """
    if situation:
        vetter = _Vetter(situation)
        parts = [vetter.sift(part) for part in parts]
    letter = [read.order for part in parts for read in part.orders]
    return [advise(part, rules, situation, letter) for part in parts]


class _Vetter:
    """Judges a letter's orders in turn, each in the light of those above it."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._rules = situation, situation.rules
        self._men = situation.world.characters
        self._quarrels = Quarrels(situation)
        before = situation.orders_of(situation.who)
        self._room = Quota(before)
        self._standing, self._appointments = set(before.orders), Standing(before.every(Appoint))

    def sift(self, reading: Reading) -> Reading:
        orders: list[Read] = []
        errors, warnings = list(reading.errors), list(reading.warnings)
        for read in reading.orders:
            for verdict in self._verdicts(read.order):
                if verdict.order:
                    orders.append(replace(read, order=verdict.order))
                    self._room.take(verdict.order)
                if verdict.kind:
                    kind = verdict.kind if "." in verdict.kind else f"vetting.{verdict.kind}"
                    problem = Problem(read.line, read.text, kind, verdict.details)
                    (errors if verdict.refused else warnings).append(problem)
        return replace(
            reading, orders=tuple(orders), errors=tuple(errors), warnings=tuple(warnings)
        )

    def _verdicts(self, order: Order) -> list[Vetted]:
        if order == Clear(Challenge.__name__):
            return self._quarrels.withdraw_all()
        verdict = self._room.refusal(order) or self._judge(order)
        # Time can overtake an order that stands. Sending it again is no fault of his.
        if verdict.refused and order in self._standing:
            verdict = replace(verdict, order=order, refused=False)
        if verdict.order and order.slot[0] == Appoint.__name__:
            self._appointments = self._appointments.then([order])
        return [verdict]

    def _judge(self, order: Order) -> Vetted:
        match order:
            case Challenge():
                return self._quarrels.challenge(order)
            case Withdraw():
                return self._quarrels.withdraw(order)
            case Refuse(whom) | Choose(whom) | Seconds(against=whom) if whom:
                return no_opponent(whom, self._situation) or Vetted(order)
            case Vote():
                return self._vote(order)
            case Appoint():
                return self._appoint(order)
            case Week(activity=Teach()) | FallbackWeek(activity=Teach()):
                return self._teach(order)
        return Vetted(order)

    @cached_property
    def _open(self) -> list[OpenChallenge]:
        return [one for one in self._situation.printed if not self._bar_to_vote(one)]

    def _vote(self, order: Vote) -> Vetted:
        """3.5. A challenge not yet announced gets the same answer as one that was never made."""
        printed = self._situation.printed
        if order.number is not None:
            meant = [one for one in printed if one.number == order.number]
        elif order.parties:
            meant = [one for one in printed if _parties(one) == order.parties] or [
                one for one in printed if _parties(one) == order.parties[::-1]
            ]
        else:
            meant = self._open or printed
        if len(meant) != 1:
            named = order.number is not None or order.parties is not None
            return refuse(
                "not_announced" if named else "which_vote",
                stance=order.stance,
                closed=self._situation.in_review,
                questions=[self._question(one) for one in self._open],
            )
        (challenge,) = meant
        bound = Vote(order.stance, challenge.number)
        if order.parties and order.parties != _parties(challenge):
            verdict = warn(bound, "other_way_round", question=self._question(challenge))
        else:
            verdict = Vetted(bound)
        return self._bar_to_vote(challenge) or verdict

    def _bar_to_vote(self, challenge: OpenChallenge) -> Vetted | None:
        situation, number = self._situation, challenge.number
        parties = [self._men[who] for who in _parties(challenge)]
        if dead := [party for party in parties if not party.alive]:
            return refuse("void", number=number, man=dead[0])
        if has_vote(situation.his_men, challenge, situation.world, self._rules):
            return None
        his_men = [man for man in situation.his_men if man.alive]
        ties = [
            (man, party, "party" if man.id == party.id else tie(man, party, self._rules).value)
            for man in sorted(his_men, key=lambda man: man.id != situation.who)
            for party in sorted(parties, key=lambda party: party.id != man.id)
            if man.id == party.id or tie(man, party, self._rules).friendly
        ]
        if not ties:
            return refuse("no_player")
        man, party, why = ties[0]
        fellow = None if man.id == situation.who else man.name
        return refuse("no_vote", number=number, why=why, party=party.name, fellow=fellow)

    def _question(self, challenge: OpenChallenge) -> tuple[int, str, str]:
        name = self._situation.name
        return challenge.number, name(challenge.challenger), name(challenge.challenged)

    def _appoint(self, order: Appoint) -> Vetted:
        """9.5. His appointments are tried in the order in which the month will make them."""
        situation, rules, men = self._situation, self._rules, dict(self._men)
        for one in self._appointments.then([order]).every(Appoint):
            bar = bar_to(one, situation.man, men, rules)
            if one == order:
                break
            if bar is None:
                if one.in_place_of:
                    men[one.in_place_of] = replace(men[one.in_place_of], school=None)
                men[one.whom] = replace(men[one.whom], school=one.school)
        if bar is None:
            return Vetted(order)
        school = rules.schools.get(order.school)
        unsure = situation.in_review and bar in _PASSING_BARS
        verdict = refuse(
            "cannot_appoint",
            why=bar.name.lower(),
            name=situation.name(order.whom),
            id=order.whom,
            school=order.school,
            schools=sorted(rules.schools),
            staff=[(m.id, m.name) for m in men.values() if m.alive and m.school == order.school],
            sl=school and school.sp,
            expertise=school and school.top + rules.training.instructor_margin,
            unsure=unsure,
        )
        return replace(verdict, order=order, refused=False) if unsure else verdict

    def _teach(self, order: Week | FallbackWeek) -> Vetted:
        """9.5. Whether the Director has appointed him this month is the Director's secret."""
        man, rules = self._situation.man, self._rules
        if man.school is not None:
            return Vetted(order)
        eligible = not man.director and not all(unqualified(man, n, rules) for n in rules.schools)
        if eligible or self._situation.in_review or isinstance(order, FallbackWeek):
            return warn(order, "no_post_yet")
        return refuse("no_post", director=man.director)


def _parties(challenge: OpenChallenge) -> tuple[str, str]:
    return challenge.challenger, challenge.challenged
