"""pyffish as an oracle, spoken to in ICCS. It counts ranks from 1, and writes a pass as a move to the same point."""

import re

import pyffish

VARIANTS = {
    "wxf": "xiangqi",
    "traditional": "janggitraditional",
    "points": "janggi",
    "modern": "janggimodern",
    "casual": "janggicasual",
}


def to_iccs(move):
    origin, target = re.findall(r"([a-i])(\d+)", move)
    return "pass" if origin == target else "".join(f"{file}{int(rank) - 1}" for file, rank in (origin, target))


class Oracle:
    def __init__(self, rules, fen):
        self.variant, self.start, self.history = VARIANTS[rules], fen, []
        self._list_moves()

    def _list_moves(self):
        self.moves = {to_iccs(move): move for move in pyffish.legal_moves(self.variant, self.start, self.history)}

    def push(self, move):
        self.history.append(self.moves[move])
        self._list_moves()

    def fen(self):
        return pyffish.get_fen(self.variant, self.start, self.history)

    def result(self, first_side_to_move):
        """The result as `1-0`, `0-1` or `1/2-1/2`, or None while the game goes on."""
        if self.moves:
            ended, value = pyffish.is_optional_game_end(self.variant, self.start, self.history)
            if not ended:
                return None
        else:
            value = pyffish.game_result(self.variant, self.start, self.history)
        return "1/2-1/2" if value == 0 else "1-0" if (value > 0) == first_side_to_move else "0-1"
