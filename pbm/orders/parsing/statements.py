"""Each clause of a `statement` is handed to its kind."""

from collections.abc import Iterator

from pbm.orders.context import Context
from pbm.orders.declaration import LineKind, Meant
from pbm.orders.faults import Fault
from pbm.orders.kinds import KINDS
from pbm.orders.kinds.challenges import CHALLENGE
from pbm.orders.kinds.letters import CHARACTER
from pbm.orders.kinds.votes import VOTE
from pbm.orders.kinds.weeks import PLAN
from pbm.orders.layout.lines import TypedLine
from pbm.orders.parsing.account import Entry, Fit
from pbm.orders.peg.tree import Tree
from pbm.orders.peg.words import words


def kind_of_order(order: Tree) -> LineKind:
    named = order["keyword"] if order.which == "cleared_plain" else order
    return KINDS[named.which.rpartition("_")[0]]


def entries(context: Context, statement: Tree, line: TypedLine) -> Iterator[Entry]:
    clauses = statement.every("clause")
    for_another_month = _names_another_month(context, statement)
    above = None
    for clause in clauses:
        order = clause["order"]
        kind = kind_of_order(order)
        if kind is CHARACTER:
            continue
        context.cautions.clear()
        meant: Meant = ()
        fault = None
        try:
            meant = _meant(context, kind, order)
        except Fault as raised:
            fault = raised
        # In "I'll second them, so put me down for both", nothing says that it is a vote.
        unsure = (
            kind is VOTE and above not in (None, VOTE) and not clause.find("voting", "vote_key")
        )
        terms = above is CHALLENGE and order.find("bare_subject")
        has_two_readings = terms or (unsure and words(order.text)[0] == "for")
        above = kind
        yield Entry(
            line,
            kind,
            meant,
            said=(clause if len(clauses) > 1 else statement).text,
            fault=fault,
            cautions=tuple(context.cautions),
            fit=Fit.PARTLY if has_two_readings or for_another_month else Fit.WHOLE,
        )


def _names_another_month(context: Context, statement: Tree) -> bool:
    """In a letter for April, "join Hunter's in June" is not to be done now."""
    named = {words(one.text)[0] for one in statement.every("month", "month_in_brief")}
    month = context.month
    return bool(month and any(not month.startswith(name) for name in named))


def _meant(context: Context, kind: LineKind, order: Tree) -> Meant:
    first, last = order.children[0], order.children[-1]
    if first.rule == "cleared_plain":
        return kind.cleared(context, first["keyword"]) or []
    if first.rule.endswith("_key"):
        return kind.read(context, Tree("keyword", first.text, 0, first.end, (first,)), last)
    scope = first.find("week_scope", "listed_week", "brief_scope", f"{kind.name}_scope")
    nothing = Tree("keyword", "", 0, 0, ())
    return kind.read(context, scope or nothing, first.find(kind.value_rule, PLAN) or first)
