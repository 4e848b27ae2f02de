"""The files of `keyset topics`."""

import csv
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from keyset.corpus.discovery import Corpus, Topic
from keyset.corpus.folder import publishing
from keyset.corpus.groups import Groups, group_frame, trend_frame
from keyset.corpus.mentions import Finder
from keyset.corpus.pages import PAGE_OPENING, write_csv, write_page
from keyset.corpus.spool import Spool
from keyset.corpus.words import split
from keyset.render.csv_text import safe_cell

OPENINGS = {
    "topics.html": PAGE_OPENING,
    "topics.csv": b"topic,documents,variants,share,as_keyphrase,",
    "documents.csv": b"id,topic\n",
    "groups.csv": b"group,topic,documents,group_documents,",
}
_PASSAGES, _PASSAGE_WORDS, _SIDE_CHARACTERS = 3, 14, 200
_WORTH_A_LOOK = 0.02
_TRENDS_SHOWN, _GROUPS_SHOWN, _TOPICS_A_GROUP = 10, 60, 6


class Passage(NamedTuple):
    id: str
    before: str
    mention: str
    after: str


def topic_frame(corpus: Corpus, groups: Groups | None) -> pd.DataFrame:
    return corpus.frame().join(trend_frame(corpus, groups)) if groups and groups.dated.sum() > 1 else corpus.frame()


def write_topics(corpus: Corpus, spool: Spool, groups: Groups | None, folder: Path) -> None:
    """The files appear together or not at all."""
    frame = topic_frame(corpus, groups)
    with publishing(folder, OPENINGS) as draft:
        write_csv(draft / "topics.csv", frame)
        _write_documents(corpus, spool, draft / "documents.csv")
        by_group = None
        if groups:
            table = group_frame(corpus, groups)
            if "trend" in frame:
                table = table.merge(frame[["topic", "trend"]], "left", "topic")
            write_csv(draft / "groups.csv", table)
            by_group = _by_group(corpus, groups, frame, table)
        rows = [
            row | {"variants": topic.variants[1:], "passages": _passages(topic, corpus, spool)}
            for row, topic in zip(frame.to_dict("records"), corpus.topics, strict=True)
        ]
        with_topic = np.count_nonzero(corpus.matrix().sum(axis=1))
        facts = {"size": corpus.size, "with_topic": with_topic}
        write_page(draft / "topics.html", "corpus:topics.html.jinja", topics=rows, groups=by_group, **facts)


def _write_documents(corpus: Corpus, spool: Spool, path: Path) -> None:
    by_document, names = corpus.matrix().tocsr(), [safe_cell(topic.name) for topic in corpus.topics]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["id", "topic"])
        for number, (name, _) in enumerate(spool):
            found = by_document.indices[by_document.indptr[number] : by_document.indptr[number + 1]]
            writer.writerows((safe_cell(name), names[topic]) for topic in found)


def _passages(topic: Topic, corpus: Corpus, spool: Spool) -> list[Passage]:
    """From the first, the middle and the last of its documents."""
    finder, passages = Finder(topic.variants, corpus.words), []
    for at in np.unique(np.linspace(0, len(topic.documents) - 1, _PASSAGES).astype(int)):
        name, text = spool[topic.documents[at]]
        parts = split(text)
        if found := next(finder.find(parts), None):
            _, start, stop = found
            low, high = max(0, start - 2 * _PASSAGE_WORDS), stop + 2 * _PASSAGE_WORDS
            before = "…" * (low > 1) + "".join(parts[low:start])[-_SIDE_CHARACTERS:]
            after = "".join(parts[stop:high])[:_SIDE_CHARACTERS] + "…" * (high < len(parts) - 1)
            passages.append(Passage(name, before, "".join(parts[start:stop]), after))
    return passages


def _by_group(corpus: Corpus, groups: Groups, frame: pd.DataFrame, table: pd.DataFrame) -> dict[str, Any]:
    """Small groups seldom pass the test, so the topics that come near it are shown as well, and marked."""
    notable = table[table["distinctive"] | ((table["p"] < _WORTH_A_LOOK) & (table["documents"] > 1))]
    of_group = {name: rows.head(_TOPICS_A_GROUP).to_dict("records") for name, rows in notable.groupby("group")}
    largest = np.sort(np.argsort(-groups.sizes, kind="stable")[:_GROUPS_SHOWN])
    shown = [(groups.names[at], groups.sizes[at], of_group.get(groups.names[at], [])) for at in largest]
    periods = [name for name, is_dated in zip(groups.names, groups.dated, strict=True) if is_dated]
    trends = {}
    if "trend" in frame:
        counts, sizes, half = groups.counts(corpus)[groups.dated], groups.sizes[groups.dated], len(periods) // 2
        early, late = (counts[part].sum(axis=0) / sizes[part].sum() for part in (slice(half), slice(half, None)))
        strongest = frame.sort_values("trend_z", key=lambda z: -z.abs(), kind="stable")
        for trend in ("rising", "falling"):
            names = strongest[strongest["trend"] == trend].head(_TRENDS_SHOWN)["topic"]
            trends[trend] = [(x, early[at], late[at], (counts[:, at] / sizes).tolist()) for at, x in names.items()]
    return {"title": groups.title, "count": len(groups.names), "shown": shown, "trends": trends, "periods": periods}
