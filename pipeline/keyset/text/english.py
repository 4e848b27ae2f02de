"""All that is particular to English in the span model."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from keyset.text.frequency import zipf
from keyset.text.languages import Language, plain
from keyset.text.lexicon import CLOSED, listed_tag, usual_tag

_TAGS = "NSPJCVZEDGTOIFUMBHWRAQX"
_ENDINGS = "s ed ing ly ion er al ic y ment".split()
_DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight".split())
_TRAITS = len(_TAGS) + len(_ENDINGS) + 7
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
    fillers: ClassVar[frozenset[str]] = frozenset(
        "um umm uh uhh uhm er erm ah eh hmm hm mhm mm-hmm uh-huh yeah yep okay gonna wanna gotta kinda sorta".split()
    )
    # A label opens a sentence, and is followed by a colon or a dash, or stands alone, or is in capitals.
    section_labels: ClassVar[re.Pattern[str] | None] = re.compile(
        rf"(?:^[ #]*|(?<=[.!?)])\s?)(?=[A-Z])(?:(?i:{_LABELS})(?: ?:| [-–—] |\.? *$|\.(?= [A-Z]))"
        rf"|{_LABELS.upper()}(?= [A-Z](?:[a-z]| [a-z]))|(?i:{_LABELS})(?= (?:We|The|This|To|In|Our|An?) [a-z]))",
        re.MULTILINE,
    )

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        from wordfreq import get_frequency_dict

        return get_frequency_dict("en")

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
        singular = max(forms, key=lambda form: (listed_tag(form) in ("N", "V"), self._frequencies.get(form, 0)))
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

    def is_ordinary(self, word: str) -> bool:
        return listed_tag(word.lower()) not in ("", "P")

    def is_name(self, word: str) -> bool:
        return listed_tag(word) == "P" or not self.is_ordinary(word)

    def traits(self, word: str) -> Sequence[float]:
        lower = plain(word)
        traits = [0.0] * _TRAITS
        traits[_TAGS.index(usual_tag(lower, False))] = 1
        for at, ending in enumerate(_ENDINGS, len(_TAGS)):
            traits[at] = lower.endswith(ending)
        # How often its other forms are used tells whether a word can be a verb or a noun, better than one tag does.
        base = self.key(lower)
        stem, known = base.removesuffix("e"), self._frequencies
        own = known.get(base, 1e-8)
        past = max(known.get(form, 0) for form in (stem + "ed", base + base[-1] + "ed", base[:-1] + "ied"))
        gerund = max(known.get(stem + "ing", 0), known.get(base + base[-1] + "ing", 0))
        plural = max(known.get(form, 0) for form in (base + "s", base + "es", base[:-1] + "ies"))
        traits[-7:] = [
            *(math.log10(1 + 100 * min(form / own, 3)) / 2 for form in (past, gerund, plural)),
            bool(listed_tag(lower)),
            listed_tag(lower.capitalize()) == "P",
            listed_tag(base) == "V",
            lower in _DAYS,
        ]
        return traits
