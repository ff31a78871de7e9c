"""Warns of what is legal and probably unmeant.

A warning that is often wrong is never read. So each is about something that this letter changed,
or else about a coming duel, if the letter bears on duelling.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pbm.orders.chapters import chapters_on
from pbm.orders.outlook import Outlook
from pbm.orders.reading import Problem, Reading
from pbm.orders.situation import Situation
from pbm.orders.vetting.advice.blocks import on_blocks
from pbm.orders.vetting.advice.duels import on_duels
from pbm.orders.vetting.advice.regimental import on_regimental_sword
from pbm.orders.vetting.advice.seconds import on_seconds
from pbm.orders.vetting.advice.votes import on_votes
from pbm.orders.vetting.advice.weeks import on_weeks
from pbm.orders.vetting.trial import on_failures
from pbm.rules.house import Rules
from pbm.rules.orders import Order


def advise(
    reading: Reading, rules: Rules, situation: Situation | None = None, letter: Sequence[Order] = ()
) -> Reading:
    """The reading with warnings added. With no situation, it goes by the letter alone.

    `letter` is all of the letter's orders, if the reading is only of its body or one attachment.
    """
    letter = letter or [read.order for read in reading.orders]
    outlook = Outlook(reading.orders, letter, rules, situation)
    warnings = [*reading.warnings, *outlook.on_repeats(), *on_blocks(outlook)]
    if situation and reading.orders:
        of_chapters = [one for chapter in chapters_on(rules) for one in chapter.advisers]
        for adviser in (
            on_duels,
            on_regimental_sword,
            on_seconds,
            on_weeks,
            on_failures,
            *of_chapters,
        ):
            warnings += adviser(outlook, situation)
        warnings += on_votes(outlook, situation, reading.errors)
    return replace(reading, errors=_by_line(reading.errors), warnings=_by_line(warnings))


def _by_line(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """One line may give several orders, as `Weeks 1-4:` does, and their fault is told once."""
    distinct = {(one.line, one.kind, repr(one.details)): one for one in problems}
    return tuple(sorted(distinct.values(), key=lambda one: one.line))
