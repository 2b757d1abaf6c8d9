"""LaTeX: one forest picture, Beamer slides, or a class's worksheets. Each is a whole document."""

from collections.abc import Sequence

from plystep.export.drawing import SMALLER, conditions_at, refuse_if_over, states_at
from plystep.export.forest_picture import PREAMBLE, forest_picture
from plystep.export.options import Material, View
from plystep.export.tex_text import tex
from plystep.trace.events import Prune, Ucb
from plystep.trace.snapshot import last_step, paths_chosen
from plystep.trace.trace import SearchTrace

MOST_NODES, MOST_SLIDES = 130, 200
BLANKS = r"Value: \hrulefill\quad Best move: \hrulefill"
# TikZ keeps a name for each picture, and forest makes several for each node: TeX would run out of names.
NEW_PAGE = "\n\\newpage\\global\\csname pgf@picture@serial@count\\endcsname=0\n"


def forest(material: Material) -> str:
    trace = material.trace
    step = material.options.steps(trace)[-1]
    states = states_at(trace, step, MOST_NODES, "LaTeX picture")
    body = forest_picture(trace, states)
    above = [material.task] * bool(material.task)
    below = [_blanks(trace)] if material.task else [*map(tex, conditions_at(trace, step))]
    if above or below:
        rows = [rf"\parbox{{150mm}}{{{text}}}" for text in (*map(tex, above), *below)]
        rows.insert(len(above), f"\\adjustbox{{margin=0mm 9mm}}{{%\n{body}}}")
        body = "\\begin{tabular}{c}\n" + "\\\\\n".join(rows) + "\n\\end{tabular}"
    return _document(r"\documentclass[border={16mm 8mm}]{standalone}", body)


def beamer(material: Material) -> str:
    """A frame for each step. With overlays, TeX would hold every step's picture in its memory at once."""
    trace, options = material.trace, material.options
    steps = options.steps(trace)
    advice = SMALLER if options.key_steps else f"{SMALLER} Or export only the key steps."
    refuse_if_over(len(steps), MOST_SLIDES, "slides", "Beamer file", advice)
    frames = []
    for step in steps:
        picture = forest_picture(trace, states_at(trace, step, MOST_NODES, "Beamer file"))
        caption = (
            rf"\scriptsize {tex(material.task)}\par\medskip {_blanks(trace)}"
            if material.task
            else tex(_result(trace, step))
        )
        frames.append(
            "\\begin{frame}\n"
            r"\parbox[c][0.7\textheight]{\textwidth}{\centering"
            r"\adjustbox{margin=16mm 7mm, max size={\textwidth}{0.7\textheight}}{%"
            f"\n{picture}}}}}\\par\n"
            rf"\parbox[t][0.2\textheight]{{\textwidth}}{{{caption}}}"
            "\n\\end{frame}"
        )
    head = "\\documentclass[aspectratio=169]{beamer}\n\\setbeamertemplate{navigation symbols}{}"
    return _document(head, "\n".join(frames))


def worksheets(exercises: Sequence[tuple[str, str, SearchTrace]], view: View) -> str:
    """One page for each (title, task, trace)."""
    pages = []
    for title, task, trace in exercises:
        step = last_step(trace) if view == "key" else 0
        picture = forest_picture(trace, states_at(trace, step, MOST_NODES, "worksheet"))
        answer = tex(_result(trace, step)) if view == "key" else _blanks(trace)
        pages.append(
            f"\\section*{{{tex(title)}}}\n{tex(task)}\n\\begin{{center}}\n"
            f"\\adjustbox{{margin=16mm 7mm, max size={{\\textwidth}}{{0.65\\textheight}}}}{{%\n{picture}}}\n"
            f"\\end{{center}}\n{answer}"
        )
    head = "\\documentclass[12pt]{article}\n\\usepackage[landscape, margin=18mm]{geometry}\n\\parindent=0pt"
    return _document(head + "\n\\pagestyle{empty}", NEW_PAGE.join(pages))


def _blanks(trace: SearchTrace) -> str:
    if trace.result.root_for:
        return r"Path chosen: \hrulefill"
    may_cut = not trace.result.utilities or any(isinstance(event, Prune) for event in trace.events)
    asks_cuts = may_cut and all(node.name for node in trace.nodes)
    intervals = (rf"\par\bigskip Values of {tex(name)}: \hrulefill" for name in trace.result.cases or ())
    return BLANKS + r"\quad Leaves cut, if any: \hrulefill" * asks_cuts + "".join(intervals)


def _result(trace: SearchTrace, step: int) -> str:
    if step == last_step(trace) and trace.result.root_for and (paths := paths_chosen(trace)):
        named = (" → ".join(trace.nodes[node].name or "a leaf" for node in path) for path in paths)
        choices = [at for at, event in enumerate(trace.events, 1) if isinstance(event, Ucb)]
        reasons = map(trace.caption, choices[: len(paths[0]) - 1] if len(paths) == 1 else ())
        return " ".join([f"Path chosen: {', then '.join(named)}.", *reasons])
    return " ".join([trace.caption(step), *conditions_at(trace, step)])


def _document(head: str, body: str) -> str:
    return f"{head}\n{PREAMBLE}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
