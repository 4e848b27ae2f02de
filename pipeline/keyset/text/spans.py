"""Find where a phrase that another library returned stands in its text."""

import re
from functools import lru_cache

from keyset.records import Keyphrase, Span

_PART = re.compile(r"\w+|\S")


@lru_cache(maxsize=1)
def _index(text: str) -> tuple[list[Span], dict[str, list[int]]]:
    """Built once for a text: a pattern compiled for each phrase would slow the baselines that we time."""
    spans: list[Span] = []
    places: dict[str, list[int]] = {}
    for match in _PART.finditer(text):
        places.setdefault(match[0].lower(), []).append(len(spans))
        spans.append(match.span())
    return spans, places


def located(phrase: str, score: float, text: str) -> Keyphrase:
    """The phrase as it is first written in `text`, in any letter case; as given, with no spans, if it is absent."""
    spans, places = _index(text)
    parts = _PART.findall(phrase)
    wanted = " ".join(phrase.split())
    found = []
    for first in places.get(parts[0].lower(), []) if parts else []:
        span = spans[first][0], spans[min(first + len(parts), len(spans)) - 1][1]
        form = " ".join(text[slice(*span)].split())
        if form.lower() == wanted.lower():
            found.append((form, span))
    written = found[0][0] if found else wanted
    return Keyphrase(written, float(score), tuple(span for form, span in found if form == written))
