"""The pieces, each drawn around the origin."""

import math
from functools import cache
from typing import Literal

from xiangqi_service.pictures.glyphs import lettering
from xiangqi_service.pictures.looks import LOOKS, Look

PieceStyle = Literal["characters", "symbols"]

_IVORY = "#fdf5e0"
_RIM = "#6b4a26"

# Silhouettes for a piece of radius 45, filled even-odd so that inner shapes are holes.
_SYMBOLS = {
    # A crown.
    "k": "M-21 12L-27-13L-12-2L0-21L12-2L27-13L21 12ZM-21 16H21V23H-21Z"
    "M0-30a4 4 0 1 0 .1 0ZM-28-21a3.5 3.5 0 1 0 .1 0ZM28-21a3.5 3.5 0 1 0 .1 0Z",
    # A shield, crossed like the palace that it guards.
    "a": "M0-28Q10-21 22-21V0Q22 19 0 30Q-22 19-22 0V-21Q-10-21 0-28Z"
    "M-12-10L-9-13L0-4L9-13L12-10L3-1L12 8L9 11L0 2L-9 11L-12 8L-3-1Z",
    # An elephant, side on.
    "b": "M-14-22Q-6-24-1-19H12Q27-18 27-1V22H16V10Q8 12 2 10V22H-9V4Q-14 5-18 0"
    "Q-22 2-22 9Q-22 14-18 14V20Q-30 21-30 6V-6Q-29-20-14-22Z"
    "M-20-13a2.2 2.2 0 1 0 .1 0ZM-1-15Q6-1-10 0Q0-5-4-15Z",
    # A horse's head.
    "n": "M-16 26Q-16 13-3 3Q-1 0-2-2Q-8 3-14 3L-19 8Q-27 7-28 0L-13-20L-12-30L-4-23"
    "Q23-22 21 26ZM-11-14a2.4 2.4 0 1 0 .1 0Z",
    # A tower: it moves as chess's rook does.
    "r": "M-19-25H-10V-18H-4.5V-25H4.5V-18H10V-25H19V-11L13-6V11L18 16H-18L-13 11V-6L-19-11ZM-22 19H22V26H-22Z",
    # A barrel over a wheel.
    "c": "M-19-7L17-23L18-26L23-28L30-12L25-10L22-11L8-2A17 17 0 0 0-17 12Q-27 14-28 5Q-28-3-19-7Z"
    "M0 0a13.5 13.5 0 1 0 .1 0ZM0 5a8.5 8.5 0 1 0 .1 0ZM0 10a3.5 3.5 0 1 0 .1 0Z",
    # A pawn.
    "p": "M-6-7A10.5 10.5 0 1 1 6-7L12-4V0H6Q7 11 17 17V24H-17V17Q-7 11-6 0H-12V-4Z",
}


def piece_id(variant: str, style: PieceStyle, letter: str) -> str:
    """The same id always names the same drawing, so pictures can share a page."""
    return f"{variant}-{style}-{'upper' if letter.isupper() else 'lower'}-{letter.lower()}"


@cache
def piece(variant: str, style: PieceStyle, letter: str) -> str:
    """One piece as a group, for `<defs>`."""
    look = LOOKS[variant]
    ink, radius = look.inks[letter.islower()], look.radii[letter.lower()]
    if style == "characters":
        face, ring = _IVORY, ink
        character = lettering(look.characters[letter], 0, 0, radius * 1.27)
        emblem = f'<g fill="{ink}" stroke="{ink}" stroke-width="7">{character}</g>'
    else:
        # Both sides share the symbols, so they differ in light and dark as well as in hue.
        face, ring = (_IVORY, ink) if letter.isupper() else (ink, _IVORY)
        emblem = (
            f'<path transform="scale({radius / 46:.2f})" fill="{ring}" fill-rule="evenodd"'
            f' d="{_SYMBOLS[letter.lower()]}"/>'
        )
    return (
        f'<g id="{piece_id(variant, style, letter)}">'
        f'<{_outline(look, radius + 1)} transform="translate(1.5 4)" opacity=".28"/>'
        f'<{_outline(look, radius)} fill="{face}" stroke="{_RIM}" stroke-width="2"/>'
        f'<{_outline(look, radius - 5.5)} fill="none" stroke="{ring}" stroke-width="1.5"/>'
        f"{emblem}</g>"
    )


def _outline(look: Look, radius: float) -> str:
    """An element's name and shape; `radius` reaches an octagon's flat sides."""
    if not look.octagonal:
        return f'circle r="{radius:g}"'
    reach = radius / math.cos(math.pi / 8)
    angles = (math.pi / 8 + corner * math.pi / 4 for corner in range(8))
    corners = " ".join(f"{reach * math.cos(a):.1f},{reach * math.sin(a):.1f}" for a in angles)
    return f'polygon points="{corners}"'
