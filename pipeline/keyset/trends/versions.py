"""Digests that change whenever a method's counts could: with its settings, its files, its libraries or its code."""

from keyset.extractors.registry import METHODS, method_type
from keyset.fingerprint import fingerprint
from keyset.trends.settings import Counting
from keyset.trends.tables import digest

# What the readers do shows in the digests of the posts, and reports are always written anew.
_COUNTING = "keyset.trends.counting"


def method_versions(counting: Counting) -> dict[str, str]:
    shared = [counting.budget, counting.match, counting.language, sorted(counting.block)]
    return {
        name: digest(
            shared, name, method.top, sorted(method.settings.items()), fingerprint(_modules(name), method.settings)
        )
        for name, method in counting.methods.items()
    }


def _modules(method: str) -> list[str]:
    return [_COUNTING, method_type(method).__module__] if method in METHODS else [_COUNTING]
