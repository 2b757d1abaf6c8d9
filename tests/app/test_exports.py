import csv
import io
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from plystep import run
from plystep.export.tex_text import SYMBOLS
from plystep_app.cli.commands import cli

NAMES = ["50% & $x_1", "</script>", "=1+1", 'a"b\\N', "[é,|]"]
AWKWARD = {
    "algorithm": "alphabeta",
    "tree": {
        "children": [
            {"name": name, "move": name, "children": [9 - n, "-inf" if n else 9, 20]}
            for n, name in enumerate(NAMES)
        ]
    },
}
OTHERS = [
    {"algorithm": "mcts", "tree": [{"type": "chance", "children": [1, 2]}, [3, 4]], "iterations": 5},
    {"algorithm": "alphabeta", "game": "nim", "position": "2 2", "table": True},
]


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(
        bool(missing) and not os.environ.get("CI"), reason=f"{', '.join(missing)} not installed"
    )


def export(api, kind, request):
    reply = api.post(f"/api/v1/exports/{kind}", json=request).raise_for_status()
    assert reply.headers["content-disposition"].startswith("attachment")
    return reply.content.decode()


def compiled_pages(source, folder):
    (folder / "it.tex").write_text(source, encoding="utf-8")
    latex = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "it.tex"], cwd=folder, capture_output=True
    )
    assert latex.returncode == 0, latex.stdout.decode(errors="replace")[-1500:]
    text = subprocess.run(["pdftotext", "-raw", "it.pdf", "-"], cwd=folder, capture_output=True, check=True)
    return text.stdout.decode().split("\f")[:-1]


@needs("pdflatex", "pdftotext")
def test_forest_compiles_and_names_stay_text(api, tmp_path):
    (key,) = compiled_pages(export(api, "forest", AWKWARD), tmp_path)
    (blank,) = compiled_pages(export(api, "forest?view=blank", AWKWARD), tmp_path)
    for name in ("50%&", "</script>", "=1+1"):
        assert name in key.replace(" ", "")
    assert ("α=" in key.replace(" ", ""), "α=" in blank.replace(" ", "")) == (True, False)
    assert "A tie cuts." in " ".join(blank.split())
    assert "20" in blank


@needs("pdflatex", "pdftotext")
@pytest.mark.parametrize("request_", OTHERS)
def test_any_step_of_any_search_compiles(api, tmp_path, request_):
    assert len(compiled_pages(export(api, "forest?step=9", request_), tmp_path)) == 1


@needs("pdflatex", "pdftotext")
def test_beamer_has_one_slide_for_each_step(api, tmp_path):
    request = {"algorithm": "alphabeta", "tree": [4, {"name": NAMES[0], "children": [1, 9]}]}
    pages = compiled_pages(export(api, "beamer", request), tmp_path)
    assert ["is cut" in " ".join(page.split()) for page in pages] == [
        "is cut" in line for line in run(**request).captions()
    ]


@needs("pdflatex", "pdftotext")
def test_worksheets_differ_and_their_keys_match(tmp_path):
    arguments = [
        "worksheet",
        "3",
        "--depth",
        "2",
        "--branching",
        "2",
        "-s",
        "high=2",
        "--out",
        str(tmp_path / "set"),
    ]
    assert CliRunner().invoke(cli, arguments).exit_code == 0
    assert "exists" in CliRunner().invoke(cli, arguments).stderr
    sheets, keys = (
        compiled_pages((tmp_path / "set" / name).read_text(encoding="utf-8"), tmp_path)
        for name in ("worksheet.tex", "key.tex")
    )
    assert len({page.partition("bound.")[2] for page in sheets}) == len(keys) == 3
    assert all(
        "The value is" in key and "The value is" not in sheet for sheet, key in zip(sheets, keys, strict=True)
    )


def chain(nodes):
    return [chain(nodes - 1)] if nodes > 1 else 1


def comb(teeth):
    return [teeth, comb(teeth - 1)] if teeth else 0


@needs("pdflatex", "pdftotext")
@pytest.mark.parametrize("tree", [[*range(129)], chain(130), [comb(64)]], ids=["wide", "deep", "uneven"])
def test_the_largest_pictures_compile(api, tmp_path, tree):
    for kind in ("forest", "beamer?step=7"):
        assert len(compiled_pages(export(api, kind, {"algorithm": "alphabeta", "tree": tree}), tmp_path)) == 1


@needs("pdflatex", "pdftotext")
def test_the_most_slides_of_the_most_nodes_fit_in_tex(api, tmp_path):
    """Drawing all 200 takes minutes, so TeX reads them all, and draws only the first and the last."""
    request = {"algorithm": "mcts", "iterations": 198, "tree": [[*range(n, n + 42)] for n in range(3)]}
    source = export(api, "beamer?key_steps=true", request)
    head, first, *middle, last = source.split(r"\begin{forest}")
    unread = [r"\unread{" + each.replace(r"\end{forest}", "}") for each in middle]
    document = head.replace(r"\begin{document}", r"\newcommand\unread[1]{}\begin{document}")
    pages = compiled_pages(
        rf"{document}\begin{{forest}}{first}{''.join(unread)}\begin{{forest}}{last}", tmp_path
    )
    assert len(pages) == 200
    assert "43" in pages[0]


@needs("pdflatex", "pdftotext")
def test_the_largest_worksheets_compile_and_a_thousand_would_fit_in_tex(tmp_path):
    def worksheet(count, depth):
        return CliRunner().invoke(
            cli, ["worksheet", count, "--depth", depth, "--force", "--out", str(tmp_path)]
        )

    def names_used_and_allowed(count):
        assert worksheet(str(count), "4").exit_code == 0
        assert len(compiled_pages((tmp_path / "key.tex").read_text(encoding="utf-8"), tmp_path)) == count
        return map(
            int, re.search(rb"(\d+) strings out of (\d+)", (tmp_path / "it.log").read_bytes()).groups()
        )

    assert "limit is 130" in worksheet("1", "5").stderr
    (one, _), (two, allowed) = names_used_and_allowed(1), names_used_and_allowed(2)
    assert one + 999 * (two - one) < allowed / 2


@needs("pdflatex", "pdftotext")
def test_greek_and_the_usual_signs_are_typeset(api, tmp_path):
    greek = "".join(map(chr, [*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA)]))
    text = f"γε±≠∈ s′ x² s₁ ⅓ 𝛼 µ ά x̄ e\u0301 {greek}{''.join(SYMBOLS)}"
    names = [text[start : start + 20] for start in range(0, len(text), 20)]
    tree = {"children": [{"name": name, "value": 1} for name in names]}
    source = export(api, "forest", {"tree": tree})
    assert "(U+" not in source
    (page,) = compiled_pages(source, tmp_path)
    assert set("γε±∈′λΣ→") <= set(page)
    assert "(U+4E2D)" in export(api, "forest", {"tree": {"name": "中", "children": [1]}})


NINE = {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"}
OPTIONS = {
    "view=blank": ["--blank"],
    "step=9": ["--step", "9"],
    "key_steps=true": ["--key-steps"],
    "against=minimax": ["--against", "minimax"],
}


@pytest.mark.parametrize("format", ["forest", "beamer", "dot", "csv", "markdown", "html"])
@pytest.mark.parametrize("query", OPTIONS)
def test_an_option_is_followed_or_refused(api, format, query):
    reply = api.post(f"/api/v1/exports/{format}?{query}", json=NINE)
    command = CliRunner().invoke(cli, ["export", format, NINE["tree"], "-a", "alphabeta", *OPTIONS[query]])
    if reply.status_code == 422:
        assert reply.json()["detail"][0]["msg"] in command.stderr
        assert (command.exit_code, "cannot show" in command.stderr) == (2, True)
    else:
        assert command.stdout_bytes == reply.content != export(api, format, NINE).encode()


@needs("pdflatex", "pdftotext")
def test_a_blank_slide_has_no_answers(api, tmp_path):
    assert "Best move" in compiled_pages(export(api, "beamer?view=blank", NINE), tmp_path)[0]
    slide = export(api, "beamer?view=blank", NINE).partition(r"\begin{document}")[2]
    assert slide.count(r"\begin{frame}") == 1
    assert not re.search("unread|best|maxcolour|cutcolour|value is", slide)


@pytest.mark.parametrize("format", ["forest", "beamer", "dot"])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, ["from left to right", "A tie cuts."]),
        (
            {"preset": "cs188", "order": "reversed"},
            ["right to left", "testing before", "A tie does not cut."],
        ),
        (
            {"algorithm": "minimax", "tree": "[1, chance(1, 2)]"},
            ["minimax value", "Circles", "You may round"],
        ),
        ({"algorithm": "mcts", "iterations": 7, "c": 2}, ["iteration 7, with c = 2"]),
    ],
)
def test_a_blank_states_its_task_and_has_a_name_of_its_own(api, format, fields, words):
    blank, key = (
        api.post(f"/api/v1/exports/{format}?view={view}", json=NINE | fields) for view in ("blank", "key")
    )
    assert [phrase for phrase in words if phrase not in blank.text.replace("\\n", " ")] == []
    assert blank.headers["content-disposition"] != key.headers["content-disposition"]


def test_key_steps_are_cuts_and_returns_or_iterations(api):
    def rows(request):
        return list(csv.DictReader(io.StringIO(export(api, "csv?key_steps=true", request)[1:])))

    key, captions = rows(NINE), list(run(**NINE).captions())
    assert [row["node"] for row in key] == ["", "B", "C", "C", "D", "A", ""]
    assert all(row["caption"] == captions[int(row["step"])] for row in key)
    iterations = rows(NINE | {"algorithm": "mcts", "iterations": 5})[1:-1]
    assert [(row["node"], row["visits"]) for row in iterations] == [("A", str(n)) for n in range(1, 6)]


@needs("dot")
def test_dot_compiles_and_names_stay_text(api):
    def texts(request):
        drawn = subprocess.run(
            ["dot", "-Tsvg"], input=export(api, "dot", request).encode(), capture_output=True, check=True
        )
        return [element.text for element in ElementTree.fromstring(drawn.stdout).iterfind(".//{*}text")]

    assert {*NAMES, f"▼ {NAMES[0]}", "cut", "≤8"} <= set(texts(AWKWARD))
    assert all(map(texts, OTHERS))


def test_a_blank_worksheet_is_the_same_whatever_would_be_cut(api):
    game = {"game": "tictactoe", "position": "XO.XO....", "depth": 2}
    sheets = {
        re.sub(".*labelloc.*", "", export(api, "dot?view=blank", game | {"algorithm": name}))
        for name in ("minimax", "alphabeta", "mcts")
    }
    assert len(sheets) == 1
    assert "dashed" not in sheets.pop()


def test_tables(api):
    head, *rows = csv.reader(io.StringIO(export(api, "csv", AWKWARD).removeprefix("\ufeff")))
    assert head == ["step", "phase", "node", "value", "alpha", "beta", "caption"]
    assert [row[-1] for row in rows] == list(run(**AWKWARD).captions())
    assert {"'=1+1", NAMES[0], NAMES[3]} <= {row[2] for row in rows}
    assert not any(cell.startswith(("=", "+", "@", "-i")) for row in rows for cell in row)
    lines = export(api, "markdown", AWKWARD).splitlines()
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in lines} == {len(head) + 1}
    assert len(lines) == len(rows) + 2
    assert not re.search(r"(?<!\\)[<$_]", "".join(lines))


def test_the_command_line_gives_the_same_file(api):
    printed = (
        CliRunner().invoke(cli, ["export", "dot", "[[3,5],[2,9]]", "-a", "alphabeta", "--step", "9"]).stdout
    )
    assert printed == export(api, "dot?step=9", {"algorithm": "alphabeta", "tree": "[[3,5],[2,9]]"})


@pytest.mark.parametrize(
    ("kind", "tree", "cause"),
    [
        ("forest", [1] * 130, "limit is 130"),
        ("beamer", [1] * 70, "limit is 200"),
        ("dot", [1] * 2000, "limit is 2,000"),
        ("csv", [1] * 17_000, "limit is 50,000"),
        ("html", [1] * 51_000, "limit is 150,000"),
        ("dot?step=99", [1], "no step 99"),
        ("html?step=99", [1], "no step 99"),
        ("html?against=chess", [1], "not a run to compare with"),
        ("dot?view=blank&step=2", [1], "not both"),
        ("beamer?key_steps=true&step=0", [1], "not both"),
        ("dot?blank=true", [1], "blank"),
        ("docx", [1], "'forest'"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refusals(api, kind, tree, cause):
    reply = api.post(f"/api/v1/exports/{kind}", json={"tree": tree})
    assert reply.status_code == 422
    assert cause in reply.json()["detail"][0]["msg"]


@pytest.mark.parametrize("format", ["dot", "forest"])
def test_a_games_moves_are_drawn_as_they_are_tried(api, format):
    request = {"game": "nim", "position": "2", "depth": 1, "order": "reversed"}
    picture = api.post(f"api/v1/exports/{format}", json=request).text
    assert picture.index("2 from A") < picture.index("1 from A")
