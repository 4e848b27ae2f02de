"""The report's first sentence: which method to use, or that the weeks cannot tell."""

from collections.abc import Sequence

from keyset.corpus.pages import counted, figure
from keyset.trends.archive import WeekRecord
from keyset.trends.report.summary import View
from keyset.trends.settings import CHANCE

_FEWEST_WEEKS = 4  # a bootstrap of fewer leaves out zero far too easily


def verdict(records: Sequence[WeekRecord]) -> str:
    """It rests on NOUK at an equal number of keywords, which no method can win by giving more of them."""
    view = View(records, at_budget=True)
    if not view.extractors:
        view = View(records)
    if not view.extractors:
        return "Only reference rows were scored, so there is no method to recommend."
    found = (view.frame["queries"] - view.frame["nouk"]).groupby(view.frame["method"]).mean()
    best, *others = sorted(view.extractors, key=lambda method: -found[method])
    result = f"matched {figure(found[best])} of a week's {figure(view.frame['queries'].mean())} top searches" + (
        f" with {counted(records[-1].budget, 'keyword')} a post" if view.at_budget else ""
    )
    if not others:
        chance = f", where chance matched {figure(found[CHANCE])}" if CHANCE in found else ""
        return f"**Only `{best}` was scored, so there is no other method to tell it from.** It {result}{chance}."
    rivals = [other for other in others if not _beats(view, best, other)]
    against = f"against {figure(found[others[0]])} for `{others[0]}`"
    if not rivals:
        return f"**Use `{best}`.** It {result}, {against}, and its lead over each other method is beyond chance."
    tied, beaten = _listed([best, *rivals], "and"), [other for other in others if other not in rivals]
    weeks = counted(len(records), "week")
    if beaten:
        opening = f"**Use {_listed([best, *rivals], 'or')}: they can't be told apart in {weeks}.**"
        return f"{opening} `{best}` {result}, and is clearly ahead of {_listed(beaten, 'and')}."
    return f"**{tied} can't be told apart in {weeks}.** `{best}` {result}, {against}."


def _beats(view: View, method: str, other: str) -> bool:
    interval = view.difference(method, other, "nouk")
    return interval is not None and interval.high < 0 and view.weeks[[method, other]].min() >= _FEWEST_WEEKS


def _listed(methods: Sequence[str], last: str) -> str:
    *first, final = (f"`{method}`" for method in methods)
    return f"{', '.join(first)} {last} {final}" if first else final
