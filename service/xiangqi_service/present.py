"""Turns the core's tuples into shapes, and words their messages in a language."""

from collections.abc import Sequence

from xiangqi_service.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    UnreadableMoveError,
    XiangqiError,
    quote,
)
from xiangqi_service.messages import CATALOGUE, piece_name, side_name
from xiangqi_service.shapes import (
    Chase,
    Conduct,
    InputNotation,
    JudgedPly,
    Language,
    LegalMoves,
    Move,
    Notation,
    Outcome,
    OutcomeReason,
    Piece,
    PlayedMove,
    PlayersEnding,
    Points,
    Position,
    Reason,
    ReasonCode,
    Replay,
    Result,
    Resume,
    RuleSet,
    Ruling,
    Score,
    Side,
    Stalemate,
    Validation,
    Variant,
)

# The tuples that cross the border. core/python/src/naming.rs and report.rs name their members.
Naming = tuple[
    Variant,
    RuleSet | None,
    int | None,
    int | None,
    Stalemate | None,
    str | None,
    Sequence[str],
    tuple[PlayersEnding, Side | None] | None,
    Notation,
    InputNotation,
]
RawJudgedPly = tuple[int, str, Side, Conduct, list[str], list[tuple[str, Piece, str, Piece]]]
RawOutcome = tuple[Result, Side | None, Side | None, OutcomeReason, int, bool, list[RawJudgedPly] | None]
RawPosition = tuple[
    Variant,
    RuleSet,
    str,
    Side,
    int,
    bool,
    list[str],
    RawOutcome | None,
    RawOutcome | None,
    tuple[str, list[str]],
    tuple[float, float] | None,
]
RawMove = tuple[str, str, str | None, str | None, Piece | None, Piece | None, bool, RawOutcome | None]
RawReason = tuple[ReasonCode, list[str], list[str] | None, str, str | None, tuple[Side, Piece] | None, Side]
RawLegalMoves = tuple[RawPosition, list[str], list[RawMove] | None]
RawValidation = tuple[RawMove | None, RawReason | None, RawLegalMoves]
RawReplay = tuple[RawPosition, list[tuple[RawMove, str]]]
RawScore = tuple[int | None, int | None, bool, float]

_MOVE_ERRORS: dict[ReasonCode, type[XiangqiError]] = {
    "unreadable_move": UnreadableMoveError,
    "ambiguous_move": AmbiguousMoveError,
}


def outcome(raw: RawOutcome, lang: Language) -> Outcome:
    """An outcome with its message."""
    result, winner, loser, code, ply, final, judged = raw
    ruling = None if judged is None else Ruling([_judged_ply(each) for each in judged])
    return Outcome(result, winner, code, ply, final, _outcome_message(code, winner, loser, lang), ruling)


def _judged_ply(raw: RawJudgedPly) -> JudgedPly:
    ply, played, side, kind, checkers, chases = raw
    return JudgedPly(ply, played, side, kind, checkers, [Chase(*chase) for chase in chases])


def _outcome_message(code: OutcomeReason, winner: Side | None, loser: Side | None, lang: Language) -> str:
    if winner is None or loser is None:
        cause, verdict, names = "tied", "draw", {}
    else:
        # A winner without a cause of winning is janggi's tie, settled by points.
        won = f"outcome.won.{code}" in CATALOGUE.messages("en")
        cause, verdict = ("won", "win") if won else ("tied", "win_on_points")
        names = {"winner": side_name(lang, winner), "loser": side_name(lang, loser)}
    return CATALOGUE.text(
        lang,
        "outcome.sentence",
        cause=CATALOGUE.text(lang, f"outcome.{cause}.{code}", **names),
        verdict=CATALOGUE.text(lang, f"outcome.{verdict}", **names),
    )


def position(raw: RawPosition, lang: Language) -> Position:
    """A position with its outcomes worded."""
    variant, rules, fen, turn, ply, in_check, checkers, current, first, resume, points = raw
    return Position(
        variant,
        rules,
        fen,
        turn,
        ply,
        in_check,
        checkers,
        current and outcome(current, lang),
        first and outcome(first, lang),
        Resume(*resume),
        points and Points(*points),
    )


def move(raw: RawMove, lang: Language) -> Move:
    """A move with the outcome it brings worded."""
    return Move(*raw[:7], raw[7] and outcome(raw[7], lang))


def reason(raw: RawReason, lang: Language) -> Reason:
    """Why a move is refused, in words."""
    code, squares, candidates, text, read_as, mover, turn = raw
    separator = CATALOGUE.text(lang, "list_separator")
    values = {
        "text": quote(text),
        "from": read_as and read_as[:2],
        "to": read_as and read_as[2:],
        "piece": mover and piece_name(lang, *mover),
        "side": side_name(lang, turn),
        "points": separator.join(squares),
        "candidates": separator.join(candidates or ()),
    }
    return Reason(code, CATALOGUE.text(lang, f"reason.{code}", **values), squares, candidates)


def move_error(raw: RawReason, lang: Language, field: str, ply: int | None = None) -> XiangqiError:
    """The exception for a move that had to be legal."""
    why = reason(raw, lang)
    where = field if ply is None else f"{field}: ply {ply}"
    detail = f"{where}, {quote(raw[3])}: {why.message}"
    if field == "moves" and ply == 1 and why.code in ("no_piece", "not_your_turn"):
        detail += " (moves are played from fen: send the start of the game, or only the moves since fen)"
    return _MOVE_ERRORS.get(why.code, IllegalMoveError)(detail, field=field, ply=ply, reason=why)


def history_error(refusal: Exception, lang: Language) -> XiangqiError:
    """The exception for the core's refusal of one of a game's `moves`."""
    raw, ply = refusal.args
    return move_error(raw, lang, "moves", ply)


def legal_moves(raw: RawLegalMoves, lang: Language) -> LegalMoves:
    """The answer of legal-moves."""
    state, moves, details = raw
    return LegalMoves(position(state, lang), moves, _details(details, lang))


def validation(raw: RawValidation, lang: Language) -> Validation:
    """The answer of validate."""
    played, refused, (state, moves, details) = raw
    return Validation(
        played is not None,
        played and move(played, lang),
        refused and reason(refused, lang),
        position(state, lang),
        moves,
        _details(details, lang),
    )


def _details(details: list[RawMove] | None, lang: Language) -> list[Move] | None:
    return None if details is None else [move(each, lang) for each in details]


def replay(raw: RawReplay, lang: Language) -> Replay:
    """The answer of replay."""
    state, plies = raw
    played = [PlayedMove(*each[:7], each[7] and outcome(each[7], lang), fen) for each, fen in plies]
    return Replay(position(state, lang), played)


def score(raw: RawScore) -> Score:
    """A score."""
    return Score(*raw)
