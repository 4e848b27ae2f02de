"""A batch of documents as one array of tokens, with a boundary token before, between and after them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, pairwise

import numpy as np

from keyset.model.facts import AS_NAME, BOUNDARY, LINE_END, Kind
from keyset.model.words import Dictionary, Words
from keyset.text.cleanup import Cleaned, clean
from keyset.text.lines import hard_breaks

# \w leaves out combining marks, the vowel signs of Indic scripts and Persian's joiner.
_BODY = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e\u200c]"
_ELISION = r"(?i:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|all|dall|dell|nell|sull|quest|quell)['’](?=[^\W\d_]) |"
_IS_INK = ~np.strings.isspace(np.arange(0x3002, dtype="<u4").view("<U1"))  # no white space lies beyond


@cache
def token_pattern(elides: bool) -> re.Pattern[str]:
    return re.compile(
        rf"""\s*+(
          [A-Za-z]++(?=[,.]?\ ) |                                        # most words, and quickly
          {_ELISION if elides else ""}
          (?:[A-Za-z]\.){{2,8}}(?:-{_BODY}+)*(?![a-z])                   # U.S., U.S.-led
        | (?:(?<![^\s(\x00])\.(?=[A-Z]{{2}}))?                           # .NET
          [^\W_]{_BODY}*+
          (?>(?:
            (?: [-‐‑&/+] | \.(?![A-Z][a-z]) | (?<=\d)[,:](?=\d) | ['’](?![sS]\b) ) [^\W_]{_BODY}*+
          )*)
          (?:(?:\+\+|\#)(?!\w))?                                         # C++, C#
        | ['’][sS]\b
        | \S
        )""",
        re.VERBOSE,
    )


@dataclass(frozen=True, slots=True)
class TokenBatch:
    """Arrays with an entry for each token. `word` numbers it among `words`, and `starts` and `ends` are in `text`.

    `kind` is the word's, changed by its place: "May" in "Theresa May" is content, and the stop in "E. coli" a link.
    A token is `bound` to the one before if no phrase may part them, as in "vitamin C" and "Parkinson's disease".
    `boundaries` (documents + 1) are the places of the boundary tokens.
    """

    cleaned: list[Cleaned]
    text: str
    words: Words
    word: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    boundaries: np.ndarray
    document: np.ndarray
    kind: np.ndarray
    sentence: np.ndarray
    opens: np.ndarray
    in_title_case: np.ndarray
    bound: np.ndarray

    def fact(self, name: str) -> np.ndarray:
        return self.words.facts[name].take(self.word)


def _with_line_ends(text: str) -> str:
    """A line that ends a thought without a full stop gets a token in place of its line break."""
    if not (breaks := hard_breaks(text)):
        return text
    lines = [text[start:end] for start, end in pairwise([0, *breaks])]
    marked = (line if line.rstrip()[-1:] in ".!?" else line[:-1] + LINE_END for line in lines)
    return "".join(marked) + text[breaks[-1] :]


def _places(text: str, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each token's start and end. Every character but white space is in a token, so their lengths tell."""
    characters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    starts = np.flatnonzero(_IS_INK.take(characters, mode="clip"))[np.cumsum(lengths) - lengths]
    return starts, starts + lengths


def tokenize(texts: Sequence[str], dictionary: Dictionary) -> TokenBatch:
    language = dictionary.language
    cleaned = [clean(text, language) for text in texts]
    text = BOUNDARY + "".join([_with_line_ends(each.text) + BOUNDARY for each in cleaned])
    tokens = token_pattern(language.elides).findall(text)
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    word = np.fromiter(map(numbers.__getitem__, tokens), np.intp, len(tokens))
    words = dictionary.words(list(numbers))
    starts, ends = _places(text, np.fromiter(map(len, numbers), np.intp, len(numbers))[word])
    facts = words.facts.take(word)
    is_boundary = word == 0
    kind, stops = facts["kind"].copy(), facts["stop"] | is_boundary

    for at in np.flatnonzero(facts["abbreviation"][:-2] & facts["stop"][1:-1] & (ends[:-2] == starts[1:-1])).tolist():
        if tokens[at + 1] == "." and _is_joined(tokens, facts, at):
            kind[at + 1], stops[at + 1] = Kind.LINK, False
    for at in np.flatnonzero(facts["dotted"][:-2] & facts["capital"][1:-1] & facts["ordinary"][1:-1]).tolist():
        # "in the U.K. Food prices rose", but "the U.S. Army said" and "the U.N. Security Council"
        goes_on = facts["capital"][at + 2] or tokens[at + 1].lower() in language.after_acronyms
        stops[at] = tokens[at - 1].islower() and (kind[at + 1] < Kind.NUMBER or not goes_on)

    sentence = np.cumsum(np.append(False, stops[:-1]) | is_boundary)
    worded = np.flatnonzero(facts["kind"] > Kind.MARK)
    opens = np.zeros(len(word), dtype=bool)
    opens[worded] = np.diff(sentence[worded], prepend=-1) > 0
    content = kind == Kind.CONTENT
    total = np.bincount(sentence, content)
    in_title_case = ((total > 2) & (np.bincount(sentence, content & facts["capital"]) > 0.84 * total))[sentence]

    # A capital may make a function word part of a name. In Title Case, only the network can tell.
    before_capital = np.append(facts["capital"][1:], False)
    may_be_name = facts["upper"] | (facts["capital"] & ~opens)
    kind[may_be_name & (facts["kind"] > Kind.MARK) & (facts["kind"] < Kind.NUMBER)] = Kind.NUMBER
    for twin in range(len(numbers), len(words.texts)):
        each = words.texts[twin].removeprefix(AS_NAME)
        if len(each) == 1:  # "vitamin A", and "World War I" but not "then I"
            after = facts["kind"] == Kind.CONTENT
            is_name = np.roll(after & facts["capital"] & ~opens if each == "I" else after, 1) & ~opens & ~in_title_case
        elif each.isupper():
            is_name = ~(np.roll(facts["upper"], 1) | np.roll(facts["upper"], -1))
        else:
            is_name = np.where(opens, before_capital, ~in_title_case)
        is_name &= word == numbers[each]
        word[is_name], kind[is_name] = twin, Kind.CONTENT
    is_letter = facts["capital"] & (facts["letters"] == 1) & (kind == Kind.CONTENT) & ~in_title_case & ~opens
    bound = is_letter & (np.roll(kind, 1) == Kind.CONTENT) & (np.roll(kind, -1) < Kind.LINK)
    for at in np.flatnonzero(facts["capital"][:-2] & (facts["kind"][1:-1] == Kind.LINK)).tolist():
        if tokens[at + 1][0] in "'’" and language.key(tokens[at + 2]) in language.named_after:
            bound[at + 1 : at + 3] = True
    boundaries, document = np.flatnonzero(is_boundary), np.minimum(np.cumsum(is_boundary), len(texts)) - 1
    return TokenBatch(
        cleaned, text, words, word, starts, ends, boundaries, document, kind, sentence, opens, in_title_case, bound
    )


def _is_joined(tokens: list[str], facts: np.ndarray, at: int) -> bool:
    """Whether the stop after a title or a lone capital lies inside a name, rather than ending a sentence."""
    before, after = facts[at - 1], facts[at + 2]
    if after["kind"] < Kind.NUMBER and not after["abbreviation"]:
        return False
    if len(tokens[at]) > 1:
        return tokens[at].lower() != "no" or bool(after["kind"] == Kind.NUMBER)
    if not after["capital"] or after["abbreviation"]:
        return True  # E. coli; J. K. Rowling
    # "vitamin C. Sailors", but "said J. Okafor" and "Mark A. Smith"
    follows_term = before["kind"] == Kind.CONTENT and before["ordinary"]
    if before["capital"]:
        return not follows_term or (bool(before["name"] and after["name"]))
    return not (follows_term and after["ordinary"])
