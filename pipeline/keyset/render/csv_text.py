"""CSV in which users' text stays text."""

from keyset.render.terminal import inert

# Excel takes the full-width forms for the same marks.
FORMULA_MARKS = tuple("=+-@＝＋－＠")


def safe_cell(text: str) -> str:
    """Spell out a terminal's codes, and put an apostrophe before text that a spreadsheet would run as a formula."""
    text = inert(text)
    return f"'{text}" if text.startswith("\t") or text.lstrip().startswith(FORMULA_MARKS) else text
