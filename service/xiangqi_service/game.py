"""A game of xiangqi, janggi or bead."""

from collections.abc import Callable, Iterable, Sequence

from xiangqi_service import search
from xiangqi_service.coach.mate import DEFAULT_MAX_MOVES, solve_mate
from xiangqi_service.coach.puzzles import find_puzzles
from xiangqi_service.coach.review import review_game
from xiangqi_service.coach.shapes import MateResult, Puzzles, Review, ReviewedPly
from xiangqi_service.knowledge import lookup
from xiangqi_service.knowledge.shapes import Endgame, OpeningExplorer
from xiangqi_service.pictures import Coordinates, PieceStyle, board_text, game_svg, raster
from xiangqi_service.pictures.scene import Style
from xiangqi_service.shapes import Side
from xiangqi_service.state import GameState, move_list


class Game(GameState):
    """A start position, the moves since, and the rules that judge them.

    Moves are read in any notation that `input_notation` allows and returned in ICCS (`h2e2`); fields named `text`
    follow `notation`, and messages `lang`. `repetition_limit`, `no_capture_limit` and `stalemate` override `rules`.

    >>> game = Game(moves=["h2e2", "马８进７"])
    >>> game.validate("b0d1").reason.message
    "The horse's leg is blocked on c0."
    """

    __slots__ = ()

    def best_move(
        self,
        *,
        movetime_ms: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int = 1,
        only_moves: Iterable[str] | None = None,
        level: int | None = None,
        seed: int | None = None,
        book: bool | None = None,
        draw_offered: bool = False,
        remaining_ms: int | None = None,
        increment_ms: int | None = None,
        explain: bool = False,
        threads: int = 1,
        on_depth: Callable[[search.SearchProgress], object] | None = None,
    ) -> search.BestMove:
        """Search until the first limit is met; with none given, for 200 ms. Other threads run meanwhile.

        `level` (1 to 20) plays more weakly, and `seed` makes its choice repeatable. On one thread, a search that
        `depth` or `nodes` stops gives the same answer every time. `on_depth` sees each depth as it is finished.

        A level plays from the opening `book` unless told not to. `remaining_ms` and `increment_ms` are the mover's
        clock. The reply's `advice` says when to resign or offer a draw, and answers `draw_offered`.
        """
        # Another thread may play on while this one searches.
        game = self.copy()
        limits = search.SearchLimits.checked(
            game,
            movetime_ms=movetime_ms,
            depth=depth,
            nodes=nodes,
            lines=lines,
            only_moves=None if only_moves is None else move_list(only_moves, "only_moves"),
            level=level,
            seed=seed,
            book=book,
            draw_offered=draw_offered,
            remaining_ms=remaining_ms,
            increment_ms=increment_ms,
        )
        if finished := search.finished_game(game):
            return finished
        show = (lambda found: on_depth(search.progress(game, found))) if on_depth else None
        analysis = search.analyse(game, limits, threads, on_depth=show)
        return search.best_move(game, analysis, explain)

    def opening(self) -> OpeningExplorer:
        """The opening's name, and what the book's games did in this position."""
        return lookup.explore(self.copy())

    def endgame(self) -> Endgame:
        """What the endgame tables say of this position and of each legal move."""
        return lookup.endgame(self.copy())

    def mate(
        self,
        *,
        max_moves: int = DEFAULT_MAX_MOVES,
        attacker: Side | None = None,
        movetime_ms: int | None = None,
        nodes: int | None = None,
    ) -> MateResult:
        """Prove that `attacker`, by default the side to move, mates within `max_moves`, or that it cannot."""
        return solve_mate(self, max_moves=max_moves, attacker=attacker, movetime_ms=movetime_ms, nodes=nodes)

    def review(
        self,
        *,
        from_ply: int = 1,
        movetime_ms: int | None = None,
        nodes: int | None = None,
        on_ply: Callable[[ReviewedPly], None] | None = None,
        explain: bool = False,
    ) -> Review:
        """Grade the moves played, with `movetime_ms` or `nodes` for each. `on_ply` sees each grade as it is ready.

        With `explain`, each inaccuracy or worse says what went wrong.
        """
        return review_game(
            self, from_ply=from_ply, movetime_ms=movetime_ms, nodes=nodes, on_ply=on_ply, explain=explain
        )

    def puzzles(self, *, nodes: int | None = None) -> Puzzles:
        """Find the game's positions that have one clear solution. `nodes` is the effort, as for a review."""
        return find_puzzles(self, nodes=nodes)

    def svg(
        self,
        *,
        orientation: Side | None = None,
        pieces: PieceStyle = "characters",
        coordinates: Coordinates = "iccs",
        arrows: Sequence[str] = (),
        marks: Sequence[str] = (),
    ) -> str:
        """A picture of the board, with the last move and any check shown. `arrows` are moves, `marks` points."""
        return game_svg(
            self, orientation=orientation, pieces=pieces, coordinates=coordinates, arrows=arrows, marks=marks
        )

    def png(
        self,
        *,
        size: int = raster.DEFAULT_SIZE,
        orientation: Side | None = None,
        pieces: PieceStyle = "characters",
        coordinates: Coordinates = "iccs",
        arrows: Sequence[str] = (),
        marks: Sequence[str] = (),
    ) -> bytes:
        """The picture of `svg` as a PNG file, `size` pixels wide."""
        svg = self.svg(orientation=orientation, pieces=pieces, coordinates=coordinates, arrows=arrows, marks=marks)
        return raster.svg_to_png(svg, size)

    def gif(
        self,
        *,
        size: int = raster.DEFAULT_SIZE,
        delay_ms: int = raster.DEFAULT_DELAY_MS,
        from_ply: int = 0,
        orientation: Side | None = None,
        pieces: PieceStyle = "characters",
        coordinates: Coordinates = "iccs",
        arrows: Sequence[str] = (),
        marks: Sequence[str] = (),
    ) -> bytes:
        """The game as an animation, from the position after `from_ply` moves. `arrows` and `marks` go on the last."""
        style = Style(orientation=orientation, pieces=pieces, coordinates=coordinates)
        return raster.animate(raster.game_scenes(self, style, from_ply, arrows, marks), size, delay_ms)

    def __str__(self) -> str:
        return board_text(self.fen, variant=self.variant)

    def _repr_svg_(self) -> str:
        return self.svg()
