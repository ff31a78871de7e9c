"""The quarrels that a month opens with, the GM's rulings on them, and how they run out."""

from msgspec.structs import replace

from pbm.rules.honour.docket import docket
from pbm.rules.honour.duels import bury
from pbm.rules.honour.events import CauseEnded, ChallengeFailed, ChallengeVoided, Ending
from pbm.rules.ledger import Ledger
from pbm.rules.months import month_index, months_after
from pbm.rules.rulings import GrantCause, OrderDuel, VoidPair
from pbm.rules.world import Cause, Grounds, Pair, cause_due, pair


def open_quarrels(ledger: Ledger) -> None:
    papers = ledger.papers
    quarrels = docket(papers.world, papers.entries, papers.announcements_close)
    ledger.challenges = list(quarrels.challenges)
    for cause in quarrels.causes:
        ledger.causes.setdefault(cause.pair, []).append(cause)
    for cause in quarrels.waived:
        ledger.note(CauseEnded(cause, Ending.WAIVED, rule="3.3"))
    for who, whom in quarrels.failed:
        ledger.note(ChallengeFailed(who, whom, rule="4.3"))
    for men in sorted(ledger.voided):
        ledger.end_causes(men, Ending.VOIDED, "GM")


def order_duels(ledger: Ledger) -> None:
    """Of a duel and a void for one pair, the later ruling stands."""
    ordered: dict[Pair, OrderDuel] = {}
    for ruling in ledger.papers.rulings:
        if isinstance(ruling, OrderDuel):
            ordered[pair(ruling.one, ruling.other)] = ruling
        elif isinstance(ruling, VoidPair):
            ordered.pop(pair(ruling.one, ruling.other), None)
    for men, ruling in sorted(ordered.items()):
        if all(ledger.men[who].alive for who in men):
            ledger.voided.discard(men)
            cause = Cause(
                holder=ruling.one,
                against=ruling.other,
                grounds=Grounds.GRANTED,
                arose=ledger.month,
                due=ledger.month,
                terms=ruling.terms,
            )
            ledger.give_cause(cause, "GM")


def bury_the_departed(ledger: Ledger) -> None:
    for man in list(ledger.men.values()):
        if not man.alive:  # The GM's roster may have killed or retired him since last month.
            bury(ledger, man.id)


def give_notice(ledger: Ledger) -> None:
    """Each cause keeps the sword of which both parties had notice (4.6)."""
    swords = {(notice.holder, notice.against): notice.sword for notice in ledger.papers.notices}
    for causes in ledger.causes.values():
        causes[:] = [replace(c, sword=c.sword or swords.get((c.holder, c.against))) for c in causes]


def lapse(ledger: Ledger) -> None:
    now = month_index(ledger.month)
    for _, causes in sorted(ledger.causes.items()):
        for cause in [one for one in causes if month_index(one.lapses(ledger.rules)) <= now]:
            causes.remove(cause)
            ledger.note(CauseEnded(cause, Ending.LAPSED, rule="4.7"))


def grant_causes(ledger: Ledger) -> None:
    voided = set(ledger.voided)
    ledger.voided.clear()  # The later ruling stands, so a void and then a grant put a duel off.
    for ruling in ledger.papers.rulings:
        if isinstance(ruling, VoidPair) and (men := pair(ruling.one, ruling.other)) in voided:
            ledger.end_causes(men, Ending.VOIDED, "GM")
        elif isinstance(ruling, GrantCause):
            give_cause_for_next_month(ledger, ruling.holder, ruling.against, Grounds.GRANTED, "3.2")


def give_cause_for_next_month(
    ledger: Ledger, holder: str, against: str, grounds: Grounds, rule: str
) -> None:
    """At the month's end, if both men have lived to see it."""
    if ledger.men[holder].alive and ledger.men[against].alive:
        ledger.give_cause(cause_due(months_after(ledger.month), holder, against, grounds), rule)


def end_quarrels_of_the_dead(ledger: Ledger) -> None:
    """A challenge that is held over, or a feud, goes into next month only if both men do."""

    def both_live(*men: str) -> bool:
        return all(ledger.men[who].alive for who in men)

    for challenge in list(ledger.challenges):
        if not both_live(challenge.challenger, challenge.challenged):
            ledger.challenges.remove(challenge)
            ledger.note(ChallengeVoided(challenge, rule="3.5"))
    ledger.feuds = {men: feud for men, feud in ledger.feuds.items() if both_live(*men)}
