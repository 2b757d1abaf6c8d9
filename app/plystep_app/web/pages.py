"""The HTML pages."""

from typing import NamedTuple

from fastapi import Request, Response
from jinja2 import Environment, FileSystemLoader

from plystep.assets import ASSETS
from plystep.export.formats import KINDS
from plystep.games.builtin import GAMES
from plystep.registry import ALGORITHMS, SEARCHES, of_family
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
from plystep.service.presets import POLICIES, catalogue
from plystep.trees.random_trees import RandomRequest
from plystep_app.settings import Settings
from plystep_app.web.responses import revalidated
from plystep_app.web.security import POLICY, policy

templates = Environment(loader=FileSystemLoader(ASSETS / "templates"), autoescape=True)
templates.globals.update(
    conventions=CONVENTIONS,
    kinds=KINDS,
    catalogue=catalogue(),
    algorithms=ALGORITHMS,
    searches=SEARCHES,
    learners={name: each.title for name, each in of_family("learning").items()},
    policies=POLICIES,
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


async def show_page(page: Page, settings: Settings, request: Request) -> Response:
    html = templates.get_template(page.template).render(
        examples=page.examples, body_bytes=settings.body_bytes
    )
    response = revalidated(request, html.encode(), "text/html")
    if page.may_be_framed:
        # No frame-ancestors rule at all: even "*" would refuse slides that are opened from a disk.
        response.headers[POLICY] = policy({"frame-ancestors": None})
    return response
