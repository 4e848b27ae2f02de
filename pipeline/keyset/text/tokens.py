"""Tokens with character offsets, grouped into sentences."""

import re
from dataclasses import dataclass

from keyset.text.lines import hard_breaks

# \w leaves out combining marks, soft hyphens and the vowel signs of Indic scripts and Thai.
_LETTER = r"[^\W_]"
_BODY = r"[\w\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e]"
_TOKEN = re.compile(
    rf"""
      [A-Za-z]++(?=\ )                                               # most tokens, and so tried first
    | (?i:https?://|www\.)\S*[^\s.,;:!?)\]"'”’>]                     # link
    | (?:[A-Za-z]\.){{2,8}}(?:-{_BODY}+)*(?![a-z])                   # U.S., U.S.-led
    | (?:Mrs?|Ms|Dr|Prof|St|Mt|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|[Vv]s|Fig|Eq)\.(?!\w)
    | (?<=[a-z]\ )[A-Z]\.(?=\ [A-Z][a-z])(?!\ (?:The|This|That|These|It|We|In|A)\ )   # a middle initial
    | (?:(?<![^\s(])\.(?=[A-Z]{{2}}))?                               # .NET
      {_LETTER}{_BODY}*+
      (?>(?:                                                         # not *+: CPython 3.11.2 gets that wrong
        (?: [-‐‑&/@+] | \.(?![A-Z][a-z]) | (?<=\d)[,:](?=\d) | ['’](?![sS]\b) )
        (?!https?://){_LETTER}{_BODY}*+
      )*)
      (?:(?:\+\+|\#)(?!\w))?                                         # C++, C#
    | ['’][sS]\b
    | \S
    """,
    re.VERBOSE,
)
_SENTENCE_ENDS = frozenset(".!?…。")


@dataclass(frozen=True, slots=True)
class Tokens:
    """`words[i]` is `text[starts[i]:ends[i]]`. A sentence is a range of token numbers."""

    text: str
    words: list[str]
    starts: list[int]
    ends: list[int]
    sentences: list[tuple[int, int]]

    def sentence_texts(self) -> list[str]:
        return [self.text[self.starts[first] : self.ends[stop - 1]] for first, stop in self.sentences]


def tokenize(text: str) -> Tokens:
    words: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    sentences: list[tuple[int, int]] = []
    first = begin = 0
    for end in (*hard_breaks(text), len(text)):
        matches = list(_TOKEN.finditer(text, begin, end))
        words += map(re.Match.group, matches)
        starts += map(re.Match.start, matches)
        ends += map(re.Match.end, matches)
        for stop in [at for at, word in enumerate(words[first:-1], first + 1) if word in _SENTENCE_ENDS]:
            if words[stop] not in _SENTENCE_ENDS:
                sentences.append((first, stop))
                first = stop
        if len(words) > first:
            sentences.append((first, len(words)))
            first = len(words)
        begin = end
    return Tokens(text, words, starts, ends, sentences)


def truncate(text: str, tokens: int) -> str:
    """The start of `text`, up to the end of its first `tokens` tokens."""
    ends = tokenize(text).ends
    return text if len(ends) <= tokens else text[: ends[tokens - 1]]
