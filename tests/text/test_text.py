import pytest
import spacy

from keyset import KeysetError
from keyset.model.v1.reading import read
from keyset.model.v1.spacy_tagger import spacy_tagger
from keyset.text.blocklist import BlockList
from keyset.text.caching import word_cache
from keyset.text.patterns import chunks, pattern_candidates
from keyset.text.porter import porter
from keyset.text.spans import located
from keyset.text.stems import stem_phrase
from keyset.text.tokens import tokenize, truncate


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AT&T, C++ and .NET.", ["AT&T", ",", "C++", "and", ".NET", "."]),
        ("O'Neil’s 1,200 U.S.-led ships", ["O'Neil", "’s", "1,200", "U.S.-led", "ships"]),
        ("See https://example.org/a?b=1.", ["See", "https://example.org/a?b=1", "."]),
        ("taxes.Farmers use Node.js", ["taxes", ".", "Farmers", "use", "Node.js"]),
        ("cafe\u0301 time", ["cafe\u0301", "time"]),
    ],
)
def test_tokens(text, words):
    assert tokenize(text).words == words


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Rates rise again\nBanks cut jobs", 2),
        ("red apples\ngreen pears", 2),
        ("The council has approved a plan against coastal\nerosion in the north.", 1),
        ("A title\nThe council has approved a plan against coastal\nerosion. Dr. Lee agreed.", 3),
    ],
)
def test_line_breaks(text, sentences, newline):
    assert len(tokenize(text.replace("\n", newline)).sentences) == sentences


def test_truncate_counts_tokens():
    assert truncate("One, two three.", 3) == "One, two"


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("a1", [(0, 1), (2, 6), (7, 9)]), ("a2", [(0, 5), (5, 6), (7, 9)]), ("a3", [(0, 9)])],
)
def test_patterns(pattern, expected):
    tokens = tokenize("a b c d e f g h i")
    assert chunks(tokens, "NGNNNNDJN" if pattern != "a2" else "JGNNNNDJN", pattern) == expected


def test_context_tells_nouns_from_verbs():
    found = pattern_candidates(
        "We present a lower bound on the error rate. The results show that pilots control the rate."
    )
    assert [each.text for each in found] == ["lower bound", "error rate", "results", "pilots", "rate"]


def test_own_candidates_reach_inside_and_around_noun_phrases():
    reading = read("Officials told the grand jury Monday about a new flood barrier and automated pumps on Route 66.")
    found = {reading.keyphrase(at, 0).text for at in range(len(reading.phrases))}
    assert {"grand jury", "flood barrier", "automated pumps", "Route 66"} <= found
    assert not any("Monday" in phrase for phrase in found)


def test_fast_stems_group_as_the_scorer_does():
    for one, other in [("technology", "technologies"), ("tie", "ties"), ("Solar Panels", "solar panel")]:
        assert porter(one) == porter(other)
        assert stem_phrase(one) == stem_phrase(other)


@pytest.mark.parametrize(
    ("entry", "blocked", "kept"),
    [
        ("Machine learning", "machine-learning models", "learning rate"),
        ("art", "modern arts", "artificial light"),
        ("interest-rate", "Interest Rates", "interest rating"),
        ("COVID", "anti-Covid-19 drugs", "covidiots"),
        ("news", "BREAKING NEWS", "New York"),
        ("university", "universities", "early universe"),
        ("movies", "a movie’s plot", "moving day"),
        ("human", "Humans", "humane treatment"),
        ("child", "children", "childhood"),
        ("virus", "new viruses", "viral post"),
        ("tax", "new taxes", "taxi rank"),
        ("café", "cafe\u0301s", "cafeteria"),
    ],
)
def test_block_list_matches_whole_words_and_their_plurals(entry, blocked, kept):
    block = BlockList([entry])
    assert blocked in block
    assert kept not in block


def test_located():
    assert located("solar panel", 1, "A Solar\npanel, a solar panel").spans == ((2, 13),)
    assert located("wind farm", 1, "A solar farm").spans == ()


def test_spacy_decides_the_open_classes_only(tmp_path):
    pipeline = spacy.blank("en")
    examples = [spacy.training.Example.from_dict(pipeline.make_doc("ran far"), {"tags": ["NN", "NN"]})]
    pipeline.add_pipe("tagger")
    pipeline.initialize(lambda: examples)  # its only tag is NN
    pipeline.to_disk(tmp_path)
    assert spacy_tagger(str(tmp_path))(tokenize("They destroyed the 🚀")) == "WNTX"
    with pytest.raises(KeysetError, match="spacy download"):
        spacy_tagger(str(tmp_path / "absent"))


def test_names_keep_their_links_and_markup_is_no_phrase():
    reading = read("<p class='a'>The Bank of England &amp; _rare earths_ beat Parkinson’s disease</p>, says @newsdesk")
    found = {reading.keyphrase(at, 0).text for at in range(len(reading.phrases))}
    assert {"Bank of England", "rare earths", "Parkinson’s disease"} <= found
    assert not found & {"amp", "class", "newsdesk"}


def test_long_runs_of_letters_are_not_remembered():
    calls = []
    length = word_cache(lambda word: calls.append(word) or len(word))
    assert [length(word) for word in ("solar", "solar", "x" * 61, "x" * 61)] == [5, 5, 61, 61]
    assert list(map(len, calls)) == [5, 61, 61]
