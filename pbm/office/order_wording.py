"""Lends the order language's spelling to the pages, which may not import it."""

from functools import cache

from pbm.orders.names.directory import Directory
from pbm.orders.written_forms import Spelling
from pbm.render.private.order_wording import Speller


def speller(directory: Directory | None = None) -> Speller:
    spell = Spelling(directory)
    return Speller(
        tests=cache(spell.group), choice=cache(spell.choice), conditional=cache(spell.conditional)
    )
