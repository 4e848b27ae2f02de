"""The development documents, read once for any number of networks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyset.encoders.onnx import OnnxEncoder
from keyset.model.batches import batches, gold_numbers
from keyset.model.features import Reading, describe
from keyset.model.measuring import Judged
from keyset.model.network import forward
from keyset.model.network_files import Network
from keyset.model.operations import Operations
from keyset.model.scorer import averaged
from keyset.model.spans import grouped, plausible
from keyset.model.tokens import tokenize
from keyset.model.words import Dictionary
from stages.model.mixture import splits

_CHARACTERS_PER_BATCH = 300_000


@dataclass(frozen=True)
class Held:
    """A batch of development documents, with the gold of `Judged`."""

    reading: Reading
    gold: np.ndarray
    sizes: np.ndarray

    def judged(self, networks: Sequence[Network]) -> Judged:
        outputs = [forward(network, self.reading.inputs, Operations()) for network in networks]
        return Judged(averaged(self.reading, outputs), self.gold, self.sizes)


def held_out(corpus: str, words: Dictionary, encoder: OnnxEncoder | None = None) -> list[Held]:
    documents, held = splits(corpus)[1], []
    for part in batches(documents, [len(each.text) for each in documents], _CHARACTERS_PER_BATCH):
        tokens, golds = tokenize([each.text for each in part], words), [each.gold for each in part]
        spans = grouped(tokens, *plausible(tokens))
        gold = gold_numbers(tokens, spans, golds, words.language.code)
        held.append(Held(describe(tokens, spans, encoder), gold, np.array(list(map(len, golds)))))
    return held
