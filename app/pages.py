"""The HTML pages."""

from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from fastapi.templating import Jinja2Templates

from app.examples import GAME_EXAMPLES, TREE_EXAMPLES
from search.games import GAMES
from search.request import RandomRequest, SearchRequest

# A wheel holds templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

PRESETS = {
    "Cut when α ≥ β, fail-soft": {"cutoff": ">=", "returns": "fail-soft", "update_first": True},
    "Russell & Norvig": {"cutoff": ">=", "returns": "fail-soft", "update_first": False},
    "Berkeley CS188 projects": {"cutoff": ">", "returns": "fail-soft", "update_first": False},
    "Fail-hard": {"cutoff": ">=", "returns": "fail-hard", "update_first": True},
}

templates = Jinja2Templates(ASSETS / "templates")
templates.env.globals.update(
    presets=PRESETS, games=GAMES, defaults=SearchRequest.model_construct(), random_defaults=RandomRequest()
)
router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/")
async def trees(request: Request) -> HTMLResponse:
    return templates.TemplateResponse(request, "trees.html", {"examples": TREE_EXAMPLES})


@router.get("/games")
async def games(request: Request) -> HTMLResponse:
    return templates.TemplateResponse(request, "games.html", {"examples": GAME_EXAMPLES})
