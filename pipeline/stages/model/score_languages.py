"""Stage: one baseline on the development splits that are not in English."""

from typing import Any

import numpy as np

from keyset.extractors.extractor import Extractor
from keyset.scoring.f1 import CUTOFFS
from keyset.settings import Settings
from keyset.storage import write_json
from keyset.tables import read_documents
from keyset.text.languages import ENGLISH, scoring_stems
from stages import params
from stages.run import SCORES, documents_path, run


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
        f1 = []
        for document, phrases in zip(documents, extractor.extract([each.text for each in documents], 50), strict=True):
            stems = list(dict.fromkeys(scoring_stems(each.text, code) for each in phrases))
            f1.append(
                [200 * len({*stems[:k]} & {*document.gold}) / (len(stems[:k]) + len(document.gold)) for k in CUTOFFS]
            )
        scores[corpus] = np.mean(f1, axis=0).round(4).tolist()
    write_json(SCORES / f"model/baseline-{method}.json", {"settings": settings.methods[method], "f1": scores})


if __name__ == "__main__":
    run(score_languages)
