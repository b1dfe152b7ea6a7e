"""`xiangqi-service moves`."""

from itertools import groupby

import click

from xiangqi_service.commands._shared import echo_json, echo_position, game_options, json_option
from xiangqi_service.game import Game
from xiangqi_service.messages import piece_name
from xiangqi_service.shapes import LegalMoves


@click.command("moves")
@game_options
@click.option("--from", "origin", metavar="POINT", help="List only the moves of the piece on this point.")
@click.option("--details", is_flag=True, help="With --json, also describe each move.")
@json_option
def command(game: Game, origin: str | None, details: bool, as_json: bool) -> None:
    """List the legal moves after the given ones."""
    moves = game.move_details(origin)
    if as_json:
        echo_json(LegalMoves(game.position, game.legal_moves(origin), moves if details else None))
        return
    echo_position(game)
    for (point, piece), group in groupby(moves, key=lambda move: (move.from_, move.piece)):
        label = f"{point} {piece_name(game.lang, game.turn, piece)}: " if piece else ""
        click.echo(label + ", ".join(move.text for move in group))
    for move in moves:
        if move.outcome:
            click.echo(f"{move.text} -> {move.outcome.message}")
