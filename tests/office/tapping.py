"""Tapping a mail's buttons, as a phone does."""

from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser


def links(mail, label=""):
    """The subject and body that each button with this label would write."""
    buttons = (
        one for one in LexborHTMLParser(mail.html).css("a[href^=mailto]") if label in one.text()
    )
    queries = (urlsplit(one.attributes["href"]).query.split("&") for one in buttons)
    return [dict(map(unquote, field.split("=")) for field in query) for query in queries]


def tap(table, who, link):
    """The last mail that his letter causes, if any."""
    table.write(who, link["body"], password="", Subject=link["subject"])
    return next(reversed(table.run()), None)
