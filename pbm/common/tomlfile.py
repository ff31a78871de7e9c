"""TOML that a person edits: reading it into types, and saying plainly what is wrong with it."""

import re
import tomllib
from collections.abc import Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec

from pbm.common.codec import read_fraction
from pbm.common.errors import PbmError
from pbm.common.files import read_file
from pbm.common.text import decode, did_you_mean, fold, plain

T = TypeVar("T")
Table = dict[str, Any]

_KINDS = {
    "int": "a whole number", "float": "a number", "str": "text in quotes", "object": "a table",
    "bool": "true or false", "array": "a list in [ ]", "null": "nothing",
}  # fmt: skip
_KEY = re.compile(r"(?<![\w-])[\w-]++(?=\s*[=.\]])")


def read_toml(path: Path) -> Table:
    return parse_toml(path)[1]


def parse_toml(path: Path) -> tuple[str, Table]:
    """The file as valid TOML, and what it holds."""
    text = _text_of(read_file(path))
    try:
        return _parsed(text)
    except (ValueError, RecursionError) as error:  # Also a number too long, or lists too deep.
        try:  # A word processor or a phone may have curled the quotes.
            return _parsed(plain(text))
        except (ValueError, RecursionError):
            raise PbmError(
                f"{path.name} is not valid TOML: {error}. Mend that line; text needs quotes."
            ) from None


def _text_of(data: bytes) -> str:
    """TOML is UTF-8 by its standard. A file that is not is read as one that names no encoding."""
    try:
        return re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return decode(data)


def _parsed(text: str) -> tuple[str, Table]:
    """Parses TOML, and returns it with the text as mended.

    TOML wants quotes round a key such as Zélie, so each key that stops the parser is given them.
    """
    while True:
        try:
            return text, tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            where = re.search(r"line (\d+), column (\d+)\)$", str(error))
            if where is None:
                raise
            lines, row, column = text.split("\n"), int(where[1]) - 1, int(where[2]) - 1
            line = lines[row]
            key = next((one for one in _KEY.finditer(line) if one.end() > column), None)
            if key is None or key.start() > column or line[column].isascii():
                raise
            lines[row] = f'{line[: key.start()]}"{key[0]}"{line[key.end() :]}'
            text = "\n".join(lines)


def convert(table: object, kind: type[T], where: str = "", sound: Table | None = None) -> T:
    """`table` as `kind`, or an error that names the key at fault. `where` is the table's name.

    Whatever it has taken unchanged from the table `sound` is not checked again.
    """
    return _convert(_tidied(table, kind, where, sound), kind, where)  # type: ignore[no-any-return]


def _tidied(value: Any, kind: Any, where: str, sound: Table | None = None) -> Any:
    """Checks and tidies a value for its type, before msgspec converts it.

    It walks down by hand, because msgspec names neither a table's key nor the right choices.
    """
    inner = next((arg for arg in get_args(kind) if arg is not type(None)), None)
    if type(None) in get_args(kind) and len(get_args(kind)) == 2:
        return _tidied(value, inner, where)
    if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        return dict(_fields(value, kind, where, sound or {}))
    if isinstance(value, dict) and get_origin(kind) is dict:
        item = get_args(kind)[1]
        return {
            _key(key, inner, where): _tidied(entry, item, _join(where, key))
            for key, entry in value.items()
        }
    if isinstance(value, list) and get_origin(kind) is tuple:
        return [_tidied(entry, inner, where) for entry in value]
    if isinstance(value, str):
        value = _chosen(value, kind, where)
    _convert(value, kind, where)
    return value


@cache
def _by_key(kind: type[msgspec.Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def _fields(
    table: Table, kind: type[msgspec.Struct], where: str, sound: Table
) -> Iterator[tuple[str, Any]]:
    fields = _by_key(kind)
    for key, value in table.items():
        if key not in fields:
            hint = did_you_mean(key, fields) or f" The keys there are {', '.join(fields)}."
            raise PbmError(f"{_join(where, key)} is not a setting.{hint}")
        if key in sound and value is sound[key]:
            yield key, value
        else:
            yield key, _tidied(value, fields[key].type, _join(where, key), sound.get(key))
    for key, field in fields.items():
        if field.required and key not in table:
            raise PbmError(f"{_join(where, key)} is missing. Add it.")


def _key(key: str, kind: Any, where: str) -> str:
    if kind is int and not key.isdecimal():
        raise PbmError(f"{_join(where, key)} must be named by a number.")
    return _chosen(key, kind, where)


def _chosen(word: str, kind: Any, where: str) -> str:
    if get_origin(kind) is Literal:
        choices = list(get_args(kind))
    elif isinstance(kind, type) and issubclass(kind, Enum):
        choices = [member.value for member in kind]
    else:
        return word
    for choice in choices:
        if fold(choice) == fold(word):
            return str(choice)
    hint = did_you_mean(word, choices) or f" Use one of: {', '.join(choices)}."
    raise PbmError(f'{where} cannot be "{word}".{hint}')


def _convert(value: object, kind: Any, where: str) -> Any:
    try:
        return msgspec.convert(value, kind, strict=False, str_keys=True, dec_hook=read_fraction)
    except msgspec.ValidationError as error:
        wanted = re.sub(r"`([\w |]+)`", lambda found: _in_words(found[1]), str(error))
        raise PbmError(f"{where} is wrong: {wanted[0].lower()}{wanted[1:]}.") from None


def _in_words(kinds: str) -> str:
    return " or ".join(_KINDS.get(kind, kind) for kind in kinds.split(" | "))


def _join(where: str, key: str) -> str:
    return f"{where}.{key}" if where else key
