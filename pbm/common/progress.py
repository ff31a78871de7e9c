"""A progress bar for long work: shown at a terminal, and never under cron."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import click

T = TypeVar("T")

_LONG = 50  # Fewer steps than this are over before a bar could be read.


@contextmanager
def progress(total: int, label: str) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each further number of steps done."""
    hidden = total < _LONG or not sys.stderr.isatty()
    with click.progressbar(length=total, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield bar.update


def counting(items: Sequence[T], label: str) -> Iterator[T]:
    with progress(len(items), label) as advance:
        for item in items:
            yield item
            advance(1)
