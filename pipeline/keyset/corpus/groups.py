"""Topics by group: which are distinctive, and which rise or fall when the groups are years or dates."""

import warnings
from array import array
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format
from scipy.sparse import csr_array
from scipy.stats import false_discovery_control, hypergeom, norm

from keyset.corpus.discovery import Corpus
from keyset.errors import KeysetError

NO_GROUP = "(none)"
FALSE_DISCOVERIES = 0.05
_MOST_GROUPS = 1000
_MOST_PERIODS = 40
_PERIODS = {"D": "%Y-%m-%d", "W-SAT": "%Y-%m-%d", "M": "%Y-%m", "Y": "%Y"}
_DATED_SHARE = 0.9
_LEAST_DOCUMENTS = 3


class Labels:
    """Each document's value, at four bytes a document."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._codes = array("i")

    def add(self, value: str) -> None:
        self._codes.append(self._numbers.setdefault(" ".join(value.split()), len(self._numbers)))

    def groups(self, name: str) -> "Groups":
        """Dates are cut into days, weeks, months or years: the shortest of which there are not too many."""
        values, codes = pd.Series(list(self._numbers), dtype=object), np.array(self._codes, dtype=int)
        times = _times(values, np.bincount(codes, minlength=len(values)), name)
        places = pd.Series(dtype=float)
        if times is not None:
            years_only = values[times.notna()].str.fullmatch(r"\d{4}(\.0)?").all()
            months_only = (times.dropna().dt.day == 1).all()
            units = ["Y"] if years_only else ["M", "Y"] if months_only else list(_PERIODS)
            spans = {unit: times.max().to_period(unit).ordinal - times.min().to_period(unit).ordinal for unit in units}
            unit = next((unit for unit in units if spans[unit] < _MOST_PERIODS), "Y")
            periods = times.dt.to_period(unit)
            values = periods.dt.start_time.dt.strftime(_PERIODS[unit]).fillna("")
            places = pd.Series(periods.array.asi8, index=values)[values.to_numpy() != ""].groupby(level=0).first()
        values = values.replace("", NO_GROUP)
        names = sorted(set(values), key=lambda each: (each == NO_GROUP, each.zfill(20) if each.isdigit() else each))
        if len(names) > _MOST_GROUPS:
            raise KeysetError(
                f"{name} has {len(names):,} different values, and the limit is {_MOST_GROUPS:,} groups. "
                "Group by a year, a date or a category."
            )
        numbers = pd.Index(names).get_indexer(values)
        return Groups(name, names, numbers[codes], places.reindex(names).to_numpy(float))


@dataclass(frozen=True)
class Groups:
    """`of_document` holds places in `names`. A group's place in time is NaN unless it is a period."""

    title: str
    names: list[str]
    of_document: np.ndarray
    times: np.ndarray

    @property
    def dated(self) -> np.ndarray:
        return ~np.isnan(self.times)

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.of_document, minlength=len(self.names))

    def counts(self, corpus: Corpus) -> np.ndarray:
        """(groups, topics)."""
        members = np.ones(corpus.size, np.int32), (self.of_document, np.arange(corpus.size))
        return (csr_array(members, (len(self.names), corpus.size)) @ corpus.matrix()).toarray()


def trend_frame(corpus: Corpus, groups: Groups) -> pd.DataFrame:
    """For each topic, the Cochran-Armitage test of its share of documents against time."""
    counts, sizes = groups.counts(corpus)[groups.dated], groups.sizes[groups.dated]
    times = groups.times[groups.dated] - np.average(groups.times[groups.dated], weights=sizes)
    shares = counts.sum(axis=0) / sizes.sum()
    spread = np.sqrt(shares * (1 - shares) * (sizes @ times**2))
    z = np.divide(times @ counts, spread, out=np.zeros(len(shares)), where=spread > 0)
    # The normal curve flatters a topic of a few documents.
    q = _adjusted(2 * norm.sf(np.abs(z)), counts.sum(axis=0) >= 2 * _LEAST_DOCUMENTS - 1)
    trend = np.where(q < FALSE_DISCOVERIES, np.where(z > 0, "rising", "falling"), "")
    return pd.DataFrame({"trend": trend, "trend_z": z.round(3), "trend_q": q})


def group_frame(corpus: Corpus, groups: Groups) -> pd.DataFrame:
    """A row for each group and topic, the most distinctive first, by Fisher's exact test against the other groups."""
    counts, sizes = groups.counts(corpus), groups.sizes[:, None]
    totals = counts.sum(axis=0)
    is_above = counts * corpus.size > totals * sizes
    p = np.ones(counts.shape)
    cells = np.nonzero(is_above)
    p[cells] = hypergeom.sf(counts[cells] - 1, corpus.size, totals[cells[1]], sizes[cells[0], 0])
    q = np.array([_adjusted(row, totals >= _LEAST_DOCUMENTS) for row in p]).reshape(counts.shape)
    frame = pd.DataFrame(
        {
            "group": np.repeat(groups.names, len(totals)),
            "topic": np.tile(np.array([topic.name for topic in corpus.topics], dtype=object), len(sizes)),
            "documents": counts.ravel(),
            "group_documents": np.repeat(sizes, len(totals)),
            "share": (counts / sizes).ravel().round(6),
            "share_elsewhere": ((totals - counts) / np.maximum(corpus.size - sizes, 1)).ravel().round(6),
            "p": p.ravel(),
            "q": q.ravel(),
            "distinctive": (q < FALSE_DISCOVERIES).ravel(),
        }
    )
    order = np.lexsort((-(frame["share"] - frame["share_elsewhere"]), frame["p"], np.indices(counts.shape)[0].ravel()))
    return frame.iloc[order].reset_index(drop=True)


def _adjusted(p: np.ndarray, tested: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's q. What is too rare to test gets 1."""
    q = np.ones(len(p))
    if tested.any():
        q[tested] = false_discovery_control(np.clip(p[tested], 0, 1))
    return q


def _times(values: pd.Series, documents: np.ndarray, name: str) -> pd.Series | None:
    """The values as dates, if nearly all documents that have a value have a date."""
    given = values != ""
    if not given.any():
        return None
    commonest = values[given].iloc[documents[given].argmax()]
    # The day as it is written counts, whatever the zone.
    days = values.str.replace(r"(?:[T ]\d{1,2}:\d\d.*|\.0)$", "", regex=True)
    with warnings.catch_warnings(action="ignore"):
        guesses = {guess_datetime_format(days[values == commonest].iloc[0], dayfirst=first) for first in (False, True)}
    is_iso = days[values == commonest].str.match(r"\d{4}(-|$)").all()
    formats = ["ISO8601"] if is_iso else sorted(each for each in guesses if each and "%Y" in each.upper())
    readings = [pd.to_datetime(days, format=each, errors="coerce") for each in formats]
    readings = [each.where(each.dt.year.between(1400, 2200)) for each in readings]
    read = [documents[each.notna()].sum() for each in readings]
    if not read or max(read) < _DATED_SHARE * documents[given].sum():
        return None
    best, *others = (each for each, number in zip(readings, read, strict=True) if number == max(read))
    if any(not best.equals(other) for other in others):
        raise KeysetError(f"In {name}, {commonest!r} could have the day or the month first. Write dates as 2024-03-31.")
    return best
