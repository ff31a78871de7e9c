"""An item for the press, which is printed as it was typed."""

from pbm.orders import limits
from pbm.orders.context import Context
from pbm.orders.faults import Fault, clipped
from pbm.orders.layout.lines import PressItem, as_typed, printable, tidy
from pbm.orders.peg.parser import parse
from pbm.rules.orders import Press


def press(context: Context, item: PressItem) -> Press:
    headline = _masked(context, item.headline)
    if not tidy(headline):
        raise Fault("meaning.no_headline")
    if len(item.headline) > limits.HEADLINE:
        raise Fault("meaning.too_long", what="headline", most=limits.HEADLINE)
    if sum(len(line) + 1 for line in item.body) > limits.PRESS:
        raise Fault("meaning.too_long", what="press item", most=limits.PRESS)
    text = context.mask("\n".join(printable(line).rstrip() for line in item.body)).strip("\n")
    above, _, last = text.rpartition("\n")
    alias, signature = None, _signature(last)
    if signature is not None:
        text, alias = above.rstrip("\n"), _alias(context, signature)
    if alias is None and any(_signature(line) is not None for line in text.splitlines()):
        raise Fault("meaning.signed_too_soon")
    if not item.ended and (item.taught or item.body):
        context.warn("meaning.press_not_ended", last=item.last)
    return Press(headline, text, alias)


def _masked(context: Context, typed: str) -> str:
    """A phone may have restyled the dashes of a password, which only the tidied text then shows."""
    masked = context.mask(typed)
    tidied = tidy(masked)
    return masked if context.mask(tidied) == tidied else context.mask(tidied)


def _signature(line: str) -> str | None:
    """Whatever follows `Signed:`."""
    label, colon, value = tidy(line).partition(":")
    if not (colon and parse("signed", label.lstrip("-~* "))):
        return None
    return as_typed(line, value.strip())


def _alias(context: Context, alias: str) -> str | None:
    """The name that he signs with, or None if it is his own."""
    name = tidy(alias).strip(' .,"')
    if not name:
        raise Fault("meaning.unsigned")
    if parse("anonymous", name):
        return ""
    if len(alias) > limits.NAME:
        raise Fault("meaning.too_long", what="alias", most=limits.NAME)
    if (directory := context.directory) and (men := directory.named_by(name)):
        if context.writer in men:
            return None
        raise Fault("meaning.alias_is_a_man", alias=clipped(alias), name=directory.name_of(men[0]))
    return _masked(context, alias)
