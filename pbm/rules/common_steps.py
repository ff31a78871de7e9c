"""The steps outside the weeks that belong to no one chapter: press, notes, pay and the GM's SP."""

from collections.abc import Mapping

from msgspec.structs import replace

from pbm.rules.characters import monthly_pay
from pbm.rules.core_events import Account, Merit, Noted, Points, Printed
from pbm.rules.ledger import Ledger
from pbm.rules.orders import Note, Press
from pbm.rules.rulings import AwardPoints, Spike
from pbm.rules.standing import Standing
from pbm.rules.world import World


def press_items(world: World, orders: Mapping[str, Standing]) -> list[Printed]:
    items = [(press, man.id) for man in world.living for press in orders[man.id].every(Press)]
    items.sort(key=lambda item: (item[0].key, item[0].text, item[0].alias is None))
    return [Printed(who, n, press, rule="2.2") for n, (press, who) in enumerate(items, 1)]


def print_press(ledger: Ledger) -> None:
    spiked = {(ruling.who, ruling.headline) for ruling in ledger.rulings(Spike)}
    for item in press_items(ledger.papers.world, ledger.orders):
        ledger.note(replace(item, spiked=(item.who, item.press.headline) in spiked))


def pass_on_notes(ledger: Ledger) -> None:
    for man in ledger.living:
        for note in ledger.orders[man.id].every(Note):
            ledger.note(Noted(man.id, note.text, note.keyword, rule="1.6"))


def pay_wages(ledger: Ledger) -> None:
    if ledger.rules.month.pay:
        for man in ledger.living:
            pay = monthly_pay(man, ledger.rules)
            ledger.pay(man.id, pay, Account.PAY, "2.5", regiment=man.regiment, rank=man.rank)
            ledger.pay(man.id, man.allowance, Account.ALLOWANCE, "2.5")


def award_ruled_points(ledger: Ledger) -> None:
    for award in ledger.rulings(AwardPoints):
        ledger.note(Points(award.who, award.points, Merit.RULING, why=award.why, rule="GM"))
