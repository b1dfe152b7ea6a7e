"""Reads the games of a file."""

import re
from collections.abc import Iterator
from io import FileIO
from itertools import chain, starmap
from os import PathLike, fspath
from typing import Any

from msgspec import json

from xiangqi_service import _core
from xiangqi_service._requests import encode
from xiangqi_service.errors import InvalidRequestError
from xiangqi_service.records.results import Node, Record, RecordFormat
from xiangqi_service.results.names import InputNotation, Notation, RuleSet, Variant

MAX_PLIES = 2_000
MAX_NODES = 1_000_000
RECORD_SUFFIXES = frozenset(
    {".pgn", ".pgns", ".wxf", ".xqf", ".gib", ".ubb", ".dhtmlxq", ".htm", ".html", ".txt", ".fen"}
    | {".cbr", ".cbl", ".cbf", ".pfc", ".che", ".mxq", ".ccm"}
)
_as_record = json.Decoder(Record).decode
_FILE_NAME = re.compile(rf"(?!.*/9/).{{1,255}}\.({'|'.join(suffix[1:] for suffix in RECORD_SUFFIXES)})", re.IGNORECASE)


def read_records(
    source: bytes | str | PathLike[str],
    *,
    format: RecordFormat | None = None,
    encoding: str | None = None,
    input_notation: InputNotation = "auto",
    variant: Variant | None = None,
    rules: RuleSet | None = None,
    notation: Notation | None = None,
    lang: str = "en",
    max_plies: int = MAX_PLIES,
    max_games: int | None = None,
) -> list[Record]:
    """Every game in a file, given as its bytes, its text or a `Path`.

    Format, encoding, notation, variant and rules are worked out unless given. With `notation`, each node gets its
    `text`. A faulty game has its legal moves and an `error`; a file that is no record raises `UnreadableRecordError`.
    """
    games = iter_records(
        source,
        format=format,
        encoding=encoding,
        input_notation=input_notation,
        variant=variant,
        rules=rules,
        notation=notation,
        lang=lang,
        max_plies=max_plies,
        max_games=max_games,
    )
    return list(games)


def iter_records(
    source: bytes | str | PathLike[str],
    *,
    format: RecordFormat | None = None,
    encoding: str | None = None,
    input_notation: InputNotation = "auto",
    variant: Variant | None = None,
    rules: RuleSet | None = None,
    notation: Notation | None = None,
    lang: str = "en",
    max_plies: int = MAX_PLIES,
    max_games: int | None = None,
) -> Iterator[Record]:
    """The games of `read_records` one at a time, so that memory holds the file and only a few of them.

    A file that is no record is refused at the call. So is one that passes a limit, if `max_games` is given: the file
    is then looked through first. Otherwise that error comes at the game that passes it.
    """
    file, suffix = _file(source)
    encoding = "utf-8" if isinstance(source, str) else encoding
    limits = {"max_plies": max_plies, "max_record_moves": MAX_NODES}
    if max_games is not None:
        limits["max_record_games"] = max_games
    hints = {"format": format, "encoding": encoding, "input_notation": input_notation, "variant": variant}
    fields = encode({**hints, "rules": rules, "notation": notation, "lang": lang})
    records = _core.Records(encode(limits), fields, file, suffix)
    return starmap(_record, chain(records.read(), chain.from_iterable(iter(records.read, []))))


def _record(without_moves: bytes, main_plies: int, columns: list[list[Any]]) -> Record:
    record = _as_record(without_moves)
    record.moves.extend(columns[0][:main_plies])
    record.nodes.extend(map(Node, *columns))
    return record


def _file(source: bytes | str | PathLike[str]) -> tuple[bytes, str | None]:
    """The bytes to read, and the suffix of their file if they have one."""
    if isinstance(source, str):
        if len(source) < 300 and _FILE_NAME.fullmatch(source):
            raise InvalidRequestError(f"A str is a record's text; for a file, give Path({source!r})", field="source")
        return source.encode(errors="surrogatepass"), None
    if not isinstance(source, PathLike):
        return bytes(source), None
    # Beside reading a small file, pathlib and a buffer are slow.
    with FileIO(source) as file:
        suffix = "." + fspath(source).rpartition(".")[2]
        return file.readall(), suffix if suffix.isascii() else None
