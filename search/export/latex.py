"""LaTeX: one forest picture, Beamer slides, or a class's worksheets. Each is a whole document."""

from collections.abc import Sequence

from search.export.drawing import View, edge_text, name_of, refuse_if_over, states_at, step_for, window_lines
from search.export.tex_text import tex
from search.snapshot import NodeState, children_of, last_step
from search.trace import Trace

MOST_NODES, MOST_SLIDES, LONGEST_NAME = 130, 200, 24
# Values are labels on shapes of a fixed size, so that the tree keeps its place from slide to slide.
PREAMBLE = r"""\usepackage{forest}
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


def forest(trace: Trace, view: View = "key", step: int | None = None) -> str:
    states = states_at(trace, step_for(trace, view, step), MOST_NODES, "LaTeX picture")
    return _document(r"\documentclass[border={16mm 8mm}]{standalone}", _picture(trace, states))


def beamer(trace: Trace) -> str:
    refuse_if_over(last_step(trace) + 1, MOST_SLIDES, "overlays", "Beamer file")
    overlays = [
        rf"\only<{step + 1}>{{\parbox[c][0.7\textheight]{{\textwidth}}{{\centering"
        rf"\adjustbox{{margin=16mm 7mm, max size={{\textwidth}}{{0.7\textheight}}}}{{%"
        f"\n{_picture(trace, states_at(trace, step, MOST_NODES, 'Beamer file'))}}}}}\\par\n"
        rf"\parbox[t][0.2\textheight]{{\textwidth}}{{{tex(caption)}}}}}%"
        for step, caption in enumerate(trace.captions())
    ]
    head = "\\documentclass[aspectratio=169]{beamer}\n\\setbeamertemplate{navigation symbols}{}"
    return _document(head, "\n".join([r"\begin{frame}", *overlays, r"\end{frame}"]))


def worksheets(exercises: Sequence[tuple[str, str, Trace]], view: View) -> str:
    """One page for each (title, task, trace)."""
    pages = []
    for title, task, trace in exercises:
        picture = _picture(trace, states_at(trace, step_for(trace, view, None), MOST_NODES, "worksheet"))
        answer = (
            tex(list(trace.captions())[-1])
            if view == "key"
            else r"Value: \hrulefill\quad Best move: \hrulefill"
        )
        pages.append(
            f"\\section*{{{tex(title)}}}\n{tex(task)}\n\\begin{{center}}\n"
            f"\\adjustbox{{margin=16mm 7mm, max size={{\\textwidth}}{{0.65\\textheight}}}}{{%\n{picture}}}\n"
            f"\\end{{center}}\n{answer}"
        )
    head = "\\documentclass[12pt]{article}\n\\usepackage[landscape, margin=18mm]{geometry}\n\\parindent=0pt"
    return _document(head + "\n\\pagestyle{empty}", "\n\\newpage\n".join(pages))


def _document(head: str, body: str) -> str:
    return f"{head}\n{PREAMBLE}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def _short(text: str) -> str:
    return tex(text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…")


def _picture(trace: Trace, states: list[NodeState]) -> str:
    children = children_of(trace)

    def subtree(node_id: int, depth: int) -> str:
        node, state = trace.nodes[node_id], states[node_id]
        below = [child for child in children[node_id] if states[child].is_drawn]
        is_box = node.terminal or (bool(trace.board) and not children[node_id] and trace.algorithm != "mcts")
        options = ["leaf node" if is_box else f"{node.type} node"]
        options += [style for style, applies in _styles(state).items() if applies]
        # Room for what is written beside an inner child, unless its own children make that room.
        if any(0 < len(children[child]) < 3 for child in below):
            options.append("s sep=14mm")
        elif trace.algorithm == "mcts" or any(children[child] for child in below):
            options.append("s sep=4mm")
        options += [f"label={{{label}}}" for label in _labels(name_of(trace, node), state, is_box)]
        marks = [
            r"node[pos=0.6, sloped, text=cutcolour, overlay]{\footnotesize\bfseries/\kern-2pt/}"
        ] * state.is_severed
        if text := edge_text(node):
            marks.append(rf"node[move label]{{\fitted{{14mm}}{{{_short(text)}}}}}")
        if marks:
            options.append(f"edge label={{{' '.join(marks)}}}")
        inner = "".join(f"\n{subtree(child, depth + 1)}" for child in below)
        return f"{'  ' * depth}[, {', '.join(options)}{inner}]"

    shape = "for tree={inner sep=0pt, thick, s sep=2mm, l=23mm, l sep=9mm, anchor=center}"
    return f"\\begin{{forest}}\n{shape}\n{subtree(0, 0)}\n\\end{{forest}}"


def _styles(state: NodeState) -> dict[str, bool]:
    return {"unread": state.status == "unread", "active": state.is_active, "best": state.is_best}


def _labels(name: str, state: NodeState, is_box: bool) -> list[str]:
    colour = "gray" if state.status == "unread" else "black"
    value = (
        rf"[font=\small, text={colour}]center:{{\fitted{{{6 if is_box else 7.5}mm}}{{{tex(state.label)}}}}}"
    )
    labels = [value] if state.label else []
    under = [rf"\fitted{{8.5mm}}{{{_short(text)}}}" for text in (name, state.note) if text and is_box]
    if under:
        labels.append("[align=center]below:{" + r"\\".join(under) + "}")
    # All on the right, where `_picture` leaves room.
    colours = zip(("maxcolour", "mincolour"), window_lines(state), strict=False)
    beside = [(colour, text) for colour, text in [("black", name), *colours, ("black", state.note)] if text]
    if beside and not is_box:
        lines = (rf"\fitted{{13mm}}{{\textcolor{{{colour}}}{{{_short(text)}}}}}" for colour, text in beside)
        labels.append("[align=left, label distance=2mm]right:{" + r"\\".join(lines) + "}")
    return labels
