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
        ("benchmarks: [inspec,", "benchmarks: [krapivin,", "does not ingest: krapivin"),
    ],
)
def test_a_wrong_setting_is_named(old, new, message):
    params.PARAMS.write_text(params.PARAMS.read_text().replace(old, new))
    with pytest.raises(KeysetError, match=message):
        check()
