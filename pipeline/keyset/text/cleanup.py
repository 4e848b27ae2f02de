"""Take out what is not the text's own words, such as markup, and remember where each remaining character stood."""

import html
import html.entities
import re
import string
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial

from keyset.records import Span
from keyset.text.languages import Language

_GAP, _PARAGRAPH = " | ", "\n\n"  # no phrase crosses either
_Replacement = str | Callable[[re.Match[str]], str]


@dataclass(slots=True)
class _Edits:
    """Where each replacement of one rule stands in the new text, and what it replaced in the old."""

    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    replaced: list[Span] = field(default_factory=list)

    def undone(self, start: int, end: int) -> Span:
        if (at := bisect_right(self.starts, start) - 1) >= 0:
            start = self.replaced[at][0] if start < self.ends[at] else self.replaced[at][1] + start - self.ends[at]
        if (at := bisect_left(self.starts, end) - 1) >= 0:
            end = self.replaced[at][1] + max(end - self.ends[at], 0)
        return start, end


@dataclass(slots=True)
class Cleaned:
    text: str
    passes: list[_Edits] = field(default_factory=list)

    def original(self, start: int, end: int) -> Span:
        """The span of the user's text that became `text[start:end]`."""
        for edits in reversed(self.passes):
            start, end = edits.undone(start, end)
        return start, end

    def replace(self, pattern: re.Pattern[str], replacement: _Replacement) -> None:
        if not pattern.search(self.text):
            return
        edits, growth = _Edits(), 0

        def recorded(match: re.Match[str]) -> str:
            nonlocal growth
            new = replacement if isinstance(replacement, str) else replacement(match)
            if new != match[0]:
                edits.starts.append(match.start() + growth)
                edits.ends.append(match.start() + growth + len(new))
                edits.replaced.append(match.span())
                growth += len(new) - len(match[0])
            return new

        self.text = pattern.sub(recorded, self.text)
        if edits.starts:
            self.passes.append(edits)


def _entity(match: re.Match[str]) -> str:
    entity = f"&{match[1]};"
    return html.unescape(entity) if entity[1] == "#" else html.entities.html5.get(entity[1:], match[0])


def _tag(match: re.Match[str]) -> str:
    return "" if match[1].lower() in _INLINE_TAGS else _PARAGRAPH


def _formula(match: re.Match[str]) -> str:
    """A lone symbol is part of a term, as in "$k$-means". Without a formula's signs, the dollars are money."""
    inside = match[1]
    return inside if inside.isalnum() and len(inside) < 3 else _GAP if re.search(r"[\\^_={(<]", inside) else match[0]


def _notice(match: re.Match[str]) -> str:
    """A notice before an abstract must not take the abstract's first words with it."""
    runs_on = match.string[match.end() : match.end() + 2].strip(" ")[:1].isalnum()
    last_stop = match[0].rfind(". ")
    return _PARAGRAPH + (match[0][last_stop + 2 :] if runs_on and last_stop > 0 else "")


def _line_end_hyphen(language: Language, match: re.Match[str]) -> str:
    before = re.findall(r"[^\W\d_]*$", match.string[max(0, match.start() - 30) : match.start()])[0]
    whole, parts = language.zipf(before + match[1]), min(language.zipf(before), language.zipf(match[1]))
    return "-" if parts > 3.2 and whole < 3.2 and len(before) > 2 else ""


_INLINE_TAGS = frozenset("a abbr b cite em font i italic bold mark q s small span strong sub sup inf u wbr".split())
_ACCENTS = dict(zip("`'^\"~", "\u0300\u0301\u0302\u0308\u0303", strict=True))
_NOTICE_WORDS = (
    "all|rights|reserved|published|by|the|authors?|of|and|on|behalf|under|exclusive|licen[cs]ee?|to|an?|part|for|et|al"
    "|trading|as|its|or|their|employer|open|access|article|is|distributed|terms|license|periodicals|held|owner|s"
)
_NOTICE = rf"(?:[ \t]?(?:[A-Z\d][\w'’-]{{0,30}}\b|(?:{_NOTICE_WORDS})\b|[.,;&()/©–-])){{0,50}}"
_COPYRIGHT = r"(?:(?:Copyright )?©|(?:Copyright|(?:Copyright )?\([cC]\)),? (?=\d{4}))"
_FRONT_MATTER = r"\A\ufeff?\s*(---|\+\+\+)[ \r]*\n(?=[\w-]+ ?[:=])(?:.*\n){1,200}?(?:\1|\.\.\.)(?!\S)"
_DISPLAY = r"(?s)\\begin\{(equation|align|eqnarray|tabular|verbatim)\*?\}.*?(?:\\end\{\1\*?\}|\Z)"
_NOISES = (
    "music|applause|laugh(?:ter|s|ing)|inaudible|unintelligible|crosstalk|silence|cheer(?:s|ing)|noise|sighs?|pause"
    "|cough(?:s|ing)|chuckles|clapping|foreign|blank_audio|clears throat|beeps?|gasps?"
)

# Each rule runs only if the text holds one of its signs, since looking for those is far quicker. Few are ever compiled.
_RULES: list[tuple[tuple[str, ...], str, _Replacement]] = [
    (("\x1b",), r"\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)|\([AB0])", ""),
    # Markdown: front matter, code, link targets and emphasis
    (("---", "+++"), _FRONT_MATTER, _PARAGRAPH),
    (("```", "~~~"), r"(?ms)^ {0,8}(```|~~~)[^`\n]*$.*?(?:^ {0,8}\1|\Z)", _PARAGRAPH),
    (("`",), r"(?<![`\w])`[^`'\n]{1,200}`(?![`\w])", _GAP),
    (("](",), r"\]\((?:[^()\s]|\([^()\s]{0,100}\)){0,500}(?: \"[^\"\n]{0,200}\")?\)", "]"),
    (("]: ",), r"(?m)^ {0,3}\[[^\]\n]{1,100}\]: +\S*[./#]\S*.*$", _PARAGRAPH),
    (("**", "_"), r"\*\*(?=\w)|(?<=\w)\*\*|(?<!\w)_{1,3}(?=[^\W_])|(?<=[^\W_])_{1,3}(?!\w)", ""),
    # HTML
    (("&",), r"&(?:amp;){0,3}([A-Za-z][A-Za-z\d]{1,10}|#\d{1,6}|#[xX][\da-fA-F]{1,5});", _entity),
    (("<!", "<?"), r"(?s)<!--.*?(?:-->|\Z)|<[!?][A-Za-z][^<>]{0,300}>", ""),
    (("</",), r"(?is)<(script|style|pre|code|svg)\b[^<>]{0,500}>.*?(?:</\1>|\Z)", _PARAGRAPH),
    (("<",), r"</?([A-Za-z][A-Za-z\d:-]{0,30})(?:\s[^<>=]{0,60}=[^<>]{0,2000})?\s?/?>", _tag),
    # Addresses and handles
    (("://", "www."), r"(?i)\b(?:https?://|ftp://|www\.)\S*[^\s.,;:!?)\]\"'”’>]", _GAP),
    (("@",), r"(?<![\w.+-])[\w.+-]{0,64}@\w[\w-]*(?:\.\w[\w-]*)*", _GAP),
    # LaTeX
    (("\\begin",), _DISPLAY, _GAP),
    (("$$", "\\[", "\\("), r"(?s)\$\$.{1,1000}?\$\$|\\\[.{1,1000}?\\\]|\\\(.{1,300}?\\\)", _GAP),
    (("$",), r"\$(?!\s)([^$\n]{1,300})(?<!\s)\$(?!\d)", _formula),
    (
        ("\\",),
        r"\{?\\([`'^\"~])\{?\\?([A-Za-z])\}?",
        lambda match: unicodedata.normalize("NFC", match[2] + _ACCENTS[match[1]]),
    ),
    (
        ("\\",),
        r"~?\\(?:cite\w{0,8}|\w{0,5}ref|label|begin|end|url|usepackage|documentclass|input|include\w{0,8}"
        r"|bibliography\w{0,5})\*?(?:\[[^\]\n]{0,100}\]){0,2}\{[^{}]{0,300}\}",
        _GAP,
    ),
    (("\\",), r"\\(?:emph|text[a-z]{0,4}|underline|mbox)\{|(?<=\w)\}|\\(?=[%&_#$])", ""),
    (("\\",), r"\\[A-Za-z]+", _GAP),
    # Not the author's
    (("©", "opyright", "(c)", "(C)"), _COPYRIGHT + _NOTICE, _notice),
    (("ights reserved", "ights Reserved"), r"All [Rr]ights [Rr]eserved\.?", _PARAGRAPH),
    (("[", "("), rf"(?i)\[(?:\w+ ){{0,2}}(?:{_NOISES})(?: [\w:]+){{0,2}}\]|\((?:{_NOISES})\)", _GAP),
]
_INVISIBLE = re.compile("\u00ad(?:\r?\n *)?|[\u200b\u2060\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_CONTROLS = frozenset([*range(0x09), *range(0x0E, 0x1C), 0x7F])
_IN_ANY_PROSE = (string.ascii_letters + string.digits + " .,").encode()
_LINE_END_HYPHEN = re.compile(r"[-‐](?<=[^\W\d_].) ?\r?\n[ \t]*(?=([a-zà-ÿа-я]{2,30}))")


def _marks(text: str) -> frozenset[int]:
    """The bytes that a text holds, other than the commonest. One pass for these spares most searches for signs."""
    return frozenset(text.encode(errors="replace").translate(None, _IN_ANY_PROSE))


_SIGNS = [(sign, at, _marks(sign)) for at, (signs, _, _) in enumerate(_RULES) for sign in signs]


@lru_cache(maxsize=1024)
def _possible_signs(marks: frozenset[int]) -> list[tuple[str, int]]:
    """The signs that a text with these marks may hold, each with the place of its rule."""
    return [(sign, at) for sign, at, needed in _SIGNS if needed <= marks]


def _apply_rules(cleaned: Cleaned, first: int) -> None:
    for signs, pattern, replacement in _RULES[first:]:
        for sign in signs:
            if sign in cleaned.text:
                cleaned.replace(re.compile(pattern), replacement)
                break


def clean(text: str, language: Language) -> Cleaned:
    cleaned, marks = Cleaned(text), _marks(text)
    for sign, rule in _possible_signs(marks):
        if sign in text:
            _apply_rules(cleaned, first=rule)  # what one rule leaves may hold a later one's sign
            marks = _marks(cleaned.text) if cleaned.passes else marks
            break
    if not cleaned.text.isascii():
        cleaned.replace(_INVISIBLE, "")
        cleaned.replace(_LIGATURE, lambda match: unicodedata.normalize("NFKC", match[0]))
    if "\n" in cleaned.text and any(line.rstrip().endswith(("-", "‐")) for line in cleaned.text.split("\n")):
        cleaned.replace(_LINE_END_HYPHEN, partial(_line_end_hyphen, language))
    if labels := language.section_labels(cleaned.text):
        cleaned.replace(labels, _PARAGRAPH)
    if controls := marks & _CONTROLS:
        cleaned.text = cleaned.text.translate(dict.fromkeys(controls, " "))
    return cleaned
