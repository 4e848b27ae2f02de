"""One self-contained HTML page with each document's keyphrases highlighted in its text."""

import html
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TextIO

from keyset.bulk.formats import Results
from keyset.records import Keyphrase
from keyset.render.terminal import inert

_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Keyphrases</title>
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.6 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
article { display: grid; grid-template-columns: 18rem minmax(0, 1fr); gap: 0 2rem; align-items: start;
  border-top: 1px solid #8886; padding-bottom: 1.5rem; overflow-wrap: anywhere; }
h2 { grid-column: 1 / -1; font-size: 1.1rem; }
ol { margin: 0; padding-left: 2rem; position: sticky; top: 1rem; max-height: 95vh; overflow-y: auto; }
p { margin: 0; }
.text { white-space: pre-wrap; }
small { opacity: .7; white-space: nowrap; }
h2 small { margin-left: .7em; font-weight: normal; white-space: normal; }
mark { background: hsl(calc(50 + var(--rank) * 137) 85% 82%); color: #111; border-radius: .2em; padding: .05em 0; }
@media (max-width: 44rem) { article { display: block; } ol { position: static; margin-bottom: 1rem; } }
</style>
</head>
<body>
<h1>Keyphrases</h1>
"""


def is_highlights_page(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_HEAD)).startswith(_HEAD.partition("<style>")[0].encode())


def escape(text: str) -> str:
    return html.escape(inert(text))


def _mark(text: str, rank: int, phrase: Keyphrase) -> str:
    return f'<mark style="--rank:{rank - 1}" title="{rank}. {escape(phrase.text)}">{escape(text)}</mark>'


def _highlighted(text: str, phrases: Sequence[Keyphrase]) -> Iterator[str]:
    """Where phrases overlap, the better one colours the shared characters."""
    ranks = [0] * len(text)
    for rank in range(len(phrases), 0, -1):
        for start, end in phrases[rank - 1].spans:
            ranks[start:end] = [rank] * (end - start)
    start = 0
    for rank, run in groupby(ranks):
        end = start + len(list(run))
        yield _mark(text[start:end], rank, phrases[rank - 1]) if rank else escape(text[start:end])
        start = end


def write_html(results: Results, out: TextIO) -> None:
    out.write(_HEAD)
    for document, phrases in results:
        items = "".join(
            f"<li>{_mark(phrase.text, rank, phrase)} <small>{phrase.score:.3f}</small></li>"
            for rank, phrase in enumerate(phrases, 1)
        )
        kept = "".join(f" <small>{escape(name)}: {escape(cell)}</small>" for name, cell in document.columns)
        out.write(f"<article>\n<h2>{escape(document.id)}{kept}</h2>\n")
        out.write(f"<ol>{items}</ol>\n" if items else "<p><small>No keyphrases</small></p>\n")
        out.write(f'<p class="text" dir="auto">{"".join(_highlighted(document.text, phrases))}</p>\n</article>\n')
    out.write("</body>\n</html>\n")
