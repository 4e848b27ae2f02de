"""The sentences of a Universal Dependencies treebank, with the noun phrases that their trees imply."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from keyset.records import Span

_MODIFIERS = ("compound", "flat", "amod")


class Sentence(NamedTuple):
    document: str
    text: str
    noun_phrases: list[Span]


class _Word(NamedTuple):
    span: Span
    form: str
    tag: str
    head: int
    relation: str


def read_treebank(path: Path) -> Iterator[Sentence]:
    document = ""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        comments = dict(re.findall(r"(?m)^# (newdoc.id|text) = (.*)$", block))
        document = comments.get("newdoc id") or comments.get("newdoc_id") or document
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        yield Sentence(document, comments["text"], _noun_phrases(_words(rows, comments["text"])))


def _words(rows: list[list[str]], text: str) -> list[_Word]:
    """A contraction's part that the text does not spell out, such as "de" in "do", gets the contraction's span."""
    words, at, whole, last_part = [], 0, (0, 0), 0
    for number, form, _, tag, _, _, head, relation, *_ in rows:
        if "." in number:
            continue
        if "-" in number or int(number) > last_part:
            start = max(text.find(form, at), at)
            whole, at = (start, start + len(form)), start + len(form)
        if "-" in number:
            last_part = int(number.partition("-")[2])
        else:
            start = text.find(form, *whole)
            span = whole if start < 0 else (start, start + len(form))
            words.append(_Word(span, form, tag, int(head) - 1, relation))
    return words


def _noun_phrases(words: list[_Word]) -> list[Span]:
    """A noun with the adjectives, nouns and parts of its name that stand next to it. Times are left out."""

    def owner(at: int) -> int:
        word = words[at]
        labels_noun = word.relation == "nummod" and word.head < at
        is_part = word.relation.partition(":")[0] in _MODIFIERS or word.form == "-" or labels_noun
        return owner(word.head) if is_part and word.head >= 0 else at

    owners = [owner(at) for at in range(len(words))]
    found = []
    for at, word in enumerate(words):
        if owners[at] == at and word.tag in ("NOUN", "PROPN") and not word.relation.endswith(("tmod", "unmarked")):
            first = last = at
            while first and owners[first - 1] == at:
                first -= 1
            while last + 1 < len(words) and owners[last + 1] == at:
                last += 1
            found.append((words[first].span[0], words[last].span[1]))
    return found
