"""Switching society on or off in a running game, and saying what that will change."""

from msgspec import Struct

from pbm.common.text import fold
from pbm.office.game import Game, State
from pbm.office.outbox.post import post, tell_all
from pbm.render.mails import write_mail
from pbm.rules.characters import Character
from pbm.rules.month import resolve
from pbm.rules.papers import Papers
from pbm.rules.society import terms
from pbm.rules.society.crowding import overfilled, shared_ladies
from pbm.rules.society.events import Weighed
from pbm.rules.world import World
from pbm.store.months import Switch
from pbm.store.outbox import Kind

_WORDS = "gm/switch_words.txt.j2"


class RosterMisfits(Struct, frozen=True):
    """What in the roster sits badly with society's rules."""

    unsupported: list[Character]
    falling: list[Character]
    oddly_titled: list[Character]
    shared: list[list[Character]]
    unlisted: list[str]
    overfilled: list[list[Character]]
    at_front: list[Character]


def is_untold(game: Game) -> bool:
    """Whether society has been switched on or off, and nobody has been told yet.

    Until the first run the GM is still writing his settings, and nothing is a change.
    """
    return (
        bool(game.store.facts.last_run)
        and game.store.documents.switch().on != game.rules.society.enabled
    )


def is_recent(game: Game) -> bool:
    """Whether the first month since the switch has yet to be published."""
    return is_untold(game) or game.store.documents.switch().month == game.month.month


def announce(game: Game) -> None:
    on, month = game.rules.society.enabled, game.month.month
    switch = Switch(on, month, game.store.documents.switch().number + 1)
    batch = f"society {switch.number}"
    with game.transaction():
        mail = write_mail(game.printer, "gm/switch", on=on, month=month, points=what_changes(game))
        post(game, mail, Kind.NOTICE, f"{batch} gm")
        diary = game.diary if game.state is State.OPEN else None
        tell_all(game, "mail/switch", batch, on=on, month=month, diary=diary, rules=game.rules)
        game.store.documents.save_switch(switch)
        game.report(f"Society is {'on' if on else 'off'} from {month}. Notices are queued.")


def headline(game: Game) -> str:
    on, month = game.rules.society.enabled, game.month.month
    return game.printer.line(_WORDS, "headline", on=on, month=month)


def what_changes(game: Game) -> list[str]:
    """The headline, and then a point for each thing that the GM may want to see to."""
    on, macro = game.rules.society.enabled, game.printer.macro
    state = game.state if is_untold(game) else State.OPEN
    text = macro(_WORDS, "timing", on=on, month=game.month.month, state=state) + "\n\n"
    if on:
        text += macro(_WORDS, "begun", survey=_survey(game), rules=game.rules)
    else:
        text += macro(_WORDS, "ended", men=game.world.living)
    return [headline(game), *(" ".join(one.split()) for one in text.split("\n\n") if one.strip())]


def _survey(game: Game) -> RosterMisfits:
    world, rules, men = game.world, game.rules, game.world.living
    # A month with no orders and no quarrels, on dice that tell nothing of the real ones.
    idle = Papers(
        world=World(month=world.month, characters=world.characters),
        entries=(),
        announcements_close=game.month.announcements,
        seed="survey",
    )
    weighed = [one for one in resolve(idle, rules).events if isinstance(one, Weighed)]
    named = [*game.settings.game.ladies, *(man.mistress for man in men if man.mistress)]
    listed = set(map(fold, rules.society.ladies))
    return RosterMisfits(
        unsupported=[world.characters[one.who] for one in weighed if one.unsupported],
        falling=[world.characters[one.who] for one in weighed if one.after < one.before],
        oddly_titled=[man for man in men if man.title and not terms.title_of(man, rules)],
        shared=list(shared_ladies(men).values()),
        unlisted=list({fold(one): one for one in named if fold(one) not in listed}.values()),
        overfilled=list(overfilled(men, rules).values()),
        at_front=[man for man in men if not man.in_paris],
    )
