"""Months made to order, and the paper that is set from them."""

import re
from datetime import UTC, datetime
from functools import cache

from pbm.mail.compose import compose
from pbm.render.gazette.editions import MailEdition, gazette_page
from pbm.render.gazette.issue import set_issue
from pbm.render.pages import Diary
from pbm.render.printer import Printer
from pbm.rules import orders as o
from pbm.rules.duelling.arms import Weapon
from pbm.rules.rulings import SettleVote
from tests.paris import ENDINGS, FORENAMES, RULES, STEMS, any_of, choice, man, paris, play, season

PRINTER = Printer()
ADDRESS = "orders@example.org"
DIARY = Diary(
    "1630-02", datetime(2030, 2, 20, 18, tzinfo=UTC), datetime(2030, 2, 25, 18, tzinfo=UTC)
)
RAPIERS = o.Terms(1, (Weapon.RAPIER,))


def fencer(routine, surrender="FB", initial=None):
    block = o.Block(
        surrender=any_of(surrender), initial=initial and choice(initial), default=choice(routine)
    )
    return [o.Decline(any_of("never")), o.Weapons((Weapon.RAPIER, Weapon.PISTOLS)), block]


LUNGER, IDLER, STOIC = fencer("L", "never"), fencer("X"), fencer("X", "never")
SHIRKER = [o.Decline(any_of("always"))]


def duel(mine, his, a=None, b=None, terms=RAPIERS, grievance="", rulings=(), **rest):
    """Aubert calls out Brissac, and the GM allows it."""
    men = man("A", **{"name": "Jean Aubert"} | (a or {})), man("B", name="Luc Brissac", **b or {})
    orders = {"A": [o.Challenge("B", terms, grievance), *mine], "B": his}
    return play(paris(*men), orders, rulings=(SettleVote(1, True), *rulings), **rest)


def crowd(count, mine=LUNGER, his=IDLER, terms=RAPIERS, extra=(), **rest):
    """So many duels, all alike, each carried by a vote."""
    surnames = [stem + ending for ending in ENDINGS for stem in STEMS]
    men = [
        man(f"M{n}", name=f"{FORENAMES[n % 16]} {surnames[n % 96]}{'e' * (n // 96)}", regiment=None)
        for n in range(2 * count)
    ]
    orders = {"V": [*(o.Vote("for", n + 1) for n in range(count)), *extra]}
    for a, b in zip(men[::2], men[1::2], strict=True):
        orders |= {a.id: [o.Challenge(b.id, terms, "for his hat"), *mine], b.id: his}
    return play(paris(*men, man("V", name="Victor Votant")), orders, **rest)


@cache
def year(seed):
    return [record for _, record in season(seed, men=20, challenges=6)]


def issue(record, printer=PRINTER, **rest):
    settings = {"game": "A Test", "number": 1, "colour_seed": "colour"} | rest
    return set_issue(printer, record, RULES, **settings)


def page(paper):
    return gazette_page(PRINTER, paper, DIARY, address=ADDRESS)


def edition(paper):
    return MailEdition(PRINTER, paper, DIARY, address=ADDRESS)


def encoded_size(mail):
    """Of its HTML part, as it is sent."""
    raw = compose(
        sender=ADDRESS, sender_name="G", recipient="a@example.org", subject=mail.subject,
        message_id="<a@example.org>", date=DIARY.orders, kind="gazette", text="", html=mail.html,
    )  # fmt: skip
    return len(raw)


def sentences(text):
    return re.split(r"(?<=[.?!])\s+", text)


def flat(text):
    return " ".join(text.split())
