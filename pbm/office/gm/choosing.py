"""Several letters, as the GM names them: "5, 6", "8-10" or "all"."""

from collections.abc import Sequence

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.office.game import Game
from pbm.orders.gm_commands import spans_in
from pbm.render.wording import counted, when
from pbm.store.letters import StoredLetter
from pbm.store.outbox import Outgoing

_MOST_NAMED = 20  # Of the letters that are left waiting.


class NoneCovered(PbmError):
    """The refusal lists the letters that wait, so "all" in reply to it covers those."""

    def __init__(self, left: "LeftWaiting") -> None:
        super().__init__(
            "\n".join(['"All" covers no letter here, so nothing was done.', *left.lines])
        )
        self.listed = left.listed


class LeftWaiting(Struct, frozen=True):
    """What the GM is told of the letters that "all" passes over, and the numbers that it gives."""

    lines: tuple[str, ...] = ()
    listed: tuple[int, ...] = ()


class Choice(Struct, frozen=True):
    """The letters that the GM has named, by their numbers or as "all".

    By mail, "all" means the letters that the `answered` mail listed. A command shows him nothing
    first, so there it means those that came since the last deadline.
    """

    spans: tuple[tuple[int, int], ...] | None  # The first and last of each. None is all.
    answered: Outgoing | None = None

    @property
    def only(self) -> int | None:
        """The number, if he named just one."""
        match self.spans:
            case [(first, last)] if first == last:
                return first
        return None

    def among(self, game: Game, waiting: Sequence[StoredLetter]) -> tuple[list[int], LeftWaiting]:
        """The numbers chosen, and the letters that "all" leaves waiting."""
        if self.spans is not None:
            return _in_spans(self.spans, waiting), LeftWaiting()
        if not waiting:
            raise PbmError("No letter waits for your word, so nothing was done.")
        if self.answered:
            meant = _listed_in(game, self.answered, waiting)
            why = "was not in the mail that you answered"
        else:
            meant, why = _of_this_month(game, waiting), "is from a month that is published"
        chosen = {one.number for one in meant if one.number}
        left = _left_waiting(game, [one for one in waiting if one.number not in chosen], why)
        if not chosen:
            raise NoneCovered(left)
        return sorted(chosen), left


def choice_in(text: str, answered: Outgoing | None = None) -> tuple[Choice, str]:
    """The letters that the text begins with, and the rest of it."""
    spans, rest = spans_in(text)
    return Choice(spans, answered), rest


def _in_spans(spans: Sequence[tuple[int, int]], waiting: Sequence[StoredLetter]) -> list[int]:
    """The numbers that the spans choose. A range passes over any letter that does not wait."""
    numbers = [one.number for one in waiting if one.number]
    chosen = {first for first, last in spans if first == last}
    chosen |= {n for n in numbers if any(first <= n <= last for first, last in spans)}
    if not chosen:
        raise PbmError("None of those letters waits for your word, so nothing was done.")
    return sorted(chosen)


def _listed_in(game: Game, mail: Outgoing, waiting: Sequence[StoredLetter]) -> list[StoredLetter]:
    kept = game.store.outbox.texts.get(mail.id)
    return [one for one in waiting if kept and one.number in kept.letters]


def _of_this_month(game: Game, waiting: Sequence[StoredLetter]) -> list[StoredLetter]:
    """The waiting letters that came since the last published month's deadline.

    A stranger who shows no sign of playing wrote for no month, so his letter is never old.
    """
    if not (published := game.store.months.published()):
        return list(waiting)
    return [one for one in waiting if one.unsolicited or one.arrived > published[-1].deadline]


def _left_waiting(game: Game, letters: Sequence[StoredLetter], why: str) -> LeftWaiting:
    if not letters:
        return LeftWaiting()
    named, more = letters[:_MOST_NAMED], letters[_MOST_NAMED:]
    told = [
        f"Letter {one.number}, from {one.sender or 'no address'}, {why}, and still waits. "
        f"It came on {when(game.local(one.arrived))}."
        for one in named
    ]
    if more:
        told.append(f"That leaves {counted(len(more), 'other letter')} waiting too.")
    told.append("To settle a letter that waits, give its number.")
    return LeftWaiting(tuple(told), tuple(one.number for one in named if one.number))
