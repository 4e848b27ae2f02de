"""Acronyms, and the phrases that they stand for."""

import re
from collections.abc import Iterator, Sequence

from keyset.corpus.words import Words, is_acronym, split, within_phrase

_IN_BRACKETS = re.compile(r"(?<=\w) ?\(([^()\n]{2,80})\)")
_LONGEST_ACRONYM, _LOOK_BACK = 8, 160


def is_short_form(word: str) -> bool:
    """Also "IoT" and "kNN"."""
    is_mixed = word.isalnum() and sum(map(str.isupper, word)) >= max(2, len(word) / 2)
    return 2 <= len(word) <= _LONGEST_ACRONYM and (is_acronym(word) or is_mixed)


def letters(acronym: str) -> str:
    return acronym.replace(".", "").removesuffix("s").lower()


def initials(written: Sequence[str], words: Words) -> set[str]:
    """With and without the function words, which "Internet of Things" keeps and "Bank of America" may drop."""
    if len(written) < 2 or words.is_function(written[0]) or words.is_function(written[-1]):
        return set()
    content = [word for word in written if not words.is_function(word)]
    return {"".join(word[0] for word in each).lower() for each in (written, content)}


def definitions(text: str, words: Words) -> Iterator[tuple[str, str]]:
    """(acronym, phrase) for each "neural network (NN)" and "NN (neural network)"."""
    for found in _IN_BRACKETS.finditer(text) if "(" in text else ():
        before, inside = split(text[max(0, found.start() - _LOOK_BACK) : found.start()]), found[1].strip()
        if len(before) < 3:
            continue
        if is_short_form(inside):
            if phrase := _spelt_out(inside, before, words):
                yield inside, phrase
        elif is_short_form(before[-2]) and letters(before[-2]) in initials(split(inside)[1::2], words):
            yield before[-2], inside


def _spelt_out(acronym: str, parts: list[str], words: Words) -> str:
    """The last words, if their initials are its letters, or else if they hold them: "electroencephalography (EEG)"."""
    wanted, phrases = letters(acronym), []
    for start in range(len(parts) - 2, 0, -2)[: len(wanted) + 3]:
        phrases.append(parts[start:-1])
        if not within_phrase(parts[start - 1]):
            break
    for phrase in phrases:
        if wanted in initials(phrase[::2], words):
            return "".join(phrase)
    for phrase in phrases[: len(wanted) - 1]:
        spelling = iter("".join(phrase).lower())
        if len(wanted) > 2 and next(spelling) == wanted[0] and all(letter in spelling for letter in wanted[1:]):
            is_begun = all(word[0].lower() in wanted or words.is_function(word) for word in phrase[::2])
            return "".join(phrase) if is_begun and not words.is_function(phrase[0]) else ""
    return ""
