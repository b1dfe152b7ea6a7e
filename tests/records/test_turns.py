"""Move numbers, dots, labels and words as evidence of who moves, and in what order."""

import pytest

from tests.records.reading import OPENING, codes, read_one
from xiangqi_service.records import Node, read_records

# Either side's chariot can make these moves, so only the evidence tells who begins.
BOARD = "r1bakab2/9/9/4p4/9/9/9/9/9/2BAKAB1R"
BLACK_FIRST = ["a9a8", "i0i2"]
EIGHT_PLIES = [*OPENING, "c3c4", "g6g5", "b0c2", "b9c7"]
JANGGI = "rhea1aehr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RHEA1AEHR w 0 1"


@pytest.mark.parametrize(
    "text",
    [
        "1... R1+1 2. R1+2 *",
        "1...R1+1 2.R1+2",
        "1. ... R1+1\n2. R1+2",
        "1. ...R1+1 2. R1+2",
        "1… R1+1 2. R1+2",
        "1 ... R1+1\n2 R1+2",
        "1. …… 车１进１\n2. 车一进二",
        "1、……，车1进1\n2、车1进2",
        "1. ……\n   R1+1\n2. R1+2",
        "１．．．．Ｒ１＋１ ２．Ｒ１＋２",
        "1. -- R1+1\n2. R1+2",
        "1. - R1+1\n2. R1+2",
        "1. —— R1+1\n2. R1+2",
        "1. ____ R1+1\n2. R1+2",
        "1. . . R1+1 2. R1+2",
        "1.         R1+1\n2. R1+2",
        "1\t\tR1+1\n2\tR1+2\t",
        "1,,R1+1\n2,R1+2,",
        "| 1 | | R1+1 |\n| 2 | R1+2 | |",
        "回合 黑方 红方\n1 R1+1 R1+2",
        "b - - 0 1\n1. R1+1 R1+2",
        "Black's move\n1. R1+1 R1+2",
        "| 1 | ... | R1+1 |\n| 2 | R1+2 | |",
        "... R1+1 R1+2",
        "…… R1+1\nR1+2",
        "23... R1+1 24. R1+2",
        "1. 车１进１ 车一进二",
        "1.        车1进1\n2. 车一进二",
        "r1+1 R1+2",
        "黑：车1进1 红：车1进2",
        "1. Black: R1+1 Red: R1+2",
        "(黑)R1+1 (红)R1+2",
        "黑先 1. R1+1 R1+2",
        "黑先：R1+1 R1+2",
        "黑先\n1. R1+1 R1+2",
        "（黑先）\n1. R1+1 R1+2",
        "黑先胜\n1. R1+1 R1+2",
        "黑方先行\nR1+1 R1+2",
        "先手：黑方\n1. R1+1 R1+2",
        "结果：黑先和\n1. R1+1 R1+2",
        "Black to move\n1. R1+1 R1+2",
        "{Black to play and win} 1. R1+1 R1+2",
        "Đen đi trước\n1. X1.1 X1.2",
    ],
)
def test_black_begins_where_the_fen_leaves_it_open(text):
    record = read_one(f"{BOARD}\n{text}")
    assert (record.moves, record.error) == (BLACK_FIRST, None)
    assert set(codes(record)) <= {"stray_text"}


@pytest.mark.parametrize(
    "text",
    [
        f'[FEN "{BOARD}"]\n\n1... R1+1 2. R1+2 *',
        f'[Event "第3局 黑先"]\n[FEN "{BOARD}"]\n\n1. R1+1 R1+2 *',
        f"第3局 黑先\n{BOARD}\n1. R1+1 R1+2",
        f"{BOARD} 黑先\n1. R1+1 R1+2",
        f"{BOARD} (Black to move)\n1. R1+1 R1+2",
        f"7,{BOARD},b,R1+1 R1+2",
        f"{BOARD}\tblack\tR1+1 R1+2",
    ],
)
def test_titles_tags_and_columns_say_who_begins(text):
    record = read_one(text)
    assert (record.moves, record.warnings) == (BLACK_FIRST, [])


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (f"{BOARD} w\n1... R1+1 2. R1+2", BLACK_FIRST),
        (f"{BOARD} w\n1. 黑：车1进1 红：车1进2", BLACK_FIRST),
        (f"{BOARD}\n1. R1+1\n2. R1+2 R1+1", [*BLACK_FIRST, "a8a7"]),
        ("1... H8+7 2. C2=5", ["h9g7", "h2e2"]),
        ("1. …… 马８进７\n2. 炮二平五", ["h9g7", "h2e2"]),
        ("1. 马８进７ 炮二平五", ["h9g7", "h2e2"]),
        ("黑先\n1. H8+7 C2=5", ["h9g7", "h2e2"]),
        ('[Event "x"]\n{黑先} 1. H8+7 C2=5', ["h9g7", "h2e2"]),
        (f'[FEN "{BOARD} w"]\n{{黑先}} 1. 车１进１ 车一进二', BLACK_FIRST),
        ("1. h9g7\n2. h2e2 i9h9", ["h9g7", "h2e2", "i9h9"]),
    ],
)
def test_black_begins_against_the_start_only_with_a_warning(text, moves):
    record = read_one(text)
    assert (record.moves, record.error) == (moves, None)
    assert "start_assumed" in codes(record)


@pytest.mark.parametrize("text", ["1. 车１进１ 车一进二", "黑先\n1. R1+1 R1+2"])
def test_lesser_evidence_against_a_fens_turn_is_reported(text):
    record = read_one(f"{BOARD} w\n{text}")
    assert record.moves == ["i0i1", "a9a7"]
    assert {"misnumbered", "start_assumed"} & set(codes(record))


@pytest.mark.parametrize(
    "text",
    [
        "1..... C2=5 H8+7\n2..... H2+3 R9=8",
        "1. - C2=5 H8+7\n2. - H2+3 R9=8",
        "1 ) C2=5 H8+7\n2 ) H2+3 R9=8",
        "1 . C2=5 H8+7 2 . H2+3 R9=8",
        "1 、炮二平五 马8进7\n2 ）马二进三 车9平8",
        "1. C2=5 {central} 1. H8+7 2. H2+3 {sound}\n2. R9=8",
        "C2=5 H8+7\nH2+3\nR9=8",
        "1. Trắng: P2-5 Đen: M8.7\n2. Trắng: M2.3 Xanh: X9-8",
        "1. Pháo hai bình năm Mã tám tấn bảy\n2. Mã hai tấn ba Xe chín bình tám",
        "1. C2=5 ..... H8+7\n2. H2+3 ..... R9=8",
        "1. C2=5 -- H8+7\n2. H2+3 — R9=8",
        "- C2=5\n- H8+7\n- H2+3\n- R9=8",
        "1. C2=5 2. H8+7 3. H2+3 4. R9=8",
        "1. C2=5 1... H8+7 2. H2+3 2... R9=8",
        "1. 炮2平5 马8进7 2. 马2进3 车9平8",
        "1. 炮二平五 马八进七 2. 马二进三 车９平８",
        "1. 炮二平五 马８进７ 2. 马二进三 车九平八",
        "{黑先弃马，后取势} 1. C2=5 H8+7 2. H2+3 R9=8",
        '[Event "黑先"]\n1. C2=5 H8+7 2. H2+3 R9=8',
        '[Variant "xiangqi"]\n[Format "WXF"]\n{Black to move} 1. C2=5 H8+7 2. H2+3 R9=8',
        "1.       C2=5\n2.       H8+7\n3.       H2+3\n4.       R9=8",
        "C2=5 H8+7\n2. H2+3 R9=8",
        "一、炮二平五 马8进7\n二、马二进三 车9平8",
        "第1步：炮二平五\n第2步：马8进7\n第三步：马二进三\n第 4 步 车9平8",
        "Move 1: C2=5 H8+7\nMove 2: H2+3 R9=8",
        "1. 炮二平五(3) 马8进7(1)\n2. 马二进三(7) 车9平8",
        "结果：黑先胜\n1. 炮二平五 马８进７ 2. 马二进三 车９平８",
        "1. 红：炮二平五 黑：马8进7\n2. 红：马二进三 黑：车9平8",
        "1. 红方 炮二平五，黑方 马8进7\n2. 红方 马二进三，黑方 车9平8",
        "红炮二平五 黑马8进7 红马二进三 黑车9平8",
        "1. Red: C2=5 Black: H8+7\n2. Red: H2+3 Black: R9=8",
        "1. Red C2=5\n2. Black H8+7\n3. Red H2+3\n4. Black R9=8",
        "R: h2e2\nB: h9g7\nR: h0g2\nB: i9h9",
        "1. Đỏ: P2-5 Đen: M8.7\n2. Đỏ: M2.3 Đen: X9-8",
        "1. 【红】炮二平五 【黑】马8进7\n2. [红]马二进三 [黑]车9平8",
        "1. 炮二平五(红) 马8进7(黑)\n2. 马二进三 (红) 车9平8 (黑)",
        "第1回合 红：炮二平五 黑：马8进7\n第2回合 红：马二进三 黑：车9平8",
        "红方：炮二平五 马二进三\n黑方：马8进7 车9平8",
        "Red: C2=5, H2+3\nBlack: H8+7, R9=8",
    ],
)
def test_ordinary_layouts_give_no_warning(text):
    record = read_one(text)
    assert (record.moves, record.error, record.warnings) == (OPENING, None, [])


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("1. 炮二平五\n2. 马二进三 马８进７\n3. 兵七进一 卒７进１", 1),
        ("1. C2=5\n2. H2+3 H8+7", 1),
        ("1. C2=5 ...\n2. H2+3 ...\n3. P7+1", 1),
        ("1. C2=5 -- 2. H2+3 H8+7", 1),
        ("1. C2=5 H8+7 2. H2+3 3. R1+1", 3),
        ("1. C2=5 H8+7\n2. ... P7+1\n3. P3+1 P3+1", 2),
        ("1. C2=5 H8+7 2... P7+1", 2),
        ("1. C2=5 H8+7\n3. P7+1 P7+1\n4. H8+7", 2),
        ("1. C2=5 H8+7\nand then H2+3 R9=8\n3. P7+1 P7+1", 2),
        ("1. C2=5 H8+7\n2. P1+1 P1+1 P9+1\n3. H8+7 H2+3", 4),
        ("H8+7\n2. H2+3 H2+3", 1),
        ("炮二平五 马二进三 马８进７ 兵七进一", 1),
        ("C2=5 h8+7 h2+3 P7+1 p3+1", 2),
        ("红：炮2平5 黑：马8进7 黑：卒7进1", 2),
        ("E3+5 C8=5\nH8+7\nP7+1 P7+1\nA4+5 A4+5", 3),
        ("C2=5 H8+7\nH2+3 R9=8 R1=2\nP7+1 P7+1\nA4+5 A4+5", 4),
        ("T3.5\nM8.7 M8.7\nB7.1 B7.1", 1),
    ],
)
def test_no_move_is_played_after_a_missing_or_surplus_one(text, plies):
    record = read_one(text)
    assert (len(record.nodes), record.error.code, record.error.ply) == (plies, "unreadable_move", plies + 1)
    assert "misnumbered" in codes(record)


@pytest.mark.parametrize(
    ("text", "ply"),
    [
        ("1. C2=5 H8+7\n2. P1+1 P1+1 P9+1", 5),
        ("2. H2+3 H8+7 3. P7+1", 1),
        ("1. 炮二平五\n2. 马二进三\n3. 兵七进一", 2),
    ],
)
def test_lesser_doubts_about_the_numbers_are_warnings(text, ply):
    record = read_one(text)
    assert (record.error, record.warnings[0].code, record.warnings[0].ply) == (None, "misnumbered", ply)


def test_one_mistyped_number_is_let_pass():
    record = read_one("1. C2=5 H8+7 2. H2+3 R9=8 8. P7+1 P7+1 4. H8+7 H2+3")
    assert (record.moves, record.warnings) == (EIGHT_PLIES, [])


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("1. C2=5 H8+7     3. P7+1 P7+1\n2. H2+3 R9=8     4. H8+7 H2+3", 8),
        ("1. C2=5 H8+7\t3. P7+1\n2. H2+3 R9=8", 5),
        ("1. C2=5 H8+7   3. P7+1 P7+1   4. H8+7 H2+3\n2. H2+3 R9=8", 8),
        ("1 C2=5 H8+7   3 P7+1 P7+1 1-0\n2 H2+3 R9=8", 6),
        ("| 1 | 炮二平五 | 马8进7 | 3 | 兵七进一 | 卒7进1 |\n| 2 | 马二进三 | 车9平8 | 4 | 马八进七 | |", 7),
        ("1;C2=5;H8+7;3;P7+1;P7+1\n2;H2+3;R9=8;4;H8+7;H2+3", 8),
        ("1,C2=5,H8+7,3,P7+1,P7+1\n2,H2+3,R9=8,4,H8+7,H2+3", 8),
        ("(1) C2=5 H8+7  (3) P7+1 P7+1\n(2) H2+3 R9=8", 6),
        ("①炮二平五 马8进7 ③兵七进一 卒7进1\n②马二进三 车9平8", 6),
        ("1. h2e2  4. i9h9\n2. h9g7  5. c3c4\n3. h0g2  6. g6g5", 6),
        ("1. C2=5 H8+7   4.\n2. H2+3 R9=8   5.\n3. P7+1        6.", 5),
    ],
)
def test_a_score_sheet_is_read_down_its_columns(text, plies):
    record = read_one(text)
    assert (record.moves, record.error, record.warnings) == (EIGHT_PLIES[:plies], None, [])


def test_comments_and_variations_move_with_their_column():
    record = read_one("1. C2=5 H8+7   3. P7+1 {pawn} (3. R1=2)\n2. H2+3 R9=8")
    assert record.nodes[3:] == [Node("i9h9", 2), Node("c3c4", 3, "pawn"), Node("i0h0", 3)]


@pytest.mark.parametrize("order", [(3, 2, 1, 0), (0, 2, 1, 3)])
def test_rows_out_of_order_are_sorted_with_a_warning(order):
    rows = ["1. C2=5 H8+7", "2. H2+3 R9=8", "3. P7+1 P7+1", "4. H8+7 H2+3"]
    record = read_one("\n".join(rows[index] for index in order))
    assert (record.moves, codes(record)) == (EIGHT_PLIES, ["misnumbered"])


@pytest.mark.parametrize(
    ("text", "variation", "is_moved"),
    [
        ("1. C2=5 H8+7 2. H2+3 R9=8 (2. P7+1)", Node("c3c4", 1), True),
        ("1. C2=5 H8+7 2. H2+3 R9=8 (1... P7+1)", Node("g6g5", 0), True),
        ("1. C2=5 H8+7 (2. P7+1) 2. H2+3 R9=8", Node("c3c4", 1), True),
        ("1. C2=5 H8+7 2. H2+3 R9=8 (2. …… P7+1)", Node("g6g5", 2), False),
        ("1. 炮二平五 马８进７ 2. 马二进三 车９平８ (2. 卒７进１)", Node("g6g5", 2), False),
        ("1. h2e2 h9g7 2. h0g2 i9h9 (2. g6g5)", Node("g6g5", 2), False),
    ],
)
def test_a_variation_is_placed_by_its_number(text, variation, is_moved):
    record = read_one(text)
    assert (record.moves, record.nodes[4:], codes(record)) == (OPENING, [variation], ["misnumbered"] * is_moved)


def test_a_variation_after_the_last_move_does_not_lengthen_the_game():
    record = read_one("1. C2=5 H8+7 (2. H2+3 R9=8)")
    assert (record.moves, record.nodes[1].comment) == (OPENING[:2], "H2+3 R9=8")
    assert "variation_dropped" in codes(record)


@pytest.mark.parametrize(
    ("movetext", "passes"),
    [
        ("1. Hg2 Hg7 2. Che2 -- *", [3]),
        ("1. Hg2 -- 2. Che2 Hg7", [1]),
        ("1. -- Hg7 2. Hg2 {waits} --", [0, 3]),
        ("1.-- Hg7 2.Hg2 --!", [0, 3]),
        ("1. Hg2\n--\n2. Che2\nHg7", [1]),
        ("1. Hg2 — 2. Che2 – Hg7", [1]),
        ("h0g2 -- h2e2 0000", [1, 3]),
        ("1. Hg2 Hg7 2. Che2 Che7\n--\nSent from my phone", []),
        ("1. Hg2 Hg7\n--------\n2. Che2 Che7", []),
    ],
)
@pytest.mark.parametrize("head", [f'[Variant "janggicasual"]\n[FEN "{JANGGI}"]', JANGGI])
def test_winboards_pass(head, movetext, passes):
    record = read_one(f"{head}\n\n{movetext}")
    assert (len(record.moves), record.error) == (4, None)
    assert [ply for ply, move in enumerate(record.moves) if move == "pass"] == passes


def test_a_pass_among_korean_moves_and_in_a_variation():
    assert read_one("1. -- 2. 12마33 3. --").moves == ["pass", "b9c7", "pass"]
    assert read_one("1. 한수 쉼 2. 12마33 3. 패스 4. (pass)").moves == ["pass", "b9c7", "pass", "pass"]
    assert read_one("1. Hg2 (1. -- Hg7) Hg7 (--)", variant="janggi").nodes[2:] == [
        Node("pass", 0),
        Node("pass", None),
        Node("h9g7", 3),
    ]


def test_short_games_that_stand_apart_are_not_joined():
    assert [record.moves for record in read_records("1. C2=5 H8+7\n\n1. P7+1 P7+1")] == [OPENING[:2], ["c3c4", "g6g5"]]


@pytest.mark.parametrize("header", ["No,Red,Black", "Red,Move,Black", "Red\tBlack\t#", '"红方";"黑方";"回合"'])
def test_a_spreadsheet_s_numbers_may_stand_in_any_column(header):
    separator = next(sign for sign in ",;\t" if sign in header)
    column = next(index for index, name in enumerate(header.split(separator)) if name.strip('"') in "No Move # 回合")
    rows = [["C2=5", "H8+7"], ["H2+3", "R9=8"], ["R1=2", ""]]
    lines = [separator.join([*row[:column], str(number), *row[column:]]) for number, row in enumerate(rows, 1)]
    (record,) = read_records("\n".join([header, *lines]))
    assert (record.moves, record.error) == (["h2e2", "h9g7", "h0g2", "i9h9", "i0h0"], None)
    assert not any(node.comment for node in record.nodes)
