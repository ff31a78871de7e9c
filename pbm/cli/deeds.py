"""The shell door: carrying out one of the GM's deeds."""

from pbm.cli.console import Place, say, warn
from pbm.common.errors import PbmError
from pbm.common.remedies import Door
from pbm.office.gm.deeds import Deed
from pbm.office.gm.dispatch import Dispatch
from pbm.office.outbox.sending import send_mail
from pbm.office.upload import upload_changes


def perform(place: Place, deed: Deed, *, send: bool = True) -> None:
    """Carries out the deed, prints its outcome, sends its mail, and uploads the site.

    Without `send`, the mail and the site wait for the next run.
    """
    with place.open() as game:
        dispatch = Dispatch(game)
        outcome = deed.do(game)
        say(outcome.at(Door.SHELL))
        if send and outcome.mails:
            send_mail(game)
            if fate := dispatch.fate(Door.SHELL):
                say(fate)
        if send and (fault := upload_changes(game)):
            warn(fault)
    if outcome.failures:
        raise PbmError(f"That failed for {len(outcome.failures)} of them. The rest is done.")
