"""The exported SVG, drawn by CairoSVG, which shares no code with a browser and knows less of SVG."""

from io import BytesIO
from xml.etree import ElementTree

import cairosvg
import pytest
from PIL import Image, ImageChops

from plystep.service.examples import GAME_EXAMPLES

REQUESTS = {
    "alphabeta": {"algorithm": "alphabeta", "tree": "[[3,12,8],[2,4,6],[14,5,2]]"},
    "mcts": {"algorithm": "mcts", "tree": "[[3,12,8],[2,4,6],[14,5,2]]", "iterations": 8},
    "boards": GAME_EXAMPLES["Minimax near the end"],
}


def drawn(picture):
    return Image.open(BytesIO(cairosvg.svg2png(ElementTree.tostring(picture)))).convert("L")


@pytest.mark.parametrize("name", REQUESTS)
def test_every_label_can_be_read(visit, name):
    """A label can be read if painting its letters grey changes the picture."""
    picture = ElementTree.parse(visit(REQUESTS[name], step=999).export("SVG of this step").path()).getroot()
    whole = drawn(picture)
    labels = [text for text in picture.iterfind(".//{*}text") if text.text and not text.get("aria-hidden")]
    assert len(labels) > 10
    for label in labels[:25]:
        colour = label.get("fill")
        label.set("fill", "#808080")
        changed = sum(ImageChops.difference(whole, drawn(picture)).histogram()[20:])
        label.set("fill", colour)
        assert changed >= 8, label.text
