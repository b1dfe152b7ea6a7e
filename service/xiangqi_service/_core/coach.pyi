"""Mate proofs, the ideas of moves, and the searches of a review."""

from collections.abc import Sequence
from typing import Self, final

from xiangqi_service._core import Game, StopFlag
from xiangqi_service.coach.shapes import IdeaCode, MateStatus
from xiangqi_service.present import RawScore
from xiangqi_service.shapes import Notation, Piece, Side

_RawLine = tuple[RawScore, list[str]]

MAX_MATE_MOVES: int

def solve_mate(
    game: Game,
    attacker_to_move: bool,
    max_moves: int,
    movetime_ms: int | None,
    nodes: int | None,
    stop: StopFlag | None,
) -> tuple[MateStatus, int | None, bool, list[str], list[str], bool, int, int, int, bool]:
    """The members of `coach.mate.Proof`."""

def find_idea(
    game: Game, mate: int | None, by_rule: bool, pv: Sequence[str], written_in: Notation
) -> tuple[IdeaCode, list[tuple[Side, Piece, str]], tuple[str, str] | None, int | None]:
    """The code, the targets, the threat in ICCS and in that notation, and the moves to mate."""

@final
class Reviewer:
    def __new__(cls, game: Game, from_ply: int, movetime_ms: int | None, nodes: int | None) -> Self: ...
    def next_verdict(
        self, within_ms: int | None, stop: StopFlag | None
    ) -> tuple[int, bool, RawScore, _RawLine, _RawLine | None, int, int] | None:
        """The members of `coach.grading.Verdict` but its time; None at the end, or when stopped."""
