"""An item for the press, which is printed as it was typed."""

from pbm.orders import limits
from pbm.orders.context import Context
from pbm.orders.faults import Fault, clipped
from pbm.orders.lines import PressItem, printable, tidy
from pbm.orders.parser import parse
from pbm.rules.orders import Press


def press(context: Context, item: PressItem) -> Press:
    headline = context.mask(item.headline)
    if not headline:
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


def _signature(line: str) -> str | None:
    """Whatever follows `Signed:`."""
    label, colon, value = tidy(line).partition(":")
    return value.strip(' .,"') if colon and parse("signed", label.lstrip("-~* ")) else None


def _alias(context: Context, alias: str) -> str | None:
    """None is his own name."""
    if not alias:
        raise Fault("meaning.unsigned")
    if parse("anonymous", alias):
        return ""
    if len(alias) > limits.NAME:
        raise Fault("meaning.too_long", what="alias", most=limits.NAME)
    if (directory := context.directory) and (men := directory.named_by(alias)):
        if context.writer in men:
            return None
        raise Fault("meaning.alias_is_a_man", alias=clipped(alias), name=directory.name_of(men[0]))
    return alias
