"""Completes a GM's copy of a template from the shipped one, so that it outlives an upgrade.

The two are joined as syntax trees, so a macro that comes from ours speaks in his words.
"""

from collections.abc import Iterator

from jinja2 import nodes

_SETS = (nodes.Assign, nodes.AssignBlock)


def completed(copy: nodes.Template, shipped: nodes.Template) -> nodes.Template:
    """The copy, with the macros, variables, imports and keys of dicts that it lacks."""
    for macro in copy.find_all(nodes.Macro):
        # Jinja lets a macro that mentions these two be called with arguments that it does not name.
        macro.body += [nodes.ExprStmt(nodes.Name(name, "load")) for name in ("varargs", "kwargs")]
    his = {name: node for node in copy.body for name in _defined(node)}
    is_page = any(map(_prints, shipped.body))
    lacking: list[nodes.Node] = []
    for ours in shipped.body:
        names = list(_defined(ours))
        if is_page and isinstance(ours, _SETS) and his.keys().isdisjoint(names):
            continue  # A page's variables serve its own text, which the copy replaces.
        if isinstance(ours, nodes.FromImport):
            ours.names = [
                one for one, name in zip(ours.names, names, strict=True) if name not in his
            ]
            lacking += [ours] if ours.names else []
        elif not names or isinstance(ours, nodes.If):
            continue
        elif (same := his.get(names[0])) is None:
            lacking.append(ours.set_lineno(1, override=True))
        elif isinstance(same, nodes.Assign) and isinstance(ours, nodes.Assign):
            _add_keys(same.node, ours.node)
            place = copy.body.index(same)  # Its value may need what ours defines before it.
            copy.body[place:place], lacking = lacking, []
    copy.body += lacking
    copy.set_lineno(1)
    return copy


def _defined(node: nodes.Node) -> Iterator[str]:
    """The names that a statement at the top of a template defines."""
    match node:
        case nodes.Macro():
            yield node.name
        case nodes.Import():
            yield node.target
        case nodes.FromImport():
            yield from (name if isinstance(name, str) else name[1] for name in node.names)
        case nodes.Assign() | nodes.AssignBlock():
            yield from (name.name for name in node.find_all(nodes.Name) if name.ctx == "store")
        case nodes.If():
            for inner in node.iter_child_nodes():
                yield from _defined(inner)


def _prints(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Output) and any(
        not isinstance(part, nodes.TemplateData) or part.data.strip() for part in node.nodes
    )


def _add_keys(his: nodes.Node, ours: nodes.Node) -> None:
    if not (isinstance(his, nodes.Dict) and isinstance(ours, nodes.Dict)):
        return
    for pair in ours.items:
        if same := next((one for one in his.items if one.key == pair.key), None):
            _add_keys(same.value, pair.value)
        else:
            his.items.append(pair)
