"""A cache of words whose size is bounded, whatever a text holds."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar

LONGEST_WORD = 60
Others = ParamSpec("Others")
Result = TypeVar("Result")


def word_cache(
    function: Callable[Concatenate[str, Others], Result],
) -> Callable[Concatenate[str, Others], Result]:
    """Remember 100,000 words. A longer run of letters, such as an embedded image, is never kept."""
    remembered: Callable[..., Result] = lru_cache(maxsize=100_000)(function)

    @wraps(function)
    def looked_up(word: str, /, *others: Others.args, **named: Others.kwargs) -> Result:
        return (remembered if len(word) <= LONGEST_WORD else function)(word, *others, **named)

    return looked_up
