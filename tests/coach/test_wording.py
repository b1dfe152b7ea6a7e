from string import Formatter
from typing import get_args

import pytest

from xiangqi_service.coach.shapes import Grade, IdeaCode
from xiangqi_service.coach.wording import CATALOGUE
from xiangqi_service.messages import LANGUAGES


def blanks(lang):
    messages = CATALOGUE.messages(lang).items()
    return {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in messages}


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_each_translation_has_the_english_keys_and_blanks(lang):
    assert blanks(lang) == blanks("en")
    assert not CATALOGUE.messages(lang).items() & CATALOGUE.messages("en").items()


def test_every_idea_and_grade_has_words():
    keys = {f"idea.{code}" for code in get_args(IdeaCode)} | {f"grade.{grade}" for grade in get_args(Grade)}
    assert keys <= CATALOGUE.messages("en").keys()
