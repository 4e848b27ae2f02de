"""Put like queries together, so that ten football matches take one line of a briefing."""

from collections.abc import Sequence
from dataclasses import dataclass

from keyset.corpus.words import Words, split
from keyset.trends.archive import QueryNote
from keyset.trends.coverage.queries import is_fixture, loose_key, sides

_TELLING_ZIPF = 5.0


@dataclass
class Group:
    """Its queries, the most searched first."""

    notes: list[QueryNote]
    fixtures: bool = False


def grouped(notes: Sequence[QueryNote], words: Words) -> list[Group]:
    """Queries are alike if one's words are all in the other, or they share two. A first name is not enough."""
    fixtures = Group([], fixtures=True)
    teams = {words.phrase_key(side) for note in notes if is_fixture(note.query) for side in sides(note.query)}
    groups: list[Group] = []
    for note in sorted(notes, key=lambda note: -note.weight):
        if is_fixture(note.query) or words.phrase_key(note.query) in teams:
            group = fixtures
        else:
            alike = (x for x in groups if not x.fixtures and _alike(note.query, x.notes[0].query, words))
            group = next(alike, Group([]))
        if not group.notes:
            groups.append(group)
        group.notes.append(note)
    return groups


def _alike(query: str, other: str, words: Words) -> bool:
    ours, theirs = (
        {loose_key(word, words): word for word in split(each)[1::2] if not (words.is_function(word) or word.isdigit())}
        for each in (query, other)
    )
    shared = ours.keys() & theirs.keys()
    if words.phrase_key(query) == words.phrase_key(other):
        return True
    is_enough = len(shared) >= min(2, len(ours), len(theirs))
    return is_enough and any(words.zipf(ours[key]) < _TELLING_ZIPF or len(shared) > 1 for key in shared)
