import threading
from datetime import date

import pytest

from keyset.corpus.words import words_of
from keyset.errors import KeysetError
from keyset.trends.aliases import read_aliases
from keyset.trends.coverage import meaning
from keyset.trends.coverage.judging import judge
from keyset.trends.coverage.queries import is_fixture
from keyset.trends.tables import StoredPost

DAY = date(2024, 3, 4)


def judged(query, *texts, aliases=(), language="en", by_meaning=False):
    posts = [StoredPost(DAY, "AB"[number % 2], text) for number, text in enumerate(texts)]
    return judge([query], posts, words_of(language), aliases, DAY.year, by_meaning=by_meaning)[query]


@pytest.mark.parametrize(
    ("query", "text", "tier"),
    [
        ("Rovers vs Athletic", "Athletic lose to Rovers", "covered"),
        ("Arsenal vs Man City", "Arsenal 1-3 Manchester City", "covered"),
        ("man utd vs leeds", "Leeds hold Manchester United to a draw", "covered"),
        ("Nottingham Forest v Everton", "Nottm Forest 2-2 Everton", "covered"),
        ("Leicester City vs Wolves", "Leicester 1-0 Wolves", "probably"),
        ("Wolves vs Everton", "Everton beat Wolverhampton", "probably"),
        ("Arsenal vs Man City", "Arsenal 3-2 Manchester United", "none"),
        ("Arsenal vs Everton", "Arsenal sign a new striker", "none"),
        ("Superbowl", "Chiefs win the Super Bowl", "covered"),
        ("Super Bowl", "Superbowl adverts ranked", "covered"),
        ("Prime", "The prime minister resigns", "none"),
        ("Prime", "Prime Minister visits Kyiv", "none"),
        ("Prime", "Shoppers queue for Prime at dawn", "covered"),
        ("Chelsea", "Comedian Chelsea Handler is back", "probably"),
        ("power cuts", "A power cut hits the city", "covered"),
        ("La Nina", "La Niña is here", "covered"),
        ("US election", "The U.S. election begins", "covered"),
        ("US election", "What the polls tell us about the election", "none"),
        ("covid 19", "COVID-19 cases fall", "covered"),
        ("Oscars 2024", "Who won at the Oscars?", "covered"),
        ("Nora Quill", "Nora Quill’s plan", "covered"),
        ("Ben Simmons", "Australia blindsided by Simmons", "probably"),
        ("Michael Collins", "Michael Stipe sings with Phil Collins", "none"),
        ("Volodymyr Zelensky", "Volodymyr Zelenskiy visits London", "probably"),
        ("PSG", "Paris Saint-Germain sack their coach", "probably"),
        ("New South Wales floods", "NSW floods close roads", "probably"),
        ("A-League", "The league is back", "none"),
        ("New World", "A new record at the World Cup", "none"),
        ("university", "The universe is growing", "none"),
        ("art", "A party starts", "none"),
        ("ferry", "See https://example.org/ferry", "none"),
        ("???", "Anything", "none"),
    ],
)
def test_tiers(query, text, tier):
    assert judged(query, text).tier == tier


def test_each_outlet_is_counted_and_the_shortest_post_is_given():
    found = judged("storm", "A storm is coming", "Storms\nahead", "Sun", "After the storm")
    assert (found.outlets, found.post.text) == ({"A": 1, "B": 2}, "Storms\nahead")


def test_a_word_of_many_posts_is_too_little_of_a_query():
    others = [f"Other news {number}" for number in range(100)]
    assert judged("Wollongong times", "Rain in Wollongong", *others).tier == "probably"
    assert judged("Wollongong times", *(f"Rain {number} in Wollongong" for number in range(60)), *others).tier == "none"


@pytest.mark.parametrize(
    ("query", "text", "tier"),
    [
        ("power outages Victoria", "Thousands of homes without power as wild storms hit Victoria", "probably"),
        ("Gallen vs Huni", "Gallen reveals secret after brutal KO", "probably"),
        ("Carabao Cup", "A cup of tea with the vicar", "none"),
        ("Prime", "The prime minister resigns", "none"),
        ("Tottenham vs Arsenal", "Brentford v Arsenal: Premier League", "none"),
    ],
)
def test_meaning_decides_where_a_post_has_some_of_the_words(query, text, tier):
    assert (judged(query, text).tier, judged(query, text, by_meaning=True).tier) == ("none", tier)


def test_without_the_encoder_words_decide_and_a_warning_says_so(monkeypatch):
    def offline(**_):
        raise KeysetError("No network.")

    monkeypatch.setattr(meaning, "_LOADED", threading.local())
    monkeypatch.setattr(meaning, "OnnxEncoder", offline)
    with pytest.warns(UserWarning, match="by words alone"):
        assert judged("power outages Victoria", "No power in Victoria", by_meaning=True).tier == "none"
    assert meaning.lacked_model()


@pytest.mark.parametrize("query", ["Spurs", "Spurs vs Chelsea", "spurs tickets"])
def test_an_alias_stands_for_a_query_or_a_part_of_it(query):
    text = "Tickets for Tottenham against Chelsea"
    assert judged(query, text).tier == "none"
    assert judged(query, text, aliases=[["Tottenham", "Spurs"]]).tier == "covered"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"# Teams\nSpurs = Tottenham\n\nPM, Rishi Sunak, Sunak\n"),
        ("a.csv", b'\xef\xbb\xbfquery,alias\r\nSpurs,Tottenham,\r\nPM,"Rishi Sunak; Sunak"\r\n'),
        ("a.csv", b"Spurs;Tottenham\nPM;Rishi Sunak;Sunak\n"),
        ("a.tsv", "Spurs\tTottenham\nPM\tRishi Sunak\tSunak\n".encode("utf-16")),
    ],
)
def test_aliases_are_read_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_aliases(tmp_path / name) == [["Spurs", "Tottenham"], ["PM", "Rishi Sunak", "Sunak"]]


def test_a_name_without_an_alias_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text("Spurs, Tottenham\nArsenal\n")
    with pytest.raises(KeysetError, match="line 2: 'Arsenal' has no alias"):
        read_aliases(tmp_path / "a.txt")


def test_fixtures_are_told_by_their_form():
    assert all(map(is_fixture, ["LIVERPOOL VS. PALACE", "Italy v Wales", "Santos x Bahia", "Lens - Lille"]))
    assert not any(map(is_fixture, ["Xbox Series X restock", "GTA V", "GTA V cheats", "Spider-Man", "vs code"]))
