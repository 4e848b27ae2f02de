"""Part-of-speech tags from a lexicon, corrected by each word's neighbours. `lexicon` lists the tags."""

from collections.abc import Callable

from keyset.text.lexicon import CLOSED, can_be_verb, has_noun_form, usual_tag
from keyset.text.tokens import Tokens

Tagger = Callable[[Tokens], str]

_OPENERS = frozenset("\"“‘'`:([*#—–|")
_POSSESSIVE_MARKS = frozenset({"'s", "’s", "'S", "’S"})
_STAND_ALONE = frozenset({"this", "these", "those", "both", "all", "some", "each", "either"})
_LINKING_GERUNDS = frozenset({"using", "following", "resulting", "according", "existing", "corresponding", "involving"})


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
    tags.append("X")
    padded = ["", *words, ""]
    for at in range(1, len(tags) - 1):
        if rule := _RULES.get(tags[at]):
            tags[at] = rule(padded, tags, at)
    return "".join(tags[1:-1])


def _noun(words: list[str], tags: list[str], at: int) -> str:
    word = words[at]
    before, tag, after = tags[at - 1 : at + 2]
    if word.endswith("ing"):
        # "for imaging the", but "the imaging process"
        return "G" if after in "TOQW" and before not in "TOJN" else tag
    if not can_be_verb(word):
        return tag
    if after in "TO" and before in "NSPWRAUX" and words[at + 1] not in _POSSESSIVE_MARKS:
        return "V" if tag == "N" else "Z"  # "prices hit the"
    if before == "W" and words[at - 1] != "what":
        return "V" if tag == "N" else "Z"  # "we design", "which acts"
    if tag == "S":
        return "Z" if before in "NP" and words[at + 1] == "that" and tags[at - 2] in "TJX" else tag
    if before == "M" or (before == "R" and tags[at - 2] in "MUWS"):
        return "V"  # "will test", "scanners typically use"
    if before == "U" and (after in "JQCIPRW" or (after in "NSX" and tags[at - 2] in "VZEDGJ")):
        return "V"  # "decided to test two"
    if before == "S" and after in "WUIJRC":
        return "V"  # "results show that"
    return tag


def _verb(words: list[str], tags: list[str], at: int) -> str:
    word = words[at]
    before, tag, after = tags[at - 1 : at + 2]
    noun = "N" if tag == "V" else "S"
    if before in "TOJF" and (before == "F" or after not in "TO") and words[at - 1].lower() not in _STAND_ALONE:
        return noun  # "a guide"
    if before in "NIG" and tag == "V" and after not in "TOW":
        return noun  # "rate cut"
    if before not in "WMUR" and has_noun_form(word) and (after in "BMF" or (before in "NJ" and after == "X")):
        return noun  # "needs of"
    if at == 1 and after == "P" and word[0].isupper():
        return "P"  # a first name, such as "Rob"
    return tag


def _adjective(words: list[str], tags: list[str], at: int) -> str:
    before, after = tags[at - 1], tags[at + 1]
    if before in "WMU" and (before != "U" or after in "TO") and can_be_verb(words[at]):
        return "V"  # "we present"
    if after in "FBMZ" and before in "TNJ" and has_noun_form(words[at]):
        return "N"  # "the derivative of"
    return "J"


def _gerund(words: list[str], tags: list[str], at: int) -> str:
    before, after = tags[at - 1], tags[at + 1]
    if words[at].lower() in _LINKING_GERUNDS or after in "TO":
        return "G"
    if before in "JTO" or (before == "N" and after in "XFBMZAU"):
        return "N"  # "parallel computing"
    return "G"


def _participle(words: list[str], tags: list[str], at: int) -> str:
    before, tag, after = tags[at - 1 : at + 2]
    if before in "TOJN" and after in "FBMZX" + ("I" if before != "N" else "") and has_noun_form(words[at]):
        return "N"  # "a lower bound of", "command set"
    return "D" if before in "TOJIF" else tag


_RULES = {
    "N": _noun,
    "S": _noun,
    "V": _verb,
    "Z": _verb,
    "J": _adjective,
    "G": _gerund,
    "D": _participle,
    "E": _participle,
}
