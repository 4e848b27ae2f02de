import re

import pytest

from keyset.corpus.acronyms import definitions
from keyset.corpus.discovery import discover
from keyset.corpus.spool import Spool, scratch_database
from keyset.corpus.words import words_of
from keyset.records import Document, Keyphrase


def topics_of(*marked, **options):
    """Each text's keyphrases are in square brackets."""
    results = []
    for number, each in enumerate(marked):
        text = re.sub(r"[][]", "", each)
        phrases = re.findall(r"\[(.*?)]", each)
        spans = [((text.index(phrase), text.index(phrase) + len(phrase)),) for phrase in phrases]
        results.append((Document(str(number), text), list(map(Keyphrase, phrases, [1] * len(spans), spans))))
    with scratch_database() as database:
        return {topic.name: topic for topic in discover(results, Spool(database), **options).topics}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("social network", "Social Networks"),
        ("data set", "datasets"),
        ("user behavior", "user behaviours"),
        ("topic modeling", "topic-modelling"),
        ("query optimization", "query optimisation"),
        ("case study design", "case studies design"),
        ("GPU", "GPUs"),
    ],
)
def test_plurals_and_spellings_are_one_topic(one, other):
    (topic,) = topics_of(f"On [{one}].", f"Of {one}.", f"With {other}.").values()
    assert (topic.name, len(topic.documents), len(topic.variants)) == (one, 3, 2)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("universe", "university"),
        ("organ", "organization"),
        ("supervised learning", "unsupervised learning"),
        ("supervised learning", "semi-supervised learning"),
        ("type 1 diabetes", "type 2 diabetes"),
        ("C++", "C#"),
        ("therapist", "the rapist"),
        ("social network", "neural network"),
    ],
)
def test_look_alikes_stay_apart(one, other):
    found = topics_of(*(f"{word} [{phrase}]." for phrase in (one, other) for word in ("On", "Of")))
    assert (found[one].variants, list(found[one].documents)) == ([one], [0, 1])


def test_longer_forms_join_their_core_and_every_mention_counts():
    found = topics_of(
        "A [visual analytics system] for [traffic].",
        "Our [visual analytics system] is new.",
        "The [visual analytics approach] works.",
        "A [visual analytics dashboard] for [traffic].",
        "We use visual analytics on [genes].",
    )
    assert {name: len(topic.documents) for name, topic in found.items()} == {"visual analytics": 5, "traffic": 2}
    assert len(found["visual analytics"].variants) == 4


def test_a_longer_form_with_its_own_meaning_is_its_own_topic():
    found = topics_of(
        *["A [convolutional neural network]."] * 2,
        *["A [neural network]."] * 2,
        *["In [New York] today."] * 3,
        "In the [New York Times].",
    )
    assert {name: topic.variants for name, topic in found.items()} == {
        name: [name] for name in ("convolutional neural network", "neural network", "New York")
    }


def test_an_acronym_joins_the_phrase_that_defines_it():
    found = topics_of("[Convolutional neural networks] (CNNs) see.", "A CNN.", "Two [convolutional neural networks].")
    assert [(name, len(topic.documents), sorted(topic.variants[1:])) for name, topic in found.items()] == [
        ("convolutional neural networks", 3, ["CNN", "CNNs"])
    ]


def test_an_acronym_with_two_meanings_joins_neither():
    found = topics_of(*["[machine learning] (ML)", "[maximum likelihood] (ML)"] * 2, "On [ML].")
    assert [len(found[name].documents) for name in ("machine learning", "maximum likelihood")] == [2, 2]


def test_one_definition_does_not_claim_an_acronym_used_elsewhere():
    found = topics_of("An [access point] (AP) for [wifi].", "The [access point].", *["[AP] - [Iraq] votes."] * 10)
    assert len(found["access point"].documents) == 2


def test_definitions_in_either_order():
    text = "The Internet of Things (IoT), EEG (electro encephalo graphy), electrocardiography (ECG) and a test (UK)."
    assert dict(definitions(text, words_of("en"))) == {
        "IoT": "Internet of Things",
        "EEG": "electro encephalo graphy",
        "ECG": "electrocardiography",
    }


def test_variants_follow_the_language():
    found = topics_of(
        "Les [réseaux sociaux] sont devenus une source majeure pour les jeunes.",
        "Nous étudions un réseau social qui est très apprécié des étudiants.",
    )
    assert [sorted(topic.variants) for topic in found.values()] == [["réseau social", "réseaux sociaux"]]


@pytest.mark.parametrize(
    ("code", "word", "variant", "other"),
    [("fr", "philosophie", "philosophies", "philosophique"), ("es", "investigación", "investigaciones", "investigar")],
)
def test_an_inflection_is_a_variant_and_a_derived_word_is_not(code, word, variant, other):
    key = words_of(code).key
    assert key(word) == key(variant) != key(other)


def test_a_name_is_not_the_ordinary_word():
    found = topics_of("Shares in [Apple] rose.", "A phone from [Apple] sold.", "She ate an apple.")
    assert list(found["Apple"].documents) == [0, 1]


def test_everyday_words_do_not_lead():
    common = "The [results] show that [people] agree."
    found = topics_of(*[common] * 6, *[f"{common} On [gene therapy] and [health care]."] * 2)
    assert list(found) == ["gene therapy", "health care", "people"]


def test_memory_is_bounded_by_forgetting_the_rarest_phrases(monkeypatch):
    monkeypatch.setattr("keyset.corpus.proposals._MOST_HELD", 20)
    found = topics_of(*(f"[gene therapy] and [allele x{number}]." for number in range(100)))
    assert len(found["gene therapy"].documents) == 100
