"""What kind of file a path names."""

import re
from pathlib import Path

from keyset.errors import KeysetError
from keyset.readers.packed import open_bytes

JSON = frozenset({".jsonl", ".ndjson", ".json"})
FEEDS = frozenset({".xml", ".rss"})
PARQUET = frozenset({".parquet", ".pq"})
WORKBOOKS = frozenset({".xlsx", ".xlsm"})
KEYED = JSON | FEEDS | PARQUET
TABLES = KEYED | WORKBOOKS | {".csv", ".tsv", ".tab"}
BIBLIOGRAPHIES = frozenset({".ris", ".bib", ".bibtex", ".ciw"})
PLAIN_TEXT = frozenset({".txt", ".text", ".md", ".markdown", ".rst"})
SUBTITLES = frozenset({".vtt", ".srt", ".sbv"})
WEB_PAGES = frozenset({".html", ".htm", ".xhtml"})
PROSE = PLAIN_TEXT | SUBTITLES | WEB_PAGES | {".pdf", ".docx"}

_NOT_STREAMS = PARQUET | WORKBOOKS | {".pdf", ".docx", ".tar"}
_REFUSALS = {
    (".zip", ".bz2", ".xz", ".zst", ".7z", ".tgz", ".gz"): "is compressed. Unpack it first.",
    (".xls", ".ods", ".numbers"): "is a kind of workbook that keyset does not read. Save it as .xlsx or .csv.",
    (".doc", ".odt", ".rtf", ".pages"): "is a kind of document that keyset does not read. Save it as .docx or text.",
}
# Databases and meeting tools give all of these the ending .txt.
_OPENINGS = {
    ".ciw": rb"\AFN [^\n]*\nVR \d|\APT [A-Z]\s*\n[A-Z][A-Z\d] ",
    ".tsv": rb"\APT\t[A-Z]{2}\t",
    ".ris": rb"(?m)^TY  - [A-Z]+\s*\n[A-Z][A-Z\d]  -",
    ".bib": rb"\A(?:Scopus\s+EXPORT DATE[^\n]*\s+)?@\w+\{[^\n]*,\s*[\w-]+\s*=",
    ".vtt": rb"\AWEBVTT\b",
    ".srt": rb"\A\d+\s*\n[\d:,]+ --> ",
}


def ending(path: Path) -> str:
    """`posts.CSV.gz` ends in `.csv`."""
    last, before = path.suffix.lower(), Path(path.stem).suffix.lower()
    return before if last == ".gz" and before and before not in _NOT_STREAMS else last


def kind(path: Path) -> str:
    """The ending, or for a `.txt` file the ending that its first lines call for. A kind without a reader is refused."""
    found = ending(path)
    for endings, reason in _REFUSALS.items():
        if found in endings:
            raise KeysetError(f"{path} {reason}")
    if found != ".txt" or not path.is_file():
        return found
    with open_bytes(path) as file:
        # The openings are ASCII, so this serves UTF-16 too.
        start = file.read(2048).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n").replace(b"\r", b"\n")
    return next(
        (name for name, opening in _OPENINGS.items() if re.search(opening, start.replace(b"\n\n", b"\n"))), found
    )
