"""A spaCy component, `nlp.add_pipe("keyset")`, that sets `doc._.keyphrases`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from keyset.errors import require
from keyset.extractors.extractor import Extractor
from keyset.records import Keyphrase

__all__ = ["KeysetComponent"]

_spacy = require("spacy", extra="spacy")
_GROUP, _LABEL = "keyphrases", "KEYPHRASE"


class KeysetComponent:
    """Each phrase becomes one span, best first, with its score in `span._.keyphrase_score`.

    The spans are kept in `doc.spans`, which spaCy can save and send between processes.
    """

    def __init__(self, extractor: Extractor, top: Any) -> None:
        extractor.extract([], top)  # so that a wrong `top` fails here, and not at the first text
        self.extractor = extractor
        self.top = top
        # Not on import: spaCy imports every installed component, and other libraries use the same name.
        _spacy.tokens.Doc.set_extension("keyphrases", getter=_keyphrases, force=True)
        _spacy.tokens.Span.set_extension("keyphrase_score", default=None, force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy in another process must set the extensions there."""
        return type(self), (self.extractor, self.top)

    def __call__(self, doc: Any) -> Any:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Any], batch_size: int = 128) -> Iterator[Any]:
        for batch in _spacy.util.minibatch(docs, batch_size):
            for doc, phrases in zip(batch, self.extractor.extract([doc.text for doc in batch], self.top), strict=True):
                doc.spans[_GROUP] = _spans(doc, phrases)
                yield doc


def _keyphrases(doc: Any) -> list[Any]:
    return list(doc.spans.get(_GROUP, ()))


def _spans(doc: Any, phrases: Sequence[Keyphrase]) -> list[Any]:
    """A phrase's first occurrence that spaCy's tokens fit, or else its first, widened to whole tokens."""
    spans = {}
    for phrase in phrases:
        places = (
            doc.char_span(start, end, _LABEL, alignment_mode=mode)
            for mode in ("strict", "expand")
            for start, end in sorted(phrase.spans)
        )
        span = next((each for each in places if each is not None), None)
        if span is not None and (span.start, span.end) not in spans:
            span._.keyphrase_score = phrase.score
            spans[span.start, span.end] = span
    return list(spans.values())


@_spacy.Language.factory(
    "keyset",
    default_config={"method": "keyset", "top": 10, "settings": {}},
    assigns=["doc.spans", "doc._.keyphrases", "span._.keyphrase_score"],
)
def make_component(nlp: Any, name: str, method: str, top: int | str, settings: dict[str, Any]) -> KeysetComponent:
    """`settings` holds the other keywords of `Extractor`."""
    return KeysetComponent(Extractor(method, **settings), top)
