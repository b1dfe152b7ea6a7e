"""All the artwork as one hidden SVG, for a page that places the pieces itself."""

from functools import cache
from itertools import product
from typing import get_args

from xiangqi_service.pictures.board import Coordinates, coordinate_labels, empty_board
from xiangqi_service.pictures.looks import LOOKS
from xiangqi_service.pictures.pieces import PieceStyle, piece


@cache
def sprite_sheet(variant: str) -> str:
    """A game's board, labels and pieces, each in a group that `<use>` can name."""
    groups = [f'<g id="{variant}-board">{empty_board(variant)}</g>']
    for coordinates, flipped in product(get_args(Coordinates), (False, True)):
        name = f"{variant}-{coordinates}-{'lower' if flipped else 'upper'}"
        groups.append(f'<g id="{name}">{coordinate_labels(variant, coordinates, flipped)}</g>')
    for style, letter in product(get_args(PieceStyle), LOOKS[variant].characters):
        groups.append(piece(variant, style, letter))
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>{"".join(groups)}</defs></svg>'
