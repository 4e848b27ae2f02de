"""What decides a text's phrases, in a form that can travel to a worker."""

import json
import multiprocessing
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from keyset.extractors.extractor import Extractor
from keyset.extractors.registry import method_type
from keyset.records import Keyphrase
from keyset.text.languages import ENGLISH, LanguageWarning


class Extracted(NamedTuple):
    """A shard's phrases, and `notices` of its texts that are not English: their place, language, and if it is served.

    The parent warns once for the whole run.
    """

    phrases: list[list[Keyphrase]]
    notices: list[tuple[int, str, bool]]
    reused: bool = False


@dataclass(frozen=True)
class Recipe:
    """`settings` are the method's own. A wrong name or setting is an error at once, before any model loads.

    `vocabulary` holds the terms, and not their file's name, so that a changed list never resumes an earlier run.
    """

    method: str
    top: int | Literal["auto"]
    settings: dict[str, Any] = field(default_factory=dict)
    block: tuple[str, ...] = ()
    device: Literal["cpu", "cuda"] = "cpu"
    language: str = "auto"
    vocabulary: tuple[str, ...] | None = None
    show_language: bool = False

    def __post_init__(self) -> None:
        method_type(self.method).settings_type.parse(self.settings, where=f"Settings of {self.method}")

    def as_json(self) -> str:
        return json.dumps(vars(self), sort_keys=True)

    def extract(self, texts: Sequence[str], threads: int | None) -> Extracted:
        """A worker takes one thread, since there is a worker for each core."""
        extractor = _extractor(self.as_json(), 1 if multiprocessing.parent_process() else threads)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", LanguageWarning)
            phrases = extractor.extract(texts, self.top)
        others = [each for each in caught if each.category is not LanguageWarning]
        for each in others:
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
        # Telling languages a second time is spared where no one will hear of them.
        codes = extractor.languages(texts) if self.show_language or len(others) < len(caught) else []
        notices = [(at, code, extractor.serves(code)) for at, code in enumerate(codes) if code != ENGLISH]
        return Extracted(phrases, notices)


@lru_cache(maxsize=1)
def _extractor(recipe: str, threads: int | None) -> Extractor:
    """Each process loads its model once, and only if a shard needs it."""
    given = json.loads(recipe)
    options = {name: given[name] for name in ("device", "block", "language", "vocabulary")}
    return Extractor(given["method"], threads=threads, **(options | given["settings"]))
