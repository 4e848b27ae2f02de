"""Hide the markup that people paste along with their text."""

import re

_MARKUP = re.compile(
    r"""
      </?[A-Za-z][A-Za-z0-9]*(?:\s[^<>=\n]{0,40}=[^<>\n]{0,300})?\s?/?>   # an HTML tag
    | &(?:[a-z]{2,6}|\#\d{2,5});                                          # an HTML entity
    | (?<![\w.])@\w+                                                      # a handle
    | (?<!_)_++(?!\w)                                                     # the end of Markdown emphasis
    """,
    re.VERBOSE,
)


def mask_markup(text: str) -> str:
    """Markup becomes a separator of the same length, so offsets hold and no phrase crosses it."""
    return _MARKUP.sub(lambda match: "|".ljust(len(match[0])), text)
