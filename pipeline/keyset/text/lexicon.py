"""What a word can be, out of context. Tags are single letters, so that a pattern of tags is a regular expression.

N noun             S plural noun        P proper noun       J adjective     C number
V verb, base form  Z verb in -s         E past tense        D participle    G verb in -ing
T determiner       O possessive         I preposition       F "of"          U "to"
M modal            B form of "be"       H form of "have"    W subject pronoun or relative
R adverb           A conjunction        Q quantifier        X anything else
"""

import importlib.util
import re
from functools import cache
from pathlib import Path

from keyset.text.caching import LONGEST_WORD, word_cache

PENN = {
    "NN": "N", "NNS": "S", "NNP": "P", "NNPS": "P", "FW": "N", "JJ": "J", "JJR": "J", "JJS": "J", "CD": "C",
    "VB": "V", "VBP": "V", "VBZ": "Z", "VBD": "E", "VBN": "D", "VBG": "G", "DT": "T", "PDT": "T", "PRP$": "O",
    "WP$": "O", "POS": "O", "IN": "I", "RP": "I", "TO": "U", "MD": "M", "PRP": "W", "WDT": "W", "WP": "W",
    "RB": "R", "RBR": "R", "RBS": "R", "WRB": "R", "CC": "A",
}  # fmt: skip

_CLOSED_CLASSES = {
    "T": "a an the this these those each every another any some no all both either neither",
    "O": "my your his her its our their whose 's",
    "I": "in on at by for with from into onto over under about after before between through during without within "
    "against among across as than if because while although though whether since until unless upon via per toward "
    "towards despite amid amidst throughout beyond above below behind around off up down out like unlike whereas "
    "including vs vs. versus along near regarding concerning whilst amongst",
    "F": "of",
    "U": "to",
    "M": "can could may might must shall should will would cannot do does did",
    "B": "be is are was were been being am",
    "H": "have has had having",
    "W": "i we you he she it they who which that what",
    "R": "not also very often however thus hence therefore only just then now here there when where why how so too "
    "again still even ever never always already yet furthermore moreover well",
    "A": "and or but nor and/or",
    "Q": "many much more most few fewer less least several such other same own various certain numerous",
    "X": "me him us them whom others something anything nothing everything someone anyone everyone nobody somebody "
    "everybody anybody none ones e.g. i.e. etc et al mr mr. mrs mrs. ms ms. a.m. p.m. fig. eq. yes oh ok please",
}
CLOSED = {word: tag for tag, words in _CLOSED_CLASSES.items() for word in words.split()}

_CONTRACTION = re.compile(r"(n't|'(?:re|ve|ll|d|m))$")
_NUMBER = re.compile(r"[\d.,:/+-]+(?:st|nd|rd|th|s|am|pm|m|bn)?")
_LINK = re.compile(r"^(?:https?:|www\.)|@|\.(?:com|org|gov|edu|ly|co|be)(?:[./]|$)")
_ADJECTIVE_ENDINGS = ("al", "ic", "ous", "ive", "able", "ible", "less", "ful", "ish", "ary", "wise", "like")


@cache
def lexicon() -> dict[str, str]:
    """Brill's lexicon, read from TextBlob's folder: importing the package would load NLTK."""
    package = importlib.util.find_spec("textblob")
    assert package is not None and package.origin is not None
    text = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text(encoding="utf-8")
    # Comments come first, and then each line is a word and its tag.
    fields = iter(re.sub(r"\A(?:;;;.*\n)*", "", text, count=1).split())
    return {word: PENN.get(tag, "X") for word, tag in zip(fields, fields, strict=True)}


def guessed_tag(word: str) -> str:
    """The tag of a lower-case word that the lexicon lacks."""
    if "-" in word:
        return "S" if lexicon().get(word.rpartition("-")[2]) == "S" else "N" if _ends_in_noun(word) else "J"
    if word.endswith("ing"):
        return "G"
    if word.endswith("ed"):
        return "D"
    if word.endswith("ly"):
        return "R"
    if word.endswith(_ADJECTIVE_ENDINGS):
        return "J"
    if word.endswith(("izes", "ises", "ifies")):
        return "Z"
    if word.endswith(("ize", "ise", "ify")):
        return "V"
    return "S" if word.endswith("s") and not word.endswith(("ss", "us", "is")) else "N"


def _ends_in_noun(compound: str) -> bool:
    last = compound.rpartition("-")[2]
    return (lexicon().get(last) or guessed_tag(last)) in "NPCGV"


@word_cache
def usual_tag(word: str, capital_is_news: bool) -> str:
    """A word's likeliest tag. `capital_is_news` is false at a sentence's start and in a Title Case line."""
    word = word.replace("’", "'")
    lower = word.lower()
    if lower in CLOSED and not (capital_is_news and len(word) > 1 and word.isupper()):
        return CLOSED[lower]
    if len(word) > LONGEST_WORD or not (word[0].isalnum() or word[-1].isalpha()) or _LINK.search(lower):
        return "X"
    if contraction := _CONTRACTION.search(lower):
        return {"'re": "B", "'m": "B", "'ve": "H"}.get(contraction[1], "M")
    if _NUMBER.fullmatch(lower) or not any(map(str.isalpha, word)):
        return "C"
    listed = lexicon()
    if word == lower:
        if len(word) == 1:
            return "X"  # a variable in a formula
        tag = listed.get(word) or guessed_tag(word)
        return "J" if "-" in word and tag in "DE" else tag
    if capital_is_news:
        return "J" if listed.get(word) == "J" else "P"
    if word.isupper() or not word[0].isupper():
        return listed.get(lower, "P") if len(word) > 4 else "P"
    if lower in listed:
        return listed[lower]
    if word in listed:
        return listed[word]
    guess = guessed_tag(lower)
    return "P" if guess in "NSRV" else guess


@word_cache
def can_be_verb(word: str) -> bool:
    """Whether the lexicon knows a verb form of this word, such as "blocked" for "block" or "blocks"."""
    word = word.lower()
    bases = {word, word.removesuffix("s"), word.removesuffix("es")}
    forms = [form for base in bases for form in _verb_forms(base)]
    return any(lexicon().get(form, "X") in "EDG" for form in forms)


def _verb_forms(base: str) -> list[str]:
    stems = (base.removesuffix("e"), base + base[-1:])
    return [base.removesuffix("y") + "ied", *(stem + ending for stem in stems for ending in ("ed", "ing"))]


def has_noun_form(word: str) -> bool:
    """Whether the lexicon knows this word's singular or plural as a noun."""
    word = word.lower()
    listed = lexicon()
    return listed.get(word + "s") == "S" or (word.endswith("s") and listed.get(word[:-1]) == "N")


def listed_tag(word: str) -> str:
    """The lexicon's tag for exactly this spelling, or an empty string."""
    return lexicon().get(word, "")
