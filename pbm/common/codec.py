"""Typed records to JSON and back, with fractions kept exact."""

from fractions import Fraction
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, TypeVar, cast

import msgspec

T = TypeVar("T")


def _write(value: object) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise NotImplementedError(type(value))


_fraction = lru_cache(maxsize=1024)(Fraction)  # A world has thousands, and few that differ.


def read_fraction(kind: type, value: object) -> Fraction:
    """Decodes a Fraction for msgspec. Going through the text makes 0.025 exactly 1/40."""
    try:
        return _fraction(str(value))
    except (ValueError, ZeroDivisionError):
        raise ValueError('Expected a number, such as 0.25 or "1/3"') from None


encode = msgspec.json.Encoder(enc_hook=_write).encode


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=read_fraction)


def decode(data: bytes | str, kind: type[T]) -> T:
    return cast(T, _decoder(cast(type, kind)).decode(data))


def digest_of(*values: object) -> str:
    """A hash that changes if any of the values does, whatever the order of their dicts and sets."""
    return sha256(msgspec.json.encode(values, enc_hook=str, order="deterministic")).hexdigest()
