"""English alone, until the table of languages exists."""

from collections.abc import Sequence

from keyset.text.frequency import zipf
from keyset.text.lexicon import usual_tag
from keyset.text.stems import stem_word


class _English:
    stem, zipf = staticmethod(stem_word), staticmethod(zipf)

    def key(self, word: str) -> str:
        if len(word) < 4 or not word.endswith("s") or word.endswith("ics") or usual_tag(word, False) not in "SZ":
            return word
        if word.endswith("ies") and zipf(word[:-3] + "y") > zipf(word[:-1]):
            return word[:-3] + "y"
        if word.endswith(("ses", "xes", "ches", "shes", "oes")) and zipf(word[:-2]) > zipf(word[:-1]) + 0.5:
            return word[:-2]
        return word[:-1]


def language(code: str) -> _English:
    return _English()


def detect(texts: Sequence[str]) -> list[str]:
    return ["en"] * len(texts)
