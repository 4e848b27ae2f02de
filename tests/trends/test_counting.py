from datetime import UTC, date, datetime

import numpy as np
import pytest

from keyset.encoders.onnx import OnnxEncoder
from keyset.trends.counting import Store, count, count_jobs, merged_counts
from keyset.trends.pooled import PooledKeyBert, PooledSettings
from keyset.trends.references import Ngrams
from keyset.trends.settings import Counting, PostMethod, Sources
from keyset.trends.survey import survey
from keyset.trends.tables import COUNTS, read_rows

MONDAY, TUESDAY = date(2024, 3, 4), date(2024, 3, 5)
TWO_TOPICS = [
    (MONDAY, "Football club wins the league match"),
    (MONDAY, "Striker scores a goal in the soccer final"),
    (MONDAY, "Coach praises the team after the cup game"),
    (MONDAY, "Vaccine and football"),
    *[(TUESDAY, f"Doctors give the flu vaccine and covid immunisation at clinic {number}") for number in range(9)],
]


@pytest.fixture
def counts_of(tmp_path, posts_file, searches_file):
    def run(posts, methods, shard_posts=2000, **settings):
        files = {"posts": [posts_file([(day, "A", text) for day, text in posts])]}
        sources = Sources(searches=[searches_file([(MONDAY, "x", 1)])], shard_posts=shard_posts, **files)
        (week,) = survey(sources, tmp_path / "posts", datetime.now(UTC)).weeks
        store = Store(tmp_path, Counting(methods=methods, **settings))
        for job in count_jobs(store, week, methods):
            count(job)
        return {
            name: {row[0]: row[1:] for row in read_rows(COUNTS, merged_counts(store, week, name))} for name in methods
        }

    return run


def test_ngrams_keep_their_spelling_and_stop_at_punctuation():
    assert Ngrams("Mother's Day: U.S. gifts").in_order(3) == [
        "Mother",
        "Mother's",
        "Mother's Day",
        "Day",
        "U.S.",
        "U.S. gifts",
        "gifts",
    ]


def test_chance_is_repeatable_and_not_in_reading_order():
    text = "Storm closes the old bridge as gales reach the coast"
    assert Ngrams(text).shuffled() == Ngrams(text).shuffled() != Ngrams(text).in_order(3)
    assert sorted(Ngrams(text).shuffled()) == sorted(Ngrams(text).in_order(3))


def test_a_keyword_counts_once_for_each_post(counts_of):
    counts = counts_of([(MONDAY, "Storm, storm, STORM"), (MONDAY, "A storm")], {"every-ngram": PostMethod(top=None)})
    assert counts["every-ngram"]["storm"][0] == 2


def test_top_and_budget_cut_the_same_ranking(counts_of):
    posts = [(MONDAY, "The mayor, the bridge, the storm, the ferry and the hospital")]
    counts = counts_of(posts, {"tfidf": PostMethod(top=4)}, budget=2)["tfidf"]
    assert sorted(counts.values()) == [(1, 0), (1, 0), (1, 1), (1, 1)]


def test_shards_add_up_to_the_whole_week(counts_of):
    methods = {name: PostMethod(top=2) for name in ("tfidf", "chance", "keybert-daily", "keybert-weekly")}
    assert counts_of(TWO_TOPICS, methods, shard_posts=3) == counts_of(TWO_TOPICS, methods)


def test_the_block_list_holds_for_every_kind_of_method(counts_of):
    methods = {name: PostMethod(top=None) for name in ("rake", "every-ngram", "keybert-daily")}
    for counts in counts_of(TWO_TOPICS, methods, block=("vaccines",)).values():
        assert "football" in counts
        assert not [keyword for keyword in counts if "vaccine" in keyword]


def test_keybert_ranks_against_the_day_or_the_week():
    keybert = PooledKeyBert(PooledSettings(), threads=1)
    pools = keybert.pools([TWO_TOPICS])
    assert keybert.rank([TWO_TOPICS[3]], pools, daily=True) == [["football", "vaccine"]]
    assert keybert.rank([TWO_TOPICS[3]], pools, daily=False) == [["vaccine", "football"]]
    assert keybert.rank([(MONDAY, "and the"), (MONDAY, "of")], pools, daily=True) == [[], []]

    encoder = OnnxEncoder(threads=1)
    words = ["football", "club", "wins", "league", "match"]
    cosines = encoder.embed(words) @ encoder.embed([text for _, text in TWO_TOPICS[:4]]).mean(axis=0)
    assert keybert.rank([TWO_TOPICS[0]], pools, daily=True) == [[words[at] for at in np.argsort(-cosines)]]
