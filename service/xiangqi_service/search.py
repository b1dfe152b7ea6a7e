"""Asking the engine for a move. The search is apart from its wording, so that a cache can stand between them."""

import secrets
from collections.abc import Callable, Iterable
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from xiangqi_service import _core
from xiangqi_service._core.knowledge import engine_id, thinking_ms
from xiangqi_service.coach.explanation import explain
from xiangqi_service.coach.shapes import Explanation
from xiangqi_service.errors import InvalidRequestError, check_limit
from xiangqi_service.scores import RawLine
from xiangqi_service.shapes import LegalMoves, Line, Move, Outcome, Position, Score, Shape, StoppedBy, Wdl
from xiangqi_service.state import GameState

DEFAULT_MOVETIME_MS = 200
MAX_LEVEL = 20
_MAX_U64 = 2**64 - 1
_MAX_MOVETIME_MS = 2**32
_MAX_THREADS = 256

MoveSource = Literal["search", "book", "table"]
Advice = Literal["play", "resign", "offer_draw", "accept_draw"]


class BestMove(Shape, frozen=True):
    """The engine's move, and the position after it."""

    position: Position
    move: Annotated[Move | None, Meta(description="Null only after a final outcome.")]
    score: Score
    lines: Annotated[list[Line], Meta(description="The first is the line of `move`.")]
    after: LegalMoves | None
    depth: int
    nodes: int
    time_ms: int
    stopped_by: Annotated[
        StoppedBy, Meta(description="`cap` is the server's time limit; `load`, less time than asked.")
    ]
    engine: str
    explanation: Explanation | None = None
    source: Annotated[MoveSource | None, Meta(description="Where `move` came from. Always sent.")] = None
    advice: Annotated[
        Advice | None, Meta(description="What an opponent of this `level` would do beside moving. Always sent.")
    ] = None


class SearchProgress(Shape, frozen=True):
    """What a search that is still running has found, once it has finished a depth."""

    depth: int
    nodes: int
    time_ms: int
    lines: Annotated[list[Line], Meta(description="The best first.")]


class Analysis(Struct, frozen=True):
    """What a search found, free of notation, language and ply numbers."""

    lines: list[RawLine]
    depth: int
    nodes: int
    time_ms: int
    stopped_by: StoppedBy
    source: MoveSource | None = None
    advice: Advice | None = None
    depths: "tuple[Analysis, ...]" = ()


class SearchLimits(Struct, frozen=True):
    """All that decides a search's answer, beside the game and the engine."""

    movetime_ms: int | None
    depth: int | None
    nodes: int | None
    lines: int
    only_moves: list[str]
    level: int | None
    seed: int | None
    book: bool = False
    draw_offered: bool = False

    @classmethod
    def checked(
        cls,
        game: GameState,
        *,
        movetime_ms: int | None,
        depth: int | None,
        nodes: int | None,
        lines: int,
        only_moves: Iterable[str] | None,
        level: int | None,
        seed: int | None,
        book: bool | None = None,
        draw_offered: bool = False,
        remaining_ms: int | None = None,
        increment_ms: int | None = None,
    ) -> Self:
        """Refuse what cannot be honoured, read `only_moves`, and work the time out from the clock or the default."""
        _check_range("movetime_ms", movetime_ms, 1, _MAX_MOVETIME_MS)
        _check_range("depth", depth, 1, _core.MAX_DEPTH)
        _check_range("nodes", nodes, 1, _MAX_U64)
        _check_range("lines", lines, 1, _MAX_U64)
        _check_range("level", level, 1, MAX_LEVEL)
        _check_range("seed", seed, 0, _MAX_U64)
        _check_range("remaining_ms", remaining_ms, 0, _MAX_U64)
        _check_range("increment_ms", increment_ms, 0, _MAX_U64)
        if increment_ms is not None and remaining_ms is None:
            raise InvalidRequestError("increment_ms goes with remaining_ms", field="increment_ms")
        if seed is not None and level is None:
            raise InvalidRequestError("seed goes with level: at full strength nothing is random", field="seed")
        allowed = sorted({game.describe(move, "only_moves").move for move in dict.fromkeys(only_moves or ())})
        if only_moves is not None and not allowed:
            raise InvalidRequestError("only_moves is empty; leave it out to allow every move", field="only_moves")
        if remaining_ms is not None:
            movetime_ms = min(thinking_ms(remaining_ms, increment_ms or 0), movetime_ms or _MAX_MOVETIME_MS)
        if movetime_ms is None and depth is None and nodes is None and level is None:
            movetime_ms = DEFAULT_MOVETIME_MS
        book = level is not None if book is None else book
        return cls(movetime_ms, depth, nodes, lines, allowed, level, seed, book, draw_offered)

    @property
    def is_random(self) -> bool:
        """Whether each search should draw its own seed."""
        return self.level is not None and self.seed is None

    @property
    def is_only_timed(self) -> bool:
        """Whether only the clock ends the search, so that nobody can expect the same answer twice."""
        return self.depth is None and self.nodes is None and self.level is None

    def cache_key(self) -> bytes:
        """These limits as part of a cache key."""
        return msgspec.json.encode(self)


def _check_range(field: str, value: int | None, least: int, most: int) -> None:
    if value is not None and value < least:
        raise InvalidRequestError(f"{field}: {value} is below {least}", field=field)
    check_limit(field, value, most)


def analyse(
    game: GameState,
    limits: SearchLimits,
    threads: int = 1,
    stop: _core.StopFlag | None = None,
    on_depth: Callable[[Analysis], object] | None = None,
) -> Analysis:
    """Search, without the GIL. `on_depth` is called on this thread, and what it raises ends the search."""
    _check_range("threads", threads, 1, _MAX_THREADS)
    seeded = replace(limits, seed=secrets.randbits(64)) if limits.is_random else limits
    return _core.search(game._native, seeded, threads, stop, on_depth)


def progress(game: GameState, analysis: Analysis) -> SearchProgress:
    """One depth's analysis in the game's own notation."""
    lines = [RawLine.of(line).written(game) for line in analysis.lines]
    return SearchProgress(analysis.depth, analysis.nodes, analysis.time_ms, lines)


def finished_game(game: GameState) -> BestMove | None:
    """The answer where no move can follow, which needs no search."""
    outcome = game.outcome
    if outcome is None or not outcome.final:
        return None
    score = _final_score(game, outcome)
    return BestMove(game.position, None, score, [], None, 0, 0, 0, "solved", engine_id(), None, "search", "play")


def _final_score(game: GameState, outcome: Outcome) -> Score:
    if outcome.winner is None:
        return Score(0, None, False, 0.5, Wdl(0.0, 1.0, 0.0))
    won = float(outcome.winner == game.turn)
    return Score(None, 0, False, won, Wdl(won, 0.0, 1 - won))


def explanation(game: GameState, analysis: Analysis) -> Explanation:
    """Why an analysis plays its move, in the game's own notation and language."""
    best = RawLine.of(analysis.lines[0]).written(game)
    return explain(game, best.score, best.pv)


def best_move(game: GameState, analysis: Analysis, with_explanation: bool) -> BestMove:
    """An analysis in the game's own notation, language and ply numbers."""
    return best_move_with(game, analysis, explanation(game, analysis) if with_explanation else None)


def best_move_with(game: GameState, analysis: Analysis, explained: Explanation | None) -> BestMove:
    """Like `best_move`, where any explanation has been worked out already."""
    lines = [RawLine.of(line).written(game) for line in analysis.lines]
    best, after = lines[0], game.copy()
    move = after._native.push_iccs(best.pv[0])
    return BestMove(
        position=game.position,
        move=move,
        score=best.score,
        lines=lines,
        after=after.survey(),
        depth=analysis.depth,
        nodes=analysis.nodes,
        time_ms=analysis.time_ms,
        stopped_by=analysis.stopped_by,
        engine=engine_id(),
        source=analysis.source,
        advice=analysis.advice,
        explanation=explained,
    )
