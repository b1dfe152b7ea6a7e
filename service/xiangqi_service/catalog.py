"""The games that are supported."""

from xiangqi_service import _core
from xiangqi_service.shapes import NamedStart, RuleSetInfo, VariantInfo


def variants() -> list[VariantInfo]:
    """The supported games, with their rule sets, notations and named starts."""
    return [
        VariantInfo(
            name,
            sides,
            start_fen,
            rule_sets[0][0],
            [RuleSetInfo(*rule_set) for rule_set in rule_sets],
            notations,
            [NamedStart(*start) for start in starts],
        )
        for name, sides, start_fen, rule_sets, notations, starts in _core.variants()
    ]
