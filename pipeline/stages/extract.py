"""Stage: one method's top 15 for the test split of one benchmark."""

from keyset.extractors.extractor import Extractor
from keyset.settings import Settings
from keyset.tables import read_documents, write_predictions
from stages import params
from stages.run import benchmark_path, predictions_path, run

TOP = 15  # the last cutoff that is scored


class ExtractSettings(Settings):
    """Each list is a block of stages in dvc.yaml."""

    methods: list[str]
    keybert: list[str]


def extract(method: str, benchmark: str) -> None:
    extractor = Extractor(method, **params.method_settings(method))
    documents = read_documents(benchmark_path(benchmark), "test")
    found = extractor.extract([document.text for document in documents], top=TOP)
    write_predictions(predictions_path(method, benchmark), zip((d.id for d in documents), found, strict=True))


if __name__ == "__main__":
    run(extract)
