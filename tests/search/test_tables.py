import pytest

from plystep import InputError, Limits
from plystep.text.source import Source
from plystep.text.tables import find_rows, read_table, without_heading
from plystep.text.words import is_number


def rows_of(text):
    return find_rows(Source(text, "grid"), Limits())


@pytest.mark.parametrize(
    "text",
    [
        "a,,0.5\nb,c,2",
        '"a","","0,5"\r\n"b","c","2"\r\n',
        "\ufeffsep=;\r\na;;0,5;;\r\nb;c;2;;\r\n;;;;\r\n",
        "\ta\t\t0,5\n\tb\tc\t2",
        "a | | 0.5\n--+--+--\nb | c | 2",
        "| a |   | 0.5 |\n|:--|---|--:|\n| b | c | 2 |",
        "| a ||   || 0.5 |\n-----------\n| b || c || 2 |",
        "┌───┬───┬───┐\n│ a │   │0.5│\n├───┼───┼───┤\n│ b │ c │ 2 │\n└───┴───┴───┘",
        "  | |\na | | 0.5\n__|_|__\n  | |\nb |c| 2\n  | |",
        "a '' 0.5\n\n  b   c 2",
        "+--------+\n|a '' 0.5|\n|b c 2   |\n+--------+",
        "rows = [['a', '', '0.5'], ['b', 'c', '2']]",
        "[[a, , 0.5],\n [b, c, 2]]",
    ],
)
def test_forms_of_one_table(text):
    assert rows_of(text) == [["a", "", "0.5"], ["b", "c", "2"]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("- - -\n- a -", [["-", "-", "-"], ["-", "a", "-"]]),
        ("---\n-a-", [["---"], ["-a-"]]),
        ("_\n10", [["_"], ["10"]]),
        ("_ _\na\tb", [["_", "_"], ["a", "b"]]),
        ("\t,a,\n\tb,,c", [["", "a", ""], ["b", "", "c"]]),
        ("a|b\n- - -\nc|d", [["a", "b"], ["c", "d"]]),
        ("1,1 north 1,2 -1", [["1,1", "north", "1,2", "-1"]]),
        ('(1, 1), go left, "a, ""b"""', [["(1, 1)", "go left", 'a, "b"']]),
        ("a,1\n,\nb,2", [["a", "1"], ["", ""], ["b", "2"]]),
    ],
)
def test_what_is_a_cell(text, rows):
    assert rows_of(text) == rows


def test_cells_know_their_place_and_a_heading_is_listed():
    source = Source('name; reward\n"a"; 12', "grid")
    rows = without_heading(source, read_table(source), lambda row: any(map(is_number, row)))
    assert [cell.at for cell in rows[0]] == [14, 18]
    assert " ".join(part.text for part in source.ignored()) == "name reward"


def test_a_comma_that_could_mark_thousands_asks():
    with pytest.raises(InputError, match=r"1\.000 or 1000"):
        rows_of("a;1,000")
