"""LaTeX: one forest picture, Beamer slides, or a class's worksheets. Each is a whole document."""

from collections.abc import Sequence

from plystep.export.drawing import View, refuse_if_over, states_at, step_for
from plystep.export.forest_picture import PREAMBLE, forest_picture
from plystep.export.tex_text import tex
from plystep.trace.snapshot import last_step
from plystep.trace.trace import SearchTrace

MOST_NODES, MOST_SLIDES = 130, 200


def forest(trace: SearchTrace, view: View = "key", step: int | None = None) -> str:
    states = states_at(trace, step_for(trace, view, step), MOST_NODES, "LaTeX picture")
    return _document(r"\documentclass[border={16mm 8mm}]{standalone}", forest_picture(trace, states))


def beamer(trace: SearchTrace) -> str:
    refuse_if_over(last_step(trace) + 1, MOST_SLIDES, "overlays", "Beamer file")
    overlays = [
        rf"\only<{step + 1}>{{\parbox[c][0.7\textheight]{{\textwidth}}{{\centering"
        rf"\adjustbox{{margin=16mm 7mm, max size={{\textwidth}}{{0.7\textheight}}}}{{%"
        f"\n{forest_picture(trace, states_at(trace, step, MOST_NODES, 'Beamer file'))}}}}}\\par\n"
        rf"\parbox[t][0.2\textheight]{{\textwidth}}{{{tex(caption)}}}}}%"
        for step, caption in enumerate(trace.captions())
    ]
    head = "\\documentclass[aspectratio=169]{beamer}\n\\setbeamertemplate{navigation symbols}{}"
    return _document(head, "\n".join([r"\begin{frame}", *overlays, r"\end{frame}"]))


def worksheets(exercises: Sequence[tuple[str, str, SearchTrace]], view: View) -> str:
    """One page for each (title, task, trace)."""
    pages = []
    for title, task, trace in exercises:
        picture = forest_picture(
            trace, states_at(trace, step_for(trace, view, None), MOST_NODES, "worksheet")
        )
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
