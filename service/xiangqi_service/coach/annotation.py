"""Writes a review into its record as comments, marks and variations."""

from msgspec.structs import replace

from xiangqi_service.coach.grading import FAULTS
from xiangqi_service.coach.shapes import Grade, Review, ReviewedPly
from xiangqi_service.coach.wording import CATALOGUE
from xiangqi_service.messages import side_name
from xiangqi_service.records import Node, Record, write_record
from xiangqi_service.shapes import Language, Notation

LINE_PLIES = 6
_NAGS: dict[Grade, int] = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
# PGN's marks from "!" to "?!", of which a move takes one.
_MOVE_MARKS = range(1, 7)


def annotated_pgn(record: Record, review: Review, notation: Notation, lang: Language) -> bytes:
    """The record as PGN, with each fault marked and its better line as a variation. Its own notes are kept."""
    nodes = list(record.nodes)
    first_child = {node.parent: index for index, node in reversed(list(enumerate(nodes)))}
    main_line = [first_child[None]]
    while main_line[-1] in first_child:
        main_line.append(first_child[main_line[-1]])
    for each in review.plies:
        if each.grade in FAULTS:
            index = main_line[each.ply - 1]
            node = nodes[index]
            marked = any(nag in _MOVE_MARKS for nag in node.nags)
            comment = " ".join(filter(None, [node.comment, *fault_sentences(each, lang)]))
            nodes[index] = replace(node, comment=comment, nags=node.nags if marked else (_NAGS[each.grade], *node.nags))
            _add_line(nodes, node.parent, each.best.pv[:LINE_PLIES])
    opening = " ".join(filter(None, [record.comment, *summary_sentences(review, lang)]))
    return write_record(record, format="pgn", notation=notation, nodes=nodes, comment=opening)


def _add_line(nodes: list[Node], parent: int | None, moves: list[str]) -> None:
    """Hang `moves` under `parent`, along any variation that already begins with them."""
    for move in moves:
        known = next((at for at, node in enumerate(nodes) if node.parent == parent and node.move == move), None)
        if known is None:
            known = len(nodes)
            nodes.append(Node(move=move, parent=parent))
        parent = known


def fault_sentences(ply: ReviewedPly, lang: Language) -> list[str]:
    """What a fault cost, what was better, and how it is punished."""
    before, after = round(100 * ply.best.score.win_chance), round(100 * ply.score.win_chance)
    grade = CATALOGUE.text(lang, f"grade.{ply.grade}")
    sentences = [
        CATALOGUE.text(lang, "review.fault", grade=grade, before=before, after=after),
        CATALOGUE.text(lang, "review.better", move=ply.best.pv_text[0]),
    ]
    if ply.refutation:
        sentences.append(CATALOGUE.text(lang, "review.refutation", line=" ".join(ply.refutation.pv_text[:LINE_PLIES])))
    return sentences


def summary_sentences(review: Review, lang: Language) -> list[str]:
    """Each side's accuracy and faults, and the turning point."""
    sentences = []
    for side, played in review.summary.sides.items():
        if played.accuracy is not None:
            faults = {grade: getattr(played.counts, grade) for grade in FAULTS}
            name = side_name(lang, side)
            sentences.append(CATALOGUE.text(lang, "review.side", side=name, accuracy=played.accuracy, **faults))
    for each in review.plies:
        if each.ply == review.summary.turning_point:
            name = side_name(lang, each.side)
            sentences.append(CATALOGUE.text(lang, "review.turning_point", ply=each.ply, side=name, move=each.move.text))
    return sentences
