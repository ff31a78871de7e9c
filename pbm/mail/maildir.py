"""Maildirs, read and written. The standard library cannot choose the name of a mail it adds."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from pbm.mail import arrival
from pbm.mail.arrival import Arrival, batches
from pbm.mail.endpoints import MailError
from pbm.mail.visit import TOO_BIG, Batch, Unfetched, Visit

_FLAGS = re.compile(r"(:|[;!]2,).*")  # Where a colon is forbidden, programs use ; or !
_PASSES = 5


def fetch(path: Path, visit: Visit) -> Iterator[Batch]:
    """A mail program may rename a file between its listing and its reading: then look again."""
    with _reading(path):
        reader = _Reader(visit)
        for _ in range(_PASSES):
            yield from reader.read(_listing(path))
            if not reader.renamed:
                return
    raise MailError(
        f"The letters in {path} keep moving as they are read; close any program that has it open.",
        transient=True,
    )


def newest_arrival(path: Path) -> datetime | None:
    with _reading(path):
        return max((_arrived(Path(name)) for name in _listing(path).values()), default=None)


def deliver(path: Path, raw: bytes, message_id: str) -> None:
    """Writes a mail whole or not at all. A repeat takes the place of the first copy."""
    name = hashlib.sha256(message_id.encode(errors="replace")).hexdigest()[:32] + ".pbm.eml"
    draft = path / "tmp" / name
    try:
        with open(draft, "wb", opener=lambda file, flags: os.open(file, flags, 0o600)) as file:
            file.write(raw.replace(b"\r\n", b"\n"))
            file.flush()
            os.fsync(file.fileno())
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


class _Reader:
    """Reads each new letter once, over as many listings as that takes."""

    def __init__(self, visit: Visit) -> None:
        self.renamed = False
        self._visit = visit
        self._done: set[str] = set()
        self._files: dict[str, str] = {}

    def read(self, files: dict[str, str]) -> Iterator[Batch]:
        """Small letters come first, since a large one may be the death of the run."""
        visit, self._files, self.renamed = self._visit, files, False
        had = visit.known() if files else ()
        troubles = visit.bookmark.troubles
        for key in troubles.keys() - files.keys():
            del troubles[key]
        new = sorted(key for key in files if key not in had and key not in self._done)
        apart: list[str] = []
        for batch in batches((one, len(one.raw)) for one in self._small(new, apart)):
            yield [*batch]
        for key in apart:
            try:
                yield from self._alone(key)
            except FileNotFoundError:
                self.renamed = True
            else:
                self._done.add(key)
        yield []

    def _small(self, keys: list[str], apart: list[str]) -> Iterator[Arrival]:
        for key in keys:
            file = Path(self._files[key])
            try:
                if _arrived(file) < self._visit.since or self._visit.rests(key):
                    continue
                troubled = key in self._visit.bookmark.troubles
                letter = None if troubled else _read(key, file, arrival.START_BYTES)
            except OSError:
                letter = None
            if letter and not letter.cut:
                self._done.add(key)
                yield letter
            else:
                apart.append(key)

    def _alone(self, key: str) -> Iterator[Batch]:
        visit, file = self._visit, Path(self._files[key])
        arrived, why, limit = None, TOO_BIG, visit.allowance(key)
        try:
            arrived = _arrived(file)
            if limit:
                file.open("rb").close()
                yield from visit.risk(key)
                letter = _read(key, file, limit)
                del visit.bookmark.troubles[key]
                yield [letter]
                return
        except FileNotFoundError:
            raise
        except OSError as error:
            if not visit.is_aside(key) and self._all_others_fail(key):
                raise
            why = error.strerror or str(error)
        if visit.miss(key, deadly=not limit):
            yield [Unfetched(key, arrived, f"the file {str(file)!r}", why)]

    def _all_others_fail(self, key: str) -> bool:
        """Then the fault is the whole Maildir's."""
        others = [one for one in self._files if one != key and not self._visit.is_aside(one)]
        for other in others:
            with suppress(OSError), Path(self._files[other]).open("rb") as letter:
                letter.read(1)
                return False
        return bool(others)


def _read(key: str, file: Path, limit: int) -> Arrival:
    with file.open("rb") as letter:
        size = os.fstat(letter.fileno()).st_size
        return Arrival.of(key, _arrived(file), letter.read(min(size, limit + 1)), limit)


def _arrived(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def _listing(path: Path) -> dict[str, str]:
    """Each letter's file by its key. new/ is listed first, as letters move from there to cur/."""
    folders = [folder for folder in (path / "new", path / "cur") if folder.is_dir()]
    if not folders:
        raise MailError(
            f"There is no Maildir at {path}; "
            "make its new, cur and tmp folders, or correct path under [inbox]."
        )
    files = {}
    for folder in folders:
        with os.scandir(folder) as entries:
            for entry in entries:
                if not entry.name.startswith(".") and entry.is_file():
                    name = os.fsencode(entry.name).decode(errors="backslashreplace")
                    files[_FLAGS.sub("", name)] = entry.path
    return files


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MailError(
            f"{error.filename or path} cannot be read ({error.strerror}); "
            "check that it belongs to the user who runs pbm."
        ) from None


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, on systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _unwritable(path: Path, why: str | None) -> MailError:
    return MailError(
        f"Mail cannot be written to {path} ({why}); check the disk, and path under [outbox]."
    )
