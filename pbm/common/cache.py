"""Keeps what is slow to work out between runs, in a folder that no other user can write to.

No run may fail for want of it.
"""

import os
import stat
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_OTHERS_WRITE = stat.S_IWGRP | stat.S_IWOTH


def cache_folder() -> Path | None:
    """This user's own, under the temporary folder or else under his home. None if neither does."""
    for place in (_in_temporary_folder, _in_home):
        with suppress(OSError, RuntimeError):  # The second is for a user who has no home.
            named = place()
            folder = named.parent.resolve() / named.name
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _is_private(folder) and os.access(folder, os.W_OK):
                return folder
    return None


def remembered(folder: Path | None, source: bytes, shape: type[T], work_out: Callable[[], T]) -> T:
    """What `work_out` gives. `source` must hold everything that the result depends on."""
    if folder is None:
        return work_out()
    path = folder / f"{sha256(source).hexdigest()}.msgpack"
    with suppress(OSError, ValueError):  # It is missing or damaged.
        stored = path.read_bytes()
        checksum, data = stored[:32], stored[32:]
        if checksum == sha256(data).digest():
            return msgspec.msgpack.decode(data, type=shape)
    result = work_out()
    data = msgspec.msgpack.encode(result)
    # Each run writes a file of its own and renames it, so another run sees all of it or none.
    with suppress(OSError), tempfile.TemporaryDirectory(dir=folder) as scratch:
        written = Path(scratch, path.name)
        written.write_bytes(sha256(data).digest() + data)
        written.replace(path)
    return result


def _in_temporary_folder() -> Path:
    name = "pbm-cache" if sys.platform == "win32" else f"pbm-cache-{os.geteuid()}"
    return Path(tempfile.gettempdir(), name)


def _in_home() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "pbm")


def _is_private(folder: Path) -> bool:
    if sys.platform == "win32":  # There, each user has a temporary folder of his own.
        return True
    found = folder.lstat()  # A link is not followed, since its owner could point it elsewhere.
    is_ours = stat.S_ISDIR(found.st_mode) and found.st_uid == os.geteuid()
    return is_ours and not found.st_mode & _OTHERS_WRITE and all(map(_is_firm, folder.parents))


def _is_firm(parent: Path) -> bool:
    """Whether no other user can swap what we keep in it for something of his own."""
    found = parent.stat()
    only_owners_rename = found.st_mode & stat.S_ISVTX or not found.st_mode & _OTHERS_WRITE
    return found.st_uid in (0, os.geteuid()) and bool(only_owners_rename)
