"""Asking a question at the terminal until its answer can be read."""

from collections.abc import Callable
from typing import TypeVar

import click

from pbm.common.text import ascii_address, is_address, why_no_address

T = TypeVar("T")


def ask(question: str, read: Callable[[str], T], default: str | None = None) -> T:
    """`read` refuses an answer by raising click.UsageError."""
    found: T = click.prompt(question, default, value_proc=read, show_default=bool(default))
    return found


def read_address(text: str) -> str:
    if not is_address(address := ascii_address(text.strip())):
        why = why_no_address(address)
        raise click.UsageError(f"Give one bare address, like gm@example.org.{why}")
    return address
