"""The results of the teaching operations: explanations, reviews and mate proofs."""

from typing import Annotated, Literal

from msgspec import Meta

from xiangqi_service.shapes import Line, Move, Piece, Position, Score, Shape, Side

IdeaCode = Literal[
    "mates",
    "wins_by_rule",
    "only_move",
    "faces_mate",
    "forks",
    "wins_piece",
    "wins_exchange",
    "recaptures",
    "avoids_losing_repetition",
    "draws",
    "escapes_check",
    "stops_mate",
    "escapes_threat",
    "stops_threat",
    "trades",
    "threatens_mate",
    "gives_check",
    "threatens_piece",
    "improves_position",
]
StepKind = Literal["piece", "idea", "move"]
Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder", "forced"]
MateStatus = Literal["mate", "none", "unknown"]


class HintStep(Shape, frozen=True):
    """One step of a hint. It gives away nothing that a later step says."""

    kind: StepKind
    message: str
    squares: Annotated[list[str], Meta(description="The points to light up with this step.")]


class Target(Shape, frozen=True):
    """A piece that an idea is about, and its point before the move."""

    piece: Piece
    square: str


class Explanation(Shape, frozen=True):
    """Why a move is played, as a hint that an app can reveal step by step."""

    code: IdeaCode
    message: Annotated[str, Meta(description="The idea in one sentence; the same as the second step's.")]
    steps: Annotated[list[HintStep], Meta(description="The piece, the idea and the move, in that order.")]
    targets: Annotated[list[Target], Meta(description="The pieces won, forked, traded for, threatened or saved.")]
    threat: Annotated[str | None, Meta(description="The move that is stopped, threatened or avoided.")]
    mate_in: Annotated[int | None, Meta(description="Own moves to the mate, with `mates`.")]


class ReviewedPly(Shape, frozen=True):
    """The verdict on one move of a game."""

    ply: int
    side: Side
    move: Move
    grade: Grade
    loss: Annotated[float, Meta(ge=0, le=1, description="The win chance that the move gave up.")]
    score: Annotated[Score, Meta(description="What the move is worth to the side that played it.")]
    best: Annotated[Line, Meta(description="The best move and its line, from the position before the move.")]
    refutation: Annotated[
        Line | None,
        Meta(description="How an inaccuracy or worse is punished, from the position after it; scored for the reply."),
    ]


class GradeCounts(Shape, frozen=True):
    """How many moves got each grade."""

    best: int
    good: int
    inaccuracy: int
    mistake: int
    blunder: int
    forced: int


class SideSummary(Shape, frozen=True):
    """How one side played."""

    accuracy: Annotated[float | None, Meta(description="From 0 to 100. Null if no move with a choice was graded.")]
    average_loss: Annotated[float | None, Meta(description="The mean `loss` of the moves that were not forced.")]
    counts: GradeCounts


class ReviewSummary(Shape, frozen=True):
    """A review in brief."""

    sides: Annotated[dict[str, SideSummary], Meta(description="By side: `red` and `black`, or `cho` and `han`.")]
    turning_point: Annotated[int | None, Meta(description="The ply of the mistake that decided most, if any.")]
    complete: Annotated[bool, Meta(description="False if the time for a review ran out first.")]
    unreached: Annotated[list[int], Meta(description="The plies left ungraded. Ask again from the first of them.")]
    nodes: int
    time_ms: int
    engine: str


class ReviewEnd(Shape, frozen=True):
    """The last line of a streamed review."""

    summary: ReviewSummary


class Review(Shape, frozen=True):
    """A game with each move graded."""

    plies: list[ReviewedPly]
    summary: ReviewSummary


class MateResult(Shape, frozen=True):
    """What was proved about a forced mate."""

    position: Position
    attacker: Side
    status: Annotated[MateStatus, Meta(description="`none` is proved too: there is no mate within `max_moves`.")]
    mate_in: Annotated[int | None, Meta(description="The attacker's moves; 0 if the mate is on the board.")]
    shortest: Annotated[bool, Meta(description="It is proved that no mate is shorter, quiet moves included.")]
    pv: Annotated[list[str], Meta(description="The mate against the longest defence.")]
    pv_text: list[str]
    solutions: Annotated[
        list[str],
        Meta(description="First moves that mate in `mate_in`, sorted. Empty with the defender to move."),
    ]
    solutions_complete: Annotated[bool, Meta(description="Every other first move is proved not to.")]
    no_mate_within: Annotated[int, Meta(description="It is proved that there is no mate in this many moves.")]
    nodes: int
    time_ms: int
