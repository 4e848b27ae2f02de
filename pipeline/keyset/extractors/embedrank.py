"""EmbedRank (Bennani-Smires et al., 2018): the cosine between a phrase and its document, each embedded alone."""

from collections.abc import Iterable, Sequence

from keyset.encoders.onnx import MINILM, OnnxEncoder
from keyset.extractors.base import Method, Runtime, by_score
from keyset.records import Keyphrase
from keyset.settings import Settings
from keyset.text.patterns import pattern_candidates
from keyset.text.tagger import lexicon_tags
from keyset.text.tokens import tokenize


class EmbedRankSettings(Settings):
    model: str = MINILM


def content_words(text: str) -> str:
    """EmbedRank embeds a document's nouns and adjectives only."""
    tokens = tokenize(text)
    return " ".join(word for word, tag in zip(tokens.words, lexicon_tags(tokens), strict=True) if tag in "NSPJ")


class EmbedRank(Method):
    settings_type = EmbedRankSettings

    def __init__(self, settings: EmbedRankSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self._encoder = OnnxEncoder(settings.model, device=runtime.device, threads=runtime.threads)

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        sets = [pattern_candidates(text) for text in texts]
        documents = self._encoder.embed([content_words(text) for text in texts])
        phrases = iter(self._encoder.embed([each.text for candidates in sets for each in candidates]))
        return [
            by_score(candidates, [next(phrases) @ document for _ in candidates], text)
            for text, candidates, document in zip(texts, sets, documents, strict=True)
        ]
