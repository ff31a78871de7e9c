"""Reading a file that a person has named, and writing one whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pbm.common.errors import PbmError


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PbmError(f"Cannot read {path}: {error.strerror}. Check its name.") from None


def sync(descriptor: int) -> None:
    """Makes what was written outlast a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves it in the drive's own cache.
        import fcntl

        with suppress(OSError):  # A network drive can do no more than fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path, and renames it into place once it is safely on the disk."""
    scratch = path.with_name(f".{path.name}.part")
    scratch.unlink(missing_ok=True)
    try:
        yield scratch
        with scratch.open("rb+") as file:
            sync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def visible_paths(folder: Path) -> Iterator[Path]:
    """The folder and all that is in it, but for links and hidden names such as .git."""
    yield folder
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(".") and not path.is_symlink():
            yield from visible_paths(path) if path.is_dir() else [path]


def open_to_readers(folder: Path) -> None:
    """Lets anyone read the folder and its files, whatever the umask was when they were made."""
    for path in visible_paths(folder):
        mode, wanted = path.stat().st_mode, 0o555 if path.is_dir() else 0o444
        if mode & wanted != wanted:
            path.chmod(mode | wanted)


def write_file(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_bytes(data)
