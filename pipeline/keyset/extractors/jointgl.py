"""JointGL (Liang et al., 2021): relevance to the document, times centrality among the other phrases."""

from collections.abc import Iterable, Sequence

from keyset.extractors.base import Method, Runtime, as_keyphrase
from keyset.extractors.pretrained import PretrainedSettings, load_encoder
from keyset.records import Keyphrase
from keyset.setmatch.jointgl import rank_chunks
from keyset.text.patterns import chunks, group_by_stem
from keyset.text.tagger import lexicon_tags
from keyset.text.tokens import tokenize


class JointGL(Method):
    """Reads the first window only. As in its authors' output, a phrase is ranked once for each occurrence."""

    settings_type = PretrainedSettings

    def __init__(self, settings: PretrainedSettings, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self._encoder = load_encoder(settings.model, runtime)

    def rank(self, texts: Sequence[str], top: int) -> list[Iterable[Keyphrase]]:
        return [self._rank(text) for text in texts]

    def _rank(self, text: str) -> Iterable[Keyphrase]:
        tokens = tokenize(text)
        ranges = chunks(tokens, lexicon_tags(tokens))
        candidate_at = {first: each for each in group_by_stem(tokens, ranges) for first in each.positions}
        ranked = rank_chunks(self._encoder, tokens.words, ranges)
        return (as_keyphrase(candidate_at[first], score, text) for (first, _), score in ranked)
