"""Maildirs, read and written.

The standard library's `mailbox` is not used, because it names each new file itself: a run that
died just after sending a mail would then deliver it twice.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from pbm.common.files import sync
from pbm.mail.bookmark import JUNK, Bookmark
from pbm.mail.endpoints import MailError
from pbm.mail.visit import HEADER_BYTES, Batch, Listed, Refused, Visit

_FLAGS = re.compile(r"(:|[;!]2,).*")  # Where a colon is forbidden, programs use ; or !
_END_OF_HEADERS = re.compile(rb"\n\r?\n")

_Found = TypeVar("_Found")


def fetch(path: Path, visit: Visit) -> Iterator[Batch]:
    folder = _Folder(path)
    names, troubles = folder.names(), visit.bookmark.troubles
    visit.bookmark = Bookmark(troubles={name: troubles[name] for name in names if name in troubles})
    yield from visit.collect(folder, names)
    yield []


def fetch_junk(path: Path, visit: Visit) -> Iterator[Batch]:
    """Reads .Junk. Its files have no order, so the bookmark names all that were dealt with."""
    if not any((path / ".Junk" / part).is_dir() for part in ("new", "cur")):
        return
    folder = _Folder(path / ".Junk")
    names, before = frozenset(folder.names()), visit.bookmark
    troubles = {name: trouble for name, trouble in before.troubles.items() if name in names}
    visit.bookmark = mark = Bookmark(JUNK, troubles=troubles, sifted=before.sifted & names)
    yield from visit.collect(folder, sorted(names - mark.sifted))
    mark.sifted = names.difference(mark.troubles)


def newest_arrival(path: Path) -> datetime | None:
    folder = _Folder(path)
    try:
        return max((one.arrived for one in folder.look(folder.names()).values()), default=None)
    except Refused as refusal:
        raise folder.outage(str(refusal)) from None


def deliver(path: Path, raw: bytes, message_id: str) -> None:
    """Writes a mail whole or not at all. A repeat takes the place of the first copy."""
    name = hashlib.sha256(message_id.encode(errors="replace")).hexdigest()[:32] + ".pbm.eml"
    draft = path / "tmp" / name
    create(path)
    try:
        with open(draft, "wb", opener=lambda file, flags: os.open(file, flags, 0o600)) as file:
            file.write(raw.replace(b"\r\n", b"\n"))
            file.flush()
            sync(file.fileno())
        draft.replace(path / "new" / name)
        _sync_folder(path / "new")
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise _unwritable(path, error.strerror) from None


def create(path: Path) -> None:
    try:
        for folder in ("tmp", "new", "cur"):
            (path / folder).mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def check_writable(path: Path) -> None:
    for folder in (path.absolute() / "tmp", path.absolute() / "new"):
        nearest = next(one for one in (folder, *folder.parents) if os.access(one, os.F_OK))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise _unwritable(path, f"{nearest} is not a folder open to this user")


class _Folder:
    """A Maildir as a `Mailbox`, in which a letter's name is its file's without the flags."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = self._listing()

    def names(self) -> list[str]:
        return sorted(self._files)

    def look(self, names: list[str]) -> dict[str, Listed]:
        return {
            name: Listed(datetime.fromtimestamp(stat.st_mtime, UTC), stat.st_size)
            for name, stat in self._each(names, Path.stat)
        }

    def read(self, names: list[str], length: int) -> dict[str, bytes]:
        def start_of(file: Path) -> bytes:
            with file.open("rb") as letter:  # read() sets aside all the room that it is offered.
                return letter.read(min(length, os.fstat(letter.fileno()).st_size))

        return dict(self._each(names, start_of))

    def headers(self, names: list[str]) -> dict[str, bytes]:
        with suppress(Refused):
            starts = self.read(names, HEADER_BYTES)
            return {
                name: _END_OF_HEADERS.split(start, maxsplit=1)[0] for name, start in starts.items()
            }
        return {}

    def where(self, name: str) -> str:
        return f"the file {self._files.get(name, name)!r}"

    def outage(self, why: str) -> MailError:
        return MailError(
            f"{self._path} cannot be read ({why}); check that it belongs to the user who runs pbm."
        )

    def _each(
        self, names: list[str], ask: Callable[[Path], _Found]
    ) -> Iterator[tuple[str, _Found]]:
        for name in names:
            try:
                if name in self._files and not Path(self._files[name]).exists():
                    self._files = self._listing()  # A mail program has filed it meanwhile.
                if name in self._files:
                    yield name, ask(Path(self._files[name]))
            except OSError as error:
                raise Refused(error.strerror or str(error)) from None

    def _listing(self) -> dict[str, str]:
        """Each letter's file. new/ is listed first, as letters move from there to cur/."""
        try:
            folders = [one for one in (self._path / "new", self._path / "cur") if one.is_dir()]
            entries = [entry for folder in folders for entry in os.scandir(folder)]
        except OSError as error:
            raise self.outage(str(error.strerror)) from None
        if not folders:
            raise MailError(
                f"There is no Maildir at {self._path}; "
                "make its new, cur and tmp folders, or correct path under [inbox]."
            )
        return {
            _FLAGS.sub("", os.fsencode(entry.name).decode(errors="backslashreplace")): entry.path
            for entry in entries
            if not entry.name.startswith(".") and entry.is_file()
        }


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, on systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def _unwritable(path: Path, why: str | None) -> MailError:
    return MailError(
        f"Mail cannot be written to {path} ({why}); check the disk, and path under [outbox]."
    )
