"""Stage: what the benchmarks hold, and how much of their gold each candidate strategy reaches."""

from statistics import fmean
from typing import Any

import numpy as np

from keyset.model.batches import phrase_texts
from keyset.model.spans import grouped, plausible
from keyset.model.tokens import tokenize
from keyset.records import Document
from keyset.scoring.diversity import diversity
from keyset.scoring.recall import candidate_recall, present_gold
from keyset.storage import write_json
from keyset.tables import read_candidates, read_documents
from keyset.text.languages import ENGLISH
from keyset.text.tokens import truncate
from stages import params
from stages.candidates import CandidateSettings
from stages.model.common import dictionary
from stages.run import SCORES, benchmark_path, candidates_path, run


def _statistics(documents: list[Document], limit: int) -> dict[str, Any]:
    gold = sum(len(each.gold) for each in documents)
    return {
        "documents": len(documents),
        "words": fmean(len(each.text.split()) for each in documents),
        "gold": gold / len(documents),
        "present_truncated": sum(len(present_gold(truncate(each.text, limit), each.gold)) for each in documents) / gold,
        "present": sum(len(present_gold(each.text, each.gold)) for each in documents) / gold,
        "diversity": diversity([each.gold for each in documents]),
    }


def _own_candidates(texts: list[str]) -> list[list[str]]:
    tokens = tokenize(texts, dictionary("english", ENGLISH))
    spans = grouped(tokens, *plausible(tokens))
    found: list[list[str]] = [[] for _ in texts]
    for document, text in zip(spans.document, phrase_texts(tokens, spans, np.arange(len(spans.document))), strict=True):
        found[document].append(text)
    return found


def score_data() -> None:
    limit = params.section("candidates", CandidateSettings).truncate_at
    tests = {benchmark: read_documents(benchmark_path(benchmark), "test") for benchmark in params.benchmarks()}
    golds = {benchmark: [each.gold for each in documents] for benchmark, documents in tests.items()}
    recall = {
        path.stem: {
            benchmark: candidate_recall(
                [[each.text for each in sets[d.id]] for d in tests[benchmark]], golds[benchmark]
            )
            for benchmark, sets in read_candidates(path).items()
        }
        for path in sorted(candidates_path("any").parent.glob("*.parquet"))
    }
    recall["keyset"] = {
        benchmark: candidate_recall(_own_candidates([each.text for each in documents]), golds[benchmark])
        for benchmark, documents in tests.items()
    }
    statistics = {benchmark: _statistics(documents, limit) for benchmark, documents in tests.items()}
    write_json(SCORES / "data.json", {"statistics": statistics, "recall": recall})


if __name__ == "__main__":
    run(score_data)
