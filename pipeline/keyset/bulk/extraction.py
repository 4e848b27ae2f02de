"""Extract from a stream of documents, a shard at a time, on every core."""

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from keyset.bulk.checkpoints import Checkpoints
from keyset.bulk.phrase_json import phrases_from_json
from keyset.bulk.recipe import Extracted, Recipe
from keyset.bulk.workers import all_cores, map_in_order
from keyset.readers.cells import shown
from keyset.records import Document, Keyphrase
from keyset.text.languages import ENGLISH, LanguageWarning

# Some seconds of work for the default method: little to lose in a kill, and enough to be worth a worker's start.
SHARD_DOCUMENTS = 500
SHARD_CHARACTERS = 200_000
LANGUAGE_COLUMN = "language"
_IDS_IN_A_WARNING = 5

Result = tuple[Document, list[Keyphrase]]
OnShard = Callable[[int, bool], None]
_Work = tuple[list[str], list[str]]  # a shard's texts, and their languages if those are known


def shards(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """The cuts depend on the documents alone, so a run resumes with any number of jobs."""
    shard: list[Document] = []
    characters = 0
    for document in documents:
        shard.append(document)
        characters += len(document.text)
        if len(shard) >= SHARD_DOCUMENTS or characters >= SHARD_CHARACTERS:
            yield shard
            shard, characters = [], 0
    if shard:
        yield shard


def extract_stream(
    documents: Iterable[Document],
    recipe: Recipe,
    *,
    jobs: int | None = None,
    shard_folder: Path | None = None,
    on_shard: OnShard | None = None,
    languages: Iterable[str] = (),
) -> Generator[Result, None, None]:
    """Results in input order. `on_shard` gets each shard's size, and whether `shard_folder` already held it.

    `languages` spares telling them again, if the caller has told each document's as the recipe would.
    """
    stream = json_stream(
        documents, recipe, jobs=jobs, shard_folder=shard_folder, on_shard=on_shard, languages=languages
    )
    with closing(stream):
        for document, phrases in stream:
            yield document, phrases_from_json(phrases)


def json_stream(
    documents: Iterable[Document],
    recipe: Recipe,
    *,
    jobs: int | None = None,
    shard_folder: Path | None = None,
    on_shard: OnShard | None = None,
    languages: Iterable[str] = (),
) -> Generator[tuple[Document, str], None, None]:
    """`extract_stream`, with each document's phrases left as the JSON that a worker wrote."""
    checkpoints = Checkpoints.of(shard_folder, recipe) if shard_folder else None
    # Every worker would load its own copy of the model onto the one GPU.
    workers = jobs or (1 if recipe.device == "cuda" else all_cores())
    in_flight: deque[list[Document]] = deque()

    def work() -> Iterator[_Work]:
        known = iter(languages)
        for shard in shards(documents):
            in_flight.append(shard)
            yield [document.text for document in shard], list(islice(known, len(shard)))

    unserved, examples = 0, list[str]()
    for result in map_in_order(partial(_extract_shard, recipe, checkpoints, jobs), work(), workers):
        shard = in_flight.popleft()
        named = [f"{shown(shard[at].id)} ({code})" for at, code, is_served in result.notices if not is_served]
        unserved, examples = unserved + len(named), [*examples, *named][:_IDS_IN_A_WARNING]
        if recipe.show_language:
            codes = {at: code for at, code, _ in result.notices}
            shard = [
                replace(each, columns=(*each.columns, (LANGUAGE_COLUMN, codes.get(at, ENGLISH))))
                for at, each in enumerate(shard)
            ]
        yield from zip(shard, result.phrases, strict=True)
        if on_shard:
            on_shard(len(result.phrases), result.reused)
    if unserved:
        message = (
            f"Some text does not look like English, or another language that {recipe.method} serves: "
            f"{unserved:,} document{'s' * (unserved > 1)}, starting with {', '.join(examples)}. Expect poor phrases."
        )
        warnings.warn(message, LanguageWarning, stacklevel=1)


def _extract_shard(recipe: Recipe, checkpoints: Checkpoints | None, threads: int | None, work: _Work) -> Extracted:
    texts, codes = work
    if checkpoints and (stored := checkpoints.load(texts)):
        return stored
    result = recipe.extract(texts, threads, codes)
    if checkpoints:
        checkpoints.save(texts, result)
    return result
