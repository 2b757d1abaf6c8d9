"""A student may point to a node by its id, its name, or the move that leads to it."""

from plystep.errors import InputError, excerpt
from plystep.trace.nodes import Node


def node_called(nodes: list[Node], written: int | str, field: str) -> int:
    """Case counts only where two names differ in nothing else."""
    text = str(written).strip()
    if text.isdecimal() and len(text) < 10:
        if int(text) >= len(nodes):
            raise InputError(f"The tree has no node {text}.", "answer", field)
        return int(text)
    among = [node for node in nodes if node.parent == 0] if field == "move" else nodes
    for spelled in (str, str.casefold):
        for label in ("name", "move"):
            found = [node.id for node in among if spelled(getattr(node, label) or "") == spelled(text) != ""]
            if len(found) > 1:
                raise InputError(
                    f"{len(found)} nodes are called {excerpt(text)}. Give an id.", "answer", field
                )
            if found:
                return found[0]
    raise InputError(
        f"The {'root has no child' if field == 'move' else 'tree has no node'} {excerpt(text)}.",
        "answer",
        field,
    )
