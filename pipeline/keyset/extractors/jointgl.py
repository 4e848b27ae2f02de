"""JointGL (Liang et al., 2021): relevance to the document, times centrality among the other phrases."""

from collections.abc import Iterable

from keyset.extractors.base import as_keyphrase
from keyset.extractors.pretrained import PretrainedMethod
from keyset.records import Keyphrase
from keyset.setmatch.jointgl import rank_chunks
from keyset.text.patterns import chunks, group_by_stem
from keyset.text.tagger import lexicon_tags
from keyset.text.tokens import tokenize


class JointGL(PretrainedMethod):
    """Reads the first window only. As in its authors' output, a phrase is ranked once for each occurrence."""

    def _rank(self, text: str) -> Iterable[Keyphrase]:
        tokens = tokenize(text)
        ranges = chunks(tokens, lexicon_tags(tokens))
        candidate_at = {first: each for each in group_by_stem(tokens, ranges) for first in each.positions}
        ranked = rank_chunks(self._encoder, tokens.words, ranges)
        return (as_keyphrase(candidate_at[first], score, text) for (first, _), score in ranked)
