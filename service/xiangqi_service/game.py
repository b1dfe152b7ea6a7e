"""A game of xiangqi, janggi, bead or jieqi."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Self

from msgspec import json

from xiangqi_service import _core
from xiangqi_service._requests import SERVICE, encode
from xiangqi_service.results.knowledge import Endgame, OpeningExplorer
from xiangqi_service.results.names import (
    CapturedSeenBy,
    Coordinates,
    InputNotation,
    Language,
    Notation,
    OnOffence,
    Piece,
    PieceStyle,
    PlayersEnding,
    RuleSet,
    Rulings,
    Side,
    Stalemate,
    Variant,
)
from xiangqi_service.results.rules import (
    EndedBy,
    LegalMoves,
    Move,
    Outcome,
    Position,
    Replay,
    Resume,
    Revelation,
    Validation,
)
from xiangqi_service.results.search import BestMove, SearchProgress
from xiangqi_service.results.teaching import MateResult, Puzzles, Review, ReviewedPly, ReviewEnd

_as_move, _as_position = json.Decoder(Move).decode, json.Decoder(Position).decode
_as_validation, _as_legal_moves = json.Decoder(Validation).decode, json.Decoder(LegalMoves).decode
_as_moves = json.Decoder(list[Move]).decode
_DEFAULTS = ("xiangqi", None, None, None, None, None, None, None, None, None, "iccs", "auto", "en")


class Game:
    """A start position, the moves since, and the rules that judge them.

    Moves are read in any notation that `input_notation` allows and returned in ICCS (`h2e2`); fields named `text`
    follow `notation`, and messages `lang`. The arguments from `repetition_limit` to `rulings` adjust `rules`.

    >>> game = Game(moves=["h2e2", "马８进７"])
    >>> game.validate("b0d1").reason.message
    "The horse's leg is blocked on c0."
    """

    __slots__ = ("_native",)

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
        game_limit: int | None = None,
        on_offence: OnOffence | None = None,
        rulings: Rulings | None = None,
        start: str | None = None,
        ended_by: EndedBy | None = None,
        notation: Notation = "iccs",
        input_notation: InputNotation = "auto",
        lang: str = "en",
    ) -> None:
        given = (
            variant, rules, repetition_limit, no_capture_limit, stalemate, game_limit, on_offence, rulings, start,
            ended_by, notation, input_notation, lang,
        )  # fmt: skip
        # Most games differ from the default in their FEN alone, and writing JSON would make them a third slower.
        if given == _DEFAULTS and type(moves) is tuple and not moves and (fen is None or type(fen) is str):
            self._native = _core.Game.from_fen(fen)
            return
        fields = {
            "variant": variant,
            "rules": rules,
            "repetition_limit": repetition_limit,
            "no_capture_limit": no_capture_limit,
            "stalemate": stalemate,
            "game_limit": game_limit,
            "on_offence": on_offence,
            "rulings": rulings,
            "start": start,
            "fen": fen,
            "moves": moves,
            "ended_by": ended_by,
            "notation": notation,
            "input_notation": input_notation,
            "lang": lang,
        }
        self._native = _core.Game(SERVICE, encode(fields))

    @property
    def variant(self) -> Variant:
        """Which game this is."""
        return self._native.names()[0]

    @property
    def rules(self) -> RuleSet:
        """The rule set that judges it."""
        return self._native.names()[1]

    @property
    def notation(self) -> Notation:
        """How fields named `text` are written."""
        return self._native.names()[2]

    @property
    def input_notation(self) -> InputNotation:
        """How moves are read."""
        return self._native.names()[3]

    @property
    def lang(self) -> Language:
        """The language of messages."""
        return self._native.names()[4]

    @property
    def fen(self) -> str:
        """The current position."""
        return self._native.fen()

    @property
    def start_fen(self) -> str:
        """The position that `moves` start from."""
        return self._native.start_fen()

    @property
    def moves(self) -> list[str]:
        """The moves played, in ICCS. In jieqi each is followed by what it showed."""
        return self._native.moves()

    @property
    def ply(self) -> int:
        """How many moves have been played."""
        return self._native.ply()

    @property
    def turn(self) -> Side:
        """The side to move."""
        return self._native.turn()

    @property
    def in_check(self) -> bool:
        """Whether the general of the side to move is attacked."""
        return self._native.in_check()

    @property
    def outcome(self) -> Outcome | None:
        """What the rules say of the current position. Unless it is `final`, moves can still be played."""
        outcome = self._native.outcome()
        return None if outcome is None else json.decode(outcome, type=Outcome)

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
        return _as_position(self._native.position())

    @property
    def ended_by(self) -> EndedBy | None:
        """The players' own ending, if there is one."""
        ending = self._native.ended_by()
        return None if ending is None else EndedBy(*ending)

    def pieces(self) -> dict[str, tuple[Side, Piece | Literal["covered"]]]:
        """The side and kind of the piece on each occupied point."""
        return dict(self._native.pieces())

    def legal_moves(self, from_: str | None = None) -> list[str]:
        """The legal moves in ICCS, sorted; with `from_`, only those of the piece on that point."""
        return self._native.legal_moves(from_)

    def move_details(self, from_: str | None = None) -> list[Move]:
        """The legal moves, each with its text, its capture, and the check or outcome it would bring."""
        return _as_moves(self._native.details(from_))

    def survey(self, from_: str | None = None, *, details: bool = False) -> LegalMoves:
        """The position together with its legal moves, as `/v1/legal-moves` answers."""
        return _as_legal_moves(self._native.ask(SERVICE, "legal-moves", encode({"from": from_, "details": details})))

    def validate(self, move: str, *, details: bool = False) -> Validation:
        """Judge a move without playing it. An illegal move is an answer, not an exception."""
        if type(move) is str and not move.isascii():
            move = move.encode(errors="replace").decode()  # JSON cannot hold a lone surrogate
        return _as_validation(self._native.ask(SERVICE, "validate", encode({"move": move, "details": details})))

    def reveal(
        self, deal: str, move: str, *, captured_seen_by: CapturedSeenBy = "captor", details: bool = False
    ) -> Revelation:
        """Judge a move of jieqi without playing it, and say from the `deal` what each side is told of it."""
        reply = self._ask("reveal", deal=deal, move=move, captured_seen_by=captured_seen_by, details=details)
        return json.decode(reply, type=Revelation)

    def describe(self, move: str) -> Move:
        """What a move would do, without playing it. Raises as `push` does."""
        return _as_move(self._native.describe(move))

    def read_move(self, move: str) -> str:
        """The ICCS of a move's text, legal or not. Text that names no single move raises."""
        return self._native.read_move(move)

    def push(self, move: str) -> Move:
        """Play a move. Raises `IllegalMoveError`, `AmbiguousMoveError` or `UnreadableMoveError` and plays nothing."""
        return _as_move(self._native.push(move))

    def pop(self) -> Move:
        """Take back the last move, and with it the players' ending. Raises `IndexError` if there is none."""
        if (move := self._native.pop()) is None:
            raise IndexError("there is no move to take back")
        return _as_move(move)

    def end(self, reason: PlayersEnding, loser: Side | None = None, *, unless_unwinnable: bool = False) -> None:
        """End the game by `agreement`, `resignation`, `timeout` or `abandonment`.

        A resignation needs its `loser`; otherwise that is by default the side to move. With `unless_unwinnable`, a
        timeout is a draw if the other side has nothing to mate with.
        """
        self._native.end(encode({"reason": reason, "loser": loser, "unless_unwinnable": unless_unwinnable}))

    def replay(self) -> Replay:
        """Every move played, described, with the FEN after it."""
        return json.decode(self._ask("replay"), type=Replay)

    def line_text(self, moves: Sequence[str]) -> list[str]:
        """ICCS moves, played on from here, in this game's notation."""
        return self._native.line_text(moves)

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
        on_depth: Callable[[SearchProgress], object] | None = None,
    ) -> BestMove:
        """Search until the first limit is met; with none given, for 200 ms. Other threads run meanwhile.

        `level` (1 to 20) plays more weakly, and `seed` makes its choice repeatable. On one thread, a search that
        `depth` or `nodes` stops gives the same answer every time. `on_depth` sees each depth as it is finished.

        A level plays from the opening `book` unless told not to. `remaining_ms` and `increment_ms` are the mover's
        clock. The reply's `advice` says when to resign or offer a draw, and answers `draw_offered`.
        """
        reply = self._ask(
            "best-move",
            _core.Budget(threads=threads),
            on_depth and (lambda line: on_depth(json.decode(line, type=SearchProgress))),
            movetime_ms=movetime_ms,
            depth=depth,
            nodes=nodes,
            lines=lines,
            only_moves=only_moves,
            level=level,
            seed=seed,
            book=book,
            draw_offered=draw_offered,
            remaining_ms=remaining_ms,
            increment_ms=increment_ms,
            explain=explain,
        )
        return json.decode(reply, type=BestMove)

    def opening(self) -> OpeningExplorer:
        """The opening's name, and what the book's games did in this position."""
        return json.decode(self._ask("opening"), type=OpeningExplorer)

    def endgame(self) -> Endgame:
        """What the endgame tables say of this position and of each legal move."""
        return json.decode(self._ask("endgame"), type=Endgame)

    def mate(
        self,
        *,
        max_moves: int | None = None,
        attacker: Side | None = None,
        movetime_ms: int | None = None,
        nodes: int | None = None,
    ) -> MateResult:
        """Prove that `attacker`, by default the side to move, mates within `max_moves` (15), or that it cannot."""
        reply = self._ask("mate", max_moves=max_moves, attacker=attacker, movetime_ms=movetime_ms, nodes=nodes)
        return json.decode(reply, type=MateResult)

    def review(
        self,
        *,
        from_ply: int = 1,
        movetime_ms: int | None = None,
        nodes: int | None = None,
        on_ply: Callable[[ReviewedPly], None] | None = None,
        explain: bool = False,
        side: Side | None = None,
    ) -> Review:
        """Grade the moves played, with `movetime_ms` or `nodes` for each. `on_ply` sees each grade as it is ready.

        With `explain`, each inaccuracy or worse says what went wrong. With `side`, only its moves are graded.
        """
        plies: list[ReviewedPly] = []

        def take(line: bytes) -> None:
            plies.append(json.decode(line, type=ReviewedPly))
            if on_ply:
                on_ply(plies[-1])

        effort = {"movetime_ms": movetime_ms, "nodes": nodes}
        end = self._ask("review", None, take, from_ply=from_ply, explain=explain, side=side, **effort)
        return Review(plies, json.decode(end, type=ReviewEnd).summary)

    def puzzles(self, *, nodes: int | None = None) -> Puzzles:
        """Find the game's positions that have one clear solution. `nodes` is the effort, as for a review."""
        return json.decode(self._ask("puzzles", nodes=nodes), type=Puzzles)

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
        style = {"orientation": orientation, "pieces": pieces, "coordinates": coordinates}
        return self._ask("board.svg", None, None, arrows=arrows, marks=marks, **style).decode()

    def png(
        self,
        *,
        size: int | None = None,
        orientation: Side | None = None,
        pieces: PieceStyle = "characters",
        coordinates: Coordinates = "iccs",
        arrows: Sequence[str] = (),
        marks: Sequence[str] = (),
    ) -> bytes:
        """The picture of `svg` as a PNG file, `size` pixels wide (490)."""
        style = {"orientation": orientation, "pieces": pieces, "coordinates": coordinates}
        return self._ask("board.png", None, None, size=size, arrows=arrows, marks=marks, **style)

    def gif(
        self,
        *,
        size: int | None = None,
        delay_ms: int | None = None,
        from_ply: int = 0,
        orientation: Side | None = None,
        pieces: PieceStyle = "characters",
        coordinates: Coordinates = "iccs",
        arrows: Sequence[str] = (),
        marks: Sequence[str] = (),
    ) -> bytes:
        """The game as an animation, from the position after `from_ply` moves. `arrows` and `marks` go on the last."""
        style = {"orientation": orientation, "pieces": pieces, "coordinates": coordinates}
        pace = {"delay_ms": delay_ms, "from_ply": from_ply}
        return self._ask("game.gif", None, None, size=size, arrows=arrows, marks=marks, **style, **pace)

    def copy(self, *, notation: Notation | None = None, lang: str | None = None, ply: int | None = None) -> Self:
        """An independent game, which may write in another notation or language, and may stop after `ply` moves."""
        options = b"" if notation is None and lang is None else encode({"notation": notation, "lang": lang})
        return self._around(self._native.copy(options, ply))

    def _ask(
        self,
        operation: str,
        budget: _core.Budget | None = None,
        on_line: Callable[[bytes], object] | None = None,
        /,
        **fields: object,
    ) -> bytes:
        return self._native.ask(SERVICE, operation, encode(fields), budget, on_line)

    @classmethod
    def _around(cls, native: _core.Game) -> Self:
        game = cls.__new__(cls)
        game._native = native
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return self._unpickle, (json.decode(self._native.fields()),)

    # Stored pickles name the next two methods, so both are kept for good.

    @classmethod
    def _unpickle(cls, fields: dict[str, Any]) -> Self:
        # Version 0.1 left out the rules that had their defaults, two of which have changed since.
        judged_sooner = fields.get("variant", "xiangqi") == "xiangqi" and fields.get("rules") != "tiantian"
        fields = {"rulings": "advisory", "repetition_limit": 3 if judged_sooner else None, **fields}
        return cls._around(_core.Game(SERVICE, encode(fields)))

    @classmethod
    def _from_naming(cls, values: Sequence[Any], lang: Language) -> Self:
        """The earliest pickles, which hold the fields by position."""
        names = "variant rules repetition_limit no_capture_limit stalemate fen moves ended_by notation input_notation"
        fields = dict(zip(names.split(), values, strict=True), lang=lang)
        return cls._unpickle({**fields, "ended_by": fields["ended_by"] and EndedBy(*fields["ended_by"])})

    def __repr__(self) -> str:
        return f"<Game {self.variant} {self.rules}, ply {self.ply}: {self.fen}>"

    def __str__(self) -> str:
        return self._native.board_text()

    def _repr_svg_(self) -> str:
        return self.svg()
