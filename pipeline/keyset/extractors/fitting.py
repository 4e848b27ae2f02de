"""`keyset.fit`: weights for your own labels."""

import os
import random
import shutil
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from keyset.errors import KeysetError
from keyset.extractors.arguments import checked_texts
from keyset.model.adjusting import Labelled
from keyset.model.network_files import Network
from keyset.model.scorer import Scorer
from keyset.model.weights import SHIPPED, Model, ModelName, find_model, save_weights
from keyset.scoring.f1 import CUTOFFS
from keyset.scoring.intervals import Interval, bootstrap
from keyset.text.detection import detect
from keyset.text.languages import ENGLISH, SERVED, checked_language
from keyset.text.languages import language as language_of

FEWEST_DOCUMENTS, ENOUGH_DOCUMENTS, MOST_DOCUMENTS = 20, 100, 2000
_FOLDS = 5
_Rows = list[tuple[str, list[str]]]


@dataclass(frozen=True)
class Fit:
    """F1 in percent at each cutoff, with every document scored by a fit that held it out.

    `gain` is the paired difference of their means, with its 95% interval. `reachable` is the share of the labels that
    are spans of their text. Unless `adjusted`, the folder holds the shipped weights.
    """

    output: Path
    method: str
    language: str
    documents: int
    reachable: float
    before: dict[int, float]
    after: dict[int, float]
    gains: dict[int, Interval]
    gain: Interval
    adjusted: bool

    @property
    def verdict(self) -> str:
        if not self.adjusted:
            verdict = f"Fitting did not help, so {self.output} ranks as the shipped weights do."
        elif self.gain.low > 0:
            verdict = f"Fitting helped. The weights are in {self.output}."
        else:
            verdict = f"Fitting may not have helped: the gain could be chance. The weights are in {self.output}."
        if self.gain.low <= 0 and self.documents < ENOUGH_DOCUMENTS:
            verdict += f" {self.documents} documents are too few to tell; label {ENOUGH_DOCUMENTS} or more."
        return verdict


def fit(
    texts: Iterable[str],
    keyphrases: Iterable[Iterable[str]],
    output: str | os.PathLike[str],
    method: str = "keyset",
    *,
    language: str = "auto",
) -> Fit:
    """Fit `method` to one list of keyphrases for each text, and write the weights to the new folder `output`.

    Weights for `keyset` serve `fast` too.
    """
    if method not in ("keyset", "fast"):
        raise KeysetError(f"Only keyset and fast can be fitted, and not {method!r}.")
    folder = Path(output).expanduser()
    check_new_folder(folder)
    code, rows = _one_language(_rows(texts, keyphrases), checked_language(language))
    if len(rows) < FEWEST_DOCUMENTS:
        raise KeysetError(
            f"{len(rows)} different labelled documents are too few to fit. It takes {FEWEST_DOCUMENTS}, "
            f"and about {ENOUGH_DOCUMENTS} to help much."
        )
    random.Random(0).shuffle(rows)
    if len(rows) > MOST_DOCUMENTS:
        warnings.warn(f"Fitting to a sample of {MOST_DOCUMENTS:,} of the {len(rows):,} documents.", stacklevel=2)
        rows = rows[:MOST_DOCUMENTS]
    names: list[ModelName] = (
        ["multilingual"] if code != ENGLISH else ["keyset", "fast"] if method == "keyset" else ["fast"]
    )
    models: dict[ModelName, Model] = {}
    networks: dict[str, Network] = {}
    results = []
    for name in names:
        scorer = Scorer(*find_model(SHIPPED, name))
        labelled = Labelled(scorer, language_of(code), *zip(*rows, strict=True))
        if not labelled.reachable:
            raise KeysetError("None of the keyphrases occurs in its text, and keyset returns only phrases that do.")
        results.append(result := _held_out(labelled, folder, method, code))
        adjustment = labelled.fit(np.ones(len(rows), dtype=bool)) if result.adjusted else None
        models[name] = scorer.model.model_copy(update={"adjustment": adjustment})
        networks |= scorer.networks
    _publish(folder, models, networks)
    return results[0]


def check_new_folder(folder: Path) -> None:
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise KeysetError(f"{folder} already exists, and fit replaces nothing. Name a new or empty folder.")


def _rows(texts: object, keyphrases: Iterable[Iterable[str]]) -> _Rows:
    """A text that repeats counts once, or it would be both fitted to and held out."""
    checked = checked_texts(texts)
    if not isinstance(keyphrases, Iterable) or isinstance(keyphrases, str | Mapping):
        raise KeysetError("keyphrases must hold a list of phrases for each text.")
    lists = list(keyphrases)
    if len(lists) != len(checked):
        raise KeysetError(f"There are {len(checked):,} texts, but {len(lists):,} lists of keyphrases.")
    rows: dict[str, list[str]] = {}
    for at, (text, phrases) in enumerate(zip(checked, lists, strict=True)):
        if phrases is None or (isinstance(phrases, float) and np.isnan(phrases)):
            continue
        listed = [None] if isinstance(phrases, str) or not isinstance(phrases, Iterable) else list(phrases)
        if not all(isinstance(phrase, str) for phrase in listed):
            raise KeysetError(f"keyphrases[{at}] must be a list of strings. Split a string such as 'a; b' first.")
        if text.strip() and (worded := [" ".join(each.split()) for each in checked_texts(listed) if each.strip()]):
            rows.setdefault(text, []).extend(worded)
    return list(rows.items())


def _one_language(rows: _Rows, wanted: str) -> tuple[str, _Rows]:
    if wanted != "auto" or not rows:
        return wanted, rows
    codes = detect([text for text, _ in rows])
    code, count = Counter(codes).most_common(1)[0]
    if code not in SERVED:
        raise KeysetError(f"Most of the texts are in a language that keyset does not serve ({code}).")
    if count < len(rows):
        message = f"Left out {len(rows) - count:,} documents that are not in the commonest language, {code}."
        warnings.warn(message, stacklevel=3)
    return code, [row for row, own in zip(rows, codes, strict=True) if own == code]


def _held_out(labelled: Labelled, folder: Path, method: str, code: str) -> Fit:
    before = labelled.f1(None)
    after = np.zeros_like(before)
    for fold in range(_FOLDS):
        held = np.arange(labelled.documents) % _FOLDS == fold
        after[:, held] = labelled.f1(labelled.fit(~held))[:, held]
    gain = bootstrap((after - before).mean(axis=0))
    return Fit(
        folder,
        method,
        code,
        labelled.documents,
        labelled.reachable,
        before=dict(zip(CUTOFFS, before.mean(axis=1).tolist(), strict=True)),
        after=dict(zip(CUTOFFS, after.mean(axis=1).tolist(), strict=True)),
        gains=dict(zip(CUTOFFS, map(bootstrap, after - before), strict=True)),
        gain=gain,
        adjusted=gain.mean > 0,
    )


def _publish(folder: Path, models: dict[ModelName, Model], networks: dict[str, Network]) -> None:
    """The manifest comes last, so a folder that has one is whole."""
    try:
        check_new_folder(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
            save_weights(Path(scratch), models, networks)
            for file in sorted(Path(scratch).iterdir(), key=lambda file: file.suffix == ".json"):
                shutil.move(file, folder)
    except OSError as error:
        raise KeysetError(f"{folder} cannot be written: {error.strerror or error}.") from error
