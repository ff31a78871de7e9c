"""What the paper knows of a month at court, and what its history keeps."""

from collections.abc import Iterator

from msgspec import Struct

from pbm.render.gazette.history import Deed
from pbm.render.gazette.public import PublicRecord
from pbm.rules.court.events import Denounced, DenunciationDecided, Judgement, PetitionDecided
from pbm.rules.court.matters import Post
from pbm.rules.court.petitions import every_post
from pbm.rules.house import Rules


class Contest(Struct, frozen=True):
    """The petitions for one post that were decided this month."""

    post: Post
    winners: list[str]
    losers: list[str]
    unannounced: list[str]  # Those, of either kind, whose petitions had not been printed.
    until: str | None  # The last month of the winners' terms.


def contests(record: PublicRecord, rules: Rules) -> Iterator[Contest]:
    """The men are in order of id, since the order of the events would show their credit (19.4)."""
    decided = sorted(record.every(PetitionDecided), key=lambda one: one.who)
    for post in every_post(rules):
        if answers := [one for one in decided if one.post == post]:
            yield Contest(
                post,
                winners=[one.who for one in answers if one.won],
                losers=[one.who for one in answers if not one.won],
                unannounced=[one.who for one in answers if not one.announced],
                until=next((one.until for one in answers if one.won), None),
            )


def public_deeds(record: PublicRecord, rules: Rules) -> Iterator[Deed]:
    """`it` is always an office. `other` is the accused of "denounced", or else the accuser."""
    month = record.month
    for contest in contests(record, rules):
        if isinstance(contest.post, str):
            yield from (Deed(month, 0, who, "took office", contest.post) for who in contest.winners)
            yield from (Deed(month, 0, who, "passed over", contest.post) for who in contest.losers)
    for charge in record.every(Denounced):
        yield Deed(month, 0, charge.accuser, "denounced", charge.office, charge.accused)
    for one in record.every(DenunciationDecided):
        if one.judgement is not Judgement.DROPPED:
            yield Deed(month, 0, one.accused, one.judgement.value, one.office, one.accuser)
