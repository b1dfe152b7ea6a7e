"""What each game's board and pieces look like."""

from collections.abc import Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Look:
    """One game's equipment. Pairs hold the upper-case side first."""

    sides: tuple[str, str]
    inks: tuple[str, str]
    characters: Mapping[str, str]
    """By FEN letter."""
    radii: Mapping[str, int]
    """By lower-case FEN letter; neighbouring points are 100 apart."""
    octagonal: bool
    river: bool
    point_marks: str
    numbers_points: bool
    """Whether players number rows and columns for both sides alike, or files from each seat."""
    wood: str


_XIANGQI = Look(
    sides=("red", "black"),
    inks=("#b8231c", "#24211f"),
    characters=dict(zip("KABNRCPkabnrcp", "帥仕相傌俥炮兵將士象馬車砲卒", strict=True)),
    radii=dict.fromkeys("kabnrcp", 45),
    octagonal=False,
    river=True,
    point_marks="b2 h2 a3 c3 e3 g3 i3 a6 c6 e6 g6 i6 b7 h7",
    numbers_points=False,
    wood="#eccb92",
)

LOOKS: Mapping[str, Look] = {
    "xiangqi": _XIANGQI,
    "janggi": replace(
        _XIANGQI,
        sides=("cho", "han"),
        inks=("#0f5e8c", "#b8231c"),
        characters=dict(zip("KABNRCPkabnrcp", "楚士象馬車包卒漢士象馬車包兵", strict=True)),
        radii={"k": 55, "r": 45, "c": 45, "n": 45, "b": 45, "a": 36, "p": 36},
        octagonal=True,
        river=False,
        numbers_points=True,
        wood="#e6be78",
    ),
    "bead": replace(_XIANGQI, wood="#e4d5b0"),
}
