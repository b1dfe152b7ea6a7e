"""The empty board: lines, palaces, river, point marks and coordinates."""

from functools import cache
from typing import Literal

from xiangqi_service.pictures.diagram import FILES, STEP
from xiangqi_service.pictures.glyphs import lettering
from xiangqi_service.pictures.looks import LOOKS, Look

Coordinates = Literal["iccs", "fairy", "traditional", "none"]

MARGIN = 90
WIDTH, HEIGHT = 8 * STEP + 2 * MARGIN, 9 * STEP + 2 * MARGIN
_INK = "#5c3d1e"
_LABEL_OFFSET = 69


@cache
def empty_board(variant: str) -> str:
    """The board, which looks the same from either seat."""
    look = LOOKS[variant]
    return (
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{WIDTH}" height="{HEIGHT}" rx="18"'
        f' fill="{look.wood}"/><g fill="none" stroke="{_INK}" stroke-width="2.5">'
        f'<path d="{_lines(look)}"/><path stroke-width="2" d="{_point_marks(look)}"/>'
        '<path stroke-width="5" d="M-9-9H809V909H-9Z"/></g>'
        f"{_river_names() if look.river else ''}"
    )


@cache
def coordinate_labels(variant: str, coordinates: Coordinates, flipped: bool) -> str:
    """The labels in the margin."""
    top, bottom, ranks = _labels(LOOKS[variant], coordinates)
    if flipped:
        top, bottom, ranks = bottom[::-1], top[::-1], ranks[::-1]
    sides = (-_LABEL_OFFSET, 8 * STEP + _LABEL_OFFSET)
    placed = [
        *((text, index * STEP, -_LABEL_OFFSET) for index, text in enumerate(top)),
        *((text, index * STEP, 9 * STEP + _LABEL_OFFSET) for index, text in enumerate(bottom)),
        *((text, x, index * STEP) for index, text in enumerate(ranks) for x in sides),
    ]
    return f'<g fill="{_INK}">{"".join(lettering(*label, size=29) for label in placed)}</g>'


def _labels(look: Look, coordinates: Coordinates) -> tuple[list[str], list[str], list[str]]:
    """Top, bottom and side labels in reading order, from the upper-case side's seat."""
    if coordinates == "none":
        return [], [], []
    if coordinates == "traditional":
        columns = list("123456789")
        if look.numbers_points:
            return columns, columns, list("1234567890")
        return columns, list("九八七六五四三二一"), []
    lowest = int(coordinates == "fairy")
    return list(FILES), list(FILES), [str(lowest + rank) for rank in reversed(range(10))]


def _lines(look: Look) -> str:
    ranks = "".join(f"M0 {row * STEP}h800" for row in range(1, 9))
    down = "v400m0 100v400" if look.river else "v900"
    files = "".join(f"M{column * STEP} 0{down}" for column in range(1, 8))
    palaces = "".join(f"M300 {top}l200 200m0-200l-200 200" for top in (0, 700))
    return f"M0 0H800V900H0Z{ranks}{files}{palaces}"


def _point_marks(look: Look) -> str:
    """Corner ticks where cannons and soldiers start, on the inner side only at an edge."""
    ticks = []
    for point in look.point_marks.split():
        x, y = FILES.index(point[0]) * STEP, int(point[1]) * STEP
        ticks += [
            f"M{x + 7 * dx} {y + 22 * dy}v{-15 * dy}h{15 * dx}"
            for dx in (-1, 1)
            for dy in (-1, 1)
            if 0 < x + dx < 8 * STEP
        ]
    return "".join(ticks)


def _river_names() -> str:
    names = zip("楚河漢界", (150, 250, 550, 650), strict=True)
    paths = "".join(lettering(name, x, 450, 62) for name, x in names)
    return f'<g fill="{_INK}" opacity=".8">{paths}</g>'
