"""Graphviz DOT."""

import textwrap
from itertools import chain

from plystep.export.drawing import conditions_at, drawn_children, edge_text, name_of, states_at, window_lines
from plystep.export.options import Material

MOST_NODES, LONGEST_LINE = 2_000, 200
TASK_WIDTH = 80
SHAPES = {
    "max": ("triangle", "▲", "#1d5cc4"),
    "min": ("invtriangle", "▼", "#ab4a05"),
    "chance": ("circle", "●", "#5f4bb0"),
}
PLAYERS = [
    *(("triangle", "#1d5cc4"), ("square", "#ab4a05"), ("pentagon", "#0c7541")),
    *(("hexagon", "#a3217f"), ("septagon", "#00707d"), ("octagon", "#1a2130")),
]
# Graphviz reads HTML's entities in any label, and gives a backslash meanings of its own.
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", **dict.fromkeys(map(chr, range(32)), " ")})


def dot(material: Material) -> str:
    trace = material.trace
    states = states_at(trace, material.options.steps(trace)[-1], MOST_NODES, "DOT file")
    # More than a short name and a value does not fit a triangle, and Graphviz misplaces labels outside one.
    names = (name_of(trace, node) for node in trace.nodes if not node.terminal)
    is_wordy = any(state.window or state.note for state in states) or any(len(name) > 4 for name in names)
    lines = [
        "digraph search {",
        "  graph [ordering=out, nodesep=0.2, ranksep=0.6, splines=line];",
        '  node [fontname="Helvetica", fontsize=12, margin=0.02, penwidth=1.5, fillcolor="#ffd55c"];',
        '  edge [fontname="Helvetica", fontsize=11, arrowhead=none, tailport=s, headport=n];',
    ]
    conditions = conditions_at(trace, material.options.steps(trace)[-1])
    if material.task or conditions:
        task = _quoted(textwrap.wrap(material.task, TASK_WIDTH) + conditions)
        lines.append(f'  graph [label={task}, labelloc=t, fontname="Helvetica"];')
    for node_id in chain([0], *drawn_children(trace)):  # Graphviz keeps the order of a node's edges
        node, state = trace.nodes[node_id], states[node_id]
        if not state.is_drawn:
            continue
        shape, sign, colour = ("box", "", "black") if node.terminal else SHAPES[node.type]
        if node.player is not None and shape == "triangle":
            shape, colour = PLAYERS[node.player]
        name, is_unread = name_of(trace, node), state.status == "unread"
        styles = ["dashed"] * is_unread + ["filled"] * state.is_active
        if node.terminal:
            text, size = [state.label, name, state.note], "width=0.45, height=0.45"
        elif node.player is not None:
            text, size = [name, state.label], "margin=0"
        elif is_wordy:
            text = [f"{sign} {name}", state.label, *window_lines(state), state.note]
            shape, size, styles = "box", "margin=0.08", [*styles, "rounded"]
        else:
            text, size = [name, state.label], "width=1.0, height=0.9, fixedsize=shape"
        lines.append(
            f"  n{node.id} [label={_quoted(text)}, shape={shape}, {size}, "
            f'style="{",".join(styles) or "solid"}", '
            f'color="{"gray50" if is_unread else colour}"];'
        )
        if node.parent is not None:
            colour = "#bd1f38" if state.is_severed else "#0c7541" if state.is_best else "gray40"
            label = _quoted([edge_text(node), "cut" * state.is_severed])
            lines.append(
                f'  n{node.parent} -> n{node.id} [label={label}, color="{colour}", fontcolor="{colour}", '
                f"style={'dashed' if is_unread else 'solid'}, penwidth={3 if state.is_best else 1}];"
            )
    return "\n".join([*lines, "}\n"])


def _quoted(lines: list[str]) -> str:
    return '"' + "\\n".join(line[:LONGEST_LINE].translate(ESCAPES) for line in lines if line) + '"'
