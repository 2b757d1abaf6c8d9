"""The HTML pages."""

from typing import NamedTuple

from fastapi import Request, Response
from jinja2 import Environment, FileSystemLoader

from plystep.assets import ASSETS, board_views
from plystep.export.formats import KINDS
from plystep.games.builtin import GAMES
from plystep.runners.request import SearchRequest
from plystep.service.examples import (
    BANDIT_EXAMPLES,
    GAME_EXAMPLES,
    LEARNING_EXAMPLES,
    PRACTICE_EXAMPLES,
    TREE_EXAMPLES,
    Examples,
)
from plystep.trees.random_trees import RandomRequest
from plystep_app.settings import Settings
from plystep_app.web.responses import revalidated
from plystep_app.web.security import POLICY, policy

PRESETS = {
    "Cut when α ≥ β, fail-soft": {"cutoff": ">=", "returns": "fail-soft", "update_first": True},
    "Russell & Norvig": {"cutoff": ">=", "returns": "fail-soft", "update_first": False},
    "Berkeley CS188 projects": {"cutoff": ">", "returns": "fail-soft", "update_first": False},
    "Fail-hard": {"cutoff": ">=", "returns": "fail-hard", "update_first": True},
}

# What a search can be compared with: the fields that the second run changes.
RIVALS = {
    "minimax": ("Minimax", {"algorithm": "minimax", "table": False}),
    "alphabeta": ("Alpha-beta", {"algorithm": "alphabeta"}),
    "mcts": ("MCTS", {"algorithm": "mcts"}),
    **{
        order: (f"Alpha-beta, {order} order", {"algorithm": "alphabeta", "order": order})
        for order in ("given", "reversed", "heuristic", "best", "worst")
    },
    **{
        key: (title, {"algorithm": "alphabeta", **fields})
        for key, (title, fields) in zip(
            ("default", "aima", "cs188", "fail-hard"), PRESETS.items(), strict=True
        )
    },
    "table": ("With a table", {"table": True}),
    "no-table": ("Without a table", {"table": False}),
}

templates = Environment(loader=FileSystemLoader(ASSETS / "templates"), autoescape=True)
templates.globals.update(
    presets=PRESETS,
    kinds=KINDS,
    rivals=RIVALS,
    games=GAMES,
    board_views=board_views(),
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
