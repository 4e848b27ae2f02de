"""A user's own labelled table: `text`, and `keyphrases` as a list or separated by semicolons."""

import ast
import json
import re
import unicodedata
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from keyset.errors import KeysetError
from keyset.readers.cells import cell_text
from keyset.readers.documents import DocumentOptions, expected_columns, table_documents
from keyset.readers.files import warn
from keyset.readers.table import open_table
from keyset.records import Document
from keyset.text.porter import porter

KEYPHRASE_COLUMNS = ("keyphrases", "keywords")

_Labelled = list[tuple[Document, list[str]]]
_NUMPY_VALUE = re.compile(r"\bnp\.(?:float\d+|str_)\(([^()]*)\)")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
# pandas writes a list into a CSV cell as Python prints it, and an array the same way without the commas.
_PRINTED_LIST = re.compile(rf"\[(?:\s*(?:{_QUOTED}),?)*\s*\]")


class LabelledOptions(DocumentOptions):
    keyphrases_column: str | None = None


def phrase_list(value: object) -> list[str]:
    """The phrases of a cell, in order. A list may hold objects with `text`, or (phrase, score) pairs."""
    if not isinstance(value, list):
        value = _split(cell_text(value).strip())
    phrases = (
        item.get("text") if isinstance(item, dict) else item[0] if isinstance(item, list | tuple) and item else item
        for item in value
    )
    return [phrase for each in phrases if (phrase := " ".join(cell_text(each).split()))]


def _split(text: str) -> list:
    if text.startswith("[") and text.endswith("]"):
        text = _NUMPY_VALUE.sub(r"\1", text)
        with suppress(ValueError, RecursionError):
            return json.loads(text)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError), warnings.catch_warnings(action="ignore"):
            if _PRINTED_LIST.fullmatch(text):
                return [ast.literal_eval(item) for item in re.findall(_QUOTED, text)]
            return list(ast.literal_eval(text))
    return text.split(";") if ";" in text else text.splitlines()


def check_separator(cells: list[object], path: Path) -> None:
    """Phrases run together by commas would be scored as one long phrase that nothing matches."""
    lists = [(cell, phrases) for cell in cells if (phrases := phrase_list(cell))]
    if any(isinstance(cell, list) or len(phrases) > 1 for cell, phrases in lists):
        return
    for mark in ",|":
        if 2 * sum(mark in phrases[0] for _, phrases in lists) > len(lists):
            raise KeysetError(f"The keyphrases in {path} seem to be separated by {mark!r}. Separate them with ';'.")


def read_labelled(path: Path, options: LabelledOptions | None = None, *, keep_all: bool = False) -> list[Document]:
    """Documents with their gold stemmed for the scorer. Rows that lack text or gold are left out unless `keep_all`."""
    options = options or LabelledOptions()
    names = [options.keyphrases_column] if options.keyphrases_column else KEYPHRASE_COLUMNS
    table = open_table(path, [*expected_columns(options), *names], options.encoding)
    rows = list(table_documents(table, options, also=table.require(names, "keyphrases", "--keyphrases-column")))
    check_separator([cell for _, cell in rows], path)
    labelled = [(document, phrase_list(cell)) for document, cell in rows]
    if all(len(phrases) <= 1 for _, phrases in labelled):
        labelled = _gathered(labelled, by_id=bool(table.find(options.id_column or "id")))
    documents = [replace(document, gold=_gold(phrases, document.text)) for document, phrases in labelled]
    complete = list(filter(is_scorable, documents))
    if not complete:
        raise KeysetError(f"{path} has no row with both text and keyphrases.")
    if left_out := len(documents) - len(complete):
        warn(f"Left out {left_out:,} of the {len(documents):,} rows of {path}: they lack text or keyphrases.")
    return documents if keep_all else complete


def _gathered(rows: _Labelled, *, by_id: bool) -> _Labelled:
    """A table may give one phrase a row, and repeat the document for each. With an id, its text may stand once."""
    documents: dict[object, tuple[Document, list[str]]] = {}
    texts: dict[str, str] = {}
    for document, phrases in rows:
        text = texts[document.id] = document.text or texts.get(document.id, "")
        key = (document.id, text) if by_id or not text else text
        documents.setdefault(key, (document, []))[1].extend(phrases)
    return list(documents.values())


def _gold(phrases: list[str], text: str) -> tuple[str, ...]:
    """Extracted phrases are spelled as the text is, so gold takes the text's apostrophes and its form of accents."""
    lowered = " ".join(text.lower().split())

    def as_in_text(phrase: str) -> str:
        apostrophes = (phrase, phrase.replace("’", "'"), phrase.replace("'", "’"))
        spellings = (unicodedata.normalize(form, each) for each in apostrophes for form in ("NFC", "NFD"))
        return next((each for each in spellings if each.lower() in lowered), phrase)

    return tuple(dict.fromkeys(porter(as_in_text(phrase)) for phrase in phrases))


def is_scorable(document: Document) -> bool:
    return bool(document.gold and document.text.strip())
