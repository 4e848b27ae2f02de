"""The text layer of a PDF."""

import logging
import re
import unicodedata
from pathlib import Path

from keyset.errors import KeysetError, require
from keyset.readers.cells import cell_text
from keyset.readers.files import warn
from keyset.text.frequency import zipf

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-‐\xad] ?\n([a-z]+)")
_KNOWN_WORD = 2.5  # on the Zipf scale


def pdf_text(path: Path, limit: int) -> str:
    """Pages are set apart by a blank line. Reading stops at the first page past `limit` characters."""
    pypdf = require("pypdf", extra="pdf")
    # It logs each flaw that it repairs, and most real files have some.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages, length = [], 0
    with path.open("rb") as file:
        try:
            for page in pypdf.PdfReader(file).pages:
                pages.append(page.extract_text())
                if (length := length + len(pages[-1])) > limit:
                    break
        except pypdf.errors.FileNotDecryptedError:
            raise KeysetError(f"{path} needs a password. Save a copy without one.") from None
        except Exception as error:  # A damaged file raises more than pypdf's own errors.
            raise KeysetError(f"{path} cannot be read as a PDF: {error}") from error
    if not any(map(str.strip, pages)):
        warn(f"{path} holds no text. If it is a scan, run OCR on it first.")
    return as_typed(cell_text("\n\n".join(pages)))


def as_typed(text: str) -> str:
    """Undo the typesetter's ligatures and hyphens. "well-known" keeps its own, since only its parts are words."""

    def mended(found: re.Match[str]) -> str:
        start, end = found.groups()
        is_compound = zipf(start + end) < _KNOWN_WORD <= min(zipf(start), zipf(end))
        return f"{start}-{end}" if is_compound else start + end

    return _BROKEN_WORD.sub(mended, _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text))
