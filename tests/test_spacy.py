import pickle

import pytest
import spacy
from spacy.tokens import Doc

import keyset.spacy  # noqa: F401 (an installed keyset needs no import)
from keyset import Extractor, KeysetError

TEXTS = ["Tidal turbines turn currents into power. 🌊 Fishers fear the tidal\nturbines.", "", "Grain prices rose."]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("keyset", config=config)
    return nlp


def found(doc):
    return [(" ".join(span.text.split()), span._.keyphrase_score) for span in doc._.keyphrases]


@pytest.mark.parametrize("processes", [1, 2])
def test_the_spans_are_the_extractors_phrases(processes):
    expected = [[(each.text, each.score) for each in phrases] for phrases in Extractor("fast").extract(TEXTS, 3)]
    assert expected[0]
    assert list(map(found, pipeline(method="fast", top=3).pipe(TEXTS, batch_size=1, n_process=processes))) == expected


def test_a_pipeline_and_its_documents_can_be_saved(tmp_path):
    nlp = pipeline(method="tfidf", settings={"block": ["fisher"], "max_words": 2})
    doc = nlp(TEXTS[0])
    assert "Tidal turbines" in dict(found(doc))
    assert "Fishers" not in dict(found(doc))
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert found(copy(TEXTS[0])) == found(doc)
    assert found(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == found(doc)


def test_a_phrase_inside_a_token_is_widened():
    nlp = pipeline(method="tfidf")
    doc = nlp(Doc(nlp.vocab, words=["They", "like", "(heat", "pumps)"]))
    assert [span.text for span in doc._.keyphrases] == ["(heat pumps)"]


@pytest.mark.parametrize(("config", "message"), [({"method": "best"}, "no method"), ({"top": 0}, "top must")])
def test_a_wrong_setting_fails_at_once(config, message):
    with pytest.raises(KeysetError, match=message):
        pipeline(**{"method": "tfidf"} | config)
