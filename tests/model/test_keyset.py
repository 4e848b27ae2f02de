"""What `keyset` and `fast` promise beyond the contract."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyset import Extractor, KeysetError
from keyset.encoders.hub import model_file
from keyset.encoders.onnx import MINILM
from keyset.scoring.f1 import score
from keyset.text.cleanup import clean
from keyset.text.languages import language
from keyset.text.porter import porter

pytestmark = pytest.mark.filterwarnings("ignore::keyset.text.language.LanguageWarning")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

FLOOR = 60
PIECES = [
    *"solar panel Panels grid the of and is rising COVID-19 U.S. C++ São café 東京 🚀 Britain’s S&P 500 Friday".split(),
    *".,;\n\t\r\u00a0\u200b\u0301\ud800",
    "\n\n",
    "https://example.org/a",
]
prose = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", "", "\n"])), max_size=60).map(
    lambda pairs: "".join(word + gap for word, gap in pairs)
)


@pytest.fixture(scope="module", params=["keyset", "fast"])
def extractor(request):
    return Extractor(request.param)


@pytest.fixture(scope="module")
def stories(root):
    return [json.loads(line)["text"] for line in (root / "data/sample/news.jsonl").read_text().splitlines()]


def texts_of(extractor, text, top=10):
    return [phrase.text for phrase in extractor.extract([text], top)[0]]


def test_every_shared_case(extractor, shared):
    for case in map(json.loads, (shared / "cases/extraction.jsonl").read_text(encoding="utf-8").splitlines()):
        found = texts_of(extractor, case["text"])
        for whole in case["whole_in_some_phrase"]:
            assert any(f" {whole} " in f" {phrase} " for phrase in found), (case["id"], found)
        assert not set(case["never_a_phrase"]) & set(found), case["id"]
        assert len(found) == case.get("count", len(found)), case["id"]


def test_every_shared_phrase_case(extractor, shared):
    for case in map(json.loads, (shared / "cases/phrases.jsonl").read_text(encoding="utf-8").splitlines()):
        found = {phrase.lower() for phrase in texts_of(extractor, case["text"], case["top"])}
        assert {phrase.lower() for phrase in case["must_include"]} <= found, (case["kind"], found)
        assert not {phrase.lower() for phrase in case["must_not_include"]} & found, (case["kind"], found)


def test_a_short_text_gets_its_few_phrases_and_no_padding(extractor):
    found = texts_of(extractor, "Central banks raised interest rates as inflation stayed high.")
    assert sorted(found) == ["Central banks", "inflation", "interest rates"]
    assert "SARS-CoV-2" in texts_of(extractor, "SARS-CoV-2 and the H1N1 virus spread at the G20 summit.")


def test_the_shipped_weights_keep_a_floor_on_the_sample(extractor, root):
    lines = [
        line for name in ("news", "papers") for line in (root / f"data/sample/{name}.jsonl").read_text().splitlines()
    ]
    rows = list(map(json.loads, lines))
    found = [[phrase.text for phrase in each] for each in extractor.extract([row["text"] for row in rows])]
    assert score(found, [list(map(porter, row["keyphrases"])) for row in rows])["f1@5"] > FLOOR


@seeded
@given(text=prose | st.text(st.characters(), max_size=200))
def test_spans_slice_back_for_any_text(extractor, text):
    for phrase in extractor.extract([text], top=30)[0]:
        assert phrase.spans
        if not clean(text, language("en")).passes and text.isprintable():
            assert all(" ".join(text[start:end].split()) == phrase.text for start, end in phrase.spans)
        assert all(0 <= start < end <= len(text) for start, end in phrase.spans)


@seeded
@given(texts=st.lists(prose, max_size=5))
def test_order_and_batching_change_nothing(extractor, texts):
    alone = [extractor.extract([text])[0] for text in texts]
    assert extractor.extract(texts) == alone
    assert extractor.extract(texts[::-1]) == alone[::-1]


def test_texts_of_one_length_share_a_batch_and_keep_their_results(extractor):
    texts = [f"The {thing} damaged the old harbour wall." for thing in ("storm", "ship", "fire", "flood", "truck")]
    assert extractor.extract(texts) == [extractor.extract([text])[0] for text in texts]


def test_real_documents_get_the_same_scores_in_any_batch(extractor, stories):
    assert extractor.extract(stories, 60) == [extractor.extract([text], 60)[0] for text in stories]


def test_many_batches_give_what_one_does(extractor, stories, monkeypatch):
    texts = [*stories[:3], "!" * 400, *stories[3:6]]
    expected = extractor.extract(texts)
    monkeypatch.setattr("keyset.extractors.fast._CHARACTERS_PER_BATCH", 100)
    assert extractor.extract(texts) == expected


def test_any_hash_seed(stories):
    code = "import sys, keyset; print(keyset.Extractor().extract(sys.argv[1:], 20))"
    outputs = {
        subprocess.check_output([sys.executable, "-c", code, *stories[:4]], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
    assert b"erry strike" in outputs.pop()


def test_the_end_of_a_long_document_is_read(extractor, stories):
    ending = " Quantum annealing is new. We tested quantum annealing. Banks like quantum annealing." * 3
    assert "Quantum annealing" in texts_of(extractor, "\n\n".join(stories) + ending, 5)


def test_more_phrases_than_the_shortlist(extractor, stories):
    text = "\n\n".join(stories)
    many = texts_of(extractor, text, 120)
    assert len(many) > 60
    assert texts_of(extractor, text, 15) == many[:15]


def test_names_come_out_of_longer_phrases():
    text = "Fans cheer as tennis star Mira Okafor reaches the final"
    assert "Mira Okafor" in texts_of(Extractor("fast", names=True), text, 2)


def test_a_model_folder_gives_the_same_result(tmp_path, stories):
    with pytest.raises(KeysetError, match=r"has no tokenizer\.json"):
        Extractor(model=tmp_path)
    for name in ("tokenizer.json", "onnx/model.onnx"):
        shutil.copy(model_file(MINILM, name), tmp_path / name.split("/")[-1])
    assert Extractor(model=tmp_path).extract(stories[:2]) == Extractor().extract(stories[:2])


def test_cuda_nearly_matches_the_cpu_or_says_what_to_install(stories):
    import onnxruntime

    if "CUDAExecutionProvider" not in onnxruntime.get_available_providers():
        with pytest.raises(KeysetError, match="onnxruntime-gpu"):
            Extractor(device="cuda")
    else:
        on_gpu, on_cpu = Extractor(device="cuda"), Extractor()
        # Only the CPU rounds to 8 bits.
        pairs = [(set(texts_of(on_gpu, text)), set(texts_of(on_cpu, text))) for text in stories]
        assert sum(len(gpu & cpu) for gpu, cpu in pairs) > 0.9 * sum(len(cpu) for _, cpu in pairs)
