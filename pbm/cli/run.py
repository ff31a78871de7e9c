"""The cron job. Kept apart, so that it imports as little as it can."""

import sys
from collections import Counter
from pathlib import Path

import click

from pbm.cli.console import Place, say
from pbm.office import run as routine
from pbm.office.folder import DATABASE
from pbm.office.trouble import Unfinished, note_bad_settings
from pbm.settings import BadSettings


@click.command()
@click.option("--dry-run", is_flag=True, help="Say what a run would do, and do nothing.")
@click.option("--cron", is_flag=True, help="Keep silent about an outage until it lasts.")
@click.option("--watch", is_flag=True, help="Stay, and run as each letter or deadline comes.")
@click.pass_obj
def run(place: Place, dry_run: bool, cron: bool, watch: bool) -> None:
    """Fetch and answer letters, do what is due, and send.

    It is safe at any frequency. At a terminal it says what it did.

    \b
        pbm --game ~/paris run
    """
    if dry_run and watch:
        raise click.UsageError("Give --dry-run or --watch, not both.")
    if dry_run:
        _rehearse(place)
    elif watch:
        from pbm.cli.watch import keep_watch

        # A host that hangs must not keep the next letter waiting.
        keep_watch(place, lambda place: _run_once(place, wait_for_upload=False), cron)
    else:
        try:
            _run_once(place)
        except Unfinished as unfinished:
            if cron and not unfinished.newsworthy:
                sys.exit(1)
            raise


def _run_once(place: Place, wait_for_upload: bool = True) -> None:
    try:
        opened = place.open()
    except BadSettings as fault:
        note_bad_settings(place.folder, place.now, fault)
        raise
    with opened as game:
        try:
            routine.run(game, wait_for_upload=wait_for_upload)
        finally:
            if game.journal and sys.stdout.isatty():
                say("\n".join(game.journal))


def _rehearse(place: Place) -> None:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as scratch, place.open(Path(scratch) / DATABASE) as game:
        routine.run(game)
        mails = Counter(mail.kind for mail in game.store.outbox.waiting())
        deeds = list(game.journal)
        if mails and not game.store.facts.mail_held:
            deeds.append(f"Sent: {', '.join(f'{kind} × {n}' for kind, n in mails.items())}.")
    if deeds:
        say("\n  ".join(["Nothing was changed. A real run would report:", *deeds]))
    else:
        say("A run would find nothing to do.")
