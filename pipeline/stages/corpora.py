"""The public corpora, from their archives to labelled documents by split."""

import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath

from keyset.records import Document
from keyset.text.porter import porter

Splits = dict[str, list[Document]]

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_FIRST_1600_WORDS = re.compile(r"(?:\s*\S+){1,1600}")


def _stems(phrases: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(porter, phrases))))


def _members(archive: Path | io.BytesIO, suffix: str) -> dict[str, str]:
    """The text of a zip's files with this suffix, by name without it, in order of name."""
    with zipfile.ZipFile(archive) as opened:
        paths = [PurePosixPath(name) for name in sorted(opened.namelist()) if not name.endswith("/")]
        return {path.stem: opened.read(str(path)).decode(errors="replace") for path in paths if path.suffix == suffix}


def _first_alternatives(path: Path) -> dict[str, tuple[str, ...]]:
    gold = json.loads(path.read_bytes())
    return {name: _stems(alternatives[0] for alternatives in gold[name]) for name in sorted(gold)}


def inspec(archive: Path) -> Splits:
    splits = {}
    with tarfile.open(archive) as opened:
        for split, name in {"train": "Training", "dev": "Validation", "test": "Test"}.items():
            member = opened.extractfile(f"Hulth2003/{name}.zip")
            assert member is not None
            inner = io.BytesIO(member.read())
            gold = _members(inner, ".uncontr")
            # CRLF ends the title and the abstract; a bare LF only wraps.
            splits[split] = [
                Document(
                    key,
                    "\n\n".join(" ".join(part.split()) for part in text.strip().split("\r\n")),
                    _stems(gold[key].split(";")),
                )
                for key, text in _members(inner, ".abstr").items()
            ]
    return splits


def duc2001(texts: Path, gold: Path) -> Splits:
    articles = _members(texts, "")
    return {"test": [Document(key, articles[key], stems) for key, stems in _first_alternatives(gold).items()]}


def semeval2010(test: Path, full_papers: Path, train_gold: Path) -> Splits:
    """The test gold comes stemmed and is kept as it is. The training papers, cut to the test's length, are `dev`."""
    tested = []
    for line in test.read_bytes().splitlines():
        row = json.loads(line)
        text = "\n\n".join(" ".join(_BRACKETS.get(word, word) for word in sentence) for sentence in row["tokens"])
        tested.append(Document(row["document_id"], text, tuple(row["keyphrases"])))
    papers = _members(full_papers, ".txt")
    development = [
        Document(key, _FIRST_1600_WORDS.findall(papers[key])[0], stems)
        for key, stems in _first_alternatives(train_gold).items()
    ]
    return {"dev": development, "test": tested}


def kpcrowd(archive: Path) -> Splits:
    """News without repeats. Only multi-word gold is kept: the crowd marked far more lone words than readers do.

    Alternate stories go to `train` and `dev`, so that no network is judged on text that it was trained on.
    """
    gold = _members(archive, ".key")
    stories: dict[str, Document] = {}
    for key, text in _members(archive, ".txt").items():
        if key in gold:
            stems = tuple(stem for stem in _stems(gold[key].splitlines()) if " " in stem)
            stories.setdefault(text, Document(key, text.replace("\n", "\n\n", 1), stems))
    documents = list(stories.values())
    return {"train": documents[::2], "dev": [document for document in documents[1::2] if document.gold]}


def sample(path: Path) -> Splits:
    """JSON Lines with `split`, `id`, `text` and `keyphrases`: the bundled sample's format."""
    splits: Splits = {}
    for row in map(json.loads, path.read_bytes().splitlines()):
        splits.setdefault(row["split"], []).append(Document(row["id"], row["text"], _stems(row["keyphrases"])))
    return splits


READERS: dict[str, Callable[..., Splits]] = {
    reader.__name__: reader for reader in (inspec, duc2001, semeval2010, kpcrowd, sample)
}
