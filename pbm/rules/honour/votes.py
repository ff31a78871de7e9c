"""Public opinion (3.4-3.6)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pbm.rules.characters import Character, players, tie
from pbm.rules.honour.events import ChallengeVoided, Counted, Merit, Verdict
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.orders import Order, Vote, tag_of
from pbm.rules.rulings import SettleVote
from pbm.rules.standing import Standing, in_order
from pbm.rules.world import Cause, Grounds, OpenChallenge, World


def has_vote(
    his_men: Iterable[Character], challenge: OpenChallenge, world: World, rules: Rules
) -> bool:
    """3.5, for the player of these men."""
    living = [man for man in his_men if man.alive]
    parties = world.characters[challenge.challenger], world.characters[challenge.challenged]
    return bool(living) and not any(
        man.id == party.id or tie(man, party, rules).friendly for man in living for party in parties
    )


def count_votes(ledger: Ledger) -> None:
    """Gives cause or takes status. Only the challenges that are held over stay open."""
    challenges = ledger.challenges
    ruled = {ruling.number: ruling.upheld for ruling in ledger.rulings(SettleVote)}
    tallies, held_over = _tallies(ledger, challenges), []
    for challenge in challenges:
        number, challenger = challenge.number, ledger.men[challenge.challenger]
        counted = number in ledger.papers.announced and not challenge.late
        if not (challenger.alive and ledger.men[challenge.challenged].alive):
            ledger.note(ChallengeVoided(challenge, rule="3.5"))
        elif counted or number in ruled:
            yes, no = tallies[number, "for"], tallies[number, "against"]
            verdict = Verdict.UPHELD if ruled.get(number, yes > no) else Verdict.VOTED_DOWN
            ledger.note(Counted(challenge, verdict, yes, no, number in ruled, rule="3.6"))
            _carry_out(ledger, challenge, verdict)
        else:
            ledger.note(Counted(challenge, Verdict.HELD_OVER, rule="3.4"))
            sword = ledger.orders[challenger.id].default_weapon(challenger, ledger.rules)
            held_over.append(replace(challenge, late=False, sword=challenge.sword or sword))
    ledger.challenges = held_over


def _tallies(ledger: Ledger, challenges: Sequence[OpenChallenge]) -> Counter[tuple[int, str]]:
    """A player's men share his vote, so the last that any of them sent stands."""
    world, by_number = ledger.papers.world, {one.number: one for one in challenges}
    player_of = {man.id: men for men in players(world.characters.values()) for man in men}
    sent: dict[str, list[Order]] = {}
    for entry in in_order(ledger.papers.entries):
        if entry.order.slot[0] == tag_of(Vote) and entry.who in player_of:
            sent.setdefault(player_of[entry.who][0].id, []).append(entry.order)
    return Counter(
        (vote.number, vote.stance)
        for first, orders in sent.items()
        for vote in Standing(orders).every(Vote)
        if vote.number is not None
        and vote.number in by_number
        and has_vote(player_of[first], by_number[vote.number], world, ledger.rules)
    )


def _carry_out(ledger: Ledger, challenge: OpenChallenge, verdict: Verdict) -> None:
    who, whom = challenge.challenger, challenge.challenged
    if verdict is Verdict.VOTED_DOWN:
        ledger.award(who, ledger.rules.status.voted_down, Merit.VOTED_DOWN, "3.6", whom)
        return
    cause = Cause(
        holder=who,
        against=whom,
        grounds=Grounds.VOTE,
        arose=ledger.month,
        due=ledger.month,
        number=challenge.number,
        terms=challenge.terms,
        grievance=challenge.grievance,
        named=challenge.arrived,
    )
    ledger.give_cause(cause, "3.6")
