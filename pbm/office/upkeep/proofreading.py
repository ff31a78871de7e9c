"""Reading all that is stored, to find damage that SQLite cannot see."""

from pbm.render.gazette import history
from pbm.render.gazette.digest import Digest
from pbm.render.gazette.issue import Issue
from pbm.render.pages import Page
from pbm.roster.patches import Patch
from pbm.rules.events import Record
from pbm.rules.house import Rules
from pbm.rules.months import months_after
from pbm.rules.orders import Entry
from pbm.rules.papers import Papers
from pbm.rules.world import World
from pbm.store.database import Store
from pbm.store.months import SWITCHES, Month, Name, Stage

_OPENED: dict[Name, type] = {"world": World, "standing": list[Entry]}
_RESOLVED: dict[Name, type] = _OPENED | {
    "papers": Papers, "rules": Rules, "record": Record, "issue": Issue, "digest": Digest,
    "phrases": list[str], "page": Page,
}  # fmt: skip
_DRAFTED: dict[Name, type] = _RESOLVED | {"reports": dict[str, Page]}


def proofread(store: Store) -> None:
    """Raises at the first thing that is missing or cannot be read."""
    store.proofread()
    _ = store.facts, store.months.current(), [store.documents.switch(one) for one in SWITCHES]
    for mail in store.outbox.waiting():
        store.outbox.texts.get(mail.id)
    months = store.months.all()
    for month in months:
        for name, kind in _documents(store, month).items():
            store.documents.load(month.month, name, kind)
        # A page of the history that is missing is worked out again, so only damage counts.
        store.documents.find(month.month, "history", history.Page)
    for logged in [*(month.month for month in months), months_after(months[-1].month)]:
        _ = (
            store.entries.of_month(logged),
            [one.ruling for one in store.rulings.of_month(logged)],
            [one.printed_terms for one in store.announcements.of_month(logged)],
            [one.read(tuple[Patch, ...]) for one in store.imports.of_month(logged)],
        )


def _documents(store: Store, month: Month) -> dict[Name, type]:
    """The documents that the month must have, each with its type."""
    if month.state is Stage.PUBLISHED:
        return _RESOLVED
    if draft := store.drafts.get(month.month):
        return _DRAFTED if draft.revision == month.revision else _RESOLVED
    return _OPENED
