"""A game of xiangqi, janggi or bead."""

from collections.abc import Iterable

from xiangqi_service.shapes import EndedBy, InputNotation, Language, Notation, RuleSet, Stalemate, Variant


class Game:
    """A start position, the moves since, and the rules that judge them."""

    def __init__(
        self,
        fen: str | None = None,
        moves: Iterable[str] = (),
        *,
        variant: Variant = "xiangqi",
        rules: RuleSet | None = None,
        repetition_limit: int | None = None,
        no_capture_limit: int | None = None,
        stalemate: Stalemate | None = None,
        ended_by: EndedBy | None = None,
        notation: Notation = "iccs",
        input_notation: InputNotation = "auto",
        lang: Language = "en",
    ) -> None:
        self.variant, self.notation, self.lang = variant, notation, lang
