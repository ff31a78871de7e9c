"""Society's orders, apart from the weeks: business, guests, style, and the war."""

from pbm.orders.context import Context, number
from pbm.orders.court.kinds import RESIGN_OFFICE
from pbm.orders.declaration import Meant, OrderKind, Shape
from pbm.orders.faults import Fault, clipped
from pbm.orders.fields import SUMS, Blank, Choice, Field, PublicFacts, one_of, simple_blank
from pbm.orders.peg.tree import Tree
from pbm.orders.society import names as named
from pbm.orders.society.sums import crowns
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o
from pbm.rules.society.house import Bearing
from pbm.rules.society.terms import sl_for_rank


def _resign(context: Context, key: Tree, value: Tree) -> Meant:
    _check_he_belongs(context, value)
    meant: list[o.Order] = []
    if value.find("his_club", "club_by_name"):
        meant.append(o.Resign("club"))
    if value.find("his_regiment", "regiment_by_name"):
        meant.append(o.Resign("regiment"))
    office = value.find(RESIGN_OFFICE.value_rule)
    return [*meant, *(RESIGN_OFFICE.read(context, key, office) if office else ())]


def _resign_nothing(context: Context, key: Tree) -> Meant:
    at_court = RESIGN_OFFICE.cleared(context, key) if context.rules.court.enabled else ()
    return [o.Clear.of(o.Resign), *at_court]


def _check_he_belongs(context: Context, value: Tree) -> None:
    """To resign from a club or a regiment that is not his must not cost him the one that is."""
    man = context.directory.man_of(context.writer) if context.directory else None
    if man is None:
        return
    for club in value.every("club_by_name"):
        if club["place"].text != man.club:
            raise Fault("society.not_his", what="club", found=club["place"].text)
    for regiment in value.every("regiment_by_name"):
        said = regiment.find("regiment") or regiment
        if man.regiment not in named.regiments_fitting(said.text, context.rules):
            raise Fault("society.not_his", what="regiment", found=clipped(regiment.text))


def _guests(context: Context, key: Tree, value: Tree) -> Meant:
    levels = [number(one["digits"], "level", 1, 999) for one in value.every("from_level")]
    from_level = 1 if value.find("anyone", "open_house") else min(levels, default=None)
    return [o.Guests(context.men(value), from_level)]


def _write_guests(order: o.Guests, spell: Spelling) -> str:
    if order.from_sl == 1:
        return "Guests: anyone"
    level = [f"SL {order.from_sl}+"] if order.from_sl else []
    return "Guests: " + (", ".join([*map(spell.man, sorted(order.men)), *level]) or "nobody")


def _volunteer(context: Context, key: Tree, value: Tree) -> Meant:
    if value.find("no"):
        return [o.Clear.of(o.Volunteer)]
    months, most = value.find("number"), context.rules.society.volunteer_months
    return [o.Volunteer(number(months, "months", 1, most) if months else 1)]


def _give(context: Context, key: Tree, value: Tree) -> Meant:
    meant: list[o.Order] = []
    for gift in value.every("gift"):
        whom, amount = context.man(gift["name"]), gift.find("sum")
        meant.append(o.Give(whom, crowns(amount)) if amount else o.Clear.of(o.Give, whom))
    return meant


def _repay(context: Context, key: Tree, value: Tree) -> Meant:
    part = value.find("sum")
    return [o.Repay(crowns(part) if part else None)]


def _club(context: Context, key: Tree, value: Tree) -> Meant:
    context.new_club = named.club(value.every("text", "place")[0].text, context.rules)
    return [o.JoinClub(context.new_club)]


def _buy(context: Context, key: Tree, value: Tree) -> Meant:
    return [o.Buy(named.rank(value.every("text", "rank")[0].text, context.rules))]


def joining(context: Context, name: str) -> Meant:
    """What `Join:` means from a living man, if it names a club or a regiment."""
    rules, directory = context.rules, context.directory
    if not (directory and directory.is_living(context.writer)):
        return []
    if len(clubs := named.clubs_fitting(name, rules)) == 1:
        return [o.JoinClub(clubs[0])]
    if regiments := named.regiments_fitting(name, rules):
        raise Fault("society.takes_a_week", regiment=rules.regiments[regiments[0]].name)
    return []


def _club_blanks(facts: PublicFacts) -> list[Blank]:
    clubs = tuple(
        Choice(name, least_sl=club.sl, regiments=club.regiments)
        for name, club in facts.rules.society.clubs.items()
    )
    return [Blank("Club", (Field("value", clubs),))]


def _rank_blanks(facts: PublicFacts) -> list[Blank]:
    """A rank's level depends on the regiment (15.3), so each regiment has its own choices."""
    rules = facts.rules
    ranks = tuple(
        Choice(rules.ranks[rank].name, least_sl=sl_for_rank(code, rank, rules), regiments=(code,))
        for code in rules.regiments
        for rank in rules.society.commissions
    )
    return [Blank("Buy", (Field("value", ranks),))]


def _guest_blanks(facts: PublicFacts) -> list[Blank]:
    levels = [Choice(f"SL {level}+") for level in range(2, 16)]
    company = Field("value", (Choice("anyone"), Choice("nobody"), *levels, *facts.men))
    return [Blank("Guests", (company,))]


def _volunteer_blanks(facts: PublicFacts) -> list[Blank]:
    longer = range(2, facts.rules.society.volunteer_months + 1)
    return simple_blank("Volunteer", ["1 month", *(f"{count} months" for count in longer)])


CLUB = OrderKind(
    name="club",
    blanks=_club_blanks,
    stores=o.JoinClub,
    takes="the name of a club",
    example="Club: Red Phillips",
    shape=Shape.LINE,
    everyday=True,
    read=_club,
    write=lambda order, spell: f"Club: {order.club}",
)
RESIGN = OrderKind(
    name="resign",
    blanks=lambda facts: simple_blank("Resign", ["club", "regiment"]),
    stores=o.Resign,
    takes="club or regiment",
    example="Resign: club",
    read=_resign,
    clear=_resign_nothing,
    write=lambda order, spell: f"Resign: {order.what}",
)
BUY = OrderKind(
    name="buy",
    blanks=_rank_blanks,
    stores=o.Buy,
    takes="a rank",
    example="Buy: Captain",
    shape=Shape.LINE,
    everyday=True,
    read=_buy,
    write=lambda order, spell: f"Buy: {spell.rank(order.rank)}",
)
GUESTS = OrderKind(
    name="guests",
    blanks=_guest_blanks,
    stores=o.Guests,
    takes="men's names, anyone, nobody, or a level such as SL 5+",
    example="Guests: SL 5+",
    shape=Shape.MEN,
    read=_guests,
    # To `nobody` he shuts his door. Only `none` goes back to the usual company.
    none_rule="usual_guests",
    write=_write_guests,
)
LIVE = OrderKind(
    name="live",
    blanks=lambda facts: simple_blank("Live", ["grandly", "plainly"]),
    stores=o.Live,
    takes="grandly or plainly",
    example="Live: grandly",
    everyday=True,
    read=lambda context, key, value: [o.Live(bool(value.find("grandly", "high_living")))],
    write=lambda order, spell: f"Live: {'grandly' if order.grandly else 'plainly'}",
)
VOLUNTEER = OrderKind(
    name="volunteer",
    blanks=_volunteer_blanks,
    stores=o.Volunteer,
    takes="the months that you will serve at the front",
    example="Volunteer: 2 months",
    read=_volunteer,
    grave=lambda order: True,
    write=lambda order, spell: f"Volunteer: {order.months} month{'s' if order.months > 1 else ''}",
)
CONDUCT = OrderKind(
    name="conduct",
    blanks=lambda facts: simple_blank("Conduct", Bearing),
    stores=o.Conduct,
    takes="cautious, steady, bold or reckless",
    example="Conduct: bold",
    read=lambda context, key, value: [o.Conduct(Bearing(value["bearing"].which))],
    write=lambda order, spell: f"Conduct: {order.bearing}",
)
GIVE = OrderKind(
    name="give",
    blanks=lambda facts: [
        Blank("Give", (one_of("sum", SUMS), facts.man("to", " to ")), barred_by_debt=True)
    ],
    stores=o.Give,
    takes="a sum, and whom it is for",
    example="Give: 50 to PdV",
    everyday=True,
    read=_give,
    grave=lambda order: True,
    write=lambda order, spell: f"Give: {order.amount} to {spell.man(order.whom)}",
    write_clear=lambda whom, spell: f"Give: none to {spell.man(whom)}" if whom else "Give: none",
    in_turn=True,
)
BORROW = OrderKind(
    name="borrow",
    blanks=lambda facts: [Blank("Borrow", (one_of("sum", SUMS),), barred_by_debt=True)],
    stores=o.Borrow,
    takes="a sum in crowns",
    example="Borrow: 100",
    read=lambda context, key, value: [o.Borrow(crowns(value["sum"]))],
    grave=lambda order: True,
    write=lambda order, spell: f"Borrow: {order.amount}",
)
REPAY = OrderKind(
    name="repay",
    blanks=lambda facts: simple_blank("Repay", ["all", *SUMS]),
    stores=o.Repay,
    takes="a sum in crowns, or all",
    example="Repay: all",
    read=_repay,
    write=lambda order, spell: f"Repay: {order.amount or 'all'}",
)
