"""The public face of every method."""

import os
import warnings
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from keyset.errors import KeysetError
from keyset.extractors.arguments import Block, checked_count, checked_texts, checked_top, listed_phrases
from keyset.extractors.base import Runtime
from keyset.extractors.registry import method_type
from keyset.records import Keyphrase
from keyset.text.blocklist import BlockList
from keyset.text.detection import detect
from keyset.text.languages import ENGLISH, LanguageWarning, checked_language, scoring_stems
from keyset.text.languages import language as language_of
from keyset.text.stems import stem_phrase

if TYPE_CHECKING:
    from pandas import DataFrame


class Extractor:
    """Extract keyphrases with one method, whose model is loaded once.

    `model` is a Hugging Face name or a folder. `block` is a list of phrases, or the path of a file of them: a result
    never holds one, even inside a longer phrase. `vocabulary`, in the same forms, lists the only phrases that
    may be returned. `language` is an ISO 639-1 code. Other keywords are the method's settings.
    """

    def __init__(
        self,
        method: str = "keyset",
        *,
        model: str | os.PathLike[str] | None = None,
        device: Literal["cpu", "cuda"] = "cpu",
        threads: int | None = None,
        block: Block = None,
        language: str = "auto",
        vocabulary: Block = None,
        **settings: Any,
    ) -> None:
        if device not in ("cpu", "cuda"):
            raise KeysetError(f"The device must be cpu or cuda, not {device!r}.")
        if model is not None:
            settings["model"] = os.fspath(model)
        if vocabulary is not None:
            settings["vocabulary"] = [term for term in listed_phrases(vocabulary, "vocabulary") if term.strip()]
            if not settings["vocabulary"]:
                raise KeysetError("The vocabulary has no terms.")
        kind = method_type(method)
        self.language = checked_language(language)
        self.method = method
        self.settings = kind.settings_type.parse(settings, where=f"Settings of {method}")
        threads = None if threads is None else checked_count(threads, "threads")
        blocked = listed_phrases(block, "block")
        self._block = BlockList(blocked)
        self._arguments = {"device": device, "threads": threads, "block": blocked, "language": language, **settings}
        self._ranker = kind(self.settings, Runtime(device, threads, self._block))

    def __reduce__(self) -> tuple[Any, ...]:
        """A loaded model cannot be copied to another process, so a copy loads its own."""
        return partial(type(self), self.method, **self._arguments), ()

    def languages(self, texts: str | Iterable[str]) -> list[str]:
        """The ISO 639 code of each text's language, served or not. Short or doubtful text counts as English."""
        return self._languages(checked_texts(texts))

    def serves(self, language: str) -> bool:
        return language in self._ranker.languages

    def extract(self, texts: str | Iterable[str], top: int | Literal["auto"] = 10) -> list[list[Keyphrase]]:
        """One list of at most `top` phrases for each text, best first, with no two variants of one phrase.

        A lone string counts as one text. An empty or missing text gets an empty list.
        """
        checked = checked_texts(texts)
        codes = self._languages(checked)
        if unserved := sorted({code for code in codes if not self.serves(code)}):
            message = (
                f"Some text does not look like English, or another language that {self.method} serves "
                f"({', '.join(unserved)}). Expect poor phrases."
            )
            warnings.warn(message, LanguageWarning, stacklevel=2)
        return self.extract_in(codes, checked, top)

    def extract_in(
        self, codes: Iterable[str], texts: Iterable[str], top: int | Literal["auto"] = 10
    ) -> list[list[Keyphrase]]:
        """Like `extract`, for a caller that has each text's code from `languages`. It warns of no language."""
        most, checked = checked_top(top), checked_texts(texts)
        if most is None and not self._ranker.chooses_sets:
            raise KeysetError('top="auto" needs the method keyset or fast, with weights of version 2 or later.')
        groups: dict[str, list[int]] = {}
        for at, (text, code) in enumerate(zip(checked, codes, strict=True)):
            if text.strip():
                groups.setdefault(code if self.serves(code) else ENGLISH, []).append(at)
        results: list[list[Keyphrase]] = [[] for _ in checked]
        for code, places in groups.items():
            rankings = self._ranker.rank_in(language_of(code), [checked[at] for at in places], most)
            for at, ranking in zip(places, rankings, strict=True):
                results[at] = list(ranking) if self._ranker.chooses_sets else self._best(ranking, most, code)
        return results

    def extract_frame(
        self, frame: "DataFrame", text: str | list[str] = "text", top: int | Literal["auto"] = 10
    ) -> "DataFrame":
        """A pandas frame with a row for each phrase: the other columns of `frame`, then its rank, text and score."""
        from keyset.extractors.frames import extract_frame

        return extract_frame(self, frame, text, top)

    def _languages(self, texts: list[str]) -> list[str]:
        return detect(texts) if self.language == "auto" else [self.language] * len(texts)

    def _best(self, ranking: Iterable[Keyphrase], top: int | None, code: str) -> list[Keyphrase]:
        block = self._block.read_as(code)
        stems = stem_phrase if code == ENGLISH else partial(scoring_stems, code=code)
        kept: dict[str, Keyphrase] = {}
        for phrase in ranking:
            if phrase.text and phrase.text not in block:
                kept.setdefault(stems(phrase.text), phrase)
                if len(kept) == top:
                    break
        return list(kept.values())
