"""What a new man's row leaves for him to inherit (23.1)."""

from collections.abc import Container
from fractions import Fraction

from msgspec.structs import replace

from pbm.rules.court.heirs import Entitlement, entitlement
from pbm.rules.house import Rules


def left_to_inherit(columns: Container[str], rules: Rules) -> Entitlement | None:
    """Each of the columns that the GM has set stands in place of that part of a legacy."""
    if not rules.court.enabled:
        return None
    entitled = entitlement(rules)
    if "crowns" in columns:
        entitled = replace(entitled, purse_share=Fraction(0))
    if "sl" in columns:
        entitled = replace(entitled, sl_share=Fraction(0))
    return replace(entitled, quarrel="cause" not in columns)
