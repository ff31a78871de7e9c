"""What parsing hands on: everything that was found in a letter, with nothing yet decided."""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct

from pbm.orders.declaration import LineKind, Meant
from pbm.orders.faults import Fault
from pbm.orders.layout.lines import TypedLine


class Fit(Enum):
    """How fully the grammar accounted for an order's words."""

    WHOLE = auto()
    PARTLY = auto()  # Words were left over, or they have a second reading.
    SLIP = auto()  # It is the one sound line that is near to what he typed.
    DANGLING = auto()  # It hangs on what is before it, as "otherwise rest" does.


class Entry(Struct, frozen=True, eq=False):
    """What one line or clause comes to. With a fault, `kind` is what it seems meant as."""

    line: TypedLine
    kind: LineKind | None
    meant: Meant = ()
    said: str = ""  # His words for it.
    taught: bool = False  # They were the taught form.
    fault: Fault | None = None
    cautions: tuple[Fault, ...] = ()
    sure_of_kind: bool = True  # A mistyped line may be no order at all, so it leaves a block open.
    blank: bool = False  # It has a keyword, and nothing after.
    fit: Fit = Fit.WHOLE


class Saying(Struct, frozen=True, kw_only=True):
    """A sentence, or a line in the taught form."""

    text: str
    paragraph: int


class Orders(Saying, frozen=True, kw_only=True):
    """A sentence that gives orders, or tries to."""

    entries: tuple[Entry, ...]
    running: bool = False  # It shares its line with other sentences.
    quoted: bool = False  # It is plain words, inside quote marks.
    answers_correction: bool = False  # It says what the correction just above did mean,
    reworded: bool = False  # and is the corrected order itself, with one part changed.


class Force(Enum):
    """What a correction does to the orders above it."""

    CANCELS_ALL = auto()  # Ignore all of the above.
    CANCELS_TWO = auto()  # Scratch both of those.
    CANCELS = auto()  # Scratch that.
    RECANTS = auto()  # Only joking.
    AMENDS = auto()  # I meant.
    HALTS = auto()  # Wait.
    HESITATES = auto()  # Actually.
    QUALIFIES = auto()  # But only if he asks.
    UNSETTLES = auto()  # A word such as "instead", in a sentence that is not understood.
    UNSETTLES_TWO = auto()  # Swap those.


class Correction(Saying, frozen=True, kw_only=True):
    """Second thoughts about what he has just written."""

    force: Force
    alone: bool = False  # Nothing follows it in its sentence.
    strays: bool = False  # What follows it is talk of something else.
    kinds: frozenset[str] = frozenset()  # The kinds of order that it names,
    weeks: frozenset[str] = frozenset()  # and the weeks, in his words.


class Prose(Saying, frozen=True, kw_only=True):
    """A sentence that gives no order, and what it shows of its bearing on those that do."""

    # Whether it is about the lines around it.
    leads: bool = False  # It ends in a colon, or breaks off before the line below.
    points_up: bool = False
    points_down: bool = False
    sweeping: bool = False  # What it points at is more than one order.
    plural: bool = False  # It has words that may stand for several orders.
    may_be_title: bool = False  # It has no stop at its end, or it names another month.
    of_orders: bool = False
    of_writing: bool = False  # Of how some words came to be typed.
    alludes: bool = False  # It has a word that could stand for the orders, or that defers them.
    of_own_life: bool = False
    kinds: frozenset[str] = frozenset()  # The kinds of order that it names.
    weeks: frozenset[str] = frozenset()  # And the weeks, in his words.
    # What it may hold against them.
    hedges: bool = False  # A denial, a condition or a question.
    supposes: bool = False  # It opens with a condition.
    distances: bool = False  # Another time, or another man's words.
    retracts: bool = False
    unsettles: bool = False  # It speaks of something unreal, or not yet decided.
    reserves: bool = False  # It limits something, or sets one thing against another.
    leans_back: bool = False  # It makes sense only as a remark on what came just before.
    leans_forward: bool = False  # It leaves what comes next to complete its sense.
    # What shows it to be harmless.
    slight: bool = False  # A greeting, a signature, a few words, or an attempt at an order.
    chats: bool = False  # It is about daily life, or the news of the game.
    earnest: bool = False  # It brings in his own orders, for this month.
    pleasant: bool = False  # It has the shape of an apology, a wish or a closing remark.
    familiar: bool = False  # It is a mere heading, in the game's own words.


class Remark(Struct, frozen=True):
    """A line, or the sentence `part` of it, that gave no order."""

    line: TypedLine
    part: str = ""
    fault: Fault | None = None


class Account(Struct, frozen=True):
    """A letter from the top."""

    sentences: tuple[Saying, ...]
    unread: tuple[Remark, ...]
    warnings: tuple[Remark, ...]
    errors: tuple[Remark, ...]
    assent: bool  # It opens with a Yes.

    @property
    def entries(self) -> list[Entry]:
        return entries_in(self.sentences)


def entries_in(sentences: Iterable[Saying]) -> list[Entry]:
    return [entry for one in sentences if isinstance(one, Orders) for entry in one.entries]


class Notebook:
    """An account while it is being written. Things are added to it, and never changed."""

    def __init__(self) -> None:
        self.sentences: list[Saying] = []
        self.unread: list[Remark] = []
        self.warnings: list[Remark] = []
        self.errors: list[Remark] = []
        self.assent = False
        self.paragraph = 0
        self.findings = 0  # How many of its sentences are more than prose.

    def add(self, sentence: Saying) -> None:
        self.sentences.append(sentence)
        if not isinstance(sentence, Prose):
            self.findings += 1

    def warn(self, line: TypedLine, fault: Fault, part: str = "") -> None:
        self.warnings.append(Remark(line, part, fault))

    def ignore(self, line: TypedLine, part: str = "") -> None:
        self.unread.append(Remark(line, part))

    def account(self) -> Account:
        remarks = tuple(self.unread), tuple(self.warnings), tuple(self.errors)
        return Account(tuple(self.sentences), *remarks, self.assent)
