"""`fast`: the span model on static vectors alone. No transformer runs."""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field, FiniteFloat, PositiveInt, field_validator
from threadpoolctl import ThreadpoolController

from keyset.encoders.onnx import MINILM, OnnxEncoder
from keyset.errors import KeysetError
from keyset.extractors.base import Method, Runtime
from keyset.model.batches import batches
from keyset.model.features import Reading
from keyset.model.ranking import Steering, keyphrases
from keyset.model.scorer import Scorer
from keyset.model.vocabulary import Vocabulary
from keyset.model.weights import SHIPPED, ModelName, find_model, is_version_1
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.languages import ENGLISH, SERVED, Language, language

_CHARACTERS_PER_BATCH = 120_000  # a larger one takes more memory, and is no quicker
_BYTES_OF_A_BATCH = 30_000_000


class SetSettings(Settings):
    """`names` offers the proper names inside longer phrases too, and adds `name_bonus` to every name's worth.

    `tagger` and `spacy_model` act only on weights of version 1.
    """

    model: str = MINILM
    weights: str | None = None
    tagger: Literal["lexicon", "spacy"] = "lexicon"
    spacy_model: str = "en_core_web_sm"
    names: bool = False
    name_bonus: FiniteFloat = 1.0
    max_words: PositiveInt | None = None
    diversity: float | None = Field(None, ge=0, le=1)
    vocabulary: tuple[str, ...] | str | None = Field(None, repr=False)

    @field_validator("weights", "vocabulary", mode="before")
    @classmethod
    def _path_as_text(cls, value: object) -> object:
        return os.fspath(value) if isinstance(value, os.PathLike) else value


def _one_ahead(
    read: Callable[[Sequence[str]], Reading | None], parts: Sequence[Sequence[str]]
) -> Generator[Reading | None, None, None]:
    """Like `map`, with the next part being read in a thread while the caller works on this one."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(read, parts[0])
        for part in parts[1:]:
            reading, coming = coming.result(), pool.submit(read, part)
            yield reading
        yield coming.result()


class Fast(Method):
    settings_type = SetSettings
    languages: Sequence[str] = SERVED
    chooses_sets = True
    english_model: ClassVar[ModelName] = "fast"

    def __init__(self, settings: SetSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self._folder = SHIPPED if settings.weights is None else Path(settings.weights).expanduser()
        self._name_bonus = settings.name_bonus if settings.names else None
        if is_version_1(self._folder):
            self._load_version_1()
            return
        self._scorers: dict[ModelName, Scorer] = {}
        self._vocabularies: dict[Language, Vocabulary] = {}
        self._lock = threading.Lock()  # for the caches, and the limit on threads
        self._libraries = ThreadpoolController()
        self._scorer(self.english_model)
        # Once glibc has freed a block this large, it keeps each batch's memory for the next and does not return it.
        np.empty(_BYTES_OF_A_BATCH, dtype=np.uint8)

    def _load_version_1(self) -> None:
        from keyset.model.v1.ranker import Ranker
        from keyset.model.v1.spacy_tagger import spacy_tagger
        from keyset.text.tagger import lexicon_tags

        settings, runtime = self.settings, self.runtime
        if any(each is not None for each in (settings.max_words, settings.diversity, settings.vocabulary)):
            raise KeysetError(f"{self._folder} holds weights of version 1: no max_words, diversity or vocabulary.")
        self.languages, self.chooses_sets = (ENGLISH,), False
        is_fast = self.english_model == "fast"
        self._version_1 = Ranker(
            self._folder,
            settings.model,
            None if is_fast else OnnxEncoder(settings.model, device=runtime.device, threads=runtime.threads),
            tagger=spacy_tagger(settings.spacy_model) if settings.tagger == "spacy" else lexicon_tags,
            block=runtime.block,
            name_bonus=self._name_bonus,
        )

    def _scorer(self, name: ModelName) -> Scorer:
        if name not in self._scorers:
            is_named = name != "multilingual" and "model" in self.settings.model_fields_set
            self._scorers[name] = Scorer(
                *find_model(self._folder, name),
                source=self.settings.model if is_named else None,
                device=self.runtime.device,
                threads=self.runtime.threads,
            )
        return self._scorers[name]

    def rank(self, texts: Sequence[str], top: int) -> Sequence[Iterable[Keyphrase]]:
        return self.rank_in(language(ENGLISH), texts, top)

    def rank_in(self, language: Language, texts: Sequence[str], top: int | None) -> Sequence[Iterable[Keyphrase]]:
        if not self.chooses_sets:
            assert top is not None
            return self._version_1.rank(texts, top)
        settings = self.settings
        listed = settings.vocabulary is not None
        block = self.runtime.block.read_as(language.code)
        steering = Steering(block, listed, settings.max_words, settings.diversity, self._name_bonus)
        rankings: list[list[Keyphrase]] = []
        # The products are small: BLAS's threads would only wait for each other, and for other workers.
        with self._lock, self._libraries.limit(limits=1, user_api="blas"):
            scorer = self._scorer(self.english_model if language.code == ENGLISH else "multilingual")
            if listed and language not in self._vocabularies:
                self._vocabularies[language] = Vocabulary(settings.vocabulary, language)
            parts = list(batches(texts, list(map(len, texts)), _CHARACTERS_PER_BATCH))
            read = partial(scorer.read, language=language, vocabulary=self._vocabularies.get(language))
            # Scoring takes one core, so the encoder goes on with the next batch on the others.
            overlaps = scorer.model.layers and self.runtime.threads != 1 and len(parts) > 1
            with closing(_one_ahead(read, parts) if overlaps else (read(part) for part in parts)) as readings:
                for part, reading in zip(parts, readings, strict=True):
                    if reading:
                        rankings += keyphrases(scorer.score(reading, language), scorer.model.terms, top, steering)
                    else:
                        rankings += [[] for _ in part]
        return rankings
