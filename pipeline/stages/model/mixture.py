"""The examples that a network trains on, and the development documents that it is judged on."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt

from keyset.model.training.examples import Example, bracketed, recased
from keyset.records import Document, Span
from keyset.settings import Settings
from keyset.tables import read_documents
from keyset.text.languages import ENGLISH
from stages import params
from stages.run import documents_path, source_path
from stages.treebank import read_treebank

_HELD_OUT_EVERY = 3


class Corpus(Settings):
    """`noun_phrases` is a file of labels that lists them for some texts, and `treebanks` are the texts' parses."""

    language: str = ENGLISH
    weight: PositiveFloat = 1
    documents: PositiveInt | None = None
    authors: bool = False
    noun_phrases: Path | None = None
    treebanks: tuple[str, ...] = ()


class Mixture(Settings):
    """`sentences` names, for some languages, a file of sentences with their noun phrases in brackets."""

    corpora: dict[str, Corpus] = Field(default_factory=dict)
    sentences: dict[str, Path] = Field(default_factory=dict)
    most_sentences: PositiveInt | None = None


def mixture(name: str) -> Mixture:
    return Mixture.parse(params.load()["mixtures"].get(name), where=f"params.yaml, mixtures.{name}")


def splits(corpus: str) -> tuple[list[Document], list[Document]]:
    """Training and development documents. A corpus with only a `dev` split trains on two thirds of it."""
    train, dev = (read_documents(documents_path(corpus), split) for split in ("train", "dev"))
    if train:
        return train, dev
    return [each for at, each in enumerate(dev) if at % _HELD_OUT_EVERY], dev[::_HELD_OUT_EVERY]


def _located(phrases: list[str], text: str) -> tuple[Span, ...]:
    """Every occurrence, with the longest phrase first where they overlap."""
    either = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return tuple(match.span() for match in re.finditer(rf"(?<![\w-])(?:{either})(?![\w-])", text, re.IGNORECASE))


def _corpus_examples(name: str, corpus: Corpus) -> Iterator[Example]:
    train, dev = splits(name)
    size = min(corpus.documents or len(train), len(train))
    rows = map(json.loads, corpus.noun_phrases.read_bytes().splitlines()) if corpus.noun_phrases else ()
    listed = {row["id"]: row["keyphrases"] + row["other_noun_phrases"] for row in rows if "other_noun_phrases" in row}
    for document in random.Random(0).sample(train, size):
        located = _located(listed[document.id], document.text) if document.id in listed else None
        yield Example(document.text, document.gold, located, corpus.weight, corpus.authors, not corpus.authors)
    held_out = {document.id for document in dev}
    for sentence in (each for file in corpus.treebanks for each in read_treebank(source_path(file))):
        if sentence.document not in held_out:
            yield Example(sentence.text, noun_phrases=tuple(sentence.noun_phrases))


def examples(chosen: Mixture) -> dict[str, list[Example]]:
    """By language."""
    found: dict[str, list[Example]] = {}
    for name, corpus in chosen.corpora.items():
        found.setdefault(corpus.language, []).extend(_corpus_examples(name, corpus))
    chooser = random.Random(0)
    for code, path in chosen.sentences.items():
        written = [
            bracketed(line, code, chooser)
            for line in path.read_text(encoding="utf-8").splitlines()[: chosen.most_sentences]
        ]
        variants = [recased(each, chooser) if code == ENGLISH else each for each in written]
        found.setdefault(code, []).extend(written + variants)
    return found
