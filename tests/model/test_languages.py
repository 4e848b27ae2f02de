import subprocess
import sys
import warnings

import pytest

from keyset import Extractor, KeysetError, LanguageWarning
from keyset.text.languages import SERVED, language, scoring_stems

FRENCH = (
    "Dans cet article, nous étudions l'érosion côtière en Bretagne. L'érosion côtière menace les dunes, "
    "et les tempêtes hivernales aggravent le recul des falaises."
)
GERMAN = (
    "Die Regierung hat gestern neue Steuern für große Unternehmen beschlossen. Die Opposition kritisiert das Gesetz."
)
SPANISH = "El cambio climático reduce las cosechas de aceite de oliva en Andalucía, y los precios suben cada mes."
ENGLISH = "Solar panels on a warehouse roof feed the power grid."
JAPANESE = "政府は昨日新しい税制を発表した。"


def texts(found):
    return [phrase.text.lower() for phrase in found]


def test_each_document_gets_its_own_language_and_english_is_unchanged(fast):
    mixed = [FRENCH, ENGLISH, GERMAN, SPANISH, "Le Monde", "", "Real Madrid beat Atlético de Madrid"]
    assert fast.languages(mixed) == ["fr", "en", "de", "es", "en", "en", "en"]
    with warnings.catch_warnings(action="error"):
        found = fast.extract(mixed, 5)
    assert found == [fast.extract([text], 5)[0] for text in mixed]
    assert found[1] == Extractor("fast", language="en").extract(ENGLISH, 5)[0]
    assert texts(found[0])[0] == "érosion côtière"
    assert "dans cet article" not in texts(found[0])
    assert "cambio climático" in texts(found[3])


def test_an_english_run_loads_nothing_more():
    program = (
        "import sys, keyset; e = keyset.Extractor('fast'); e.extract(sys.argv[1:]); "
        "print(list(e._ranker._scorers), 'py3langid' in sys.modules)"
    )
    given = [ENGLISH, "Senate Approves Farm Bill", "Wallabies thrash Pumas in lopsided Mendoza clash"]
    assert subprocess.check_output([sys.executable, "-c", program, *given], text=True).strip() == "['fast'] False"


def test_a_language_that_is_not_served_warns(fast):
    with pytest.warns(LanguageWarning, match="ja"):
        fast.extract(JAPANESE)
    with pytest.warns(LanguageWarning, match="fr"):
        Extractor("tfidf").extract(FRENCH)
    with pytest.raises(KeysetError, match="auto or one of"):
        Extractor("fast", language="ja")


@pytest.mark.parametrize("code", SERVED)
def test_every_served_language_has_its_word_list_and_stemmer(code):
    from wordfreq import top_n_list

    own = language(code)
    common, *_, rare = top_n_list(own.word_list or own.code, 3000, "small")
    assert own.is_function_word(common)
    assert not own.is_function_word(rare)
    assert scoring_stems(rare, code)


def test_the_block_list_and_the_vocabulary_follow_the_language():
    assert not any("érosion" in each for each in texts(Extractor("fast", block=["érosions"]).extract(FRENCH)[0]))
    listed = Extractor("fast", language="FR", vocabulary=["tempête hivernale"]).extract(FRENCH)[0]
    assert texts(listed) == ["tempêtes hivernales"]


@pytest.mark.parametrize("method", ["yake", "rake"])
def test_the_baselines_take_the_language_s_stop_words(method):
    with warnings.catch_warnings(action="error", category=LanguageWarning):
        found = texts(Extractor(method).extract(GERMAN, 10)[0])
    assert found
    assert not [each for each in found if each.split()[0] in ("die", "das", "hat", "für")]


def test_yake_does_not_cross_fields():
    found = texts(Extractor("yake").extract("Storm closes schools\n\nFarmers block roads", 30)[0])
    assert "storm closes schools" in found
    assert not [each for each in found if "schools" in each and "farmers" in each]
