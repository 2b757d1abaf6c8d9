"""One step of a search, drawn with LaTeX's forest package."""

from dataclasses import replace

from plystep.export.drawing import drawn_children, edge_text, name_of, window_lines
from plystep.export.tex_text import tex
from plystep.trace.nodes import Node
from plystep.trace.snapshot import NodeState
from plystep.trace.trace import SearchTrace

LONGEST_NAME = 24
PLAYER_COLOURS = ("maxcolour", "mincolour", "bestcolour", "magenta", "teal", "black")
# Values are labels on shapes of a fixed size, so that the tree keeps its place from slide to slide.
PREAMBLE = r"""\usepackage{amssymb}
\usepackage{forest}
\usepackage{adjustbox}
\usetikzlibrary{shapes.geometric}
\definecolor{maxcolour}{HTML}{1D5CC4}
\definecolor{mincolour}{HTML}{AB4A05}
\definecolor{cutcolour}{HTML}{BD1F38}
\definecolor{bestcolour}{HTML}{0C7541}
\newcommand\fitted[2]{\adjustbox{max width=#1}{#2}}
\tikzset{every label/.style={overlay, inner sep=1pt, font=\scriptsize, text=black},
  move label/.style={pos=0.8, fill=white, text=black, inner sep=1pt, font=\scriptsize, overlay}}
\forestset{
  player/.style={regular polygon, regular polygon sides=3, minimum size=15mm},
  max node/.style={player, draw=maxcolour, parent anchor=south, child anchor=corner 1},
  min node/.style={player, shape border rotate=180, draw=mincolour,
    parent anchor=corner 1, child anchor=north},
  chance node/.style={circle, minimum size=10mm, draw=violet, parent anchor=south, child anchor=north},
  leaf node/.style={rounded corners=2pt, minimum size=7mm, draw, parent anchor=south, child anchor=north},
  unread/.style={dashed, draw=gray, edge={dashed, gray}},
  active/.style={fill=yellow!45},
  best/.style={edge={bestcolour, line width=2pt}},
}"""


def _short(text: str) -> str:
    return tex(text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…")


def forest_picture(trace: SearchTrace, states: list[NodeState]) -> str:
    children = drawn_children(trace)

    def subtree(node_id: int, depth: int) -> str:
        node, state = trace.nodes[node_id], states[node_id]
        below = [child for child in children[node_id] if states[child].is_drawn]
        is_box = node.terminal or (bool(trace.board) and not children[node_id] and not trace.method.samples)
        options = ["leaf node" if is_box else f"{node.type} node"]
        if node.player is not None:
            options = _for_tuples(node, options)
        options += [style for style, applies in _styles(state).items() if applies]
        # Room for what is written beside an inner child, unless its own children make that room.
        if any(0 < len(children[child]) < 3 for child in below):
            options.append("s sep=14mm")
        elif trace.method.samples or any(children[child] for child in below):
            options.append("s sep=4mm")
        options += [
            f"label={{{label}}}"
            for label in _labels(name_of(trace, node), state, is_box, node.player is not None)
        ]
        marks = [
            r"node[pos=0.6, sloped, text=cutcolour, overlay]{\footnotesize\bfseries/\kern-2pt/}"
        ] * state.is_severed
        if text := edge_text(node):
            marks.append(rf"node[move label]{{\fitted{{14mm}}{{{_short(text)}}}}}")
        if marks:
            options.append(f"edge label={{{' '.join(marks)}}}")
        inner = "".join(f"\n{subtree(child, depth + 1)}" for child in below)
        return f"{'  ' * depth}[, {', '.join(options)}{inner}]"

    # Packing subtrees by their outlines, as forest would, takes half a minute on a deep, uneven tree.
    shape = "for tree={fit=rectangle, inner sep=0pt, thick, s sep=2mm, l=23mm, l sep=9mm, anchor=center}"
    return f"\\begin{{forest}}\n{shape}\n{subtree(0, 0)}\n\\end{{forest}}"


def _for_tuples(node: Node, usual: list[str]) -> list[str]:
    if node.terminal:
        return [*usual, "minimum width=15mm"]
    if node.type == "chance":
        return usual
    sides, colour = 3 + (node.player or 0), PLAYER_COLOURS[node.player or 0]
    shape = f"regular polygon, regular polygon sides={sides}, minimum size=10mm, draw={colour}"
    return [f"{shape}, parent anchor=south, child anchor=north"]


def _styles(state: NodeState) -> dict[str, bool]:
    return {"unread": state.status == "unread", "active": state.is_active, "best": state.is_best}


def _labels(name: str, state: NodeState, is_box: bool, has_tuples: bool) -> list[str]:
    if has_tuples and not is_box:  # it would not fit inside
        state = replace(state, label="", note=state.label)
    name = "" if name == state.label else name  # an unknown, on a blank sheet
    room = 13.5 if has_tuples else 6 if is_box else 7.5
    colour = "gray" if state.status == "unread" else "black"
    value = rf"[font=\small, text={colour}]center:{{\fitted{{{room}mm}}{{{tex(state.label)}}}}}"
    labels = [value] if state.label else []
    under = [rf"\fitted{{8.5mm}}{{{_short(text)}}}" for text in (name, state.note) if text and is_box]
    if under:
        labels.append("[align=center]below:{" + r"\\".join(under) + "}")
    # All on the right, where `forest_picture` leaves room.
    colours = zip(("maxcolour", "mincolour"), window_lines(state), strict=False)
    beside = [(colour, text) for colour, text in [("black", name), *colours, ("black", state.note)] if text]
    if beside and not is_box:
        lines = (rf"\fitted{{13mm}}{{\textcolor{{{colour}}}{{{_short(text)}}}}}" for colour, text in beside)
        labels.append("[align=left, label distance=2mm]right:{" + r"\\".join(lines) + "}")
    return labels
