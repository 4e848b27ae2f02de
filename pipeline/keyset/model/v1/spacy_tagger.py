"""spaCy's tagger over keyset's own tokens: an option, as it needs a model that is installed apart."""

from keyset.errors import KeysetError, require
from keyset.text.lexicon import PENN, usual_tag
from keyset.text.tagger import Tagger
from keyset.text.tokens import Tokens

_TOKENS_PER_PASS = 5000


def spacy_tagger(model: str) -> Tagger:
    """`model` is an installed spaCy pipeline or a folder."""
    spacy = require("spacy", extra="spacy")
    try:
        pipeline = spacy.load(model, exclude=["parser", "ner", "lemmatizer", "senter", "attribute_ruler"])
    except OSError as error:
        raise KeysetError(f"spaCy has no model {model}. Run: python -m spacy download en_core_web_sm") from error

    def tag(tokens: Tokens) -> str:
        parts = (tokens.words[at : at + _TOKENS_PER_PASS] for at in range(0, len(tokens.words), _TOKENS_PER_PASS))
        tagged = [token for part in parts for token in pipeline(spacy.tokens.Doc(pipeline.vocab, part))]
        # spaCy takes links, emoji and contractions for nouns, so it decides only among the open classes.
        return "".join(
            usual if (usual := usual_tag(token.text, True)) not in "NSPJVZEDG" else PENN.get(token.tag_, "X")
            for token in tagged
        )

    return tag
