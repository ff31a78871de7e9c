"""The GM's words to one player: by mail at once, or in his private report."""

from pbm.common.errors import PbmError
from pbm.office.game import Game, keyed_hash
from pbm.office.gm.editing import tidied
from pbm.office.letters.questions import mark_answered
from pbm.office.outbox.post import post_gms_words, readers
from pbm.office.passwords import masker
from pbm.rules.characters import Character
from pbm.store.asides import Aside, Sort

IN_A_REPORT = 6_000  # Characters. More could make a mail program clip the gazette.


def tell(game: Game, who: str, text: str) -> None:
    with game.transaction():
        man, text = _player(game, who), _fit_to_send(game, text)
        post_gms_words(game, man, text, edition=keyed_hash(game.now.isoformat(), text))
        mark_answered(game, who)
        game.report(f"The GM wrote to {man.name}.")


def tell_in_report(game: Game, who: str, text: str) -> None:
    """Adds the GM's words to the man's next report, after any that are there already."""
    with game.transaction():
        man, text, month = _player(game, who), _fit_to_send(game, text), game.month.month
        if not man.alive:
            raise PbmError(
                f"{man.name} is {man.location}, and gets no more reports. Tell him at once instead."
            )
        so_far = told_in_report(game, who)
        if text in so_far:
            return
        if (size := sum(map(len, [*so_far, text]))) > IN_A_REPORT:
            raise PbmError(
                f"A report has room for {IN_A_REPORT} characters of yours, and this makes {size}. "
                "Shorten it, or tell him at once instead."
            )
        game.store.asides.add(Aside(month=month, who=who, sort=Sort.TOLD, text=text))
        game.report(f"The GM wrote in the report of {man.name} for {month}.")


def told_in_report(game: Game, who: str) -> list[str]:
    return [one.text for one in game.store.asides.of_man(game.month.month, who, Sort.TOLD)]


def with_mail_off(game: Game) -> list[str]:
    """The living men whose players take no gazette, and so no report and no notice."""
    reached = {man.id for men in readers(game, living=True) for man in men}
    return [man.id for man in game.world.living if man.emails and man.id not in reached]


def clear_report(game: Game, who: str) -> None:
    with game.transaction():
        for one in game.store.asides.of_man(game.month.month, who, Sort.TOLD):
            game.store.asides.drop(one)


def _player(game: Game, who: str) -> Character:
    if not (man := game.world.characters[who]).emails:
        raise PbmError(f"{man.name} is your own man, with no player to tell.")
    return man


def _fit_to_send(game: Game, text: str) -> str:
    if not text.strip():
        raise PbmError("There are no words to tell him. Write what he is to be told.")
    return masker(game)(tidied(text))
