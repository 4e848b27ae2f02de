"""From a scored batch to each text's keyphrases, as the caller steers them."""

from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import compress, pairwise

import numpy as np

from keyset.model.batches import phrase_texts, written
from keyset.model.choosing import LARGEST_AUTOMATIC, Picks, Scored, SetTerms, choose, offered, worth_keeping
from keyset.model.facts import Kind
from keyset.model.features import Reading
from keyset.records import Keyphrase, Span

_NO_NOUN_PHRASE = 0.01


@dataclass(frozen=True)
class Steering:
    """With `listed`, the candidates are a vocabulary's terms, and none is padding. `name_bonus` is added to names."""

    block: Container[str] | None = None
    listed: bool = False
    max_words: int | None = None
    diversity: float | None = None
    name_bonus: float | None = None


def _names(reading: Reading) -> np.ndarray:
    """The phrases that occur as a whole run of capitalised words, where capitals mean something."""
    tokens, spans = reading.tokens, reading.spans
    capital = tokens.fact("capital") & (tokens.kind == Kind.CONTENT)
    named = capital & ~((tokens.opens | tokens.in_title_case) & tokens.fact("ordinary"))
    named |= capital & tokens.opens & ~tokens.in_title_case & np.roll(named, -1) & tokens.fact("name")
    inside = (named | (tokens.kind < Kind.NUMBER))[spans.members].all(axis=1)
    is_run = inside & named[spans.first] & named[spans.last] & ~named[spans.first - 1] & ~named[spans.last + 1]
    is_run &= (tokens.kind[spans.members] == Kind.CONTENT).sum(axis=1) == spans.size
    return np.bincount(spans.phrase, is_run) > 0


def _parts_of(phrases: np.ndarray, scored: Scored, terms: SetTerms) -> np.ndarray:
    """The phrases that occur within the marked `phrases`, and inside a noun phrase."""
    spans = scored.reading.spans
    covered = np.zeros(len(scored.reading.tokens.word), dtype=bool)
    covered[spans.members[phrases[spans.phrase]]] = True
    is_within = np.bincount(spans.phrase, covered[spans.first] & covered[spans.last]) > 0
    return is_within & (scored.intact >= terms.least_intact)


def keyphrases(scored: Scored, terms: SetTerms, top: int | None, steering: Steering) -> list[list[Keyphrase]]:
    """A `top` of None lets the model choose each set's size."""
    reading = scored.reading
    tokens, spans = reading.tokens, reading.spans
    allowed = np.ones(len(spans.document), dtype=bool)
    may_overlap = allowed.copy() if steering.listed else ~allowed
    if steering.name_bonus is not None:
        is_name = _names(reading)
        worth, whole = scored.worth + steering.name_bonus * is_name, np.maximum(scored.whole, is_name)
        scored, may_overlap = replace(scored, worth=worth, whole=whole), may_overlap | is_name
    stands_in = ~allowed
    if steering.max_words:
        members = spans.first_members
        words = 1 + (tokens.starts[members[:, 1:]] > tokens.ends[members[:, :-1]]).sum(axis=1)
        allowed &= words <= steering.max_words
        stands_in = (words == steering.max_words) & _parts_of(offered(scored, terms) & ~allowed, scored, terms)
    if steering.block:
        # Blocked phrases go first, or they would crowd out their neighbours. Most spans are not worth asking about.
        allowed &= (scored.intact > _NO_NOUN_PHRASE) | may_overlap
        numbers = np.flatnonzero(allowed)
        allowed[numbers] = [text not in steering.block for text in phrase_texts(tokens, spans, numbers)]
    if not steering.listed:
        # Under a limit, a part of a phrase that is too long stands in for it, however small its own share.
        whole = np.maximum(scored.whole, scored.intact / 2) if steering.max_words else scored.whole
        allowed &= offered(replace(scored, whole=whole, worth=np.where(allowed, scored.worth, -1e6)), terms) | stands_in
    picks = choose(
        scored, terms, top or LARGEST_AUTOMATIC, allowed, may_overlap=may_overlap, diversity=steering.diversity
    )
    if top is None:
        kept = worth_keeping(picks, scored, terms)
        picks = Picks(*(column[kept] for column in picks))
    return _records(reading, picks)


def _records(reading: Reading, picks: Picks) -> list[list[Keyphrase]]:
    """Each phrase in its first spelling, with the occurrences that are spelled so. The first phrase scores 1."""
    tokens, spans = reading.tokens, reading.spans
    counts = spans.count[picks.phrase]
    stops = np.cumsum(counts)
    firsts = stops - counts
    occurrences = np.repeat(spans.earliest[picks.phrase] - firsts, counts) + np.arange(counts.sum())
    starts, ends = tokens.starts[spans.first[occurrences]], tokens.ends[spans.last[occurrences]]
    spellings = written(tokens, starts, ends)
    document = np.repeat(picks.document, counts)
    offsets = tokens.ends[tokens.boundaries[document]]
    places = list(zip((starts - offsets).tolist(), (ends - offsets).tolist(), strict=True))
    for at in np.flatnonzero(np.array([bool(each.passes) for each in tokens.cleaned])[document]).tolist():
        places[at] = tokens.cleaned[document[at]].original(*places[at])

    own: list[tuple[Span, ...]] = [(places[first],) for first in firsts.tolist()]
    recurring = np.flatnonzero(counts > 1)
    for at, first, stop in zip(recurring.tolist(), firsts[recurring].tolist(), stops[recurring].tolist(), strict=True):
        own[at] = tuple(compress(places[first:stop], map(spellings[first].__eq__, spellings[first:stop])))
    scores = np.exp(picks.gain - picks.gain[np.arange(len(counts)) - picks.rank]).round(4)
    found = list(map(Keyphrase, map(spellings.__getitem__, firsts.tolist()), scores.tolist(), own))
    edges = np.searchsorted(picks.document, np.arange(len(tokens.cleaned) + 1))
    return [found[start:stop] for start, stop in pairwise(edges.tolist())]
