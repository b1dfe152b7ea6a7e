"""Message catalogues: one TOML file for each language in a package's `locales` folder."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, get_args

from xiangqi_service.shapes import Language

LANGUAGES: tuple[Language, ...] = get_args(Language)


class Catalogue:
    """The messages of one package. Nested tables make dotted keys; `{name}` in a message is filled in."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._loaded: dict[str, dict[str, str]] = {}

    def messages(self, lang: Language) -> dict[str, str]:
        """Every message of a language, by key."""
        if lang not in self._loaded:
            source = (files(self._package) / "locales" / f"{lang}.toml").read_text(encoding="utf-8")
            self._loaded[lang] = dict(_flatten(tomllib.loads(source)))
        return self._loaded[lang]

    def text(self, lang: Language, key: str, /, **values: object) -> str:
        """One message with its values filled in; in English where the translation lacks it."""
        return (self.messages(lang).get(key) or self.messages("en")[key]).format_map(values)


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


CATALOGUE = Catalogue("xiangqi_service")


def side_name(lang: Language, side: str) -> str:
    """What players call a side."""
    return CATALOGUE.text(lang, f"side.{side}")


def piece_name(lang: Language, side: str, piece: str) -> str:
    """What players call a piece. In Chinese and Korean that depends on its side."""
    messages = CATALOGUE.messages(lang)
    return messages.get(f"piece.{side}.{piece}") or CATALOGUE.text(lang, f"piece.{piece}")
