"""Whether a review says the biggest thing, how often it praises, how well it tells a level, and what `side` saves.

Levels play themselves for up to 80 plies. A level is told rightly if the mean over five games, of one side in each, is
within two levels of it.
"""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from benchmarks._games import level_game, master_games
from benchmarks._harness import Options, Row
from xiangqi_service import Game, Review, ReviewedPly

ON_REQUEST = True
NODES = 10_000
PLIES = 80
LEVELS = (1, 2, 3, 4, 5, 6, 9, 11, 13, 15)
_WORTH = {"chariot": 18, "horse": 9, "cannon": 9, "advisor": 4, "elephant": 4, "soldier": 2}
_FOLLOWED_PLIES = 8


def run(options: Options) -> Iterator[Row]:
    """Review five games of each level, or more with `--seconds`, and some masters' games."""
    rounds = round(options.seconds / 3) or 1
    games = {
        level: [level_game(level, 31000 + 100 * level + seed, PLIES) for seed in range(5 * rounds)] for level in LEVELS
    }
    reviews = {level: [game.review(nodes=NODES, explain=True) for game in each] for level, each in games.items()}
    weak = [review for level in LEVELS if 2 <= level <= 6 for review in reviews[level]]
    yield from reason_rows(weak)
    yield _praise_row("levels 2 to 6", weak)
    yield _praise_row("masters", [game.review(nodes=NODES) for game in master_games(options, 4 * rounds)])

    told = [(level, mean) for level, each in reviews.items() for mean in _mean_levels(each)]
    note = f"{len(told)} sets of five: " + ", ".join(f"{level} as {mean:.1f}" for level, mean in told)
    yield Row("levels told within two", 100 * fmean(abs(mean - level) <= 2 for level, mean in told), "%", note=note)

    pairs = [(games[level][0].review(nodes=NODES, side="red"), reviews[level][0]) for level in LEVELS]
    share = sum(one.summary.nodes for one, _ in pairs) / sum(both.summary.nodes for _, both in pairs)
    yield Row("nodes of one side's review", 100 * share, "%", note=f"{len(pairs)} games")


def reason_rows(reviews: list[Review]) -> Iterator[Row]:
    """The faults that are left vague, and the lost pieces that are named."""
    faults = [(each, each.explanation) for review in reviews for each in review.plies if each.explanation]
    codes = Counter(why.code for _, why in faults)
    vague = 100 * codes["worsens_position"] / len(faults)
    yield Row("faults left with `worsens_position`", vague, "%", note=f"{len(faults)} faults: {codes.most_common()}")
    named = [point in why.squares for each, why in faults if (point := _lost_for_good(each))]
    yield Row("pieces lost for good that the reason names", 100 * fmean(named), "%", note=f"{len(named)} pieces")


def _lost_for_good(ply: ReviewedPly) -> str | None:
    """The point of a chariot, horse or cannon that the reply takes, if more than a guard's worth stays lost."""
    if not ply.refutation:
        return None
    line = [ply.move, *Game(ply.fen, ply.refutation.pv[:_FOLLOWED_PLIES]).replay().plies]
    taken = [_WORTH.get(move.captures or "", 0) for move in line]
    is_lost = sum(taken[1::2]) - sum(taken[::2]) > _WORTH["advisor"]
    is_traded = line[1].to == line[0].to and taken[0] >= taken[1]
    return line[1].to if taken[1] >= _WORTH["horse"] and is_lost and not is_traded else None


def _praise_row(players: str, reviews: list[Review]) -> Row:
    plies = [each for review in reviews for each in review.plies]
    codes = Counter(each.praise.code for each in plies if each.praise)
    return Row(
        f"moves praised, {players}", 100 * codes.total() / len(plies), "%", note=f"{len(plies)} plies: {dict(codes)}"
    )


def _mean_levels(reviews: list[Review]) -> Iterator[float]:
    for first in range(0, len(reviews), 5):
        for side in ("red", "black"):
            if levels := [level for each in reviews[first : first + 5] if (level := each.summary.sides[side].level)]:
                yield fmean(levels)
