import random

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyset.trends import tables
from keyset.trends.counts import counted, merge_files
from keyset.trends.tables import COUNTS, read_rows, summed, write_rows
from keyset.trends.terms import term, terms


def test_a_keyword_counts_within_the_top_and_within_the_budget():
    counts = counted([["b", "a", "c"], [], ["a"]], top=2, budget=1)
    assert counts.to_pydict() == {"keyword": ["a", "b", "c"], "posts": [2, 1, 0], "leading": [1, 1, 0]}
    assert len(counted([[]], top=None, budget=1)) == len(counted([], top=None, budget=1)) == 0


@pytest.mark.parametrize("files", [1, 3, 40])
def test_merging_in_batches_equals_summing_all_rows(tmp_path, monkeypatch, files):
    monkeypatch.setattr(tables, "_ROWS_AT_ONCE", 7)
    draw = random.Random(files)
    keywords = [first + second for first in "az é語😀" for second in ["", *"ab ü\uffee😀"]]
    parts = {
        tmp_path / str(at): [(word, draw.randrange(9), 1) for word in sorted(draw.sample(keywords, at * 20 % 41))]
        for at in range(files)
    }
    for path, rows in parts.items():
        write_rows(COUNTS, path, rows)
    merge_files(list(parts), whole := tmp_path / "whole")
    expected = list(summed(row for rows in parts.values() for row in rows))
    assert list(read_rows(COUNTS, whole)) == expected
    assert pq.read_metadata(whole).num_row_groups == len(range(0, len(expected), 7))


@given(st.lists(st.text("aB \n\x1c’Σ", max_size=4), max_size=3) | st.lists(st.text("aB ", max_size=4), max_size=3))
def test_terms_of_a_list_are_those_of_each_phrase(phrases):
    assert terms(phrases) == list(map(term, phrases))
