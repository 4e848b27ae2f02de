"""The public corpora, from their archives to labelled documents by split."""

import csv
import html
import io
import json
import re
import tarfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath

from keyset.records import Document
from keyset.text.languages import ENGLISH, scoring_stems
from stages.treebank import read_treebank

Splits = dict[str, list[Document]]

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_BROKEN_ENTITY = re.compile(r" ?(?<!&)(#\d+;|quot;|amp;)")


def _stems(phrases: Iterable[str], language: str = ENGLISH) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (scoring_stems(phrase, language) for phrase in phrases))))


def _first_words(text: str, count: int) -> str:
    return re.findall(rf"(?:\s*\S+){{1,{count}}}", text)[0]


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
        Document(key, _first_words(papers[key], 1600), stems) for key, stems in _first_alternatives(train_gold).items()
    ]
    return {"dev": development, "test": tested}


def _labelled(texts: Mapping[str, str], labels: Path, language: str = ENGLISH) -> Splits:
    """The texts that a file of our labels names, in its splits."""
    splits: Splits = {}
    for row in map(json.loads, labels.read_bytes().splitlines()):
        gold = _stems(row["keyphrases"], language)
        splits.setdefault(row["split"], []).append(Document(row["id"], texts[row["id"]], gold))
    return splits


def kpcrowd(archive: Path, labels: Path) -> Splits:
    """The crowd's own gold is mostly lone words and fragments, and is not used. The labels cover 1,100 words."""
    stories = {key: text.replace("\n", "\n\n", 1) for key, text in _members(archive, ".txt").items() if text.strip()}
    return _labelled({key: _first_words(text, 1100) for key, text in stories.items()}, labels)


def onestop(folder: Path, labels: Path) -> Splits:
    texts = {path.stem: path.read_text(encoding="utf-8-sig") for path in folder.glob("*.txt")}
    return _labelled({key: "\n\n".join(text.splitlines()) for key, text in texts.items()}, labels)


def wikinews(stories: Path, labels: Path) -> Splits:
    texts = {}
    for row in map(json.loads, stories.read_bytes().splitlines()):
        body = [part["value"] for part in row["document"] if part["name"].startswith("body")]
        texts[str(row["docId"])] = html.unescape("\n\n".join([row["title"], *body]))
    return _labelled(texts, labels)


def agnews(posts: Path, labels: Path) -> Splits:
    """The source has backslashes for line breaks, and its entities have lost their ampersands."""
    with posts.open(encoding="utf-8", newline="") as file:
        rows = [[_BROKEN_ENTITY.sub(r"&\1", cell.replace("\\", " ")) for cell in row[1:]] for row in csv.reader(file)]
    texts = ("\n\n".join(" ".join(html.unescape(cell).split()) for cell in row) for row in rows)
    return _labelled({str(number): text for number, text in enumerate(texts, 1)}, labels)


def gnad(articles: Path, labels: Path) -> Splits:
    with articles.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file, delimiter=";", quotechar="'")
        return _labelled({str(number): row[1] for number, row in enumerate(rows, 1)}, labels, "de")


def _treebank_texts(*files: Path) -> dict[str, str]:
    texts: dict[str, list[str]] = {}
    for sentence in (each for file in files for each in read_treebank(file)):
        texts.setdefault(sentence.document, []).append(sentence.text)
    return {key: " ".join(sentences) for key, sentences in texts.items()}


def ewt(dev: Path, test: Path, labels: Path) -> Splits:
    return _labelled(_treebank_texts(dev, test), labels)


def bosque(dev: Path, test: Path, labels: Path) -> Splits:
    return _labelled(_treebank_texts(dev, test), labels, "pt")


def papyrus_rows(table: Path) -> dict[int, tuple[str, list[str]]]:
    """Many labels have lost their accents. One that is in the text but for them takes the text's spelling."""
    rows = {}
    with table.open(encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file, delimiter="\t")):
            text = unicodedata.normalize("NFC", f"{row['title']}\n\n{row['sentences']}")
            folded = _without_accents(text)
            places = [(label, folded.find(_without_accents(label))) for label in row["label"].split(" , ") if label]
            if places:
                rows[number] = text, [label if at < 0 else text[at : at + len(label)] for label, at in places]
    return rows


def _without_accents(text: str) -> str:
    """Of the same length."""
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text.replace("’", "'"))


def papyrus_fr(table: Path) -> Splits:
    splits: Splits = {"train": [], "dev": []}
    for number, (text, labels) in papyrus_rows(table).items():
        splits["train" if number % 10 else "dev"].append(Document(str(number), text, _stems(labels, "fr")))
    return splits


def acm(*bibliographies: Path) -> Splits:
    """The library's exports hold a field a line."""
    documents = {}
    for entry in (each for path in bibliographies for each in path.read_text(encoding="utf-8").split("\n@")):
        fields = dict(re.findall(r"(?m)^(\w+) = \{(.*)\},?$", entry))
        if all(fields.get(name) for name in ("doi", "title", "abstract", "keywords")):
            text = f"{fields['title']}\n\n{fields['abstract']}"
            documents[fields["doi"]] = Document(fields["doi"], text, _stems(fields["keywords"].split(",")))
    listed = list(documents.values())
    return {"train": [each for at, each in enumerate(listed) if at % 15], "dev": listed[::15]}


def sample(path: Path) -> Splits:
    """JSON Lines with `split`, `id`, `text` and `keyphrases`: the bundled sample's format."""
    splits: Splits = {}
    for row in map(json.loads, path.read_bytes().splitlines()):
        splits.setdefault(row["split"], []).append(Document(row["id"], row["text"], _stems(row["keyphrases"])))
    return splits


READERS: dict[str, Callable[..., Splits]] = {
    reader.__name__: reader
    for reader in (
        inspec,
        duc2001,
        semeval2010,
        kpcrowd,
        onestop,
        wikinews,
        agnews,
        ewt,
        acm,
        papyrus_fr,
        gnad,
        bosque,
        sample,
    )
}
