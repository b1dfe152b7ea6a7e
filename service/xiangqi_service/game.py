"""A game of xiangqi, janggi or bead."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from xiangqi_service import _core, present, search
from xiangqi_service.coach.mate import DEFAULT_MAX_MOVES, solve_mate
from xiangqi_service.coach.review import review_game
from xiangqi_service.coach.shapes import MateResult, Review, ReviewedPly
from xiangqi_service.errors import InvalidRequestError, quote
from xiangqi_service.messages import LANGUAGES
from xiangqi_service.pictures import Coordinates, PieceStyle, board_text, game_svg
from xiangqi_service.shapes import (
    EndedBy,
    InputNotation,
    Language,
    Move,
    Notation,
    Outcome,
    Piece,
    PlayersEnding,
    Position,
    Replay,
    Resume,
    RuleSet,
    Side,
    Stalemate,
    Validation,
    Variant,
)


class Game:
    """A start position, the moves since, and the rules that judge them.

    Moves are read in any notation that `input_notation` allows and returned in ICCS (`h2e2`); fields named `text`
    follow `notation`, and messages `lang`. `repetition_limit`, `no_capture_limit` and `stalemate` override `rules`.

    >>> game = Game(moves=["h2e2", "马８进７"])
    >>> game.validate("b0d1").reason.message
    "The horse's leg is blocked on c0."
    """

    __slots__ = ("_lang", "_state")

    def __init__(
        self,
        fen: str | None = None,
        moves: Iterable[str] = (),
        *,
        variant: Variant = "xiangqi",
        rules: RuleSet | None = None,
        repetition_limit: int | None = None,
        no_capture_limit: int | None = None,
        stalemate: Stalemate | None = None,
        ended_by: EndedBy | None = None,
        notation: Notation = "iccs",
        input_notation: InputNotation = "auto",
        lang: Language = "en",
    ) -> None:
        if type(moves) is not tuple:
            moves = move_list(moves, "moves")
        ending = None if ended_by is None else (ended_by.reason, ended_by.loser)
        self._start(
            (
                variant,
                rules,
                repetition_limit,
                no_capture_limit,
                stalemate,
                fen,
                moves,
                ending,
                notation,
                input_notation,
            ),
            lang,
        )

    @classmethod
    def _from_naming(cls, naming: present.Naming, lang: Language) -> Self:
        game = cls.__new__(cls)
        game._start(naming, lang)
        return game

    def _start(self, naming: present.Naming, lang: Language) -> None:
        self._lang = lang if lang == "en" else _known_language(lang)
        try:
            self._state = _core.Game(naming)
        except _core.MoveRefusedError as refusal:
            raise present.history_error(refusal, lang) from None

    @property
    def variant(self) -> Variant:
        """Which game this is."""
        return self._state.variant

    @property
    def rules(self) -> RuleSet:
        """The rule set that judges it."""
        return self._state.rules

    @property
    def notation(self) -> Notation:
        """How fields named `text` are written."""
        return self._state.notation

    @property
    def input_notation(self) -> InputNotation:
        """How moves are read."""
        return self._state.input_notation

    @property
    def lang(self) -> Language:
        """The language of messages."""
        return self._lang

    @property
    def fen(self) -> str:
        """The current position."""
        return self._state.fen

    @property
    def start_fen(self) -> str:
        """The position that `moves` start from."""
        return self._state.start_fen

    @property
    def moves(self) -> list[str]:
        """The moves played, in ICCS."""
        return self._state.moves

    @property
    def ply(self) -> int:
        """How many moves have been played."""
        return self._state.ply

    @property
    def turn(self) -> Side:
        """The side to move."""
        return self._state.turn

    @property
    def in_check(self) -> bool:
        """Whether the general of the side to move is attacked."""
        return self._state.in_check

    @property
    def outcome(self) -> Outcome | None:
        """What the rules say of the current position. Unless it is `final`, moves can still be played."""
        raw = self._state.outcome
        return raw and present.outcome(raw, self._lang)

    @property
    def first_outcome(self) -> Outcome | None:
        """The earliest outcome in the history."""
        return self.position.first_outcome

    @property
    def resume(self) -> Resume:
        """A short game that keeps all the state the rules need: `Game(resume.fen, resume.moves, ...)`."""
        return self.position.resume

    @property
    def position(self) -> Position:
        """The whole state, as the service reports it."""
        return present.position(self._state.position(), self._lang)

    @property
    def ended_by(self) -> EndedBy | None:
        """The players' own ending, if there is one."""
        ending = self._state.naming()[7]
        return ending and EndedBy(*ending)

    def pieces(self) -> dict[str, tuple[Side, Piece]]:
        """The side and kind of the piece on each occupied point."""
        return dict(self._state.pieces())

    def legal_moves(self, from_: str | None = None) -> list[str]:
        """The legal moves in ICCS, sorted; with `from_`, only those of the piece on that point."""
        return self._state.legal_moves(from_)

    def move_details(self, from_: str | None = None) -> list[Move]:
        """The legal moves, each with its text, its capture, and the check or outcome it would bring."""
        return [present.move(raw, self._lang) for raw in self._state.details(from_)]

    def validate(self, move: str, *, details: bool = False) -> Validation:
        """Judge a move without playing it. An illegal move is an answer, not an exception."""
        return present.validation(self._state.validate(move, details), self._lang)

    def describe(self, move: str, field: str = "move") -> Move:
        """What a move would do, without playing it. Raises as `push` does, blaming `field`."""
        try:
            return present.move(self._state.describe(move), self._lang)
        except _core.MoveRefusedError as refusal:
            raise present.move_error(refusal.args[0], self._lang, field) from None

    def read_move(self, move: str, field: str = "move") -> str:
        """The ICCS of a move's text, legal or not. Text that names no single move raises, blaming `field`."""
        try:
            return self._state.read(move)
        except _core.MoveRefusedError as refusal:
            raise present.move_error(refusal.args[0], self._lang, field) from None

    def push(self, move: str) -> Move:
        """Play a move. Raises `IllegalMoveError`, `AmbiguousMoveError` or `UnreadableMoveError` and plays nothing."""
        try:
            return present.move(self._state.push(move), self._lang)
        except _core.MoveRefusedError as refusal:
            raise present.move_error(refusal.args[0], self._lang, "move", refusal.args[1]) from None

    def pop(self) -> Move:
        """Take back the last move, and with it the players' ending. Raises `IndexError` if there is none."""
        return present.move(self._state.pop(), self._lang)

    def end(self, reason: PlayersEnding, loser: Side | None = None) -> None:
        """End the game by `agreement`, `resignation` or `timeout`. The loser is by default the side to move."""
        self._state.end(reason, loser)

    def replay(self) -> Replay:
        """Every move played, described, with the FEN after it."""
        return present.replay(self._state.replay(), self._lang)

    def line_text(self, line: Sequence[str]) -> list[str]:
        """ICCS moves, played on from here, in this game's notation."""
        try:
            return self._state.line_text(line)
        except _core.MoveRefusedError as refusal:
            raise present.move_error(refusal.args[0], self._lang, "line", refusal.args[1]) from None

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
        explain: bool = False,
        threads: int = 1,
    ) -> search.BestMove:
        """Search until the first limit is met; with none given, for 200 ms. Other threads run meanwhile.

        `level` (1 to 20) plays more weakly, and `seed` makes its choice repeatable. On one thread, a search that
        `depth` or `nodes` stops gives the same answer every time.
        """
        limits = search.SearchLimits.checked(
            self,
            movetime_ms=movetime_ms,
            depth=depth,
            nodes=nodes,
            lines=lines,
            only_moves=None if only_moves is None else move_list(only_moves, "only_moves"),
            level=level,
            seed=seed,
        )
        return search.finished_game(self) or search.best_move(self, search.analyse(self, limits, threads), explain)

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
    ) -> Review:
        """Grade the moves played, with `movetime_ms` or `nodes` for each. `on_ply` sees each grade as it is ready."""
        return review_game(self, from_ply=from_ply, movetime_ms=movetime_ms, nodes=nodes, on_ply=on_ply)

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

    def copy(self, *, notation: Notation | None = None, lang: Language | None = None) -> Self:
        """An independent game, which may write in another notation or language."""
        game = type(self).__new__(type(self))
        game._state, game._lang = self._state.copy(notation), _known_language(lang or self._lang)
        return game

    def _cache_key(self) -> bytes:
        """Equal for games that neither a search nor the list of legal moves can tell apart."""
        return self._state.cache_key()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._from_naming, (self._state.naming(), self._lang)

    def __repr__(self) -> str:
        return f"<Game {self.variant} {self.rules}, ply {self.ply}: {self.fen}>"

    def __str__(self) -> str:
        return board_text(self.fen, variant=self.variant)

    def _repr_svg_(self) -> str:
        return self.svg()


def move_list(moves: Iterable[str], field: str) -> tuple[str, ...]:
    """The moves as a tuple. A lone string would otherwise be read a letter at a time."""
    if isinstance(moves, str):
        raise InvalidRequestError(f"{field} is a list of moves, not one string: split it", field=field)
    return tuple(moves)


def _known_language(lang: Language) -> Language:
    if lang not in LANGUAGES:
        raise InvalidRequestError(f"lang: {quote(str(lang))} is not one of {', '.join(LANGUAGES)}", field="lang")
    return lang
