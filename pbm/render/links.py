"""The links from a player's mail to the site."""

from collections.abc import Sequence

from pbm.render.gazette.people import career_path
from pbm.render.gazette.typesetting import printable
from pbm.render.pages import Page
from pbm.render.printer import Printer
from pbm.rules.characters import Character

_CAREERS = 6  # In one mail, for a player with several men.


def site_links(printer: Printer, men: Sequence[Character], issue: str | None = None) -> Page:
    """To the issue of that month, his men's careers, the guide and the rules.

    Both forms are empty in a game whose site is not on the web.
    """
    shown = sorted(men, key=lambda man: not man.alive)[:_CAREERS]
    careers = [(printable(man.name), career_path(man.id)) for man in shown]
    text, html = (
        printer.render(f"mail/links.{form}.j2", issue=issue, careers=careers).strip()
        for form in ("txt", "html")
    )
    return Page(text, html)
