"""The methods that learned from labels, and the note that every table of their scores carries."""

FITTED = ("keyset", "fast")
FITTED_NOTE = (
    "† Supervised: trained on the training splits of Inspec and SemEval2010, on ACM abstracts, and on model-labelled "
    "news and web text. The other methods, and the published ones, use no labels."
)


def label(method: str) -> str:
    return f"`{method}`" + (" †" if method in FITTED else "")
