"""Keyphrases that `keyset extract` or another tool wrote, matched to labelled documents."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from keyset.errors import KeysetError
from keyset.readers.cells import cell_number, cell_text, shown
from keyset.readers.documents import blank_id, expected_columns
from keyset.readers.files import warn
from keyset.readers.labelled import KEYPHRASE_COLUMNS, LabelledOptions, is_scorable, phrase_lists
from keyset.readers.table import Table, open_table
from keyset.records import Document

_LIST_COLUMNS = ("predictions", *KEYPHRASE_COLUMNS)
_PHRASE_COLUMNS = ("keyphrase", "keyword", "phrase")
_Rankings = dict[str, list[str]]


def with_id_columns(labelled: Path, options: LabelledOptions, theirs: str | None) -> LabelledOptions:
    """`theirs` is the predictions' id column. So is an `id_column` that the labels lack, if they have `id`."""
    if options.id_column and not theirs:
        table = open_table(labelled, ["id", *expected_columns(options)], options.encoding, options.sheet)
        if table.find("id") and not table.find(options.id_column):
            return options.model_copy(update={"id_column": None, "predictions_id_column": options.id_column})
    return options.model_copy(update={"predictions_id_column": theirs})


def read_predictions(path: Path, documents: Sequence[Document], options: LabelledOptions) -> list[list[str]]:
    """One ranking for each of `documents`, which are all the labelled table's rows.

    The file has a list in each row, or one phrase a row. Rows match by id, or without ids by their order.
    """
    id_names = [options.predictions_id_column] if options.predictions_id_column else [options.id_column or "id", "id"]
    table = open_table(path, [*id_names, *_LIST_COLUMNS, *_PHRASE_COLUMNS], options.encoding)
    # Beside ranked phrases, a list of keywords is a column that was kept from the input.
    phrase_name = table.find(*_PHRASE_COLUMNS) if table.find("rank") or not table.find(*_LIST_COLUMNS) else None
    id_name = table.find(*id_names)
    if phrase_name or options.predictions_id_column:
        id_name = table.require(id_names, "id", "--predictions-id-column")
        if phrase_name:
            return _matched(_one_phrase_a_row(table, id_name, phrase_name), documents, path)

    rows = [cells for _, cells in table.rows([id_name, table.require(_LIST_COLUMNS, "keyphrases")])]
    cells = [cell for _, cell in rows]
    # The separator may be meant for the labels alone, and a predicted phrase may hold a comma.
    has_semicolons = 2 * sum(isinstance(cell, str) and ";" in cell for cell in cells) > len(cells)
    lists = phrase_lists(cells, path, None if has_semicolons else options.separator)
    if id_name:
        ids = [_unguarded(cell) or blank_id(place) for place, (cell, _) in enumerate(rows, 1)]
        _check_distinct(ids, str(path))
        return _matched(dict(zip(ids, lists, strict=True)), documents, path)
    if len(rows) != len(documents):
        raise KeysetError(
            f"{path} has {len(rows):,} rows and no id column, and the labelled table has {len(documents):,} rows. "
            "Add an id column, or give one row for each document."
        )
    if len(table.columns) > 1:
        warn(f"{path} has no id column, so its rows were matched by order. Name one with --predictions-id-column.")
    return lists


def _unguarded(cell: object) -> str:
    """Drop the apostrophes that keep a spreadsheet from running a cell."""
    return re.sub(r"""^'(?=[-=+@＝＋－＠])|(?<=;)'(?=[\s"]*[-=+@＝＋－＠])""", "", cell_text(cell).strip())


def _one_phrase_a_row(table: Table, id_name: str, phrase_name: str) -> _Rankings:
    ranked: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
    for number, (key, phrase, rank) in table.rows([id_name, phrase_name, "rank"]):
        place = cell_number(rank)
        ranked[_unguarded(key)].append((number if place is None else place, _unguarded(phrase)))
    return {
        key: [phrase for _, phrase in sorted(pairs, key=lambda pair: pair[0]) if phrase]
        for key, pairs in ranked.items()
    }


def _check_distinct(ids: Sequence[str], owner: str) -> None:
    for key, times in Counter(ids).most_common(1):
        if times > 1:
            raise KeysetError(f"{owner} has the id {shown(key)} {times} times, so predictions cannot be matched by id.")


def _matched(rankings: _Rankings, documents: Sequence[Document], path: Path) -> list[list[str]]:
    _check_distinct([document.id for document in documents], "The labelled table")
    scored = [document.id for document in documents if is_scorable(document)]
    missing = [key for key in scored if key not in rankings]
    if len(missing) == len(scored):
        theirs = f"its first is {shown(next(iter(rankings)))}" if rankings else "it has no rows"
        raise KeysetError(f"{path} has none of the labelled table's ids, such as {shown(scored[0])}: {theirs}.")
    if missing:
        warn(f"{path} lacks {len(missing):,} of the labelled ids, such as {shown(missing[0])}. Each scores zero.")
    return [rankings.get(document.id, []) for document in documents]
