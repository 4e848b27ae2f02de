"""What decides a text's phrases, in a form that can travel to a worker."""

import json
import multiprocessing
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from keyset.bulk.phrase_json import phrases_as_json
from keyset.extractors.extractor import Extractor
from keyset.extractors.registry import method_type
from keyset.text.languages import ENGLISH


class Extracted(NamedTuple):
    """Each text's phrases as JSON, and `notices` of the texts that are not English.

    A notice holds a text's place, its language, and whether that is served. The parent warns once for the whole run.
    """

    phrases: list[str]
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

    def extract(self, texts: Sequence[str], threads: int | None, codes: Sequence[str] = ()) -> Extracted:
        """A worker takes one thread, since there is a worker for each core. `codes` are languages already told."""
        extractor = _extractor(self.as_json(), 1 if multiprocessing.parent_process() else threads)
        codes = codes or extractor.languages(texts)
        phrases = list(map(phrases_as_json, extractor.extract_in(codes, texts, self.top)))
        notices = [(at, code, extractor.serves(code)) for at, code in enumerate(codes) if code != ENGLISH]
        return Extracted(phrases, notices)


@lru_cache(maxsize=1)
def _extractor(recipe: str, threads: int | None) -> Extractor:
    """Each process loads its model once, and only if a shard needs it."""
    given = json.loads(recipe)
    options = {name: given[name] for name in ("device", "block", "language", "vocabulary")}
    return Extractor(given["method"], threads=threads, **(options | given["settings"]))
