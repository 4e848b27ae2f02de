import pytest

from keyset import KeysetError
from keyset.setmatch.generator import Generator, GeneratorSettings, pack, split_output
from keyset.setmatch.keybert import KeyBertProposerSettings
from keyset.setmatch.strategies import ProposerSettings, Strategies, locate


@pytest.fixture(scope="module")
def strategies():
    return Strategies(ProposerSettings(b2=KeyBertProposerSettings(per_document=7, per_sentence=1)))


def test_blocks_stay_under_the_limit():
    assert pack([3, 3, 4, 20, 1, 8], 10) == [(0, 2), (2, 3), (3, 4), (4, 6)]
    assert pack([], 10) == []


def test_a_phrase_cut_off_by_the_length_limit_is_dropped():
    assert split_output("tidal  power | grid.", "|", finished=True) == ["tidal power", "grid"]
    assert split_output("tidal power | gr", "|", finished=False) == ["tidal power"]


def test_phrases_are_found_by_stem_and_absent_ones_kept():
    present, absent = locate(["tidal turbine", "wave power", "Tidal turbines", "--"], "Tidal turbines. A tidal turbine")
    assert (present.text, present.spans, present.positions) == ("Tidal turbines", ((0, 14), (18, 31)), (0, 4))
    assert (absent.text, absent.spans) == ("wave power", ())


def test_a_union_lists_its_pattern_first_and_each_stem_once(strategies, texts):
    [pattern], [proposed], [both] = (strategies.candidates(f"{each}-512", texts[:1]) for each in ("a1", "b2", "a1+b2"))
    assert both[: len(pattern)] == pattern
    assert [each.stem for each in both] == list(dict.fromkeys(each.stem for each in pattern + proposed))
    assert 0 < len(proposed) <= 7


def test_a_number_truncates_and_whole_goes_by_sentence(strategies):
    text = "Drought. Turbines."
    assert [[each.text for each in found] for found in strategies.candidates("b2-2", [text, "the"])] == [
        ["Drought"],
        [],
    ]
    assert [each.text for each in strategies.candidates("b2-whole", [text])[0]] == ["Drought", "Turbines"]


def test_texts_without_words_have_no_candidates(strategies):
    assert strategies.candidates("b2-whole", ["?", ""]) == [[], []]


def test_the_generator_proposes_phrases_of_the_text(strategies, texts):
    found, nothing = strategies.candidates("b1-30", [texts[2], ""])
    assert any(each.spans for each in found)
    assert nothing == []


def test_the_repetition_penalty_reaches_the_model(texts):
    generator = Generator(GeneratorSettings())
    plain = generator.propose(texts[2:], "document")
    generator.settings = GeneratorSettings(repetition_penalty=0.2)
    assert generator.propose(texts[2:], "document") != plain


def test_an_unknown_strategy_is_explained(strategies):
    with pytest.raises(KeysetError, match="Examples: a1-512"):
        strategies.candidates("a4-whole", ["text"])
