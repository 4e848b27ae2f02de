"""`keyset.topics`: a corpus's topics as a DataFrame."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from keyset.bulk.extraction import shards
from keyset.corpus.discovery import MOST_TOPICS, discover
from keyset.corpus.groups import NO_GROUP, Labels, group_frame
from keyset.corpus.report import topic_frame
from keyset.corpus.spool import Spool, scratch_database
from keyset.errors import KeysetError
from keyset.extractors.arguments import Block, checked_count, checked_texts, listed_phrases
from keyset.extractors.extractor import Extractor
from keyset.records import Document


def topics(
    texts: str | Iterable[str],
    by: Iterable[Any] | None = None,
    *,
    method: str = "keyset",
    top: int = 10,
    topics: int = MOST_TOPICS,
    language: str = "auto",
    block: Block = None,
    **settings: Any,
) -> pd.DataFrame:
    """A row for each topic, the most characteristic first: `topic`, `documents`, `variants`, `share` and more.

    `by` holds a year, date or category for each text. There is then a row for each topic and `group`, whose
    `documents` and `share` are the group's. `top` is the number of keyphrases a text, and `topics` the most to return.
    Other keywords go to `Extractor`.
    """
    checked, most, blocked = checked_texts(texts), checked_count(topics, "topics"), listed_phrases(block, "block")
    values = None if by is None else _checked_groups(by, len(checked))
    groups = None
    if values is not None:
        labels = Labels()
        for value in values:
            labels.add(_label(value))
        groups = labels.groups("by")
    extractor = Extractor(method, block=blocked, language=language, **settings)
    results = (
        pair
        for shard in shards(Document(str(number), text) for number, text in enumerate(checked))
        for pair in zip(shard, extractor.extract([document.text for document in shard], top), strict=True)
    )
    with scratch_database() as database:
        corpus = discover(results, Spool(database), language=extractor.language, most=most, block=blocked)
    frame = topic_frame(corpus, groups)
    if groups is None or values is None:
        return frame
    by_group = group_frame(corpus, groups).sort_values("group", key=pd.Index(groups.names).get_indexer, kind="stable")
    frame = frame.drop(columns=["documents", "share"]).merge(by_group, "left", "topic")
    # A year that came as a number goes back as one.
    given = {_label(value) or NO_GROUP: value for value in values}
    if given.keys() >= set(groups.names):
        frame["group"] = frame["group"].map(given)
    first = ["topic", "documents", "variants", "group", "group_documents", "share"]
    return frame[[*first, *frame.columns.difference(first, sort=False)]].reset_index(drop=True)


def _checked_groups(by: object, texts: int) -> list[Any]:
    if not isinstance(by, Iterable) or isinstance(by, str | bytes | Mapping) or getattr(by, "ndim", 1) != 1:
        raise KeysetError(f"by must hold a value for each text, as frame['year'] does, and not be {type(by).__name__}.")
    if len(values := list(by)) != texts:
        raise KeysetError(f"by has {len(values):,} values, and there are {texts:,} texts.")
    if not all(map(pd.api.types.is_scalar, values)):
        raise KeysetError("by must hold one year, date or category for each text.")
    return values


def _label(value: Any) -> str:
    if pd.isna(value):
        return ""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else " ".join(str(value).split())
