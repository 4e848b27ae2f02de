import shutil

import pytest

from keyset import KeysetError
from stages import params
from stages.check import check
from stages.profile import profile


@pytest.fixture(autouse=True)
def project(root, tmp_path, monkeypatch):
    shutil.copy(root / "params.yaml", tmp_path)
    shutil.copytree(root / "profiles", tmp_path / "profiles")
    monkeypatch.chdir(tmp_path)


def test_the_paper_profile_merges_and_stays_valid():
    profile("paper")
    check()
    assert params.load()["train_set_function"]["epochs"] == 20
    assert "# tried before the network" in params.PARAMS.read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("truncate_at:", "truncate:", "truncate: no such setting"),
        ("rake: {max_words: 3}", "rake: {max_words: 0}", "methods.rake: max_words"),
        ("\nscore:", "\nscores:", "unknown section: scores"),
        ("documents/inspec.parquet", "documents/krapivin.parquet", "add krapivin to ingest"),
        ('"2021-02-21"', "2021-02-21", 'trends_split.first: put the date in quotes, as "2021-02-21"'),
        ("setmatch_texts: {corpora: [", "setmatch_texts: {corpora: [krapivin, ", "add krapivin to ingest"),
        ("files: [inspec.tar.gz]", "files: [inspec.zip]", "add inspec.zip to fetch.sources"),
        ("  # mine: {table: /path/to/", "  mine: {table: ", "benchmarks.mine: .*labelled.csv"),
        ("  # mine: {table: /path/to/", "  my.set: {table: ", "a name is a letter"),
        ("  # mine: {table: /path/to/", "  mine: {file: ", "file: no such setting"),
        ("methods: [tfidf, yake,", "methods: [yake,", "add tfidf to extract.methods"),
        ("trends_stages: [keyset, fast,", "trends_stages: [keyset,", "add fast to trends_stages"),
        ("searches: [data/raw/au-", "searches: [mine/au-", "no file or folder mine/au-trends-hourly.csv"),
    ],
)
def test_a_wrong_setting_is_named(old, new, message):
    params.PARAMS.write_text(params.PARAMS.read_text().replace(old, new))
    with pytest.raises(KeysetError, match=message):
        check()
