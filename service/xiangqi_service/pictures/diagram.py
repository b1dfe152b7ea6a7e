"""A FEN as seen from one seat: which piece stands where, in words and on the page."""

import re
from dataclasses import dataclass

from xiangqi_service.errors import InvalidRequestError, quote
from xiangqi_service.pictures.looks import LOOKS, Look

FILES = "abcdefghi"
STEP = 100
"""The distance between neighbouring points, in the SVG's units."""

_ROW = re.compile("[.KABNRCPkabnrcp]{9}")


@dataclass(frozen=True)
class Diagram:
    """The pieces by point, whose turn it is (0 for the upper-case side), and the way up."""

    variant: str
    look: Look
    pieces: dict[str, str]
    turn: int
    flipped: bool

    @classmethod
    def of(cls, fen: str, variant: str, orientation: str | None) -> "Diagram":
        """Reads a FEN as this package writes it; `orientation` is the side at the bottom."""
        require_one_of("variant", variant, tuple(LOOKS))
        look = LOOKS[variant]
        if orientation is not None:
            require_one_of("orientation", orientation, look.sides)
        placement, _, rest = fen.partition(" ")
        rows = re.sub("[1-9]", lambda gap: "." * int(gap[0]), placement).split("/")
        if len(rows) != 10 or not all(map(_ROW.fullmatch, rows)):
            raise refusal("fen", "must be ten rows of nine points, as `Game.fen` writes them")
        pieces = {
            f"{file}{rank}": letter
            for rank, row in enumerate(reversed(rows))
            for file, letter in zip(FILES, row, strict=True)
            if letter != "."
        }
        return cls(variant, look, pieces, int(rest.startswith("b")), orientation == look.sides[1])

    def locate(self, point: str) -> tuple[int, int]:
        """Where a point is drawn: x to the right and y down from the top left point."""
        file, rank = FILES.index(point[0]), int(point[1])
        column, row = (8 - file, rank) if self.flipped else (file, 9 - rank)
        return column * STEP, row * STEP

    def general_to_move(self) -> list[str]:
        """The point of the mover's general; none in a game where it has been captured."""
        return [point for point, letter in self.pieces.items() if letter == "Kk"[self.turn]]


def refusal(field: str, complaint: str) -> InvalidRequestError:
    """The error for an argument that cannot be drawn."""
    return InvalidRequestError(f"{field}: {complaint}", field=field)


def require_one_of(field: str, value: str, choices: tuple[str, ...]) -> None:
    """Refuses a value that is not among the choices."""
    if value not in choices:
        raise refusal(field, f"{quote(str(value))} is not one of {', '.join(choices)}")
