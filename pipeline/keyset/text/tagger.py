"""Part-of-speech tags from a lexicon, corrected by each word's neighbours. `lexicon` lists the tags."""

from collections.abc import Callable

from keyset.text.lexicon import CLOSED, can_be_verb, has_noun_form, usual_tag
from keyset.text.tokens import Tokens

Tagger = Callable[[Tokens], str]

_OPENERS = frozenset("\"“‘'`:([*#—–|")


def lexicon_tags(tokens: Tokens) -> str:
    """One letter for each token."""
    return "".join([_tag_sentence(tokens.words[first:stop]) for first, stop in tokens.sentences])


def _is_title_case(words: list[str]) -> bool:
    long_words = [word for word in words if len(word) > 3 and word[0].isalpha() and word.lower() not in CLOSED]
    return len(long_words) > 2 and not any(word[0].islower() for word in long_words)


def _tag_sentence(words: list[str]) -> str:
    ordinary = not _is_title_case(words)
    tags = ["X"]
    before = ":"
    for word in words:
        tags.append(usual_tag(word, ordinary and before not in _OPENERS))
        before = word
    tags += "XX"
    for at, word in enumerate(words, start=1):
        if tags[at] in "NSJVZEDG":
            tags[at] = _in_context(word, tags, at)
    return "".join(tags[1:-2])


def _in_context(word: str, tags: list[str], at: int) -> str:
    before, tag, after = tags[at - 1 : at + 2]
    if tag in "VZ":
        noun = "N" if tag == "V" else "S"
        if before in "TOJF" and (before == "F" or after not in "TO"):
            return noun
        if before in "NIG" and tag == "V" and after not in "TOW":
            return noun
        if after in "BMF" and before not in "WMUR" and has_noun_form(word):
            return noun
    elif tag in "NS":
        if tag == "N" and before in "MW" and can_be_verb(word):
            return "V"
        if tag == "N" and before == "U" and after in "TOQ" and can_be_verb(word):
            return "V"
        if after in "TO" and before in "NSPWRA" and can_be_verb(word) and after != "O":
            return "V" if tag == "N" else "Z"
    elif tag == "G":
        if before in "JTO" and after not in "TO":
            return "N"
        if before == "N" and after in "XFBMZA":
            return "N"
    elif tag in "ED" and before in "TOJ" and after in "NSJP":
        return "J"
    return tag
