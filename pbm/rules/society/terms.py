"""What society offers a man, and on what terms. The month and his receipts both ask here."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import ceil

from pbm.common.text import fold
from pbm.rules.characters import Character, Tie, seniority, tie
from pbm.rules.house import Rules
from pbm.rules.months import month_index
from pbm.rules.orders import Guests
from pbm.rules.remembering import remembering_last
from pbm.rules.society.house import Club, Lady, Title
from pbm.rules.society.snags import Hitch, Snag, below, short_of


def title_of(man: Character, rules: Rules) -> Title | None:
    """None for a title that is not in the table (11.4)."""
    titles = rules.society.titles.items()
    return next((one for name, one in titles if man.title and fold(name) == fold(man.title)), None)


def club_of(man: Character, rules: Rules) -> Club | None:
    return rules.society.clubs.get(man.club or "")


def bar_to_club(man: Character, name: str, rules: Rules) -> Snag | None:
    """Its terms, whatever his purse (13.1)."""
    if (club := rules.society.clubs.get(name)) is None:
        return Snag(Hitch.UNKNOWN)
    if club.regiments and man.regiment not in club.regiments:
        return Snag(Hitch.WRONG_REGIMENT)
    return below(man.sl, club.sl)


def bar_to_place(man: Character, place: str, rules: Rules) -> Snag | None:
    """For a man who comes as nobody's guest (13.2)."""
    society = rules.society
    if place in society.clubs and man.club != place:
        return Snag(Hitch.NOT_A_MEMBER)
    if place == society.royal_court and not man.title:
        return below(man.sl, society.royal_court_sl)
    return None


def drinks(man: Character, place: str, rules: Rules) -> tuple[int, int]:
    """Their cost, and their SP (13.2)."""
    society = rules.society
    if place == society.royal_court:
        return man.sl * society.royal_drink, society.royal_drink_sp
    return man.sl * society.drink, society.drink_sp


def is_welcome(guest: Character, host: Character, asked: Guests | None, rules: Rules) -> bool:
    if asked is None:
        near = host.sl - guest.sl < rules.society.host_shamed_at
        return near and tie(guest, host, rules) is not Tie.ENEMY
    return guest.id in asked.men or (asked.from_sl is not None and guest.sl >= asked.from_sl)


def guest_points(guest: Character, host: Character, rules: Rules) -> int:
    society = rules.society
    return min(ceil(max(host.sl - guest.sl, 0) * society.guest_share), society.guest_most)


def lady_named(name: str, rules: Rules) -> Lady:
    """One whom only the roster or the settings name has no entry of her own (14.1)."""
    ladies = rules.society.ladies
    found = ladies.get(name) or next(
        (ladies[one] for one in ladies if fold(one) == fold(name)), None
    )
    return found or Lady(rules.society.lady_sl)


def has_mistress(man: Character, name: str) -> bool:
    return man.mistress is not None and fold(man.mistress) == fold(name)


def courting_cost(lady: Lady, rules: Rules) -> int:
    return lady.sl * rules.society.court_cost


def courting_chance(man: Character, lady: Lady, spent: int, taken: bool, rules: Rules) -> Fraction:
    """If he is alone at her door. `taken` says that she is another's mistress (14.2)."""
    gifts = max(spent // courting_cost(lady, rules) - 1, 0)
    return _courting_odds(rules)(man.sl - lady.sl, gifts, taken)


@remembering_last
def _courting_odds(rules: Rules) -> Callable[[int, int, bool], Fraction]:
    """Fractions are slow, and each man's advice tries every lady with several gifts."""
    society = rules.society

    @lru_cache(maxsize=4096)
    def odds(levels_above: int, gifts: int, taken: bool) -> Fraction:
        chance = society.court_base + society.court_step * levels_above + society.court_gift * gifts
        if taken:
            chance -= society.court_taken
        return min(max(chance, society.court_min), society.court_max)

    return odds


def mistress_points(man: Character, lady: Lady, rules: Rules) -> int:
    society = rules.society
    above = min(max(lady.sl - man.sl, 0), society.above_most)
    beauty = society.beauty_sp if lady.beauty else 0
    return society.mistress_sp + beauty + society.above_sp * above


def upkeep(lady: Lady, rules: Rules) -> int:
    return 0 if lady.rich else lady.sl * rules.society.mistress_cost


def standing(regiment: str, rules: Rules) -> int:
    return _standings(rules)[regiment]


@remembering_last
def _standings(rules: Rules) -> dict[str, int]:
    """Fractions are slow, and each man's prospects try every regiment."""
    share = rules.society.standing_share
    return {code: ceil(regiment.pay * share) for code, regiment in rules.regiments.items()}


def bar_to_regiment(man: Character, regiment: str, rules: Rules) -> Snag | None:
    """His level is named before his present regiment, since resigning would not mend it."""
    if regiment not in rules.regiments:
        return Snag(Hitch.UNKNOWN)
    if low := below(man.sl, standing(regiment, rules)):
        return low
    return Snag(Hitch.IN_A_REGIMENT) if man.regiment else None


def enlisting_chance(man: Character, regiment: str, rules: Rules) -> Fraction:
    society, above = rules.society, man.sl - standing(regiment, rules)
    return min(society.enlist_base + society.enlist_step * above, Fraction(1))


def soldier_points(man: Character, rules: Rules) -> int:
    """His regiment's standing, and more for each rank above the lowest (15.2)."""
    ranks_below = sum(rank.level < seniority(man, rules) for rank in rules.ranks.values())
    regiment = standing(man.regiment, rules) if man.regiment else 0
    return regiment + ranks_below * rules.society.rank_sp


def commissions_above(man: Character, rules: Rules) -> list[str]:
    """Lowest first."""
    levels = {code: rules.ranks[code].level for code in rules.society.commissions}
    return sorted((c for c in levels if levels[c] > seniority(man, rules)), key=levels.__getitem__)


def free_places(regiment: str, rank: str, men: Iterable[Character], rules: Rules) -> int | None:
    """None if there is no limit."""
    if (places := rules.society.commissions[rank].places) is None:
        return None
    holders = sum(man.alive and (man.regiment, man.rank) == (regiment, rank) for man in men)
    return max(places - holders, 0)


def price_of(man: Character, rank: str, rules: Rules) -> int:
    """With each rank that he skips. He must have a regiment, and be below that rank (15.3)."""
    assert man.regiment
    above = commissions_above(man, rules)
    prices = (rules.society.commissions[code].price for code in above[: above.index(rank) + 1])
    return standing(man.regiment, rules) * sum(prices)


def sl_for_rank(regiment: str, rank: str, rules: Rules) -> int:
    """The SL that a man of this regiment needs to buy the rank (15.3)."""
    return standing(regiment, rules) + rules.society.commissions[rank].sl


def bar_to_rank(man: Character, rank: str, men: Iterable[Character], rules: Rules) -> Snag | None:
    if man.regiment is None:
        return Snag(Hitch.NO_REGIMENT)
    if rank in rules.ranks and rules.ranks[rank].level <= seniority(man, rules):
        return Snag(Hitch.NO_HIGHER)
    if rank not in rules.society.commissions:
        return Snag(Hitch.NOT_FOR_SALE)
    if low := below(man.sl, sl_for_rank(man.regiment, rank, rules)):
        return low
    if free_places(man.regiment, rank, men, rules) == 0:
        return Snag(Hitch.NO_PLACE)
    return short_of(man.crowns, price_of(man, rank, rules))


def mention_points(man: Character, rules: Rules) -> int:
    """What his earlier mentions in dispatches give each month (16.3)."""
    return min(man.mentions, rules.society.lasting_mentions) * rules.society.lasting_mention_sp


def bar_to_giving(man: Character, month: str, rules: Rules) -> Snag | None:
    if man.debt:
        return Snag(Hitch.IN_DEBT)
    if man.joined and month_index(month) - month_index(man.joined) < rules.society.newcomer_months:
        return Snag(Hitch.NEWCOMER)
    return None
