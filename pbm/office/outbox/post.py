"""Putting mail in the outbox, in the transaction that caused it."""

from collections.abc import Iterator, Sequence

from pbm.common.schedule import DAY
from pbm.common.text import mailbox_of
from pbm.mail.letter import Letter
from pbm.office.batches import ALERTS, word_batch
from pbm.office.game import Game, keyed_hash
from pbm.render.mails import write_mail
from pbm.render.pages import Mail
from pbm.rules.characters import Character
from pbm.store.letters import StoredLetter
from pbm.store.mail_texts import AttachedFile, MailText
from pbm.store.outbox import Alert, Kind, Outgoing

ANSWERS_A_DAY = 20
ALERTS_A_NOTICE = 100
GM = ""  # Whom the GM's own mail vouches for.


def post(
    game: Game,
    mail: Mail,
    kind: Kind,
    batch: str,
    men: Sequence[Character] = (),
    *,
    edition: str = "",
    answering: Letter | None = None,
    secret: str | None = None,
    files: Sequence[AttachedFile] = (),
    letters: Sequence[int] = (),
) -> str:
    """Queues a mail for the player of `men`, or for the GM if there are none.

    Returns its Message-ID. `batch` and `edition` name the mail, so that making it again gives the
    same Message-ID, and queues nothing if it is already there. `secret` is sent in place of
    SECRET, and then forgotten.
    `letters` are the numbers of those that the mail lists for the GM to accept or reject.
    """
    living = [man for man in men if man.alive]
    if living and (url := game.settings.site.url_of("orders.html")):
        from pbm.render.buttons import with_order_page  # Late: an idle run needs no templates.

        mail = with_order_page(game.printer, mail, url, living, game.store.months.current().month)
    enclosed = [mail.enclosure] if mail.enclosure else []
    text = MailText(
        men=tuple(man.id for man in men),
        subject=mail.subject,
        text=mail.text,
        html=mail.html,
        attachments=(*(AttachedFile(one.name, "text/html", one.html) for one in enclosed), *files),
        in_reply_to=answering.message_id if answering else None,
        references=answering.references if answering else (),
        secret=secret,
        letters=tuple(letters),
    )
    recipient = men[0].emails[0] if men else game.settings.game.gm
    return queue(game, text, kind, batch, recipient, edition, is_answer=answering is not None)


def queue(
    game: Game,
    text: MailText,
    kind: Kind,
    batch: str,
    recipient: str,
    edition: str,
    *,
    is_answer: bool = False,
    copy_of: int | None = None,
) -> str:
    """Puts a mail in the outbox unless it is there already, and returns its Message-ID."""
    message_id = mail_id(game, kind, batch, edition, recipient)
    if game.store.outbox.with_id(message_id):
        return message_id
    outgoing = Outgoing(
        message_id=message_id,
        kind=kind,
        batch=batch,
        recipient=recipient,
        mailbox=mailbox_of(recipient),
        month=game.store.months.current().month,
        queued=game.now,
        is_answer=is_answer,
        copy_of=copy_of,
    )
    game.store.outbox.queue(outgoing, text, text.men or [GM])
    return message_id


def mail_id(game: Game, kind: Kind, batch: str, edition: str, recipient: str) -> str:
    token = keyed_hash(game.store.facts.secret, kind, batch, edition, recipient.lower())[:32]
    return id_from(game, f"<{token}@")


def id_from(game: Game, key: str) -> str:
    return f"{key}{game.settings.game.address.rpartition('@')[2]}>"


def answers_left(game: Game, address: str) -> int:
    """How many more answers this address may get today.

    The limit ends a loop with an autoresponder that does not say what it is.
    """
    return ANSWERS_A_DAY - game.store.outbox.answers(mailbox_of(address), DAY, game.now)


def readers(game: Game, *, living: bool) -> Iterator[list[Character]]:
    """The men of each mailbox that takes mail."""
    accounts = game.store.accounts.all()
    for household in game.households.reading.values():
        men = [man for man in household if man.alive or not living]
        if any(man.id not in accounts or not accounts[man.id].muted for man in men):
            yield men


def tell_all(game: Game, template: str, batch: str, *, edition: str = "", **context: object) -> int:
    """Queues one notice for every player who takes mail, and returns how many they are."""
    mail = write_mail(game.printer, template, **context)
    households = list(readers(game, living=False))
    for men in households:
        post(game, mail, Kind.NOTICE, batch, men, edition=edition)
    return len(households)


def post_gms_words(
    game: Game, man: Character, text: str, *, edition: str, notes: Sequence[str] = ()
) -> None:
    """Queues the GM's own words for one player. `notes` are the questions that they answer."""
    mail = write_mail(game.printer, "mail/from_gm", man=man, text=text, notes=notes)
    post(game, mail, Kind.NOTICE, word_batch(man.id), [man], edition=edition)


def alert(
    game: Game,
    macro: str,
    *,
    of_stranger: bool = False,
    naming: Sequence[StoredLetter] = (),
    **details: object,
) -> None:
    """Records something for the GM to know. He gets his alerts gathered into one notice."""
    raise_alert(game, game.printer.line("gm/alerts.txt.j2", macro, **details), of_stranger, naming)


def raise_alert(
    game: Game, text: str, of_stranger: bool = False, naming: Sequence[StoredLetter] = ()
) -> None:
    letters = " ".join(str(one.number) for one in naming)
    game.store.alerts.put(Alert(made=game.now, text=text, of_stranger=of_stranger, letters=letters))
    game.report(text)


def tell_gm(game: Game, alerts: Sequence[Alert]) -> None:
    """Queues one notice of these alerts for the GM.

    An alert that concerns a player and does not fit waits for the next notice.
    """
    if len(alerts) > ALERTS_A_NOTICE and not alerts[ALERTS_A_NOTICE].of_stranger:
        alerts = alerts[:ALERTS_A_NOTICE]
    shown = alerts[:ALERTS_A_NOTICE]
    texts, more = [one.text for one in shown], len(alerts) - len(shown)
    mail = write_mail(game.printer, "gm/notice", alerts=texts, more=more)
    listed = [int(number) for one in shown for number in one.letters.split()]
    post(
        game, mail, Kind.NOTICE, ALERTS, edition=f"{alerts[0].id} {alerts[0].text}", letters=listed
    )
    for one in alerts:
        game.store.alerts.change(one.id, told=game.now)
