"""`xiangqi-service book`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click
from rich.filesize import decimal

from xiangqi_service._core.knowledge import BookBuilder
from xiangqi_service.commands._progress import Meter, meter
from xiangqi_service.commands._shared import choice, rules_option
from xiangqi_service.errors import InvalidRequestError, XiangqiError
from xiangqi_service.records import Record, iter_records
from xiangqi_service.records.files import STANDARD_INPUT, Source, find_sources
from xiangqi_service.shapes import RuleSet, Variant
from xiangqi_service.state import GameState

_GAMES_BETWEEN_REPORTS = 100


class _Reader:
    """Reads the games of many files, and reports whatever goes wrong."""

    def __init__(self, shown: Meter, variant: Variant | None, rules: RuleSet | None) -> None:
        self.shown, self.variant, self.rules = shown, variant, rules
        self.games = self.errors = 0

    def records(self, sources: list[Source]) -> Iterator[Record]:
        """The games that have a move."""
        total, done = sum(source.size() for source in sources), 0
        for source in sources:
            for record, share in self._records_of(source):
                self.games += 1
                if self.games % _GAMES_BETWEEN_REPORTS == 0:
                    self.shown.show(f"Reading, {self.games:,} games", (done + share * source.size()) / total)
                yield record
            done += source.size()

    def _records_of(self, source: Source) -> Iterator[tuple[Record, float]]:
        """Each game, and roughly the share of the file that has been read."""
        try:
            file = sys.stdin.buffer.read() if source.path == STANDARD_INPUT else source.path.read_bytes()
            expected = file.count(b"[Result ")
            for number, record in enumerate(iter_records(file, variant=self.variant, rules=self.rules), 1):
                if record.error:
                    fate = "the moves before it are kept" if record.moves else "the game is left out"
                    self._report(f"{source.path}, game {number}: error: {record.error.detail}; {fate}")
                if record.moves:
                    yield record, min(number / expected, 1) if expected else 0
        except InvalidRequestError:
            raise
        except (XiangqiError, OSError) as error:
            self._report(f"{source.path}: error: {error}")

    def _report(self, message: str) -> None:
        self.errors += 1
        self.shown.say(message)


@click.group()
def command() -> None:
    """Make an opening book."""


@command.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The book's file.")
@click.option("--plies", type=click.IntRange(1, 200), default=30, show_default=True, help="How much of each game.")
@click.option(
    "--min-games", type=click.IntRange(1, 10**9), default=1, show_default=True, help="The games that a position needs."
)
@click.option("--nodes", type=click.IntRange(1, 10**9), help="Leave out moves that a search this long finds to lose.")
@click.option("--variant", type=choice(Variant), help="By default worked out from each file.")
@rules_option
def build(
    paths: tuple[Path, ...],
    output: Path,
    plies: int,
    min_games: int,
    nodes: int | None,
    variant: Variant | None,
    rules: RuleSet | None,
) -> None:
    """Build an opening book from record files and folders, of any of the three games.

    To use the book, name it in XIANGQI_BOOK. The exit status is 1 if a file or a game had an error; the book is
    written all the same.
    """
    sources, others = find_sources(paths, output)
    if any(source.path.resolve() == output.resolve() for source in sources):
        raise click.UsageError(f"{output} is also an input; choose another output")
    builder, left_out = BookBuilder(), ""
    with meter() as shown:
        for other in others:
            shown.say(f"{other}: warning: passed over for its suffix; name it to have it read")
        reader = _Reader(shown, variant, rules)
        for record in reader.records(sources):
            game = GameState(record.fen, record.moves[:plies], **record._rule_fields())
            builder.add(game._native, record.result)
        if nodes:
            losing = builder.prune(min_games, nodes, lambda done: shown.show("Looking for losing moves", done))
            left_out = f", losing moves left out: {losing:,}"
    book, positions = builder.finish(min_games)
    if not positions:
        cause = f"No position is in {min_games} games" if reader.games else "No games were found"
        raise click.ClickException(f"{cause}, so no book was written")
    _save(book, output)
    summary = f"Files: {len(sources)}, games: {reader.games:,}, errors: {reader.errors}, positions: {positions:,}"
    click.echo(f"{summary}{left_out}, size: {decimal(len(book))}")
    if reader.errors:
        sys.exit(1)


def _save(book: bytes, path: Path) -> None:
    """A server may be about to read the old book, so it is replaced only by a whole one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        partial.write_bytes(book)
        partial.replace(path)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None
