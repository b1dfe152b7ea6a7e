"""Words the idea that the core finds in a move as a hint in three steps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xiangqi_service import present
from xiangqi_service._core import coach as _coach
from xiangqi_service.coach.shapes import Explanation, HintStep, Target
from xiangqi_service.coach.wording import CATALOGUE
from xiangqi_service.messages import piece_name

if TYPE_CHECKING:
    from collections.abc import Sequence

    from xiangqi_service.game import Game
    from xiangqi_service.shapes import Language, Move, Score, Side


def explain(game: Game, score: Score, pv: Sequence[str]) -> Explanation:
    """Why the first move of `pv`, a line that a search of `game` scored at `score`, is played."""
    lang = game.lang
    code, targets, threat, mate_in = _coach.find_idea(game._state, score.mate, score.by_rule, pv, game.notation)
    move = present.move(game._state.copy().push_iccs(pv[0]), lang)
    names = [piece_name(lang, side, piece) for side, piece, _ in targets]
    squares = [square for _, _, square in targets]
    values = dict(zip(("target", "other"), names, strict=False))
    values.update(zip(("square", "other_square"), squares, strict=False), threat=threat[1] if threat else "")
    message = CATALOGUE.text(lang, "idea.mates_at_once" if mate_in == 1 else f"idea.{code}", moves=mate_in, **values)
    points = [point for point in (move.from_, move.to) if point]
    steps = [
        _piece_step(move, game.turn, lang),
        HintStep("idea", message, squares),
        HintStep("move", CATALOGUE.text(lang, "step.move" if points else "step.pass", text=move.text), points),
    ]
    about = [Target(piece, square) for _, piece, square in targets]
    return Explanation(code, message, steps, about, threat and threat[0], mate_in)


def _piece_step(move: Move, side: Side, lang: Language) -> HintStep:
    if move.piece is None or move.from_ is None:
        return HintStep("piece", CATALOGUE.text(lang, "step.no_piece"), [])
    name = piece_name(lang, side, move.piece)
    return HintStep("piece", CATALOGUE.text(lang, "step.piece", piece=name, square=move.from_), [move.from_])
