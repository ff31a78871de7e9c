"""The GM's own keywords, such as `Lend:`. Each opens a note, which goes to him word for word."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pbm.common.text import fold

_IN_FORCE: ContextVar[tuple[str, ...]] = ContextVar("own_keywords", default=())


@contextmanager
def with_keywords(keywords: Iterable[str]) -> Iterator[None]:
    before = _IN_FORCE.set(tuple(keywords))
    try:
        yield
    finally:
        _IN_FORCE.reset(before)


def own_keyword(label: str) -> str | None:
    """The keyword as the GM spells it, if the label is one of his."""
    return next((one for one in _IN_FORCE.get() if fold(one) == fold(label)), None)
