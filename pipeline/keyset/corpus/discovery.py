"""From each document's keyphrases to the topics of the corpus."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pandas as pd
from scipy.sparse import csc_array

from keyset.corpus.acronyms import definitions
from keyset.corpus.mentions import Finder, Mentions, documents_of, tidy_forms
from keyset.corpus.proposals import Proposals, Proposer
from keyset.corpus.spool import Spool
from keyset.corpus.variants import Merged, Merger, is_empty_talk
from keyset.corpus.words import Words, main_language, words_of
from keyset.records import Document, Keyphrase
from keyset.text.blocklist import BlockList

MOST_TOPICS = 500
_FIRST_DOCUMENTS = 200
_MOST_VARIANTS = 40
_SELDOM = 0.2
_RAREST_ZIPF, _COMMONEST_ZIPF, _ZIPF_A_WORD = 3.0, 6.2, 1.5


@dataclass(frozen=True)
class Topic:
    """`chosen` counts the times that a variant was a document's keyphrase."""

    name: str
    variants: list[str]
    documents: np.ndarray
    chosen: int
    score: float


@dataclass(frozen=True)
class Corpus:
    """Its topics, the most characteristic first."""

    topics: list[Topic]
    size: int
    words: Words

    def matrix(self) -> csc_array:
        """(documents, topics), of booleans."""
        ends = np.cumsum([0, *(len(topic.documents) for topic in self.topics)])
        rows = np.concatenate([np.zeros(0, np.int32), *(topic.documents for topic in self.topics)])
        return csc_array((np.ones(len(rows), bool), rows, ends), (self.size, len(self.topics)))

    def frame(self) -> pd.DataFrame:
        rows = [
            (x.name, len(x.documents), "; ".join(x.variants), len(x.documents) / self.size, x.chosen, x.score)
            for x in self.topics
        ]
        types = {"topic": str, "documents": int, "variants": str, "share": float, "as_keyphrase": int, "score": float}
        return pd.DataFrame(rows, columns=list(types)).astype(types).round({"share": 6, "score": 3})


def discover(
    results: Iterable[tuple[Document, Sequence[Keyphrase]]],
    spool: Spool,
    *,
    language: str = "auto",
    most: int = MOST_TOPICS,
    block: Iterable[str] = (),
) -> Corpus:
    """The results are streamed into `spool`, from which the texts are read once more to count mentions."""
    remaining = iter(results)
    first = list(islice(remaining, _FIRST_DOCUMENTS))
    words = words_of(main_language(document.text for document, _ in first) if language == "auto" else language)
    proposer = Proposer(words)
    for document, keyphrases in chain(first, remaining):
        spool.add(document.id, document.text)
        proposer.add(document.text, keyphrases)
    proposals = proposer.proposals()
    del proposer

    mentions = Mentions(Finder(proposals.phrases, words), proposals.names, proposals.meanings)
    for _, text in spool:
        mentions.add(text, _defined_otherwise(text, proposals, words))
    matrix, blocked = mentions.matrix(), BlockList(block, words.code)
    names = {number: tidy_forms(forms)[0] for number, forms in sorted(mentions.forms.items())}
    names = {number: name for number, name in names.items() if name not in blocked}
    sizes = np.diff(matrix.indptr)
    # A few texts may share nothing, and then their own phrases are the topics.
    for least in (2, 1):
        merged = Merger(proposals, mentions, matrix, names, least).topics()
        recurring = (pair for pair in merged.items() if sizes[pair[1].members].sum() >= least)
        topics = [_topic(head, each, proposals, mentions, matrix) for head, each in recurring]
        if topics := [topic for topic in topics if len(topic.documents) >= least and topic.score > 0]:
            break
    return Corpus(sorted(topics, key=lambda topic: (-topic.score, topic.name))[:most], spool.size, words)


def _defined_otherwise(text: str, proposals: Proposals, words: Words) -> set[int]:
    """The acronyms that this text gives another meaning than the corpus does."""
    pairs = ([proposals.numbers.get(words.phrase_key(each)) for each in pair] for pair in definitions(text, words))
    return {x for x, meaning in pairs if x is not None and proposals.meanings.get(x) not in (None, meaning)}


def _topic(head: int, merged: Merged, proposals: Proposals, mentions: Mentions, matrix: csc_array) -> Topic:
    name, members = tidy_forms(mentions.forms[head])[0], merged.members
    documents = documents_of(matrix, head)
    forms: Counter[str] = mentions.forms[head]
    if members != [head]:
        documents = np.unique(np.concatenate([documents_of(matrix, each) for each in members]))
        forms = sum((mentions.forms[each] for each in members), Counter())
    chosen = sum(proposals.chosen[each] for each in members)
    variants = [name, *(form for form in tidy_forms(forms) if form.lower() != name.lower())][:_MOST_VARIANTS]
    score = _score(name, len(documents), chosen + merged.within / 2, mentions.finder.words)
    return Topic(name, variants, documents, chosen, score)


def _score(name: str, documents: int, chosen: float, words: Words) -> float:
    """High for a phrase that many documents mention, that is often their keyphrase, and that is rare elsewhere.

    "Results" is in most abstracts and the keyphrase of few, and "people" is common in any text.
    """
    zipfs = list(map(words.zipf, words.subject(name)))
    if not (chosen and zipfs) or is_empty_talk(name, words):
        return 0
    zipf = max(min(zipfs) - _ZIPF_A_WORD * (len(zipfs) - 1), _RAREST_ZIPF)
    rarity = max(_COMMONEST_ZIPF - zipf, 0.2) / (_COMMONEST_ZIPF - _RAREST_ZIPF)
    is_subject = min(1, chosen / documents)
    return documents * math.sqrt(is_subject) * min(1, is_subject / _SELDOM) * rarity**2
