"""A user's own labelled table: `text`, and `keyphrases` as a list or separated by semicolons."""

import ast
import json
import re
import unicodedata
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from keyset.errors import KeysetError
from keyset.readers.cells import cell_text
from keyset.readers.documents import DocumentOptions, expected_columns, table_documents
from keyset.readers.files import warn
from keyset.readers.table import open_table
from keyset.records import Document
from keyset.text.porter import porter

KEYPHRASE_COLUMNS = ("keyphrases", "keywords")

_NUMPY_VALUE = re.compile(r"\bnp\.(?:float\d+|str_)\(([^()]*)\)")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
# pandas writes a list into a CSV cell as Python prints it, and an array the same way without the commas.
_PRINTED_LIST = re.compile(rf"\[(?:\s*(?:{_QUOTED}),?)*\s*\]")


class LabelledOptions(DocumentOptions):
    """`separator` parts the phrases of a cell, as a semicolon always does."""

    keyphrases_column: str | None = None
    separator: str | None = None
    predictions_id_column: str | None = None


class Labelled(NamedTuple):
    document: Document
    phrases: list[str]


def phrase_list(value: object, separator: str | None = None) -> list[str]:
    """The phrases of a cell, in order. A list may hold objects with `text`, or (phrase, score) pairs."""
    if not isinstance(value, list):
        value = _split(cell_text(value).strip(), separator)
    phrases = (
        item.get("text") if isinstance(item, dict) else item[0] if isinstance(item, list | tuple) and item else item
        for item in value
    )
    return [phrase for each in phrases if (phrase := " ".join(cell_text(each).split()))]


def _split(text: str, separator: str | None) -> list:
    if text.startswith("[") and text.endswith("]"):
        text = _NUMPY_VALUE.sub(r"\1", text)
        with suppress(ValueError, RecursionError):
            return json.loads(text)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError), warnings.catch_warnings(action="ignore"):
            if _PRINTED_LIST.fullmatch(text):
                return [ast.literal_eval(item) for item in re.findall(_QUOTED, text)]
            return list(ast.literal_eval(text))
    text = text.replace(separator, ";") if separator else text
    return text.split(";") if ";" in text else text.splitlines()


def phrase_lists(cells: Sequence[object], path: Path, separator: str | None) -> list[list[str]]:
    """Phrases run together by commas would be scored as one long phrase that nothing matches, so they are refused."""
    lists = [phrase_list(cell, separator) for cell in cells]
    lone = [each[0] for cell, each in zip(cells, lists, strict=True) if len(each) == 1 and not isinstance(cell, list)]
    for mark in "" if separator else ",|":
        if 2 * sum(mark in phrase for phrase in lone) > sum(map(bool, lists)):
            raise KeysetError(
                f"The keyphrases in {path} seem to be separated by {mark!r}. If so, pass --separator {mark!r}; "
                "if not, --separator ';'."
            )
    return lists


def read_labelled_phrases(path: Path, options: LabelledOptions, *, keep_all: bool = False) -> list[Labelled]:
    """Each document with its phrases, unstemmed. Rows that lack text or phrases are left out unless `keep_all`."""
    names = [options.keyphrases_column] if options.keyphrases_column else KEYPHRASE_COLUMNS
    table = open_table(path, [*expected_columns(options), *names], options.encoding, options.sheet)
    rows = list(table_documents(table, options, also=table.require(names, "keyphrases", "--keyphrases-column")))
    lists = phrase_lists([cell for _, cell in rows], path, options.separator)
    labelled = [Labelled(document, phrases) for (document, _), phrases in zip(rows, lists, strict=True)]
    if all(len(phrases) <= 1 for phrases in lists):
        labelled = _gathered(labelled, by_id=bool(table.find(options.id_column or "id")))
    labelled = [Labelled(document, _as_in_text(phrases, document.text)) for document, phrases in labelled]
    complete = [each for each in labelled if each.phrases and each.document.text.strip()]
    if not complete:
        raise KeysetError(f"{path} has no row with both text and keyphrases.")
    if left_out := len(labelled) - len(complete):
        warn(f"Left out {left_out:,} of the {len(labelled):,} rows of {path}: they lack text or keyphrases.")
    return labelled if keep_all else complete


def read_labelled(path: Path, options: LabelledOptions | None = None, *, keep_all: bool = False) -> list[Document]:
    """The same documents, with their `gold` stemmed as English."""
    rows = read_labelled_phrases(path, options or LabelledOptions(), keep_all=keep_all)
    return [replace(document, gold=tuple(dict.fromkeys(map(porter, phrases)))) for document, phrases in rows]


def _gathered(rows: list[Labelled], *, by_id: bool) -> list[Labelled]:
    """A table may give one phrase a row, and repeat the document for each. With an id, its text may stand once."""
    documents: dict[object, Labelled] = {}
    texts: dict[str, str] = {}
    for document, phrases in rows:
        text = texts[document.id] = document.text or texts.get(document.id, "")
        key = (document.id, text) if by_id or not text else text
        documents.setdefault(key, Labelled(document, [])).phrases.extend(phrases)
    return list(documents.values())


def _as_in_text(phrases: list[str], text: str) -> list[str]:
    """Extracted phrases are spelled as the text is, so gold takes the text's apostrophes and its form of accents."""
    lowered = " ".join(text.lower().split())

    def as_in_text(phrase: str) -> str:
        apostrophes = (phrase, phrase.replace("’", "'"), phrase.replace("'", "’"))
        spellings = (unicodedata.normalize(form, each) for each in apostrophes for form in ("NFC", "NFD"))
        return next((each for each in spellings if each.lower() in lowered), phrase)

    return list(dict.fromkeys(map(as_in_text, phrases)))


def is_scorable(document: Document) -> bool:
    return bool(document.gold and document.text.strip())
