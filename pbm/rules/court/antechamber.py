"""What a man can know of the court as a month begins: who is before the King, and what is open."""

from msgspec import Struct

from pbm.rules.characters import Character
from pbm.rules.court.calendar import least_cost, occasion_in
from pbm.rules.court.denunciations import fatal_credit, still_stands
from pbm.rules.court.house import Occasion
from pbm.rules.court.matters import Post
from pbm.rules.court.offices import office_of, term_end
from pbm.rules.court.orders import Attend, Back, Oppose, Petition
from pbm.rules.court.petitions import bar_to_petition, level_of, open_posts, standing_petitions
from pbm.rules.house import Rules
from pbm.rules.standing import Standing
from pbm.rules.world import World


class Hearing(Struct, frozen=True):
    """A petition or a denunciation that the King decides this month."""

    who: str
    name: str
    post: Post
    credit: int  # What a petitioner needs, or what would disgrace a man who is denounced.
    denounced: bool = False


class Vacancy(Struct, frozen=True, kw_only=True):
    """A post that he may petition for."""

    post: Post
    credit: int
    sp: int
    pay: int
    his_own: bool  # He holds it, and this is his last month.
    contested: bool  # A printed petition for it is decided this month, so his would be too.


class Invitation(Struct, frozen=True):
    """The month's occasion, for a man who is in Paris."""

    occasion: Occasion
    cost: int  # The least that he could pay.
    accepted: bool  # His orders take him there.


class AtCourt(Struct, frozen=True, kw_only=True):
    who: str
    favours: int
    unpledged: int  # Those that his orders do not yet spend.
    backs_himself: bool
    hearings: list[Hearing]  # His own come first.
    vacancies: list[Vacancy]  # Those no worse than what he holds, the easiest to win first.
    invitation: Invitation | None = None


class Antechamber:
    """Made once for all the men. It holds only what the gazette has printed."""

    def __init__(self, world: World, rules: Rules) -> None:
        self._world, self._rules, men = world, rules, world.characters
        self._open = open_posts(world, rules)
        petitions = [
            Hearing(one.who, men[one.who].name, one.post, level_of(one.post, rules))
            for one in standing_petitions(world, rules)
        ]
        denunciations = [
            Hearing(
                one.accused,
                men[one.accused].name,
                one.office,
                fatal_credit(one.office, rules),
                denounced=True,
            )
            for one in world.matters.denunciations
            if still_stands(one, world, rules)
        ]
        self._hearings = [*denunciations, *petitions]
        self._contested = {one.post for one in petitions}

    def seen_by(self, man: Character, orders: Standing) -> AtCourt:
        hearings = sorted(self._hearings, key=lambda one: one.who != man.id)
        posts = [
            post
            for post in self._open
            if not bar_to_petition(man, post, self._world, self._open, self._rules)
        ]
        petition = orders.one(Petition)
        if petition and petition.post in posts and petition.post in self._contested:
            credit = level_of(petition.post, self._rules)
            hearings.insert(0, Hearing(man.id, man.name, petition.post, credit))
        pledged = sum(one.favours for one in orders.as_sent if isinstance(one, Back | Oppose))
        return AtCourt(
            who=man.id,
            favours=man.favours,
            unpledged=max(man.favours - pledged, 0),
            backs_himself=orders.one(Back, man.id) is not None,
            hearings=hearings,
            vacancies=[] if petition else self._worth_having(man, posts),
            invitation=self._invitation(man, orders),
        )

    def _invitation(self, man: Character, orders: Standing) -> Invitation | None:
        occasion = occasion_in(self._world.month, self._rules)
        if occasion is None or not man.in_paris:
            return None
        order = orders.week(occasion.week, occasion)
        accepted = order is not None and isinstance(order.activity, Attend)
        return Invitation(occasion, least_cost(occasion, man.sl, self._rules), accepted)

    def _worth_having(self, man: Character, posts: list[Post]) -> list[Vacancy]:
        """Those that his own favours could win come first, the greatest of them at the head."""
        vacancies = [self._vacancy(man, post) for post in posts]
        better = [one for one in vacancies if self._is_no_step_down(man, one)]
        return sorted(better, key=lambda one: (max(one.credit - man.favours, 0), -one.sp))

    def _is_no_step_down(self, man: Character, vacancy: Vacancy) -> bool:
        rules, month = self._rules, self._world.month
        if isinstance(vacancy.post, int):
            return man.school is None or vacancy.post > man.school
        held = rules.court.offices.get(office_of(man, rules) or "")
        if held is None or term_end(man, month, rules) == month:
            return True
        return vacancy.sp > held.sp

    def _vacancy(self, man: Character, post: Post) -> Vacancy:
        rules = self._rules
        terms = rules.schools[post] if isinstance(post, int) else rules.court.offices[post]
        return Vacancy(
            post=post,
            credit=level_of(post, rules),
            sp=terms.sp,
            pay=terms.pay if rules.month.pay or isinstance(post, int) else 0,
            his_own=post == office_of(man, rules),
            contested=post in self._contested,
        )
