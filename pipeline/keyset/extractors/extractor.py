"""The public face of every method."""

import os
import warnings
from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

from keyset.errors import KeysetError
from keyset.extractors.arguments import Block, blocked_phrases, checked_count, checked_texts
from keyset.extractors.base import Runtime
from keyset.extractors.registry import method_type
from keyset.records import Keyphrase
from keyset.text.blocklist import BlockList
from keyset.text.language import LanguageWarning, looks_foreign
from keyset.text.stems import stem_phrase


class Extractor:
    """Extract keyphrases with one method, whose model is loaded once.

    `model` is a Hugging Face name or a folder. `block` is a list of phrases, or the path of a file of them: a result
    never holds one, even inside a longer phrase. Other keywords are the method's settings.
    """

    def __init__(
        self,
        method: str = "keyset",
        *,
        model: str | os.PathLike[str] | None = None,
        device: Literal["cpu", "cuda"] = "cpu",
        threads: int | None = None,
        block: Block = None,
        **settings: Any,
    ) -> None:
        if device not in ("cpu", "cuda"):
            raise KeysetError(f"The device must be cpu or cuda, not {device!r}.")
        if model is not None:
            settings["model"] = os.fspath(model)
        kind = method_type(method)
        self.method = method
        self.settings = kind.settings_type.parse(settings, where=f"Settings of {method}")
        threads = None if threads is None else checked_count(threads, "threads")
        blocked = blocked_phrases(block)
        self._block = BlockList(blocked)
        self._arguments = {"device": device, "threads": threads, "block": blocked, **settings}
        self._ranker = kind(self.settings, Runtime(device, threads, self._block))

    def __reduce__(self) -> tuple[Any, ...]:
        """A loaded model cannot be copied to another process, so a copy loads its own."""
        return partial(type(self), self.method, **self._arguments), ()

    def extract(self, texts: str | Iterable[str], top: int = 10) -> list[list[Keyphrase]]:
        """One list for each text, best first, with one phrase for each stem.

        A lone string counts as one text. An empty or missing text gets an empty list.
        """
        top, checked = checked_count(top, "top"), checked_texts(texts)
        if any(map(looks_foreign, checked)):
            message = "Some text does not look like English, the only language that keyset serves. Expect poor phrases."
            warnings.warn(message, LanguageWarning, stacklevel=2)
        worded = [text for text in checked if text.strip()]
        rankings = iter(self._ranker.rank(worded, top) if worded else ())
        return [self._best(next(rankings), top) if text.strip() else [] for text in checked]

    def _best(self, ranking: Iterable[Keyphrase], top: int) -> list[Keyphrase]:
        kept: dict[str, Keyphrase] = {}
        for phrase in ranking:
            if phrase.text and phrase.text not in self._block:
                kept.setdefault(stem_phrase(phrase.text), phrase)
                if len(kept) == top:
                    break
        return list(kept.values())
