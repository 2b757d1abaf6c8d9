"""`plystep site`. tests/browser/test_site.py visits what it makes."""

import json
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from typer.testing import CliRunner

from plystep_app.cli.commands import cli
from plystep_app.site import build
from plystep_app.site.downloads import WHEELS
from plystep_harness.site import PREFIX


def site(*arguments):
    return CliRunner().invoke(cli, ["site", *map(str, arguments)])


@pytest.fixture
def quickly(monkeypatch):
    """Leaves out the runtime and the examples' replies, which take most of the time."""
    monkeypatch.setattr(build, "build_runtime", lambda *_: ({"python.bin": b""}, {}))
    monkeypatch.setattr(build, "licences", lambda *_: {})
    monkeypatch.setattr(build, "replies_for", lambda *_: [])


def test_it_replaces_only_what_it_made(tmp_path, quickly):
    assert site(tmp_path).exit_code == 0
    (tmp_path / "index.html").write_text("out of date")
    assert site(tmp_path).exit_code == 0
    assert "Plystep" in (tmp_path / "index.html").read_text(encoding="utf-8")
    (tmp_path / "static" / "notes.txt").write_text("mine")
    refused = site(tmp_path)
    assert (refused.exit_code, "static/notes.txt" in refused.stderr) == (2, True)
    assert (tmp_path / "static" / "notes.txt").read_text() == "mine"


def test_a_folder_with_someones_own_index_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "did not make" in site(tmp_path).stderr
    assert "is a file" in site(tmp_path / "index.html").stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_missing_tool_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "needs npm, which was not found. Install Node.js" in site(tmp_path / "site").stderr
    assert not (tmp_path / "site").exists()


def test_a_failed_download_leaves_the_old_site(tmp_path, monkeypatch):
    (tmp_path / build.MANIFEST).write_text("index.html")
    (tmp_path / "index.html").write_text("old")
    monkeypatch.setattr(build, "replies_for", lambda *_: [])
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path.parent / "empty-cache"))
    assert "npm could not get pyodide@" in site(tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "old"


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (None, "has no saved requests"),
        ("{", "Week 1.json: The request is not valid JSON"),
        ('{"tree": "[1"}', "“Week 1” does not run"),
    ],
)
def test_a_bad_example_is_named(tmp_path, content, problem):
    if content:
        (tmp_path / "Week 1.json").write_text(content)
    refused = site(tmp_path / "site", "--examples", tmp_path)
    assert (refused.exit_code, problem in refused.stderr) == (2, True)


def test_the_pinned_packages_are_ones_that_plystep_allows():
    pins = dict(pin.split("==") for pin in WHEELS)
    allowed = [each for each in map(Requirement, requires("plystep")) if each.name in pins]
    assert len(allowed) >= 5
    assert all(pins[each.name] in each.specifier for each in allowed)


def test_the_site_has_a_licence_for_everything_and_is_light(site_host):
    folder = site_host / PREFIX
    for package in [pin.partition("==")[0].replace("-", "_") for pin in WHEELS] + ["markupsafe"]:
        assert list(folder.glob(f"licences/{package}-*/LICEN*")), package
    assert "Mozilla Public License" in (folder / "licences" / "MPL-2.0.txt").read_text(encoding="utf-8")
    (runtime,) = (folder / "runtime").iterdir()
    assert sum(file.stat().st_size for file in runtime.iterdir() if file.suffix != ".zip") <= 8_000_000
    assert (
        json.loads((runtime / "pyodide-lock.json").read_bytes())["packages"] == {}
    )  # none from another host
