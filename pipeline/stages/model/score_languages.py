"""Stage: one baseline on the development splits that are not in English."""

from functools import partial
from typing import Any

from keyset.extractors.extractor import Extractor
from keyset.scoring.f1 import CUTOFFS, score
from keyset.settings import Settings
from keyset.storage import write_json
from keyset.tables import read_documents
from keyset.text.languages import ENGLISH, scoring_stems
from stages import params
from stages.run import SCORES, documents_path, run

_ASKED_FOR = 50  # more than are scored, since a method that reads a text as English leaves variants in


class LanguageSettings(Settings):
    """`corpora` gives each one's language, and `methods` each one's settings."""

    corpora: dict[str, str]
    methods: dict[str, dict[str, Any]]


def score_languages(method: str) -> None:
    settings, scores = params.section("score_languages", LanguageSettings), {}
    for corpus, code in settings.corpora.items():
        extractor = Extractor(method, language=code, **settings.methods[method])
        if not extractor.serves(code):  # KeyBERT takes no language, and follows its encoder's
            extractor.language = ENGLISH
        documents = read_documents(documents_path(corpus), "dev")
        found = extractor.extract([each.text for each in documents], _ASKED_FOR)
        phrases = [[phrase.text for phrase in each] for each in found]
        measures = score(phrases, [each.gold for each in documents], stem=partial(scoring_stems, code=code))
        scores[corpus] = [round(measures[f"f1@{k}"], 4) for k in CUTOFFS]
    write_json(SCORES / f"model/baseline-{method}.json", {"settings": settings.methods[method], "f1": scores})


if __name__ == "__main__":
    run(score_languages)
