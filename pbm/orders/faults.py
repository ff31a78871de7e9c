"""What is wrong with an order, for a template to word."""

from pbm.orders import limits


class Fault(Exception):
    """`kind` is `FILE.MACRO` in templates/problems/."""

    def __init__(self, kind: str, /, **details: object) -> None:
        super().__init__(kind)
        self.kind, self.details = kind, details


def clipped(text: str, most: int = limits.NAME) -> str:
    return text if len(text) <= most else text[:most] + "..."
