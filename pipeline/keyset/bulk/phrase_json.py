"""A document's keyphrases as JSON. A worker writes it once, for the parent, the checkpoint and the output alike."""

import json
from collections.abc import Iterable

from keyset.records import Keyphrase

as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def phrases_as_json(phrases: Iterable[Keyphrase]) -> str:
    return as_json([{"text": phrase.text, "score": phrase.score, "spans": phrase.spans} for phrase in phrases])


def phrases_from_json(text: str) -> list[Keyphrase]:
    return [Keyphrase(each["text"], each["score"], tuple(map(tuple, each["spans"]))) for each in json.loads(text)]
