"""Reads the games of a file."""

import re
from os import PathLike
from pathlib import Path

from xiangqi_service import present
from xiangqi_service._core import records as _records
from xiangqi_service.errors import InvalidRequestError
from xiangqi_service.messages import LANGUAGES
from xiangqi_service.records.shapes import Node, Record, RecordFault, RecordFormat, RecordWarning
from xiangqi_service.shapes import InputNotation, Language, Notation, RuleSet, Variant

MAX_PLIES = 2_000
_FILE_NAME = re.compile(r".{1,255}\.(pgns?|wxf|xqf|gib|ubb|html?|txt)", re.IGNORECASE)


def read_records(
    source: bytes | str | PathLike[str],
    *,
    format: RecordFormat | None = None,
    encoding: str | None = None,
    input_notation: InputNotation = "auto",
    variant: Variant | None = None,
    rules: RuleSet | None = None,
    notation: Notation | None = None,
    lang: Language = "en",
    max_plies: int = MAX_PLIES,
    max_games: int | None = None,
) -> list[Record]:
    """Every game in a file, given as its bytes, its text or a `Path`.

    Format, encoding, notation, variant and rules are worked out unless given. With `notation`, each node gets its
    `text`. A faulty game has its legal moves and an `error`; a file that is no record raises `UnreadableRecordError`.
    """
    if lang not in LANGUAGES:
        raise InvalidRequestError(f"lang: choose from {', '.join(LANGUAGES)}", field="lang")
    if isinstance(source, str):
        if _FILE_NAME.fullmatch(source):
            raise InvalidRequestError(f"A str is a record's text; for a file, give Path({source!r})", field="source")
        source, encoding = source.encode(errors="surrogatepass"), "utf-8"
    elif isinstance(source, PathLike):
        source = Path(source).read_bytes()
    hints = (format, encoding, input_notation, variant, rules)
    return [
        Record(
            *facts,
            position and present.position(position, lang),
            [RecordWarning(*warning) for warning in warnings],
            error and RecordFault(*error),
            *overrides,
        )
        for facts, position, warnings, error, overrides in _records.read(
            source, hints, (max_games, max_plies), notation, Node
        )
    ]
