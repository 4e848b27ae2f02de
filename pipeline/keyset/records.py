"""The records that pass between the parts of keyset."""

from dataclasses import dataclass
from datetime import datetime

Span = tuple[int, int]

MAX_DOCUMENT_CHARACTERS = 5_000_000


@dataclass(frozen=True, slots=True)
class Document:
    """A text. A labelled one has `gold`: its keyphrases, already stemmed for the scorer.

    `columns` holds the (name, cell) pairs of a table's row that the caller asked to keep.
    """

    id: str
    text: str
    gold: tuple[str, ...] = ()
    columns: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Candidate:
    """The occurrences of one stem: character `spans`, and the `positions` of their first tokens."""

    text: str
    stem: str
    spans: tuple[Span, ...] = ()
    positions: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Keyphrase:
    """A phrase as written, with whitespace collapsed. A higher score is better.

    Each span is a (start, end) in characters that slices back to `text`, whitespace aside.
    A phrase that a method invented has none.
    """

    text: str
    score: float
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Post:
    """A news post. `published` carries its time zone. `headline` and `link` are empty if the input lacks them."""

    published: datetime
    text: str
    outlet: str = ""
    headline: str = ""
    link: str = ""
