"""The methods that learned from labels, and the note that every table of their scores carries."""

FITTED = ("keyset", "fast")
FITTED_NOTE = "† Twelve scalars, one set for all benchmarks, were fitted to development labels."


def label(method: str) -> str:
    return f"`{method}`" + (" †" if method in FITTED else "")
