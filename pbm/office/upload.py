"""Putting the site on the web, with the GM's publish_command.

Call this after the mail has gone, and without the game's lock, so that a slow host delays neither.
"""

import sqlite3
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from threading import Thread

from pbm.common.errors import PbmError, UploadFailed
from pbm.common.files import open_to_readers, visible_paths
from pbm.office.folder import LOG, Busy, exclusively
from pbm.office.game import Game
from pbm.office.month.archive import GAZETTES

LIMIT_SECONDS = 60
AFTER_A_HANG = timedelta(hours=1)  # Each further try may cost the whole limit again.


def upload_site(game: Game, *, wait: bool = True) -> None:
    """Uploads the site if it has changed or the last try failed. Raises while that fault stands.

    Without `wait` the upload goes on in a thread, and it is a later call that raises.
    """
    if not _may_upload(game):
        return
    if wait:
        _upload_if_due(game)
    elif _is_due(game, _fingerprint(game)):
        Thread(target=_upload_apart, args=(game.folder, game.now)).start()
    if fault := game.store.facts.upload_fault:
        raise UploadFailed(fault)


def upload_changes(game: Game) -> str:
    """For a command or the desk: uploads a site that has changed, and leaves retries to the runs.

    Returns what went wrong, if anything, since the GM's deed stands all the same.
    """
    try:
        if has_changed(game):
            upload_site(game)
    except UploadFailed as fault:
        return str(fault)
    return ""


def has_changed(game: Game) -> bool:
    """Whether there is a site to upload that the command has not yet been run on."""
    return _may_upload(game) and _fingerprint(game) != game.store.facts.upload_tried


def _may_upload(game: Game) -> bool:
    return (
        bool(game.settings.site.publish_command)
        and not game.dry
        and not game.store.facts.mail_held  # After a restore, the GM has yet to say what stands.
        and (game.folder / GAZETTES / "index.html").is_file()
    )


def _fingerprint(game: Game) -> str:
    """A digest of the site's files, and of the command, which may name a new host."""
    digest, folder = sha256(game.settings.site.publish_command.encode()), game.folder / GAZETTES
    for path in visible_paths(folder):
        if path.is_file():
            found = path.stat()
            digest.update(repr((path.name, found.st_size, found.st_mtime_ns)).encode())
    return digest.hexdigest()


def _is_due(game: Game, files: str) -> bool:
    facts = game.store.facts
    resting = facts.upload_hung and timedelta() <= game.now - facts.upload_hung < AFTER_A_HANG
    return files != facts.upload_tried or (bool(facts.upload_fault) and not resting)


def _upload_apart(folder: Path, now: datetime) -> None:
    """Uploads from a thread, which must open the game for itself. A later run reports any fault."""
    with suppress(PbmError, sqlite3.Error), Game(folder, now) as game:
        if _may_upload(game):
            _upload_if_due(game)
        if has_changed(game):  # By a run that came meanwhile, and found this upload under way.
            _upload_if_due(game)


def _upload_if_due(game: Game) -> None:
    """Uploads, unless another upload is under way. What that one misses waits for the next run."""
    with suppress(Busy), exclusively(game.folder, "uploading", wait=False):
        if _is_due(game, files := _fingerprint(game)):
            _upload(game, files)


def _upload(game: Game, files: str) -> None:
    from pbm.common.shell import run_shell  # Late: most runs have nothing to upload.

    open_to_readers(game.folder / GAZETTES)  # The GM may have added files, such as a PDF.
    status, output = run_shell(game.settings.site.publish_command, game.folder, LIMIT_SECONDS)
    if status == 0:
        game.report("Uploaded the site.")
    elif output:  # To the log alone: it may hold a secret, which mail should not carry.
        game.log(f"site.publish_command printed: {output}")
    with game.store.transaction():
        game.store.note(
            upload_tried=files,
            upload_fault=_fault(status),
            upload_hung=game.now if status is None else None,
        )


def _fault(status: int | None) -> str:
    if status == 0:
        return ""
    if status is None:
        cause = f"was stopped after {LIMIT_SECONDS} seconds"
    else:
        cause = f"failed with status {status}"
    return (
        f"The site was not uploaded: site.publish_command {cause}. It will be tried again. "
        f"To see why, read {LOG}, or run it by hand in the game folder. It must ask no questions."
    )
