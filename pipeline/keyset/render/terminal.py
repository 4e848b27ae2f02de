"""Terminal output in which users' text stays text."""

import re

# Control characters, and the marks that reverse the direction of what follows.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85]")


def printable(text: str) -> str:
    """Spell out what a terminal would obey. Line breaks are kept."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def inert(text: str) -> str:
    """For a file that someone may print: tabs stay as well, and any kind of line break becomes a plain one."""
    return "\t".join(map(printable, _LINE_BREAK.sub("\n", text).split("\t")))
