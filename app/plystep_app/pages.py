"""The HTML pages, as the server and the static site both have them."""

from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader

from plystep.assets import ASSETS
from plystep.export.formats import KINDS
from plystep.games.builtin import GAMES
from plystep.registry import ALGORITHMS, POLICIES, SEARCHES, of_family
from plystep.runners.request import SearchRequest
from plystep.runners.rivals import CONVENTIONS
from plystep.service.examples import (
    BANDIT_EXAMPLES,
    GAME_EXAMPLES,
    LEARNING_EXAMPLES,
    PRACTICE_EXAMPLES,
    TREE_EXAMPLES,
    Examples,
)
from plystep.service.presets import EXERCISE_KINDS, catalogue
from plystep.trees.random_trees import RandomRequest

templates = Environment(loader=FileSystemLoader(ASSETS / "templates"), autoescape=True)
templates.globals.update(
    conventions=CONVENTIONS,
    kinds=KINDS,
    catalogue=catalogue(),
    algorithms=ALGORITHMS,
    searches=SEARCHES,
    learners={name: each.title for name, each in of_family("learning").items()},
    policies=POLICIES,
    exercise_kinds=EXERCISE_KINDS,
    games=GAMES,
    defaults=SearchRequest.model_construct(),
    random_defaults=RandomRequest(),
)


class Page(NamedTuple):
    template: str
    examples: Examples
    may_be_framed: bool = False


PAGES = {
    "/": Page("trees.html", TREE_EXAMPLES),
    "/games": Page("games.html", GAME_EXAMPLES),
    "/practice": Page("practice.html", PRACTICE_EXAMPLES),
    "/bandits": Page("bandits.html", BANDIT_EXAMPLES),
    "/learning": Page("learning.html", LEARNING_EXAMPLES),
    "/embed": Page("embed.html", {}, may_be_framed=True),
    "/docs": Page("docs.html", {}),
}


def render(page: Page, body_bytes: int, site: object = None) -> bytes:
    """`site` is what a page needs to work with no server: `Site` in static/js/site/types.d.ts."""
    template = templates.get_template(page.template)
    return template.render(examples=page.examples, body_bytes=body_bytes, site=site).encode()
