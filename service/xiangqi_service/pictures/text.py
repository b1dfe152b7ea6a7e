"""A position as lines of text."""

from typing import Literal, get_args

from xiangqi_service.pictures.description import describe_turn
from xiangqi_service.pictures.diagram import FILES, Diagram, require_one_of

TextStyle = Literal["letters", "characters"]


def board_text(
    fen: str,
    *,
    variant: str = "xiangqi",
    orientation: str | None = None,
    pieces: TextStyle = "letters",
) -> str:
    """Draws a FEN as `Game.fen` writes it: `(R)` for the upper-case side, `[r]` for the other.

    With `letters` the text is ASCII, which every terminal can show.
    """
    diagram = Diagram.of(fen, variant, orientation)
    require_one_of("pieces", pieces, get_args(TextStyle))
    # A character is two columns wide.
    width = 4 if pieces == "letters" else 5
    files = FILES[::-1] if diagram.flipped else FILES
    ranks = range(10) if diagram.flipped else range(9, -1, -1)
    lines = []
    for row, rank in enumerate(ranks):
        cells = [_cell(diagram, f"{file}{rank}", pieces) for file in files]
        lines.append(f"{rank} {_trim_edges('-'.join(cells))}")
        if row < 9:
            lines.append(f"   {_between_ranks(row, width, diagram.look.river)}")
    lines.append(f"   {''.join(file.ljust(width) for file in files)}")
    lines.append(describe_turn(diagram, "en"))
    return "\n".join(line.rstrip() for line in lines)


def _cell(diagram: Diagram, point: str, style: TextStyle) -> str:
    letter = diagram.pieces.get(point)
    if letter is None:
        return "-+-" if style == "letters" else "-+--"
    face = letter if style == "letters" else diagram.look.characters[letter]
    return f"({face})" if letter.isupper() else f"[{face}]"


def _trim_edges(rank: str) -> str:
    return (f" {rank[1:]}" if rank[0] == "-" else rank).rstrip("-")


def _between_ranks(row: int, width: int, river: bool) -> str:
    if river and row == 4:
        return f"|{' ~' * (4 * width - 1)} |"
    diagonals = {0: "\\/", 1: "/\\", 7: "\\/", 8: "/\\"}.get(row, "  ")
    return f"|{'|'.join(gap.center(width - 1) for gap in f'   {diagonals}   ')}|"
