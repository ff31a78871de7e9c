"""What became of the mail that one of the GM's deeds queued."""

from pbm.common.remedies import Door, Remedy
from pbm.office.game import Game
from pbm.render.wording import counted
from pbm.store.outbox import MailState


class Dispatch:
    """Tells what became of a deed's mail. Make it before the deed, to know which is new."""

    def __init__(self, game: Game) -> None:
        self._game, self._last_before = game, game.store.outbox.last_number()

    def fate(self, door: Door) -> str:
        """What to tell the GM of the deed's mail after sending. It is "" if there was none."""
        store = self._game.store
        mails = store.outbox.after(self._last_before)
        sent, waiting, refused = (
            [mail for mail in mails if mail.state is state]
            for state in (MailState.SENT, MailState.WAITING, MailState.REFUSED)
        )
        told = []
        if sent:
            told.append(f"The mail server took {counted(len(sent), 'mail')}.")
        if refused:
            readers = ", ".join(dict.fromkeys(mail.recipient for mail in refused))
            told.append(f"The server refused the mail to {readers} ({refused[0].reason}).")
        if waiting and store.facts.mail_held:
            told.append(
                f"Nothing has been sent, since the restore holds {counted(len(waiting), 'mail')}."
            )
            told.append(Remedy.END_HOLD.at(door))
        elif waiting:
            told.append(f"The outbox still holds {counted(len(waiting), 'mail')}.")
        if refused or (waiting and not store.facts.mail_held):
            told.append(Remedy.SEE_OUTBOX.at(door))
        return " ".join(told)
