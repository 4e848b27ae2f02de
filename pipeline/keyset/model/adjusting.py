"""Fit a linear correction of the worth to a user's labels. The networks stay as they are, so it needs no torch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from keyset.model.batches import batches, gold_numbers
from keyset.model.choosing import log_shares, ranks
from keyset.model.measuring import Judged, f1_at
from keyset.model.scorer import Scorer, averaged, phrase_hashes, terms
from keyset.model.vocabulary import Vocabulary
from keyset.model.weights import Adjustment
from keyset.text.languages import Language, scoring_stems

_CHARACTERS_PER_BATCH = 200_000
_RIVALS = 80  # of a document's phrases; the others have next to no odds
_PULL = 30.0  # toward the shipped weights, as a Gaussian prior's precision on each standardised term
_KNOWN = 2  # the first terms, which say how often the phrase was a label


@dataclass(frozen=True)
class _Part:
    judged: Judged
    terms: np.ndarray
    label: np.ndarray  # each phrase's number among the labels of all documents, or -1
    document: np.ndarray  # among all documents
    documents: range


class Labelled:
    """Texts of one language with their keyphrases, read and scored once for any number of fits."""

    def __init__(
        self, scorer: Scorer, language: Language, texts: Sequence[str], keyphrases: Sequence[Sequence[str]]
    ) -> None:
        self._terms = scorer.model.terms
        self._labels = [phrase for phrases in keyphrases for phrase in phrases]
        vocabulary = Vocabulary(self._labels, language)
        numbers = iter(vocabulary.numbers(vocabulary.hashes).tolist())
        self._own = [{next(numbers) for _ in phrases} for phrases in keyphrases]
        golds = [tuple(dict.fromkeys(scoring_stems(each, language.code) for each in phrases)) for phrases in keyphrases]
        self._parts = []
        for part in batches(range(len(texts)), list(map(len, texts)), _CHARACTERS_PER_BATCH):
            if reading := scorer.read([texts[at] for at in part], language):
                outputs, own = scorer.outputs(reading), [golds[at] for at in part]
                scored = averaged(reading, outputs)
                gold = gold_numbers(reading.tokens, reading.spans, own, language.code)
                self._parts.append(
                    _Part(
                        Judged(scored, gold, np.array(list(map(len, own)))),
                        terms(scored, outputs, np.zeros(len(gold))),
                        vocabulary.numbers(phrase_hashes(reading)),
                        reading.spans.document + part[0],
                        range(part[0], part[-1] + 1),
                    )
                )
        self.documents = len(texts)
        found = sum(len(set(part.judged.gold[part.judged.gold >= 0].tolist())) for part in self._parts)
        self.reachable: float = found / sum(map(len, golds))

    def fit(self, chosen: np.ndarray) -> Adjustment:
        """To the `chosen` documents: the weights under which a softmax over each one's phrases favours its gold."""
        counts = Counter(label for at in np.flatnonzero(chosen).tolist() for label in self._own[at])
        times = self._times(counts)
        columns = []
        for part in self._parts:
            worth, hits = part.judged.scored.worth, part.judged.gold >= 0
            order = np.lexsort((-worth, part.document))
            is_rival = np.zeros(len(worth), dtype=bool)
            is_rival[order] = ranks(part.document[order]) < _RIVALS
            rows = np.flatnonzero(chosen[part.document] & (is_rival | hits | (times[part.label] > 0)))
            # A document's own labels must not vouch for its phrases, as they could not on new text.
            pairs = zip(part.label[rows].tolist(), part.document[rows].tolist(), strict=True)
            by_others = times[part.label[rows]] - np.array([label in self._own[at] for label, at in pairs], dtype=int)
            columns.append((_with_times(part.terms[rows], by_others), worth[rows], hits[rows], part.document[rows]))
        described, worth, hits, document = map(np.concatenate, zip(*columns, strict=True))
        spread = np.maximum(described.std(axis=0), 0.3)
        described = (described - described.mean(axis=0)) / spread
        mass = np.bincount(document, hits)[document]

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            shares = log_shares(worth + described @ weights.astype(np.float32), document)
            slope = (mass * np.exp(shares) - hits).astype(np.float32) @ described
            return -shares[hits].sum() + _PULL / 2 * weights @ weights, slope + _PULL * weights

        fitted = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
        labels = {self._labels[number]: count for number, count in sorted(counts.items())}
        return Adjustment(weights=tuple(np.round(fitted / spread, 5).tolist()), labels=labels)

    def f1(self, adjustment: Adjustment | None) -> np.ndarray:
        """(cutoffs, documents)."""
        scores = np.zeros((3, self.documents))
        for part in self._parts:
            judged = part.judged
            if adjustment:
                times = self._times({at: adjustment.labels.get(label, 0) for at, label in enumerate(self._labels)})
                change = _with_times(part.terms, times[part.label]) @ np.array(adjustment.weights, dtype=np.float32)
                judged = replace(judged, scored=replace(judged.scored, worth=judged.scored.worth + change))
            scores[:, part.documents] = f1_at([judged], self._terms)
        return scores

    def _times(self, counts: dict[int, int]) -> np.ndarray:
        """By a label's number, and 0 for -1."""
        times = np.zeros(len(self._labels) + 1, dtype=int)
        times[list(counts)] = list(counts.values())
        return times


def _with_times(described: np.ndarray, times: np.ndarray) -> np.ndarray:
    return np.column_stack([np.log1p(times), times > 0, described[:, _KNOWN:]]).astype(np.float32)
