"""Who is writing, and what he writes in his own words."""

from pbm.orders.context import Context
from pbm.orders.declaration import LineKind, Meant, OrderKind, Quota, Shape
from pbm.orders.faults import Fault, clipped
from pbm.orders.peg.tree import Tree
from pbm.orders.written_forms import Spelling
from pbm.rules import orders as o


def _wrapped_press(context: Context, key: Tree, value: Tree) -> Meant:
    """A sound item is set apart before any line is read, and goes to `orders.press`."""
    raise Fault("form.no_colon", order=PRESS.form, nearest=f"Press: {clipped(value.text)}")


def _write_press(item: o.Press, spell: Spelling) -> str:
    signed = [] if item.alias is None else [f"Signed: {item.alias or 'anonymous'}"]
    return "\n".join([f"Press: {item.headline}", *item.text.splitlines(), *signed, "End press"])


# These two give no order. `credentials` finds them before the letter is read.
CHARACTER = LineKind(
    name="character",
    takes="your own man's id or name",
    example="Character: AdT",
    everyday=True,
    read=lambda context, key, value: [],
)
PASSWORD = LineKind(
    name="password",
    takes="your password",
    example="Password: your-three-words",
    shape=Shape.LINE,
    read=lambda context, key, value: [],
)
PRESS: OrderKind[o.Press] = OrderKind(
    name="press",
    stores=o.Press,
    takes="a headline, with the text below it and then End press",
    example="Press: A mule answers",
    shape=Shape.LINE,
    everyday=True,
    read=_wrapped_press,
    write=_write_press,
    in_turn=True,
    quota=Quota("press", 20, 25_000, lambda one: len(one.headline + one.text + (one.alias or ""))),
)
NOTE = OrderKind(
    name="note",
    stores=o.Note,
    takes="a note for the GM",
    example="GM: I should like to buy a captaincy.",
    shape=Shape.PARAGRAPH,
    everyday=True,
    read=lambda context, key, value: [o.Note(context.mask((value.find("free") or value).text))],
    write=lambda note, spell: f"{note.keyword or 'GM'}: {' '.join(note.text.split())}",
    in_turn=True,
    quota=Quota("notes", 20, 20_000, lambda note: len(note.text)),
)
