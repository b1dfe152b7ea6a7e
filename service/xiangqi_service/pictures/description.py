"""A position in words, for people who cannot see its picture."""

from collections.abc import Sequence
from typing import get_args

from xiangqi_service.messages import Catalogue, piece_name, side_name
from xiangqi_service.pictures.diagram import Diagram
from xiangqi_service.shapes import Language, Piece

_CATALOGUE = Catalogue("xiangqi_service.pictures")
_KINDS = dict(zip("kabnrcp", get_args(Piece), strict=True))


def describe_turn(diagram: Diagram, lang: Language) -> str:
    """Such as "Red to move"."""
    return _CATALOGUE.text(lang, "turn", side=side_name(lang, diagram.look.sides[diagram.turn]))


def title(diagram: Diagram, lang: Language) -> str:
    """The game and whose turn it is."""
    game = _CATALOGUE.text(lang, f"game.{diagram.variant}")
    return _CATALOGUE.text(lang, "title", game=game, turn=describe_turn(diagram, lang))


def describe(diagram: Diagram, lang: Language, caption: str | None, **details: Sequence[str]) -> str:
    """Every piece with its point, then a sentence for each detail, which is named by its message's key."""
    sentences = [caption] if caption else []
    for side, case in zip(diagram.look.sides, (str.upper, str.lower), strict=True):
        groups = [
            f"{piece_name(lang, side, kind)} {', '.join(points)}"
            for letter, kind in _KINDS.items()
            if (points := sorted(point for point, piece in diagram.pieces.items() if piece == case(letter)))
        ]
        if groups:
            sentences.append(_CATALOGUE.text(lang, "pieces", side=side_name(lang, side), pieces="; ".join(groups)))
    sentences += [_CATALOGUE.text(lang, key, items=", ".join(items)) for key, items in details.items() if items]
    return " ".join(sentences)
