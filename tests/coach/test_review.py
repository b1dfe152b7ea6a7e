import json
from http.client import HTTPConnection

import pytest

from xiangqi_service import Game

NDJSON = {"Accept": "application/x-ndjson"}
# At ply 11 Red takes a protected horse with a chariot.
GIFT = ["h2e2", "h9g7", "h0g2", "i9h9", "i0h0", "b9c7", "h0h6", "c6c5", "h6g6", "a6a5", "g6g7", "b7g7"]


def ask(client, headers=None, **body):
    return client.post("/v1/review", json={"moves": GIFT, "nodes": 5000, **body}, headers=headers)


def test_a_chariot_given_for_a_horse_is_found_and_refuted(client):
    review = ask(client).json
    assert [each["ply"] for each in review["plies"]] == list(range(1, 13))
    fault, summary = review["plies"][10], review["summary"]
    assert (fault["side"], fault["grade"], fault["refutation"]["pv"][0]) == ("red", "blunder", "b7g7")
    assert fault["best"]["pv"][0] != fault["move"]["move"] == "g6g7"
    assert (summary["turning_point"], summary["complete"], summary["unreached"]) == (11, True, [])
    assert summary["sides"]["red"]["counts"]["blunder"] == 1
    assert summary["sides"]["red"]["accuracy"] < summary["sides"]["black"]["accuracy"]


@pytest.mark.parametrize("variant", ["xiangqi", "janggi", "bead"])
def test_every_verdict_is_consistent_and_every_line_legal(variant):
    game = Game(variant=variant)
    while game.outcome is None and game.ply < 120:
        game.push(game.best_move(level=1 + 5 * (game.ply % 2), seed=3).move.move)
    seen = []
    review = game.review(nodes=2000, on_ply=seen.append)
    assert seen == review.plies
    assert len(seen) == game.ply == sum(sum_of(side.counts) for side in review.summary.sides.values())
    for each in review.plies:
        before = game.moves[: each.ply - 1]
        Game(moves=before + each.best.pv, variant=variant)
        assert each.loss == pytest.approx(each.best.score.win_chance - each.score.win_chance, abs=1e-3)
        assert (each.grade == "forced") == (len(Game(moves=before, variant=variant).legal_moves()) == 1)
        least = {"inaccuracy": 0.05, "mistake": 0.1, "blunder": 0.2}
        assert each.grade == "forced" or each.loss < 0.1 or least[each.grade] >= min(each.loss // 0.1 * 0.1, 0.2)
        assert each.loss == 0 or each.best.pv[0] != each.move.move
        if each.refutation:
            assert each.grade in ("inaccuracy", "mistake", "blunder")
            Game(moves=[*before, each.move.move, *each.refutation.pv], variant=variant)


def sum_of(counts):
    return sum(getattr(counts, grade) for grade in counts.__struct_fields__)


def test_from_ply_accepts_every_equally_quick_mate(client):
    fen = "4k4/9/9/9/9/9/9/9/R8/1R1K5 w"
    for move in Game(fen).mate(nodes=100_000).solutions:
        (only,) = ask(client, fen=fen, moves=[move], from_ply=1).json["plies"]
        assert (only["grade"], only["score"]["mate"]) == ("best", 2)
    assert [each["ply"] for each in ask(client, from_ply=12).json["plies"]] == [12]


def test_a_move_that_loses_by_perpetual_check_is_a_blunder():
    checks = ["a8a9", "e9e8", "a9a8", "e8e9"]
    game = Game("4k4/R8/9/9/9/9/9/9/9/3K5 w", [*checks * 3, "a8a9"])
    faults = [each for each in game.review(nodes=3000).plies if each.grade == "blunder" and each.side == "red"]
    assert faults
    assert all(each.score.by_rule for each in faults)


def test_the_stream_is_the_same_review_line_by_line(client):
    whole = ask(client, notation="wxf", input_notation="iccs").json
    streamed = ask(client, NDJSON, notation="wxf", input_notation="iccs")
    *plies, last = map(json.loads, streamed.text.splitlines())
    assert (streamed.mimetype, streamed.headers["X-Cache"]) == ("application/x-ndjson", "hit")
    assert {"plies": plies, **last} == whole
    assert ask(client, {"Cache-Control": "no-cache"}, notation="wxf").json["plies"] == plies


def test_a_review_out_of_time_says_what_it_did_not_reach(make_client):
    client = make_client(max_review_ms=30)
    for _ in range(2):
        reply = ask(client, nodes=10**10)
        assert ([each["ply"] for each in reply.json["plies"]], reply.headers["X-Cache"]) == ([1], "miss")
        assert (reply.json["summary"]["complete"], reply.json["summary"]["unreached"]) == (False, list(range(2, 13)))


def test_no_move_takes_longer_than_a_search_and_each_is_graded(make_client):
    client = make_client(max_search_ms=20, max_review_ms=3_600_000)
    for from_ply in (10, 10, 12):
        reply = ask(client, nodes=10**15, from_ply=from_ply)
        assert ([each["ply"] for each in reply.json["plies"]], reply.headers["X-Cache"]) == (
            [*range(from_ply, 13)],
            "miss",
        )


def test_the_reply_grows_in_step_with_a_game_that_repeats(client):
    def size(laps):
        return len(ask(client, moves=["b0c2", "b9c7", "c2b0", "c7b9"] * laps, nodes=1, repetition_limit=100).data)

    assert size(500) < 6 * size(100)


def test_reasons_come_from_the_same_cached_searches(client):
    assert "explanation" not in ask(client).json["plies"][10]
    reply = ask(client, explain=True)
    assert (reply.headers["X-Cache"], reply.json["plies"][10]["explanation"]) == (
        "hit",
        {
            "code": "loses_exchange",
            "message": "This gives up the chariot on g7 for less than it is worth: b7g7 takes it.",
            "squares": ["g7"],
        },
    )


def test_lines_arrive_as_they_are_made_and_leaving_frees_the_server(start_server):
    server = start_server(max_review_ms="3600000")

    def start(**body):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        connection.request("POST", "/v1/review", json.dumps(body), {"Content-Type": "application/json", **NDJSON})
        return connection, connection.getresponse()

    # Each of these would keep a slot for minutes, and there are more of them than slots.
    for movetime_ms in range(100, 106):
        connection, reply = start(moves=["b0c2", "b9c7", "c2b0", "c7b9"] * 500, movetime_ms=movetime_ms)
        assert json.loads(reply.readline())["ply"] == 1
        reply.close()
        connection.close()


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"from_ply": 13}, "invalid_request"),
        ({"from_ply": 0}, "invalid_request"),
        ({"movetime_ms": 10_001}, "limit_exceeded"),
    ],
)
def test_bad_values_are_refused_before_the_stream_begins(client, body, code):
    problem = ask(client, NDJSON, **body).json
    assert (problem["code"], problem["field"]) == (code, *body)


def test_a_game_without_moves_or_one_resigned_can_be_reviewed(client):
    assert ask(client, moves=[]).json["summary"]["sides"]["red"]["accuracy"] is None
    assert ask(client, ended_by={"reason": "resignation", "loser": "red"}).json["plies"] == ask(client).json["plies"]
