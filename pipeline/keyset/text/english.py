"""All that is particular to English in the span model."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress, repeat
from typing import ClassVar

import numpy as np

from keyset.text.frequency import frequencies, zipf
from keyset.text.languages import Language, Profiles, flags, plain
from keyset.text.lexicon import CLOSED, guessed_tag, lexicon, listed_tag, usual_tag

_TAGS = np.array(list("NSPJCVZEDGTOIFUMBHWRAQX"))
_UNLISTED = "?"
_ENDINGS = np.array("s ed ing ly ion er al ic y ment".split())
_DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight".split())
_IRREGULAR = dict(
    pair.split(":")
    for pair in "children:child men:man women:woman mice:mouse feet:foot teeth:tooth geese:goose criteria:criterion "
    "phenomena:phenomenon bacteria:bacterium fungi:fungus stimuli:stimulus nuclei:nucleus indices:index "
    "matrices:matrix vertices:vertex spectra:spectrum corpora:corpus automata:automaton curricula:curriculum "
    "larvae:larva antennae:antenna formulae:formula wolves:wolf knives:knife wives:wife shelves:shelf calves:calf "
    "thieves:thief halves:half leaves:leaf analyses:analysis crises:crisis diagnoses:diagnosis".split()
)
# These mean something else without their s.
_NOT_PLURALS = frozenset("news aids arms goods means customs species series lens mars odds canvas ios".split())
_LABEL = (
    "(?:abstract|aims?|analysis|approach|background|conclusions?|context|design|discussion|findings|funding|goals?"
    "|(?:practical |social |research )?(?:implications|limitations)|importance|interpretation|interventions?"
    "|introduction|key ?words|(?:main |primary )?outcomes?(?: measures?)?|materials?|measurements|measures"
    "|methodology|methods?|motivation|objectives?|originality|participants|patients|purpose|rationale|relevance"
    "|(?:main )?results?|settings?|significance|study design|subjects|summary|trial registration|value)"
)
_LABELS = rf"{_LABEL}(?:(?:, and |, | and | & |/){_LABEL}){{0,3}}"
# A label opens a sentence, and is followed by a colon or a dash, or stands alone, or is in capitals.
_SECTION_LABELS = (
    rf"(?m)(?:^[ #]*|(?<=[.!?)])\s?)(?=[A-Z])(?:(?i:{_LABELS})(?: ?:| [-–—] |\.? *$|\.(?= [A-Z]))"
    rf"|{_LABELS.upper()}(?= [A-Z](?:[a-z]| [a-z]))|(?i:{_LABELS})(?= (?:We|The|This|To|In|Our|An?) [a-z]))"
)
# That pattern is tried at every character. This one skips from capital to capital.
_CAPITALISED_LABEL = re.compile(rf"[A-Z](?<=(?=(?i:{_LABEL})(?![a-z]| (?!(?i:and) )[a-z])).)")


class English(Language):
    titles: ClassVar[frozenset[str]] = Language.titles | frozenset(
        "ms mt ft sen rep gov gen lt col sgt capt rev vs fig eq no".split()
    )
    after_acronyms: ClassVar[frozenset[str]] = frozenset(
        "administration ambassador army assembly attorney cabinet capitol census charter congress constitution court "
        "customs department embassy government house marine marines military navy open parliament president rep "
        "secretary sen senate senator steel treasury".split()
    )
    also_names: ClassVar[frozenset[str]] = frozenset({"A", "I", "Will", "May"})
    named_after: ClassVar[frozenset[str]] = frozenset(
        "algorithm alpha conjecture constant day dilemma disease disorder effect equation esophagus eve formula "
        "inequality kappa law lemma lymphoma oesophagus palsy paradox principle razor sarcoma syndrome test theorem "
        "thyroiditis".split()
    )
    fillers: ClassVar[frozenset[str]] = frozenset(
        "um umm uh uhh uhm er erm ah eh hmm hm mhm mm-hmm uh-huh yeah yep okay gonna wanna gotta kinda sorta".split()
    )

    def section_labels(self, text: str) -> re.Pattern[str] | None:
        return re.compile(_SECTION_LABELS) if _CAPITALISED_LABEL.search(text) else None

    def key(self, word: str) -> str:
        """The singular. A stem would join "university" to "universe", and "news" to "new"."""
        lower = plain(word)
        if lower in _IRREGULAR:
            return _IRREGULAR[lower]
        if word[-1:] == "s" and len(word) > 2 and word[:-1].isupper():
            return lower[:-1]  # CNNs
        if len(lower) < 4 or lower[-1] != "s" or lower.endswith(("ss", "sis", "'s")) or lower in _NOT_PLURALS:
            return lower
        forms = [lower[:-1]]
        if lower.endswith("ies"):
            forms.insert(0, lower[:-3] + "y")
        elif lower.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
            forms += [lower[:-2], lower[:-2] + "is"]
        singular = forms[0] if len(forms) == 1 else max(forms, key=_likelihood_as_singular)
        tag = listed_tag(lower)
        if lower.endswith(("us", "is")):
            return singular if tag == "S" else lower
        is_own_word = tag not in ("S", "Z", "") or (lower.endswith("ics") and listed_tag(singular) == "J")
        return lower if is_own_word else singular

    def zipf(self, word: str) -> float:
        return zipf(word)

    def is_function_word(self, word: str) -> bool:
        lower = plain(word)
        return lower in CLOSED or lower in _DAYS or ("'" in lower and usual_tag(lower, False) in "BHM")

    def is_link(self, word: str) -> bool:
        return plain(word) in ("of", "'s")

    def is_name(self, word: str) -> bool:
        return listed_tag(word) == "P" or listed_tag(word.lower()) in ("", "P")

    def profiles(self, words: Sequence[str], lowers: Sequence[str]) -> Profiles:
        keys = [
            self.key(word) if lower[-1] == "s" or lower in _IRREGULAR else lower
            for word, lower in zip(words, lowers, strict=True)
        ]
        used, tags = _uses(lowers, 1e-8), _tags(lowers)
        zipfs, is_day = np.log10(used) + 9, flags(map(_DAYS.__contains__, lowers))
        function = is_day | flags(map(CLOSED.__contains__, lowers))
        is_simple = flags(map(str.isalpha, lowers)) & ~function & (np.fromiter(map(len, lowers), np.intp) > 1)
        usual = tags.copy()
        for at in np.flatnonzero(~is_simple).tolist():
            word = words[at]
            usual[at], zipfs[at], function[at] = usual_tag(lowers[at], False), zipf(word), self.is_function_word(word)
        usual[usual == _UNLISTED] = list(map(guessed_tag, compress(lowers, (usual == _UNLISTED).tolist())))
        ordinary = (tags != _UNLISTED) & (tags != "P")
        listed = [tags != _UNLISTED, _tags(map(str.capitalize, lowers)) == "P", _tags(keys) == "V", is_day]
        endings = np.strings.endswith(np.array([lower[-4:] for lower in lowers])[:, None], _ENDINGS)
        traits = [100 * (usual[:, None] == _TAGS), 100 * endings, _forms(keys), 100 * np.transpose(listed)]
        name = ~ordinary | (_tags(words) == "P")
        return Profiles(keys, zipfs, function, ordinary, name, np.hstack(traits, dtype=np.uint8, casting="unsafe"))


def _likelihood_as_singular(form: str) -> tuple[bool, float]:
    return listed_tag(form) in ("N", "V"), frequencies().get(form, 0)


def _uses(words: Iterable[str], unlisted: float = 0) -> np.ndarray:
    return np.fromiter(map(frequencies().get, words, repeat(unlisted)), float)


def _tags(words: Iterable[str]) -> np.ndarray:
    letters = "".join(map(lexicon().get, words, repeat(_UNLISTED)))
    return np.frombuffer(letters.encode("utf-32-le"), "<U1")


def _forms(bases: Sequence[str]) -> np.ndarray:
    """How often a word's past, gerund and plural are used tells if it can be a verb or a noun, better than one tag."""
    stems = [base.removesuffix("e") for base in bases]
    past, gerund = _uses([stem + "ed" for stem in stems]), _uses([stem + "ing" for stem in stems])
    plural = _uses([base + "s" for base in bases])
    for last_letters, respelled, endings in (
        ("y", lambda base: base[:-1] + "i", ((past, "ed"), (plural, "es"))),
        ("bdglmnprt", lambda base: base + base[-1], ((past, "ed"), (gerund, "ing"))),
        ("hosxz", str, ((plural, "es"),)),
    ):
        places = [at for at, base in enumerate(bases) if base[-1] in last_letters]
        stems = [respelled(bases[at]) for at in places]
        for uses, ending in endings:
            uses[places] = np.maximum(uses[places], _uses([stem + ending for stem in stems]))
    shares = np.stack([past, gerund, plural], axis=1) * (100 / _uses(bases, 1e-8))[:, None]
    return 50 * np.log10(1 + np.minimum(shares, 300))
