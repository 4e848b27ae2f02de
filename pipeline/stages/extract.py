"""Stage: one method's top 15 for the test split of some benchmarks."""

from keyset.extractors.extractor import Extractor
from keyset.scoring.f1 import CUTOFFS
from keyset.settings import Settings
from keyset.tables import read_documents, write_predictions
from stages import params
from stages.run import documents_path, predictions_path, run


class ExtractSettings(Settings):
    methods: list[str]


def extract(method: str, *benchmarks: str) -> None:
    extractor = Extractor(method, **params.method_settings(method))
    for benchmark in benchmarks or params.benchmarks():
        documents = read_documents(documents_path(benchmark), "test")
        found = extractor.extract([document.text for document in documents], top=max(CUTOFFS))
        write_predictions(predictions_path(method, benchmark), zip((d.id for d in documents), found, strict=True))


if __name__ == "__main__":
    run(extract)
