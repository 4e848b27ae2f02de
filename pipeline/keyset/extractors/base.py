"""What a method must provide."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from keyset.records import Candidate, Keyphrase
from keyset.settings import Settings
from keyset.text.blocklist import BlockList
from keyset.text.languages import ENGLISH, Language


@dataclass(frozen=True)
class Runtime:
    """How a method runs, apart from its own settings. `threads` is None for all cores."""

    device: Literal["cpu", "cuda"] = "cpu"
    threads: int | None = None
    block: BlockList = field(default_factory=BlockList)


class Method(ABC):
    """A way to rank phrases. Load models, and import heavy libraries, in `__init__`."""

    settings_type: ClassVar[type[Settings]] = Settings
    languages: Collection[str] = (ENGLISH,)  # a method that lists more overrides `rank_in`
    # Such a method drops blocked phrases and variants itself, and takes a `top` of None to choose a set's size.
    chooses_sets = False

    def __init__(self, settings: Any, runtime: Runtime) -> None:
        self.settings = settings
        self.runtime = runtime

    @abstractmethod
    def rank(self, texts: Sequence[str], top: int) -> Sequence[Iterable[Keyphrase]]:
        """One ranking for each text, best first. No text is blank.

        `Extractor` drops blocked phrases and repeated stems, and only then cuts at `top`,
        so give more than `top` where that is cheap. A ranking may be lazy.
        """

    def rank_in(self, language: Language, texts: Sequence[str], top: Any) -> Sequence[Iterable[Keyphrase]]:
        return self.rank(texts, top)


def as_keyphrase(candidate: Candidate, score: float, text: str) -> Keyphrase:
    """Keep the occurrences that are spelled as the candidate is, so that each span slices back to it."""
    words = candidate.text.split()
    spans = tuple(span for span in candidate.spans if text[span[0] : span[1]].split() == words)
    return Keyphrase(candidate.text, float(score), spans)


def by_score(candidates: Sequence[Candidate], scores: Iterable[float], text: str) -> Iterable[Keyphrase]:
    """Highest score first; ties keep the candidates' order."""
    ranked = sorted(zip(candidates, scores, strict=True), key=lambda pair: -pair[1])
    return (as_keyphrase(candidate, score, text) for candidate, score in ranked)
