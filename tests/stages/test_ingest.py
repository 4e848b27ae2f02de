from statistics import fmean

import pytest

from stages import params
from stages.corpora import READERS


@pytest.mark.parametrize(
    ("corpus", "sizes", "gold"),
    [
        ("inspec", {"train": 1000, "dev": 500, "test": 500}, 9.8),
        ("duc2001", {"test": 308}, 8.1),
        ("semeval2010", {"dev": 144, "test": 100}, 12.0),
    ],
)
def test_the_real_corpora(root, shared, corpus, sizes, gold):
    settings = params.load(root / "params.yaml")["ingest"][corpus]
    splits = READERS[settings["reader"]](*(shared / "mirror" / name for name in settings["files"]))
    assert {split: len(documents) for split, documents in splits.items()} == sizes
    assert fmean(len(each.gold) for each in splits["test"]) == pytest.approx(gold, abs=0.06)
    assert len({each.id for documents in splits.values() for each in documents}) == sum(sizes.values())
