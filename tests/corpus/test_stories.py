from keyset.corpus.stories import stories
from keyset.corpus.words import words_of

QUIET = [f"BBC News: council meeting number {number} hears of the weather" for number in range(30)]
QUAKE = [
    "Turkey earthquake: death toll rises in February",
    "Earthquake in Turkey and Syria is the worst for years",
    "Rescuers search rubble after the Turkey earthquake",
    "Syria earthquake: death toll passes 5,000",
    "Baby pulled from rubble in Syria after earthquake",
    "Rescuers fly to Turkey",
]
OTHERS = [
    "Nicola Bulley search goes on in February",
    "Police say Nicola Bulley fell in the river",
    "BBC marks 100 years in February",
    "Ten years on",
]
PHRASES = "turkey earthquake, syria, death toll, rubble, rescuers, nicola bulley, years, bbc, february, weather"


def test_one_event_is_one_story_and_words_of_any_story_are_none():
    now = QUAKE + OTHERS + ["BBC: " + text for text in QUIET]
    found = stories(PHRASES.split(", "), now, [text[10:] for text in QUIET], words_of("en"), ["BBC News"])
    assert [(story.name, story.before, len(story.posts)) for story in found] == [
        ("Turkey earthquake", 0, 6),
        ("Nicola Bulley", 0, 2),
    ]
    assert "Syria" in found[0].related


def test_a_phrase_that_only_keeps_pace_with_the_posts_does_not_rise():
    assert stories(["council meeting"], QUIET * 3, QUIET, words_of("en")) == []


def test_stories_that_only_name_the_same_country_stay_apart():
    steady = QUIET * 3 + [f"Australia marks day {number}" for number in range(12)]
    now = ["Australia sends police to the Solomon Islands"] * 3 + ["Australia names Nora Quill as captain"] * 3
    found = stories(["Solomon Islands", "Nora Quill", "Australia"], steady + now, steady, words_of("en"))
    assert sorted(story.name for story in found) == ["Nora Quill", "Solomon Islands"]
