"""Game records in the Rust core. Private: `xiangqi_service.records` is its public face."""

from collections.abc import Sequence
from typing import TypeAlias

from xiangqi_service._core import Game
from xiangqi_service.present import RawPosition
from xiangqi_service.records.shapes import FaultCode, Node, RecordFormat, RecordResult, WarningCode, WritableFormat
from xiangqi_service.shapes import InputNotation, Notation, RuleSet, Stalemate, Variant

_Facts: TypeAlias = tuple[
    Variant,
    RuleSet,
    RecordFormat,
    str,
    Notation | None,
    dict[str, str],
    str | None,
    str | None,
    list[str],
    list[Node],
    RecordResult,
]
_Record: TypeAlias = tuple[
    _Facts,
    RawPosition | None,
    list[tuple[WarningCode, str, int | None]],
    tuple[FaultCode, str, int | None] | None,
    tuple[int | None, int | None, Stalemate | None],
]
_Contents: TypeAlias = tuple[
    Sequence[tuple[str, str]],
    RecordResult | None,
    str | None,
    Sequence[tuple[str, int | None, str | None, Sequence[int]]],
]

def read(
    file: bytes,
    hints: tuple[RecordFormat | None, str | None, InputNotation, Variant | None, RuleSet | None],
    limits: tuple[int | None, int],
    notation: Notation | None,
    node_type: type[Node],
) -> list[_Record]:
    """Takes (format, encoding, input notation, variant, rules) and the most (games, plies)."""

def write(
    game: Game,
    contents: _Contents,
    format: WritableFormat,
    notations: tuple[Notation | None, InputNotation],
    max_plies: int,
) -> str:
    """Takes (tags, result, opening comment, nodes), and how moves are (written, read)."""

def encode(text: str, encoding: str) -> bytes: ...
