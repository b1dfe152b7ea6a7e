"""The board in a terminal."""

import unicodedata

from xiangqi_service import Game
from xiangqi_service.pictures import board_text

AFTER_CENTRAL_CANNON = r"""
9 [r]-[n]-[b]-[a]-[k]-[a]-[b]-[n]-[r]
   |   |   |   | \ | / |   |   |   |
8  +---+---+---+---+---+---+---+---+
   |   |   |   | / | \ |   |   |   |
7  +--[c]--+---+---+---+---+--[c]--+
   |   |   |   |   |   |   |   |   |
6 [p]--+--[p]--+--[p]--+--[p]--+--[p]
   |   |   |   |   |   |   |   |   |
5  +---+---+---+---+---+---+---+---+
   | ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ |
4  +---+---+---+---+---+---+---+---+
   |   |   |   |   |   |   |   |   |
3 (P)--+--(P)--+--(P)--+--(P)--+--(P)
   |   |   |   |   |   |   |   |   |
2  +--(C)--+---+--(C)--+---+---+---+
   |   |   |   | \ | / |   |   |   |
1  +---+---+---+---+---+---+---+---+
   |   |   |   | / | \ |   |   |   |
0 (R)-(N)-(B)-(A)-(K)-(A)-(B)-(N)-(R)
   a   b   c   d   e   f   g   h   i
Black to move
"""


def test_a_game_prints_its_board():
    assert str(Game(moves=["h2e2"])) == AFTER_CENTRAL_CANNON.strip()


def test_janggi_from_hans_seat_in_characters():
    lines = board_text(Game(variant="janggi").fen, variant="janggi", orientation="han", pieces="characters").split("\n")
    assert "(楚)" in lines[2]
    assert "[漢]" in lines[16]
    assert lines[19].split() == list("ihgfedcba")
    assert not any("~" in line for line in lines)
    widths = {sum(1 + (unicodedata.east_asian_width(each) == "W") for each in line) for line in lines[:19]}
    assert widths == {44, 46}, "a line ends on the last file, or on the piece that stands there"
