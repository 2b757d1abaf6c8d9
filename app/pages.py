"""The HTML pages."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from fastapi.templating import Jinja2Templates

from app.assets import ASSETS, board_views
from app.examples import BANDIT_EXAMPLES, GAME_EXAMPLES, LEARNING_EXAMPLES, PRACTICE_EXAMPLES, TREE_EXAMPLES
from app.exports import KINDS
from search.games import GAMES
from search.request import RandomRequest, SearchRequest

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

templates = Jinja2Templates(ASSETS / "templates")
templates.env.globals.update(
    presets=PRESETS,
    kinds=KINDS,
    rivals=RIVALS,
    games=GAMES,
    board_views=board_views(),
    defaults=SearchRequest.model_construct(),
    random_defaults=RandomRequest(),
)
router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/")
async def trees(request: Request) -> HTMLResponse:
    return templates.TemplateResponse(request, "trees.html", {"examples": TREE_EXAMPLES})


@router.get("/games")
async def games(request: Request) -> HTMLResponse:
    return templates.TemplateResponse(request, "games.html", {"examples": GAME_EXAMPLES})


@router.get("/practice")
async def practice(request: Request) -> HTMLResponse:
    return templates.TemplateResponse(request, "practice.html", {"examples": PRACTICE_EXAMPLES})


@router.get("/bandits")
async def bandits(request: Request) -> HTMLResponse:
    return templates.TemplateResponse(request, "bandits.html", {"examples": BANDIT_EXAMPLES})


@router.get("/learning")
async def learning(request: Request) -> HTMLResponse:
    return templates.TemplateResponse(request, "learning.html", {"examples": LEARNING_EXAMPLES})


@router.get("/embed")
async def embed(request: Request) -> HTMLResponse:
    return templates.TemplateResponse(request, "embed.html")
