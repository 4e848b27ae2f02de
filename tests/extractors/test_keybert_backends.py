import pytest

from keyset import Extractor

TEXTS = ["Solar panels are getting cheaper, and battery storage smooths the evening peak.", "The oil spill spread."]


@pytest.mark.parametrize("method", ["keybert", "keybert-np"])
def test_onnx_ranks_as_the_librarys_own_backend_does(method):
    own = Extractor(method).extract(TEXTS)
    exported = Extractor(method, backend="onnx", model="Xenova/all-MiniLM-L6-v2").extract(TEXTS)
    for expected, found in zip(own, exported, strict=True):
        assert [each.text for each in found] == [each.text for each in expected] != []
        assert [each.score for each in found] == pytest.approx([each.score for each in expected], abs=2e-4)
