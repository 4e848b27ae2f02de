"""All that is particular to English in the span model."""

import math
import re
from functools import cached_property, lru_cache
from typing import ClassVar

from keyset.text.frequency import frequencies, zipf
from keyset.text.languages import Language, hundredths, plain
from keyset.text.lexicon import CLOSED, listed_tag, usual_tag

_TAGS = "NSPJCVZEDGTOIFUMBHWRAQX"
_ENDINGS = "s ed ing ly ion er al ic y ment".split()
_DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight".split())
_TAG_TRAITS = {tag: hundredths(tuple(tag == each for each in _TAGS)) for tag in _TAGS}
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
    named_after: ClassVar[frozenset[str]] = frozenset(
        "algorithm alpha conjecture constant day dilemma disease disorder effect equation esophagus eve formula "
        "inequality kappa law lemma lymphoma oesophagus palsy paradox principle razor sarcoma syndrome test theorem "
        "thyroiditis".split()
    )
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
        return frequencies()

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

    def traits(self, word: str) -> bytes:
        lower = plain(word)
        # How often its other forms are used tells whether a word can be a verb or a noun, better than one tag does.
        base, used = self.key(lower), self._frequencies.get
        stem, doubled, without_y = base.removesuffix("e"), base + base[-1], base[:-1]
        scale = 100 / used(base, 1e-8)
        past = max(used(stem + "ed", 0), used(doubled + "ed", 0), used(without_y + "ied", 0))
        gerund = max(used(stem + "ing", 0), used(doubled + "ing", 0))
        plural = max(used(base + "s", 0), used(base + "es", 0), used(without_y + "ies", 0))
        forms = [int(50 * math.log10(1 + min(form * scale, 300))) for form in (past, gerund, plural)]
        listed = (
            listed_tag(lower) != "",
            listed_tag(lower.capitalize()) == "P",
            listed_tag(base) == "V",
            lower in _DAYS,
        )
        return _TAG_TRAITS[usual_tag(lower, False)] + _ending_traits(lower[-4:]) + bytes(forms) + hundredths(listed)


@lru_cache(maxsize=20_000)
def _ending_traits(end: str) -> bytes:
    return hundredths(tuple(map(end.endswith, _ENDINGS)))
