"""A player's `GM:` notes, mailed to the GM at once, and the GM's reply sent back."""

from collections.abc import Iterable

from msgspec import Struct

from pbm.mail.letter import Letter
from pbm.office.batches import question_batch, question_of_batch
from pbm.office.game import Game, keyed_hash
from pbm.office.outbox.post import answers_left, post, post_gms_words
from pbm.office.passwords import masker
from pbm.render.mails import write_mail
from pbm.render.pages import Mail
from pbm.rules.characters import Character
from pbm.rules.months import months_after
from pbm.rules.orders import Note, Order
from pbm.store.asides import Aside, Sort
from pbm.store.letters import StoredLetter
from pbm.store.outbox import Kind, Outgoing

_MOST = 20  # From one letter. A dead man's notes meet no quota.


class Question(Struct, frozen=True):
    man: Character
    text: str
    answered: bool


def questions(game: Game) -> list[Question]:
    """The players' notes to the GM in this month's letters and late ones, with passwords masked."""
    men, notes = game.world.characters, _notes(game, game.month.month)
    if not notes:
        return []
    mask, answered = masker(game), answered_notes(game, game.month.month)
    return [
        Question(men[one.who], mask(one.text), (one.who, one.text) in answered)
        for one in notes
        if one.who in men
    ]


def answered_notes(game: Game, month: str) -> set[tuple[str, str]]:
    """The notes that the GM has answered, each as its man and its text.

    Words in a man's report answer all that he had asked by then, unless they are taken out again.
    """
    asides = game.store.asides
    told = [
        one for at in (months_after(month, -1), month) for one in asides.of_month(at, Sort.TOLD)
    ]
    last_told = {one.who: one.id for one in told}
    return {
        (one.who, one.text)
        for one in _notes(game, month)
        if one.sort is Sort.ANSWERED or one.id < last_told.get(one.who, 0)
    }


def mark_answered(game: Game, who: str) -> None:
    """Marks all of the man's notes as answered, because the GM has written to him."""
    for one in _notes(game, game.month.month):
        if one.who == who:
            game.store.asides.change(one.id, sort=Sort.ANSWERED)


def _notes(game: Game, month: str) -> list[Aside]:
    """The players' notes to the GM that are filed under this month or the next.

    A late letter's notes are filed under the next month, even if it is then let in.
    """
    return [
        one
        for filed in (month, months_after(month))
        for one in game.store.asides.of_month(filed, Sort.ASKED, Sort.ANSWERED)
    ]


def pass_on(
    game: Game, stored: StoredLetter, man: Character, month: str, orders: Iterable[Order]
) -> bool:
    """Mails the `GM:` notes among the orders to the GM, and returns whether there were any.

    One that he has sent before this month is not mailed again.
    """
    notes = [one.text for one in orders if isinstance(one, Note) and not one.keyword][:_MOST]
    if not notes:
        return False
    asides, mask = game.store.asides, masker(game)
    sent = {one.text for one in asides.of_man(month, man.id, Sort.ASKED, Sort.ANSWERED)}
    new = [text for text in dict.fromkeys(notes) if text not in sent]
    for text in new:
        asides.add(Aside(month=month, who=man.id, letter=stored.id, sort=Sort.ASKED, text=text))
    if new:
        mail = write_mail(game.printer, "gm/question", man=man, notes=[*map(mask, new)])
        post(game, mail, Kind.NOTICE, question_batch(man.id, stored.id), edition=stored.digest)
    return bool(new)


def send_back(game: Game, stored: StoredLetter, letter: Letter, question: Outgoing) -> None:
    """Mails the GM's reply to the player who asked. No word of it is read as a command."""
    who, asked_in = question_of_batch(question.batch) or ("", 0)
    man, text = game.world.characters.get(who), letter.body.own.strip()
    if not (man and man.emails and text and not letter.cut):
        why = write_mail(game.printer, "gm/not_sent_back", man=man, empty=not text)
        say_not_sent(game, stored, letter, question, why)
        return
    asides, mask = game.store.asides, masker(game)
    asked = asides.of_letter(asked_in, Sort.ASKED, Sort.ANSWERED)
    for one in asked:
        asides.change(one.id, sort=Sort.ANSWERED)
    notes = [mask(one.text) for one in asked]
    # Named by its words, so that a reply that he sends twice goes once.
    edition = keyed_hash(question.batch, " ".join(text.split()))
    post_gms_words(game, man, mask(text), edition=edition, notes=notes)
    game.report(f"Letter {stored.number} was the GM's answer to {man.name}.")


def say_not_sent(
    game: Game, stored: StoredLetter, letter: Letter, question: Outgoing, why: Mail
) -> None:
    """Tells the GM why his answer did not go. He can reply to this mail as to the question."""
    if answers_left(game, game.settings.game.gm) > 0:
        post(game, why, Kind.NOTICE, question.batch, edition=stored.digest, answering=letter)
