"""What decides a text's phrases, in a form that can travel to a worker."""

import json
import multiprocessing
import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from keyset.extractors.extractor import Extractor
from keyset.extractors.registry import method_type
from keyset.records import Keyphrase
from keyset.text.language import LanguageWarning


class Extracted(NamedTuple):
    """A shard's phrases. Its `notices` about language are raised by the parent, once for the whole run."""

    phrases: list[list[Keyphrase]]
    notices: list[str]
    reused: bool = False


@dataclass(frozen=True)
class Recipe:
    """`settings` are the method's own. A wrong name or setting is an error at once, before any model loads."""

    method: str
    top: int
    settings: dict[str, Any] = field(default_factory=dict)
    block: tuple[str, ...] = ()
    device: Literal["cpu", "cuda"] = "cpu"

    def __post_init__(self) -> None:
        method_type(self.method).settings_type.parse(self.settings, where=f"Settings of {self.method}")

    def as_json(self) -> str:
        return json.dumps(asdict(self), sort_keys=True)

    def extract(self, texts: Sequence[str], threads: int | None) -> Extracted:
        """A worker takes one thread, since there is a worker for each core."""
        extractor = _extractor(self.as_json(), 1 if multiprocessing.parent_process() else threads)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", LanguageWarning)
            phrases = extractor.extract(texts, self.top)
        for each in caught:
            if each.category is not LanguageWarning:
                warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
        return Extracted(phrases, [str(each.message) for each in caught if each.category is LanguageWarning])


@lru_cache(maxsize=1)
def _extractor(recipe: str, threads: int | None) -> Extractor:
    """Each process loads its model once, and only if a shard needs it."""
    given = json.loads(recipe)
    return Extractor(
        given["method"], device=given["device"], threads=threads, block=given["block"], **given["settings"]
    )
