"""Documents as the arrays that training and fitting work on."""

from collections.abc import Sequence
from dataclasses import dataclass

from keyset.encoders.onnx import OnnxEncoder
from keyset.encoders.static import StaticVectors
from keyset.model.v1.document import encoded_documents, static_document
from keyset.model.v1.pool import PhrasePool, make_pool
from keyset.model.v1.reading import Reading, read
from keyset.records import Document
from keyset.text.tokens import tokenize


@dataclass(frozen=True)
class Example:
    """`pool` is None for a text with no candidate."""

    reading: Reading
    pool: PhrasePool | None


def examples(texts: Sequence[str], static: StaticVectors, encoder: OnnxEncoder | None) -> list[Example]:
    """As `keyset` sees the texts or, with no encoder, as `fast` does."""
    readings = [read(text) for text in texts]
    worded = [reading for reading in readings if reading.phrases]
    vectors = iter(
        encoded_documents(worded, static, encoder) if encoder else [static_document(each, static) for each in worded]
    )
    return [Example(each, make_pool(each, next(vectors), static) if each.phrases else None) for each in readings]


@dataclass(frozen=True)
class HeldOut:
    """The pool of a text without its first sentence, and that sentence: a title, a headline or a lead."""

    pool: PhrasePool
    title: Reading


def hold_out_titles(documents: Sequence[Document], static: StaticVectors, encoder: OnnxEncoder) -> list[HeldOut]:
    """No gold is read."""
    titles, bodies = [], []
    for document in documents:
        tokens = tokenize(document.text)
        if len(tokens.sentences) >= 3:
            cut = tokens.starts[tokens.sentences[1][0]]
            titles.append(read(document.text[:cut]))
            bodies.append(document.text[cut:])
    pairs = zip(examples(bodies, static, encoder), titles, strict=True)
    return [HeldOut(body.pool, title) for body, title in pairs if body.pool and title.phrases]
