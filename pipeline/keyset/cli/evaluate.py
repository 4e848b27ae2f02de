"""`keyset evaluate`."""

import json
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Annotated

import typer

from keyset.bulk.extraction import extract_stream
from keyset.cli import extraction_options as shared
from keyset.cli.document_progress import DocumentProgress
from keyset.cli.labelled_scores import labelled_scores, scores_report
from keyset.errors import KeysetError
from keyset.extractors.supervised import FITTED
from keyset.readers.labelled import is_scorable, read_labelled_phrases
from keyset.readers.predictions import read_predictions, with_id_columns
from keyset.render.terminal import printable
from keyset.scoring.f1 import CUTOFFS, distinct_stems
from keyset.text.detection import detect
from keyset.text.languages import checked_language, scoring_stems

_TOP = str(max(CUTOFFS))


class Format(StrEnum):
    table = "table"
    json = "json"


def evaluate(
    labelled: Annotated[
        Path,
        typer.Argument(metavar="LABELLED_FILE", help="A table with text, and keyphrases as a list or separated by ;."),
    ],
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="NAME", help="A method to score. Can be repeated.  [default: keyset]"),
    ] = None,
    predictions: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Score a table of id and keyphrases, best first. Can be repeated."),
    ] = None,
    form: Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print.")] = Format.table,
    text_columns: shared.TextColumns = None,
    id_column: shared.IdColumn = None,
    predictions_id_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The predictions' column of ids, if it has another name.")
    ] = None,
    keyphrases_column: shared.KeyphrasesColumn = None,
    separator: shared.Separator = None,
    sheet: shared.Sheet = None,
    top: shared.Top = _TOP,
    language: shared.Language = "auto",
    vocabulary: shared.Vocabulary = None,
    weights: shared.Weights = None,
    block: shared.Block = None,
    device: shared.DeviceOption = shared.Device.cpu,
    model: shared.Model = None,
    assignments: shared.Assignments = None,
    jobs: shared.Jobs = None,
    encoding: shared.Encoding = None,
) -> None:
    """Score methods, or files of predictions, against your own labelled documents."""
    names = dict.fromkeys(methods or ([] if predictions else ["keyset"]))
    if not names and (block or model or assignments or vocabulary or weights or top != _TOP):
        raise KeysetError(
            "--block, --model, --set, --top, --vocabulary and --weights apply to a --method, and not to --predictions."
        )
    language = checked_language(language)
    settings = shared.method_settings(list(names), model, assignments, weights)
    recipes = [
        shared.recipe_of(
            name, shared.top_of(top), settings[name], block, device, language=language, vocabulary=vocabulary
        )
        for name in names
    ]
    options = shared.labelled_options(
        text_columns=text_columns,
        id_column=id_column,
        keyphrases_column=keyphrases_column,
        separator=separator,
        sheet=sheet,
        encoding=encoding,
    )
    if predictions:
        options = with_id_columns(labelled, options, predictions_id_column)
    found = read_labelled_phrases(labelled, options, keep_all=True)
    texts = [document.text for document, _ in found]
    codes = detect(texts) if language == "auto" else [language] * len(texts)
    rows = [
        replace(document, gold=tuple(distinct_stems(phrases, partial(scoring_stems, code=code))))
        for (document, phrases), code in zip(found, codes, strict=True)
    ]
    scorable = list(map(is_scorable, rows))
    documents, codes = list(compress(rows, scorable)), list(compress(codes, scorable))

    # Files come first, so that a fault in one shows before any slow method runs.
    rankings = {
        str(path): list(compress(read_predictions(path, rows, options), scorable)) for path in predictions or ()
    }
    for recipe in recipes:
        with DocumentProgress(f"{recipe.method}: ") as progress:
            results = extract_stream(documents, recipe, jobs=jobs, on_shard=progress.add, languages=codes)
            rankings[recipe.method] = [[phrase.text for phrase in phrases] for _, phrases in results]

    golds = [document.gold for document in documents]
    scores = {name: labelled_scores(phrases, golds, codes) for name, phrases in rankings.items()}
    if form is Format.json:
        print(json.dumps(scores, indent=2))
    else:
        fitted = [name for name in FITTED if name in names]
        print(printable(scores_report(scores, codes, fitted)), end="")
