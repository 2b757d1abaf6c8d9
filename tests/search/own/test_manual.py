import re
from pathlib import Path

MANUAL = (Path(__file__).parents[3] / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_manuals_python_runs_and_prints_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"```python\n(.*?)```", MANUAL, re.S)), {"__name__": "manual"})
    printed, outputs = capsys.readouterr().out, re.findall(r"```text\n(.*?)```", MANUAL, re.S)
    assert len(outputs) == 2
    for output in outputs:
        assert output in printed
    assert (tmp_path / "search.html").exists()
