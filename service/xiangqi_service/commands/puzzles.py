"""`xiangqi-service puzzles`."""

import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import click
import msgspec
from msgspec.structs import asdict, replace

from xiangqi_service._core import StopFlag
from xiangqi_service.coach.arguments import DEFAULT_NODES
from xiangqi_service.coach.puzzles import PuzzleSearch
from xiangqi_service.coach.shapes import Puzzle
from xiangqi_service.commands._shared import check_output, choice, rules_option
from xiangqi_service.errors import InvalidRequestError, XiangqiError
from xiangqi_service.records import Record, iter_records, write_record
from xiangqi_service.records.files import STANDARD_INPUT, Source, find_sources
from xiangqi_service.settings.cores import usable_cores
from xiangqi_service.shapes import InputNotation, Notation, Variant

# Who played, where and when, as PGN and .gib name them.
_KEPT_TAGS = {"Event", "Site", "Date", "Round", "Red", "White", "Black", "Cho", "Han"}
_KEPT_TAGS |= {"대회명", "대국장소", "대국일자", "회전", "초대국자", "한대국자"}


class _Origin(NamedTuple):
    """A game, and where it was read."""

    file: str
    number: int
    record: Record


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="By default standard output.")
@click.option("--format", "form", type=click.Choice(["jsonl", "pgn"]), help="By default pgn for a .pgn, else jsonl.")
@click.option("--nodes", type=click.IntRange(1, 2**62), default=DEFAULT_NODES, help="The effort, as for a review.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Games searched at once; by default one for each core.")
@click.option("--notation", type=choice(Notation), default="iccs", help="How moves are written.")
@click.option("--variant", type=choice(Variant), help="By default each record's.")
@rules_option
@click.option("--input-notation", type=choice(InputNotation), default="auto", help="How the records' moves are read.")
@click.option("--encoding", help="The records' encoding; by default it is detected.")
def command(
    paths: tuple[Path, ...],
    output: Path | None,
    form: str | None,
    nodes: int,
    jobs: int | None,
    notation: Notation,
    **reading: Any,
) -> None:
    """Find the puzzles in record files and folders (- is standard input), and write them as JSON lines or PGN.

    Each is written as soon as it is found, and a position only once. The exit status is 1 if a file or a game had an
    error; the rest is searched all the same.
    """
    sources, _ = find_sources(paths, None)
    if not sources:
        raise click.ClickException("No record files were found")
    if output:
        check_output(output, [source.path for source in sources])
    as_pgn = form == "pgn" or (form is None and output is not None and output.suffix.lower() == ".pgn")
    counts: Counter[str] = Counter()
    seen: set[tuple[str, ...]] = set()
    games = _games(sources, reading, counts)
    with click.open_file(str(output or "-"), "wb", lazy=True) as file:
        for origin, puzzles in _searched(games, nodes, notation, jobs or usable_cores()):
            for puzzle in puzzles:
                if (position := (origin.record.variant, *puzzle.fen.split()[:2])) not in seen:
                    seen.add(position)
                    file.write(_pgn(origin, puzzle, notation) if as_pgn else _json_line(origin, puzzle))
            file.flush()
            counts["games"] += 1
            if sys.stderr.isatty():
                click.echo(f"Games: {counts['games']}, puzzles: {len(seen)}\r", err=True, nl=False)
    click.echo(f"Games: {counts['games']}, puzzles: {len(seen)}, errors: {counts['errors']}", err=True)
    if counts["errors"]:
        sys.exit(1)


def _games(sources: list[Source], reading: dict[str, Any], counts: Counter[str]) -> Iterator[_Origin]:
    """Every game that can be searched. What cannot is reported and counted."""

    def report(where: str, cause: object) -> None:
        counts["errors"] += 1
        click.echo("".join(each if each.isprintable() else " " for each in f"{where}: error: {cause}"), err=True)

    for source in sources:
        name = click.format_filename(source.path)
        try:
            content = sys.stdin.buffer.read() if source.path == STANDARD_INPUT else source.path.read_bytes()
            for number, record in enumerate(iter_records(content, **reading), 1):
                if record.error:
                    report(f"{name}, game {number}", record.error.detail)
                if record.position:
                    yield _Origin(name, number, record)
        except InvalidRequestError:
            raise
        except (XiangqiError, OSError) as error:
            report(name, error)


def _searched(
    games: Iterable[_Origin], nodes: int, notation: Notation, jobs: int
) -> Iterator[tuple[_Origin, list[Puzzle]]]:
    """Each game with its puzzles, in order. Only a few games are read ahead."""
    stop = StopFlag()

    def search(origin: _Origin) -> tuple[_Origin, list[Puzzle]]:
        job = PuzzleSearch(origin.record.game(notation=notation), nodes)
        return origin, job.result(job.run(stop=stop)).puzzles

    running: deque[Future[tuple[_Origin, list[Puzzle]]]] = deque()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for origin in games:
                running.append(pool.submit(search, origin))
                if len(running) > 2 * jobs:
                    yield running.popleft().result()
            yield from (future.result() for future in running)
        finally:
            stop.set()


def _json_line(origin: _Origin, puzzle: Puzzle) -> bytes:
    source = origin.record._rule_fields() | {"file": origin.file, "game": origin.number}
    return msgspec.json.encode(asdict(puzzle) | source) + b"\n"


def _pgn(origin: _Origin, puzzle: Puzzle, notation: Notation) -> bytes:
    """A game that starts at the puzzle, with the solution as its moves."""
    game = replace(origin.record, fen=puzzle.fen, moves=puzzle.solution).game(notation=notation)
    tags = {name: value for name, value in origin.record.tags.items() if name in _KEPT_TAGS}
    return (
        write_record(game, tags=tags | {"Themes": " ".join(puzzle.themes), "Difficulty": str(puzzle.difficulty)})
        + b"\n"
    )
