"""RIS, BibTeX and Web of Science records, as rows with the same first columns."""

import html
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from keyset.errors import KeysetError
from keyset.readers.cells import cell_text
from keyset.readers.files import MAX_ROW_CHARACTERS, bounded_lines, open_text, whole_text
from keyset.readers.keyed import NumberedRecords

# The fields that may fill each shared column, best first.
_RIS = {
    **{"id": ("ID", "DO", "AN"), "title": ("TI", "T1", "CT"), "abstract": ("AB", "N2"), "keywords": ("KW",)},
    **{"year": ("PY", "Y1", "DA"), "journal": ("JF", "T2", "JO", "JA"), "doi": ("DO",)},
}
_WEB_OF_SCIENCE = {
    **{"id": ("UT",), "title": ("TI",), "abstract": ("AB",), "keywords": ("DE",)},
    **{"year": ("PY", "EY"), "journal": ("SO",), "doi": ("DI",)},
}
_BIBTEX = {
    **{"id": ("ID",), "title": ("title",), "abstract": ("abstract",)},
    **{"keywords": ("author_keywords", "keywords", "keyword"), "year": ("year", "date")},
    **{"journal": ("journal", "journaltitle", "booktitle"), "doi": ("doi",)},
}
_BIBTEX_PROSE = frozenset(
    {"author", *(name for each in ("title", "abstract", "keywords", "journal") for name in _BIBTEX[each])}
)
# Publishers leave their web pages' markup in records of every kind.
_INLINE_TAG = re.compile(r"</?(?:i|b|u|em|strong|sub|sup|inf|scp|p|italic|bold)>", re.IGNORECASE)
_RIS_TAG = re.compile(r"^([A-Z][A-Z\d])[ \xa0]{2}[-–—]")
# Exporters leave these unescaped, and LaTeX would drop the rest of the line after a percent sign.
_BARE_MARK = re.compile(r"(?<!\\)[%&#]")


def is_web_of_science(columns: Sequence[str]) -> bool:
    return len({"PT", "AU", "TI", "SO", "DE", "AB", "PY", "UT"}.intersection(columns)) > 1


def web_of_science_row(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Its field `ID` holds keywords, so `id` is there even when it is empty."""
    return {"id": ""} | _row(fields, _WEB_OF_SCIENCE)


def bibliography_records(path: Path, kind: str, encoding: str | None) -> NumberedRecords:
    records = _tagged(path, kind, encoding) if kind in (".ris", ".ciw") else _bibtex(path, encoding)
    if (first := next(records, None)) is None:
        raise KeysetError(f"{path} holds no record of a {kind} file.")
    yield first
    yield from records


def _row(fields: Mapping[str, Any], sources: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    texts = {
        name: "; ".join(filter(None, each)) if isinstance(each, list) else cell_text(each)
        for name, each in fields.items()
    }
    row = {column: next(filter(None, map(texts.get, names)), "") for column, names in sources.items()}
    row |= {column: html.unescape(_INLINE_TAG.sub("", row[column])) for column in ("title", "abstract", "keywords")}
    row["text"] = "\n\n".join(filter(None, [row["title"], row["abstract"]]))
    row["year"] = "".join(re.findall(r"\d{4}", row["year"])[:1])
    if not row["id"]:
        del row["id"]
    return row | {name: text for name, text in texts.items() if name not in row}


def _tagged(path: Path, kind: str, encoding: str | None) -> NumberedRecords:
    import rispy

    class SameTags(dict[str, str]):
        def __missing__(self, tag: str) -> str:
            return tag

    is_ris = kind == ".ris"
    # Some exporters write a long abstract as several fields.
    lists = [*rispy.LIST_TYPE_TAGS, "AB", "N2"]
    parser = rispy.RisParser(mapping=SameTags(), list_tags=lists) if is_ris else rispy.WokParser(mapping=SameTags())
    for number, lines in _tagged_lines(path, re.compile("TY  -" if is_ris else "PT "), encoding):
        try:
            # The parser drops a record that lacks its last line.
            (fields,) = parser.parse_lines(iter([*lines, "ER  - "]))
        except (KeyError, ValueError):
            raise KeysetError(f"{path}, line {number}: this record has a line without its tag.") from None
        if is_ris:
            fields |= {tag: " ".join(fields[tag]) for tag in ("AB", "N2") if tag in fields}
        yield number, _row(fields, _RIS) if is_ris else web_of_science_row(fields)


def _tagged_lines(path: Path, opening: re.Pattern[str], encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    """One record's lines at a time, so that a large export is never in memory."""
    start, size, record = 0, 0, list[str]()
    with open_text(path, encoding) as text:
        for number, line in enumerate(bounded_lines(text, path), 1):
            # Joined exports have a byte-order mark at the start of each.
            if opening.match(line := _RIS_TAG.sub(r"\1  -", line.lstrip("\ufeff"))):
                if record:
                    yield start, record
                start, size, record = number, 0, []
            if (size := size + len(line)) > MAX_ROW_CHARACTERS:
                raise KeysetError(f"{path}, line {start} is over the limit of {MAX_ROW_CHARACTERS:,} characters a row.")
            if start and line.strip():
                record.append(line)
    if record:
        yield start, record


def _bibtex(path: Path, encoding: str | None) -> NumberedRecords:
    import bibtexparser
    from bibtexparser import middlewares, model

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    library = bibtexparser.parse_string(whole_text(path, encoding, MAX_ROW_CHARACTERS))
    for block in library.blocks:
        line, entry = (block.start_line or 0) + 1, block
        if isinstance(block, model.ParsingFailedBlock):
            if block.ignore_error_block is None:
                raise KeysetError(f"{path}, line {line}: this entry is not BibTeX. Its braces or commas may be amiss.")
            # Exports repeat keys and fields, which LaTeX would refuse. The parser leaves such an entry in its braces.
            if isinstance(entry := block.ignore_error_block, model.Entry):
                middlewares.RemoveEnclosingMiddleware().transform_entry(entry, library)
        if isinstance(entry, model.Entry):
            fields: dict[str, list[str]] = {"ID": [entry.key]}
            for field in entry.fields:
                # A comment on the line before comes as part of the field's name.
                name, text = (
                    field.key.split("\n")[-1].strip().lower().replace("-", "_"),
                    " ".join(str(field.value).split()),
                )
                text = _from_latex(text) if name in _BIBTEX_PROSE else text
                text = html.unescape(text) if name in _BIBTEX["keywords"] else text  # an entity ends in a semicolon
                parts = text.split(";" if ";" in text else ",") if name in _BIBTEX["keywords"] else [text]
                fields.setdefault(name, []).extend(map(str.strip, parts))
            yield line, _row(fields, _BIBTEX)


def _from_latex(text: str) -> str:
    if not re.search(r"[\\{]|--|``", text):
        return text
    from pylatexenc.latex2text import LatexNodes2Text

    try:
        return " ".join(LatexNodes2Text().latex_to_text(_BARE_MARK.sub(r"\\\g<0>", text)).split())
    except Exception:  # It raises whatever a macro without its arguments leads to. The words are all still there.
        return text
