"""All that the court adds to the paper and the site."""

from collections.abc import Iterable, Sequence

from pbm.render.court import happenings, heirs, notices, season
from pbm.render.court.dispatch import campaign_deeds, dispatch, rescue_happenings
from pbm.render.court.history import public_deeds
from pbm.render.court.register import register
from pbm.render.court.tournament_news import (
    placings,
    the_draw,
    tournament_deeds,
    tournament_happenings,
    tournament_in_sum,
)
from pbm.render.gazette.chapter import Chapter, Happening, Month
from pbm.render.gazette.digest import Placing, Term
from pbm.render.gazette.history import Deed
from pbm.render.gazette.paper import Section
from pbm.render.gazette.public import PublicRecord
from pbm.render.gazette.town.doings import Doing
from pbm.render.gazette.town.threads import Thread
from pbm.render.gazette.typesetting import printable
from pbm.rules.characters import Character
from pbm.rules.court.calendar import occasion_in
from pbm.rules.court.offices import office_of, term_end
from pbm.rules.house import Rules
from pbm.rules.world import World


class CourtNews(Chapter):
    name = "court"
    lasting_deeds = ("champion", "rescued", "was rescued")

    def is_on(self, rules: Rules) -> bool:
        return rules.court.enabled

    def holdings(self, man: Character, rules: Rules) -> list[tuple[str, str]]:
        """The history has a Director's tenure already, as a post."""
        if not self.is_on(rules) or man.director:
            return []
        return [("office", office_of(man, rules) or "")]

    def deeds(self, record: PublicRecord, rules: Rules) -> Iterable[Deed]:
        yield from public_deeds(record, rules)
        yield from campaign_deeds(record)
        yield from season.deeds(record)
        yield from tournament_deeds(record)

    def news(self, month: Month) -> Iterable[Happening]:
        yield from happenings.happenings(month)
        yield from rescue_happenings(month)
        yield from season.happenings(month)
        yield from tournament_happenings(month)
        yield from heirs.happenings(month)

    def before_the_weeks(self, month: Month) -> Iterable[Doing]:
        return heirs.arrivals(month)

    def in_the_weeks(self, month: Month) -> dict[int, list[Doing]]:
        return season.at_the_lists(month.record)

    def short_names(self, month: Month) -> dict[str, str]:
        occasion = occasion_in(month.record.month, month.rules)
        names = [printable(occasion.name)] if occasion else []
        return {name: season.short_name(name) for name in names}

    def threads(self, month: Month) -> Iterable[Thread]:
        """All of the court's threads look forward to next month."""
        if month.ends_the_game or not self.is_on(month.rules):
            return ()
        return happenings.threads(month)

    def summing_up(self, month: Month) -> Iterable[str]:
        return tournament_in_sum(month)

    def sections(self, month: Month) -> list[Section]:
        if not self.is_on(month.rules):
            return []
        sections = [
            dispatch(month),
            *the_draw(month),
            season.section(month),
            notices.kings_pleasure(month),
        ]
        if not month.ends_the_game:
            sections.append(notices.before_the_king(month))
        return sections

    def terms(self, month: Month) -> Iterable[Term]:
        after = month.record.after
        for man in after.living:
            if office := office_of(man, month.rules):
                yield Term(man.id, office, term_end(man, after.month, month.rules))

    def placings(self, month: Month) -> Iterable[Placing]:
        return placings(month.record)

    def pages(self, world: World, rules: Rules, ladies: Sequence[str]) -> dict[str, object]:
        return {"offices": register(world, rules)}
