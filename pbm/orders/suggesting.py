"""Right forms to suggest for a text that the grammar refuses."""

from pbm.orders.context import Names
from pbm.orders.peg.corrections import corrections


def suggested(context: Names, rule: str, text: str, *, names: bool = True) -> list[str]:
    """Empty once the letter has had its share of suggestions."""
    return corrections(rule, text, names=names) if context.may_suggest() else []
