"""Every kind of order: each one declared in a module here, and each chapter's."""

from importlib import import_module
from pkgutil import iter_modules

from pbm.orders.chapters import CHAPTERS
from pbm.orders.declaration import LineKind, OrderKind
from pbm.orders.kinds.activities import ACTIVITIES
from pbm.rules.orders import tag_of

KINDS = {
    kind.name: kind
    for topic in iter_modules(__path__)
    for kind in vars(import_module(f"{__name__}.{topic.name}")).values()
    if isinstance(kind, LineKind)
} | {kind.name: kind for chapter in CHAPTERS for kind in chapter.kinds}
BY_TAG = {tag_of(kind.stores): kind for kind in KINDS.values() if isinstance(kind, OrderKind)}


def summaries() -> list[tuple[str, str]]:
    """An example and a sentence for each kind that the guide's own text does not teach."""
    weeks = [(f"Week 1: {one.example}", one.summary) for one in ACTIVITIES.values() if one.summary]
    return weeks + [(kind.example, kind.summary) for kind in KINDS.values() if kind.summary]
