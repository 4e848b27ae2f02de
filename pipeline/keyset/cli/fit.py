"""`keyset fit`."""

from pathlib import Path
from typing import Annotated

import typer

from keyset.cli import extraction_options as shared
from keyset.extractors import fitting
from keyset.readers.labelled import read_labelled_phrases
from keyset.render.markdown import with_interval
from keyset.render.terminal import printable


def fit(
    labelled: Annotated[
        Path, typer.Argument(metavar="LABELLED_FILE", help="A table with text and keyphrases, as for evaluate.")
    ],
    output: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the weights.")],
    method: Annotated[
        str, typer.Option(metavar="NAME", help="keyset, whose weights serve fast too, or fast.")
    ] = "keyset",
    language: Annotated[str, typer.Option(metavar="CODE", help="The texts' language, such as fr.")] = "auto",
    text_columns: shared.TextColumns = None,
    id_column: shared.IdColumn = None,
    keyphrases_column: shared.KeyphrasesColumn = None,
    separator: shared.Separator = None,
    sheet: shared.Sheet = None,
    encoding: shared.Encoding = None,
) -> None:
    """Fit the weights to your own labelled documents, for use with --weights."""
    fitting.check_new_folder(output)
    options = shared.labelled_options(
        text_columns=text_columns,
        id_column=id_column,
        keyphrases_column=keyphrases_column,
        separator=separator,
        sheet=sheet,
        encoding=encoding,
    )
    rows = read_labelled_phrases(labelled, options)
    result = fitting.fit(
        [row.document.text for row in rows], [row.phrases for row in rows], output, method, language=language
    )
    lines = [
        f"{method} on {result.documents:,} documents ({result.language}), each scored by a fit that held it out.",
        f"{result.reachable:.0%} of their keyphrases are phrases of the text, which is all that keyset can return.",
        "",
        f"{'':6}{'Before':>8}{'After':>8}   Gain (95% interval)",
        *(
            f"{f'F1@{k}':6}{result.before[k]:8.1f}{result.after[k]:8.1f}   {with_interval(gain, '+.1f')}"
            for k, gain in result.gains.items()
        ),
        "",
        result.verdict,
    ]
    print(printable("\n".join(lines)))
