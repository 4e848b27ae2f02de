"""Each week's top queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from keyset.readers.searches import Search
from keyset.trends.terms import term
from keyset.trends.weeks import Calendar

_Moment = tuple[date, int | None]


@dataclass
class WeekOfSearches:
    listed: dict[str, float] = field(default_factory=dict)
    daily: defaultdict[str, dict[_Moment, float]] = field(default_factory=lambda: defaultdict(dict))
    sampled: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    moments: set[_Moment] = field(default_factory=set)
    spellings: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    _any_from_feed: bool = False

    def add(self, search: Search) -> None:
        key = term(search.query)
        self.spellings[key][" ".join(search.query.split())] += 1
        if search.kind == "weekly":
            self.listed[key] = max(search.weight, self.listed.get(key, 0))
        elif search.kind == "daily":
            # Overlapping files may repeat a day, which counts once.
            days, moment = self.daily[key], (search.day, search.hour)
            days[moment] = max(search.weight, days.get(moment, 0))
            self.listed[key] = max(sum(days.values()), self.listed.get(key, 0))
        else:
            self.sampled[key] += search.weight
            self._any_from_feed |= search.feed
            self.moments.add((search.day, search.hour))

    def top(self, size: int) -> dict[str, float]:
        """A list for the whole week is taken as given, and wins over samples, which are scaled to 100."""
        weights = self.listed or self.sampled
        scale = 1 if self.listed else 100 / (max(weights.values(), default=0) or 1)
        best = sorted(weights, key=lambda key: (-weights[key], key))[:size]
        return {self._commonest_spelling(key): round(weights[key] * scale, 9) for key in best}

    @property
    def from_feed(self) -> bool:
        return self._any_from_feed and not self.listed

    @property
    def days(self) -> int:
        return 7 if self.listed else len({day for day, _ in self.moments})

    @property
    def hours(self) -> int | None:
        return None if self.listed else sum(hour is not None for _, hour in self.moments) or None

    def _commonest_spelling(self, key: str) -> str:
        return max(sorted(self.spellings[key]), key=self.spellings[key].__getitem__)


def searches_by_week(searches: Iterable[Search], calendar: Calendar) -> dict[date, WeekOfSearches]:
    weeks: defaultdict[date, WeekOfSearches] = defaultdict(WeekOfSearches)
    for search in searches:
        weeks[calendar.week(search.day)].add(search)
    return dict(weeks)
