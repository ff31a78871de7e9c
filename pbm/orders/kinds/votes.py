"""Votes on whether a challenger has cause."""

from typing import Literal

from pbm.orders import limits
from pbm.orders.context import ORDINALS, Context, number
from pbm.orders.declaration import Meant, OrderKind, Shape
from pbm.orders.faults import Fault
from pbm.orders.fields import Announced, Blank, Section, one_of
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import words
from pbm.orders.situation import LetterSoFar, Situation, Vetted, open_to_his_vote, refuse, warn
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o
from pbm.rules.characters import tie
from pbm.rules.honour.votes import has_vote
from pbm.rules.world import OpenChallenge

_STANCES: dict[str, Literal["for", "against", "abstain"]] = {
    "in_favour": "for", "against": "against", "abstain": "abstain",
}  # fmt: skip
_ALL = {"all", "each", "everything", "lot"}


def _votes(context: Context, key: Tree, value: Tree) -> Meant:
    if in_order := value.find("stances_in_order"):
        stances = zip(in_order.every("stance"), ORDINALS, strict=False)
        return [o.Vote(_STANCES[said.which], among=place) for said, place in stances]
    if lone := value.find("lone_stance"):
        return [o.Vote(_STANCES[lone["stance"].which])]
    if value.rule == "vote_plain":
        ballots = value.every("plain_ballot") or [value]
        return [vote for ballot in ballots for vote in _plain_vote(context, ballot)]
    ballots = value.every("ballot")
    if ballots and key.find("challenge_number", "parties"):
        raise Fault("meaning.vote_named_twice")
    asked = [(ballot, ballot) for ballot in ballots] or [(key, value)]
    return [vote for question, answer in asked for vote in _vote(context, question, answer)]


def _plain_vote(context: Context, ballot: Tree) -> list[o.Vote]:
    """A number comes before the men, since he may name them only to remind himself."""
    said = ballot.find("stance")
    denied = ballot.find("opposing", "opposed", "no_case", "neither")
    stance = "against" if denied else _STANCES[said.which] if said else "for"
    if ballot.find("other_challenges"):
        return [o.Vote(stance, among="the others")]
    if his := ballot.find("all_his"):
        man = context.man(his.every("owner", "implied", "man")[0])
        return [o.Vote(stance, parties=(man, ""), among="all")]
    if every := ballot.find("every_challenge"):
        return [o.Vote(stance, among="all" if _ALL & {*words(every.text)} else "both")]
    if which := ballot.every("which_challenge"):
        return [
            o.Vote(stance, among=place.which)
            if (place := one.find("ordinal"))
            else o.Vote(stance, number(one["number"], "challenge", 1, limits.CHALLENGE))
            for one in which
        ]
    if parties := ballot.find("parties", "pair"):
        challenger, challenged = map(context.man, parties.every("name"))
        return [o.Vote(stance, parties=(challenger, challenged))]
    men = [context.man(one) for one in ballot.every("challenger", "implied", "man")]
    return [o.Vote(stance, parties=(men[0], men[1] if len(men) > 1 else ""))]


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
    """Until a vote is given its number, it is written as he named the challenge."""
    challenger, challenged = vote.parties or ("", "")
    if challenger and vote.among:
        return f"Vote: {vote.stance} on {vote.among} {spell.man(challenger)}'s challenges"
    if challenger and not challenged:
        return f"Vote: {vote.stance} on {spell.man(challenger)}'s challenge"
    if vote.among in ORDINALS:
        return f"Vote: {vote.stance} on the {vote.among}"
    if vote.among:
        return f"Vote: {vote.stance} on {vote.among}"
    question = vote.number or " v ".join(map(spell.man, vote.parties or ()))
    return f"Vote: {question} {vote.stance}" if question else f"Vote: {vote.stance}"


def _vet(order: o.Vote, letter: LetterSoFar) -> Vetted | list[Vetted]:
    """The ballot that he was sent lists only what he may vote on."""
    if order.among in ("", *ORDINALS):
        return _vet_one(order, letter)
    his = letter.once(open_to_his_vote)
    if order.parties:
        his = [one for one in his if one.challenger == order.parties[0]]
    if order.among == "the others":
        voted = {vote.number for vote in letter.standing.every(o.Vote)}
        his = [one for one in his if one.number not in voted] if voted else []
    if order.among == "both" and len(his) != 2:
        his = letter.situation.printed if len(letter.situation.printed) == 2 else []
    votes = [o.Vote(order.stance, one.number) for one in his]
    return [_vet_one(vote, letter) for vote in votes or [order]]


def _vet_one(order: o.Vote, letter: LetterSoFar) -> Vetted:
    """3.5. A challenge not yet announced gets the same answer as one that was never made."""
    situation = letter.situation
    meant = _challenges_meant(order, letter)
    if len(meant) != 1:
        named = order.number is not None or bool(order.parties and order.parties[1])
        return refuse(
            "not_announced" if named else "which_vote",
            **({"number": order.number} if order.number is not None else {}),
            stance=order.stance,
            closed=situation.in_review,
            questions=[_question(situation, one) for one in letter.once(open_to_his_vote)],
        )
    (challenge,) = meant
    bound = o.Vote(order.stance, challenge.number)
    if order.parties and order.parties[0] != challenge.challenger:
        verdict = warn(bound, "other_way_round", question=_question(situation, challenge))
    else:
        verdict = Vetted(bound)
    return _bar_to_vote(situation, challenge) or verdict


def _challenges_meant(order: o.Vote, letter: LetterSoFar) -> list[OpenChallenge]:
    """Each announced challenge that the vote could be on."""
    printed = letter.situation.printed
    if order.number is not None:
        return [one for one in printed if one.number == order.number]
    if order.among in ORDINALS:
        # "The second" could be No. 2, or the second on his ballot.
        place = ORDINALS[order.among]
        at_place = letter.once(open_to_his_vote)[place - 1 : place]
        return [one for one in printed if one.number == place or one in at_place]
    if order.among:
        return []
    if order.parties is None:
        return letter.once(open_to_his_vote) or printed
    challenger, challenged = order.parties
    if not challenged:
        return [one for one in printed if one.challenger == challenger]
    as_named = [one for one in printed if _parties(one) == (challenger, challenged)]
    return as_named or [one for one in printed if _parties(one) == (challenged, challenger)]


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


def _blank(challenge: Announced) -> Blank:
    stance = one_of("value", ["for", "against", "abstain"], before=f"{challenge.number} ")
    caption = f"{challenge.number}. {' v '.join(challenge.names)}"
    return Blank("Vote", (stance,), Section.VOTES, caption, hidden_from=challenge.parties)


VOTE = OrderKind(
    name="vote",
    blanks=lambda facts: [_blank(one) for one in facts.challenges],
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
