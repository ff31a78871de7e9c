"""The site's order page, made from public facts and from what each kind of order declares."""

from msgspec import to_builtins

from pbm.common.text import fold
from pbm.office.game import Game
from pbm.orders import limits
from pbm.orders.fields import Announced, Choice, PublicFacts, Section
from pbm.orders.kinds import blanks
from pbm.orders.written_forms import Spelling
from pbm.render.gazette.chapters import switched_on
from pbm.render.gazette.people import people
from pbm.rules.court.calendar import occasion_in
from pbm.rules.court.offices import office_of
from pbm.rules.court.petitions import open_posts
from pbm.rules.society.known_ladies import known_ladies
from pbm.rules.world import World


def order_page(game: Game) -> str:
    chapters = [chapter.name for chapter in switched_on(game.rules)]
    if game.ended:
        return game.printer.render("site/ended.html.j2", chapters=chapters)
    facts = public_facts(game)
    return game.printer.render(
        "site/orders.html.j2",
        month=game.month.month,
        occasion=facts.occasion,
        chapters=chapters,
        men=[_as_writer(man, game.world) for man in facts.men],
        sections=list(Section),
        blanks=to_builtins(blanks(facts)),
        longest_post=limits.POST,
    )


def _as_writer(man: Choice, world: World) -> dict[str, object]:
    """What the page knows of a man who writes orders: only what the gazette prints of him."""
    sheet = world.characters[man.hidden_from]
    return {
        "id": sheet.id,
        "name": man.label,
        "text": man.text,
        "sl": sheet.sl,
        "regiment": sheet.regiment,
    }


def public_facts(game: Game) -> PublicFacts:
    """The facts of the published world and the ballots. None comes from anybody's orders."""
    world, spell = game.world, Spelling(game.directory)
    names = {who: man.name for who, man in people(world, game.rules).items()}
    living = sorted(world.living, key=lambda man: fold(names[man.id]))
    ladies = known_ladies(world, game.rules, game.settings.game.ladies)
    grievances = game.printer.macro("site/order_words.html.j2", "grievances")
    accusations = game.printer.macro("site/order_words.html.j2", "accusations")
    return PublicFacts(
        rules=game.rules,
        men=tuple(Choice(spell.man(man.id), names[man.id], hidden_from=man.id) for man in living),
        ladies=tuple(ladies[folded] for folded in sorted(ladies)),
        directors=tuple(man.id for man in living if man.director),
        challenges=_announced(game, names),
        grievances=tuple(grievances.strip().splitlines()),
        accusations=tuple(accusations.strip().splitlines()),
        open_posts=tuple(open_posts(world, game.rules)),
        holders={man.id: office for man in living if (office := office_of(man, game.rules))},
        matters=world.matters,
        occasion=occasion_in(game.month.month, game.rules),
    )


def _announced(game: Game, names: dict[str, str]) -> tuple[Announced, ...]:
    """The challenges that the last gazette held over, and those on this month's ballots."""
    printed = {one.number: (one.challenger, one.challenged) for one in game.world.challenges}
    for one in game.store.announcements.of_month(game.month.month):
        if one.number:
            printed[one.number] = (one.challenger, one.challenged)
    return tuple(
        Announced(number, (who, whom), (names[who], names[whom]))
        for number, (who, whom) in sorted(printed.items())
        if who in names and whom in names  # The GM may have removed a man since the ballot.
    )
