"""Find phrases in texts, in any letter case, number and spelling."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np
from scipy.sparse import csc_array, csr_array

from keyset.corpus.words import HYPHENS, Words, split, within_phrase

# "Non-linear models" are not linear models.
_NEGATING = frozenset({"non", "un", "semi", "self", "quasi", "pseudo"})
_MOST_FORMS = 30

Forms = defaultdict[int, Counter[str]]


class Finder:
    """Phrases are known by their place in `phrases`, and must differ in key."""

    def __init__(self, phrases: Sequence[str], words: Words) -> None:
        self.size, self.words = len(phrases), words
        self._numbers: dict[str, int] = {}
        self._openings: set[str] = set()
        self._lengths: list[int] = []
        for number, phrase in enumerate(phrases):
            *openings, key = list(accumulate(map(words.key, split(phrase)[1::2]))) or [""]
            self._numbers.setdefault(key, number)
            self._openings.update(openings)
            self._lengths.append(len(openings) + 1)
        self._begun = self._openings.union(self._numbers)

    def find(self, parts: list[str]) -> Iterator[tuple[int, int, int]]:
        """(phrase, start, stop) for each mention, nested ones too, as a slice of the parts that `split` gives."""
        keys = list(map(self.words.key, parts[1::2]))
        numbers, openings, begun = self._numbers, self._openings, self._begun
        pairs = enumerate(pairwise([*keys, ""]))
        for first in [at for at, (key, following) in pairs if key in begun or key + following in begun]:
            last, joined = first, keys[first]
            while True:
                if (number := numbers.get(joined)) is not None and self._is_mention(parts, number, first, last):
                    yield number, 2 * first + 1, 2 * last + 2
                if (last := last + 1) == len(keys):
                    break
                goes_on, joined = joined in openings, joined + keys[last]
                # Any two words may be another spelling of one.
                if not (goes_on or joined in begun) or not within_phrase(parts[2 * last]):
                    break

    def _is_mention(self, parts: list[str], number: int, first: int, last: int) -> bool:
        if first and parts[2 * first] in HYPHENS and parts[2 * first - 1].lower() in _NEGATING:
            return False
        if last - first + 1 <= self._lengths[number] or parts[2 * first + 2] in HYPHENS:
            return True
        # "The rapist" is no therapist, and "1, 3" is not 13.
        ends = parts[2 * first + 1], parts[2 * last + 1]
        return not any(map(self.words.is_function, ends)) and not all(map(str.isdigit, ends))


class Mentions:
    """Which documents mention which phrases, at four bytes a mention, and how each phrase is written there.

    A phrase in `names` does not count in lower case, and one in `acronyms` counts only in capitals.
    """

    def __init__(self, finder: Finder, names: Container[int] = (), acronyms: Container[int] = ()) -> None:
        self.finder, self._names, self._acronyms = finder, names, acronyms
        self.forms: Forms = defaultdict(Counter)
        self._starts_free: set[int] = set()
        self._ends_free: set[int] = set()
        self._found, self._ends = array("i"), array("i", [0])

    def add(self, text: str, ignored: Container[int] = ()) -> None:
        parts, found = split(text), set()
        for number, start, stop in self.finder.find(parts):
            form = "".join(parts[start:stop])
            if number in ignored or not self.counts_as(number, form):
                continue
            found.add(number)
            _note(self.forms[number], form)
            if number not in self._starts_free and self._ends_at(parts, start - 1, -1):
                self._starts_free.add(number)
            if number not in self._ends_free and self._ends_at(parts, stop, 1):
                self._ends_free.add(number)
        self._found.extend(sorted(found))
        self._ends.append(len(self._found))

    def is_whole(self, number: int) -> bool:
        """Whether each end somewhere meets a function word or punctuation, as that of "deep neural" never does."""
        return number in self._starts_free and number in self._ends_free

    def counts_as(self, number: int, form: str) -> bool:
        return not ((number in self._names and form.islower()) or (number in self._acronyms and form[1:].islower()))

    def matrix(self) -> csc_array:
        return _matrix(self._found, self._ends, self.finder.size)

    def _ends_at(self, parts: list[str], gap: int, step: int) -> bool:
        if not 0 < gap + step < len(parts) or not within_phrase(parts[gap]):
            return True
        return parts[gap].isspace() and self.finder.words.is_function(parts[gap + step])


def mention_matrix(finder: Finder, texts: Iterable[str], forms: Forms | None = None) -> csc_array:
    """Quicker than `Mentions` where every mention counts and its neighbours do not. `forms` is filled if given."""
    found, ends = array("i"), array("i", [0])
    for parts in map(split, texts):
        spans = list(finder.find(parts))
        found.extend({number for number, _, _ in spans})
        ends.append(len(found))
        if forms is not None:
            for number, start, stop in spans:
                _note(forms[number], "".join(parts[start:stop]))
    return _matrix(found, ends, finder.size)


def _note(forms: Counter[str], form: str) -> None:
    if form in forms or len(forms) < _MOST_FORMS:
        forms[form] += 1


def _matrix(found: Sequence[int], ends: Sequence[int], phrases: int) -> csc_array:
    """(documents, phrases), of booleans."""
    return csr_array((np.ones(len(found), bool), np.array(found), np.array(ends)), (len(ends) - 1, phrases)).tocsc()


def documents_of(matrix: csc_array, column: int) -> np.ndarray:
    return matrix.indices[matrix.indptr[column] : matrix.indptr[column + 1]]


def tidy_forms(forms: Counter[str]) -> list[str]:
    """The commonest first, and one for each that differ only in case or spacing.

    Titles and sentences put capitals on any word, so lower case wins unless it is rare.
    """
    if len(forms) == 1:
        return [_bare(*forms)]
    alike: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for form, count in forms.items():
        alike[_bare(form).lower()][_bare(form)] += count

    def written(cases: Counter[str]) -> str:
        usual = [form for form, count in cases.items() if count >= cases.total() / 4] or list(cases)
        return min(usual, key=lambda form: (sum(map(str.isupper, form)), -cases[form], form))

    tidy = [written(alike[key]) for key in sorted(alike, key=lambda key: (-alike[key].total(), key))]
    is_ordinary = sum(count for form, count in forms.items() if form.islower()) >= forms.total() / 4
    return sorted(tidy, key=lambda form: is_ordinary and form.istitle())


def _bare(form: str) -> str:
    return " ".join(form.split()).removesuffix("'s").removesuffix("’s")
