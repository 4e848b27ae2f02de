import shutil

import pytest

from keyset import fingerprint
from keyset.trends.settings import Counting
from keyset.trends.versions import method_versions


@pytest.fixture
def package(tmp_path):
    files = {
        "__init__.py": "from keyset.heavy import Heavy",
        "heavy.py": "import torch",
        "typed.py": "",
        "inner/__init__.py": "import scipy",
        "inner/later.py": "import Stemmer\nTABLE = Path(__file__).with_name('table.json')",
        "inner/table.json": "{}",
        "inner/other.json": "{}",
        "inner/page.py": "import jinja2",
        "inner/base.html.jinja": "",
        "start.py": "import json, tqdm\nif TYPE_CHECKING:\n    import keyset.typed\n"
        "def run():\n    from keyset.inner import later\n    require('rake_nltk', extra='baselines')",
    }
    for name, text in files.items():
        (tmp_path / "keyset" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "keyset" / name).write_text(text)
    return tmp_path


def test_only_what_is_imported_is_reached(package):
    code = fingerprint.reached(["keyset.start"], package)
    assert {file.name for file in code.files} == {"start.py", "later.py", "table.json"}
    assert code.libraries == {"pystemmer", "rake-nltk"}
    assert package / "keyset/inner/base.html.jinja" in fingerprint.reached(["keyset.inner.page"], package).files
    assert fingerprint.reached(["keyset.Heavy"], package).libraries == {"torch"}


@pytest.mark.parametrize(
    ("name", "addition", "changed"),
    [
        ("extractors/tfidf.py", '\n# A comment\n"""A docstring."""\n', set()),
        ("cli/extract.py", "\nA = 1\n", set()),
        ("extractors/tfidf.py", "\nA = 1\n", {"tfidf"}),
        ("model/shipped/more.json", "{}", {"fast"}),
        ("trends/counting.py", "\nA = 1\n", {"tfidf", "fast", "chance"}),
    ],
)
def test_a_version_follows_what_can_change_its_counts(tmp_path, monkeypatch, name, addition, changed):
    counting = Counting(methods={"tfidf": {}, "fast": {}, "chance": {}})
    before = method_versions(counting)
    shutil.copytree(fingerprint.SOURCE / "keyset", tmp_path / "keyset")
    with (tmp_path / "keyset" / name).open("a") as file:
        file.write(addition)
    monkeypatch.setattr(fingerprint.reached, "__defaults__", (tmp_path,))
    assert {method for method, _ in method_versions(counting).items() - before.items()} == changed


def test_named_files_and_libraries_count(tmp_path, monkeypatch):
    (tmp_path / "model.bin").write_bytes(b"1")

    def digest():
        return fingerprint.fingerprint(["keyset.text.stems"], {"model": str(tmp_path), "prompt": "x" * 5000})

    first = digest()
    (tmp_path / "model.bin").write_bytes(b"2")
    second = digest()
    monkeypatch.setattr(fingerprint, "installed", lambda library: "99")
    assert len({first, second, digest()}) == 3
