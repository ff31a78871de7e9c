"""A player's own words within an order."""

from pbm.orders import limits
from pbm.orders.context import Context, Fault
from pbm.orders.recognising import order_within


def phrase(context: Context, text: str, what: str) -> str:
    """Less its closing stop. Others will read it, so it may hold no password or other order."""
    if len(text) > limits.PHRASE:
        raise Fault("meaning.too_long", what=what, most=limits.PHRASE)
    if (hidden := order_within(text)) and hidden.fault:
        raise hidden.fault
    return context.mask(text).rstrip(" .,;")
