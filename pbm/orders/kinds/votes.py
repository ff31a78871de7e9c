"""Votes on whether a challenger has cause."""

from typing import Literal

from pbm.orders import limits
from pbm.orders.context import Context, Fault, number
from pbm.orders.declaration import Meant, OrderKind, Shape
from pbm.orders.parser import Tree
from pbm.orders.situation import LetterSoFar, Situation, Vetted, refuse, warn
from pbm.orders.spelling import Spelling
from pbm.rules import orders as o
from pbm.rules.characters import tie
from pbm.rules.honour.votes import has_vote
from pbm.rules.world import OpenChallenge

_STANCES: dict[str, Literal["for", "against", "abstain"]] = {
    "in_favour": "for", "against": "against", "abstain": "abstain",
}  # fmt: skip


def _votes(context: Context, key: Tree, value: Tree) -> Meant:
    ballots = value.every("ballot")
    if ballots and key.find("challenge_number", "parties"):
        raise Fault("meaning.vote_named_twice")
    asked = [(ballot, ballot) for ballot in ballots] or [(key, value)]
    return [vote for question, answer in asked for vote in _vote(context, question, answer)]


def _no_vote(context: Context, key: Tree) -> Meant:
    named = key.find("challenge_number", "parties")
    return _vote(context, key, key) if named else [o.Clear.of(o.Vote)]


def _vote(context: Context, question: Tree, answer: Tree) -> Meant:
    """An answer with no stance in it takes the vote back."""
    numbers = [
        number(one["digits"], "challenge", 1, limits.CHALLENGE)
        for one in question.every("challenge_number")
    ]
    if not (said := answer.find("stance")):
        if not numbers:
            raise Fault("meaning.unvote_by_number")
        return [o.Clear.of(o.Vote, str(one)) for one in numbers]
    stance = _STANCES[said.which]
    if parties := question.find("parties"):
        challenger, challenged = map(context.man, parties.every("name"))
        return [o.Vote(stance, parties=(challenger, challenged))]
    return [o.Vote(stance, one) for one in numbers] or [o.Vote(stance)]


def _write(vote: o.Vote, spell: Spelling) -> str:
    question = vote.number or " v ".join(map(spell.man, vote.parties or ()))
    return f"Vote: {question} {vote.stance}" if question else f"Vote: {vote.stance}"


def _open_to_him(situation: Situation) -> list[OpenChallenge]:
    return [one for one in situation.printed if not _bar_to_vote(situation, one)]


def _vet(order: o.Vote, letter: LetterSoFar) -> Vetted:
    """3.5. A challenge not yet announced gets the same answer as one that was never made."""
    situation, printed = letter.situation, letter.situation.printed
    if order.number is not None:
        meant = [one for one in printed if one.number == order.number]
    elif order.parties:
        meant = [one for one in printed if _parties(one) == order.parties] or [
            one for one in printed if _parties(one) == order.parties[::-1]
        ]
    else:
        meant = letter.once(_open_to_him) or printed
    if len(meant) != 1:
        named = order.number is not None or order.parties is not None
        return refuse(
            "not_announced" if named else "which_vote",
            stance=order.stance,
            closed=situation.in_review,
            questions=[_question(situation, one) for one in letter.once(_open_to_him)],
        )
    (challenge,) = meant
    bound = o.Vote(order.stance, challenge.number)
    if order.parties and order.parties != _parties(challenge):
        verdict = warn(bound, "other_way_round", question=_question(situation, challenge))
    else:
        verdict = Vetted(bound)
    return _bar_to_vote(situation, challenge) or verdict


def _bar_to_vote(situation: Situation, challenge: OpenChallenge) -> Vetted | None:
    rules, number = situation.rules, challenge.number
    parties = [situation.world.characters[who] for who in _parties(challenge)]
    if dead := [party for party in parties if not party.alive]:
        return refuse("void", number=number, man=dead[0])
    if has_vote(situation.his_men, challenge, situation.world, rules):
        return None
    his_men = [man for man in situation.his_men if man.alive]
    ties = [
        (man, party, "party" if man.id == party.id else tie(man, party, rules).value)
        for man in sorted(his_men, key=lambda man: man.id != situation.who)
        for party in sorted(parties, key=lambda party: party.id != man.id)
        if man.id == party.id or tie(man, party, rules).friendly
    ]
    if not ties:
        return refuse("no_player")
    man, party, why = ties[0]
    fellow = None if man.id == situation.who else man.name
    return refuse("no_vote", number=number, why=why, party=party.name, fellow=fellow)


def _question(situation: Situation, challenge: OpenChallenge) -> tuple[int, str, str]:
    name = situation.name
    return challenge.number, name(challenge.challenger), name(challenge.challenged)


def _parties(challenge: OpenChallenge) -> tuple[str, str]:
    return challenge.challenger, challenge.challenged


VOTE = OrderKind(
    name="vote",
    stores=o.Vote,
    takes="the challenge's number on the ballot, then for, against or abstain, "
    "where for means that the challenger has cause",
    example="Vote: 1 for",
    shape=Shape.BALLOTS,
    read=_votes,
    clear=_no_vote,
    write=_write,
    write_clear=lambda number, spell: f"Vote {number}: none" if number else "Vote: none",
    vet=_vet,
)
