"""What is drawn on top of a position: last move, check, arrows and marks."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from xiangqi_service.errors import quote
from xiangqi_service.pictures.diagram import Diagram, refusal

_COLOURS = {"green": "#15803d", "red": "#dc2626", "blue": "#1d4ed8", "yellow": "#eab308"}
_COLOUR = f"(?::({'|'.join(_COLOURS)}))?"
_MARK = f"([a-i][0-9]){_COLOUR}"
_ARROW = f"([a-i][0-9])([a-i][0-9]){_COLOUR}"
_COLOUR_HELP = f", with or without a colour ({', '.join(f':{name}' for name in _COLOURS)})"


class Arrow(NamedTuple):
    """A move to point out, legal or not."""

    start: str
    end: str
    colour: str


class Mark(NamedTuple):
    """A point to ring."""

    point: str
    colour: str


def read_arrows(field: str, texts: Iterable[str]) -> list[Arrow]:
    """Reads texts such as `h2e2` and `h2e2:red`. A pass has no arrow."""
    arrows = []
    for text in texts:
        if text.partition(":")[0] == "pass":
            continue
        match = re.fullmatch(_ARROW, text.lower())
        if not match or match[1] == match[2]:
            raise refusal(field, f"{quote(text)} is not a move between two points, such as h2e2{_COLOUR_HELP}")
        arrows.append(Arrow(match[1], match[2], match[3] or "green"))
    return arrows


def read_marks(field: str, texts: Iterable[str]) -> list[Mark]:
    """Reads texts such as `e4` and `e4:blue`."""
    marks = []
    for text in texts:
        match = re.fullmatch(_MARK, text.lower())
        if not match:
            raise refusal(field, f"{quote(text)} is not a point from a0 to i9{_COLOUR_HELP}")
        marks.append(Mark(match[1], match[2] or "green"))
    return marks


def draw_last_move(diagram: Diagram, move: Arrow) -> str:
    """A tile under each end of the move."""
    tiles = "".join(
        f'<rect x="{x - 50}" y="{y - 50}" width="100" height="100" rx="16"/>'
        for x, y in map(diagram.locate, (move.start, move.end))
    )
    return f'<g class="last-move" fill="#2f8f9d" opacity=".42">{tiles}</g>'


def draw_check(diagram: Diagram, general: str) -> str:
    """A halo under the general."""
    x, y = diagram.locate(general)
    return (
        f'<circle class="check" cx="{x}" cy="{y}" r="{diagram.look.radii["k"] + 9}" fill="#ef2d20"'
        ' stroke="#ef2d20" stroke-opacity=".35" stroke-width="14"/>'
    )


def draw_mark(diagram: Diagram, mark: Mark) -> str:
    """A ring wide enough to go round a piece."""
    x, y = diagram.locate(mark.point)
    return (
        f'<circle class="mark" cx="{x}" cy="{y}" r="47" fill="none"'
        f' stroke="{_COLOURS[mark.colour]}" stroke-width="8" opacity=".9"/>'
    )


def draw_arrow(diagram: Diagram, arrow: Arrow) -> str:
    """Starts clear of the piece's character, so that it can still be read."""
    (x, y), (end_x, end_y) = diagram.locate(arrow.start), diagram.locate(arrow.end)
    angle = math.degrees(math.atan2(end_y - y, end_x - x))
    tip = round(math.hypot(end_x - x, end_y - y))
    return (
        f'<path class="arrow" transform="translate({x} {y})rotate({angle:.1f})"'
        f' d="M30-9H{tip - 42}V-25L{tip} 0L{tip - 42} 25V9H30Z"'
        f' fill="{_COLOURS[arrow.colour]}" opacity=".8"/>'
    )
