"""What in the roster the GM may want to see to when he switches a chapter on."""

from msgspec import Struct

from pbm.common.text import fold
from pbm.office.game import Game
from pbm.rules.characters import Character
from pbm.rules.court import renown
from pbm.rules.court.offices import term_end
from pbm.rules.month import resolve
from pbm.rules.papers import Papers
from pbm.rules.society import ladder, terms
from pbm.rules.society.crowding import overfilled, shared_ladies
from pbm.rules.society.events import Weighed
from pbm.rules.world import World


class RosterMisfits(Struct, frozen=True):
    """What in the roster sits badly with society's rules."""

    unsupported: list[Character]
    falling: list[Character]
    oddly_titled: list[Character]
    shared: list[list[Character]]
    unlisted: list[str]
    overfilled: list[list[Character]]
    at_front: list[Character]


def survey_for_society(game: Game) -> RosterMisfits:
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


class CourtChanges(Struct, frozen=True):
    """The men whom the court's rules touch at once."""

    director: Character | None
    director_until: str | None
    steeper: list[Character]  # They need more SP to rise.
    much_mentioned: list[Character]  # Their mentions bring fewer SP.


def survey_for_court(game: Game) -> CourtChanges:
    rules, men = game.rules, game.world.living
    director = next((man for man in men if man.director), None)
    return CourtChanges(
        director=director,
        director_until=term_end(director, game.world.month, rules) if director else None,
        steeper=[
            man
            for man in men
            if renown.points_to_rise(man, rules) > ladder.points_to_rise(man, rules)
        ],
        much_mentioned=[
            man
            for man in men
            if renown.mention_points(man, rules) < terms.mention_points(man, rules)
        ],
    )
