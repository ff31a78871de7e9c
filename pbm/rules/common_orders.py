"""The orders and activities that belong to no one chapter (sections 1 and 2)."""

from pbm.common.text import fold
from pbm.rules.base_orders import BaseActivity, BaseOrder, Slot, tag_of


class Visit(BaseActivity, frozen=True, tag="Visit"):
    place: str  # As the house rules spell it.
    gamble: bool = False


class Court(BaseActivity, frozen=True, tag="Court"):
    lady: str  # As the roster or the settings spell her.
    spending: int = 0  # 14.2: if it is less, he spends the cost.


class Rest(BaseActivity, frozen=True, tag="Rest"):
    pass


class Pastime(BaseActivity, frozen=True, tag="Pastime"):
    """An activity that is the GM's to judge. It may put him at one place, or with one lady."""

    text: str
    place: str | None = None
    lady: str | None = None


class Press(BaseOrder, frozen=True, tag="Press"):
    headline: str
    text: str
    alias: str | None = None  # None is his own name, and "" is anonymous.

    @property
    def key(self) -> str:
        return fold(self.headline)


class Note(BaseOrder, frozen=True, tag="Note"):
    text: str
    keyword: str = ""  # One of the GM's own. Without one, it came after `GM:`.

    @property
    def key(self) -> str:
        return fold(f"{self.keyword}: {self.text}" if self.keyword else self.text)


class Clear(BaseOrder, frozen=True, tag="Clear"):
    """`none`: drops the order in one slot or, with no `which`, every order of the kind."""

    kind: str  # An order's tag.
    which: str | None = None  # That order's key.

    @classmethod
    def of(cls, kind: type[BaseOrder], which: str | None = None) -> "Clear":
        return cls(tag_of(kind), which)

    @property
    def slot(self) -> Slot:
        return self.kind, self.which
