"""Characters as outlines, so that a picture needs no font. Credit and licence: OFL.txt."""

import json
from functools import cache
from importlib.resources import files

_UNITS_PER_EM = 400


@cache
def _outlines() -> dict[str, str]:
    outlines: dict[str, str] = json.loads((files(__package__) / "glyphs.json").read_bytes())
    return outlines


def lettering(text: str, x: float, y: float, size: float) -> str:
    """Paths for a character, or a few digits, centred on (x, y) and `size` units high."""
    advance = size * 0.52
    left = x - advance * (len(text) - 1) / 2
    return "".join(
        f'<path transform="translate({left + index * advance:g} {y:g})'
        f'scale({size / _UNITS_PER_EM:.3g})" d="{_outlines()[character]}"/>'
        for index, character in enumerate(text)
    )
