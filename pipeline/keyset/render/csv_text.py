"""CSV in which users' text stays text."""

import re

from keyset.render.terminal import inert

# Excel takes the full-width forms for the same marks.
FORMULA_MARKS = tuple("=+-@＝＋－＠")
# Where a comma marks decimals, a spreadsheet starts a cell at each semicolon, inside quotes too.
# Prose puts a space before a dash or a handle there, and neither a wink nor a plain number can run.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[=＝]|"*[-+@＋－＠])(?!-\)|[-+]\d+(?:[.,]\d+)?(?:;|\Z))')


def safe_cell(text: str) -> str:
    """Spell out a terminal's codes, and put an apostrophe before text that a spreadsheet would run as a formula."""
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", inert(text))
    return f"'{text}" if text.startswith("\t") or text.lstrip().startswith(FORMULA_MARKS) else text
