"""A BERT-like encoder on PyTorch, for methods that need token vectors or gradients."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from keyset.encoders.hub import REVISIONS
from keyset.encoders.onnx import load_tokenizer
from keyset.errors import KeysetError

WINDOW = 510  # word pieces, apart from [CLS] and [SEP]
_PIECES_PER_BATCH = {"cpu": 512, "cuda": 16_384}


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def mixed_precision(device: str) -> torch.autocast:
    """bfloat16 on a GPU that has it in hardware. Its range is float32's, so the loss needs no scaling."""
    native = device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device, torch.bfloat16, enabled=native)


def load_pretrained(kind: Any, model: str) -> Any:
    """Load safetensors weights as float32. The cache is tried first, so a model fetched once needs no network."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options = {"revision": REVISIONS.get(model, "main"), "use_safetensors": True, "dtype": torch.float32}
    try:
        try:
            return kind.from_pretrained(model, local_files_only=True, **options)
        except OSError:
            return kind.from_pretrained(model, **options)
    except Exception as error:  # the hub's errors and its HTTP client's share no base class
        raise KeysetError(f"{model} could not be loaded: {' '.join(str(error).split())}") from error


def length_sorted(lengths: Sequence[int], pieces_per_batch: int) -> Iterator[list[int]]:
    """Batches of indices, longest first, that hold at most `pieces_per_batch` once padded, or else one sequence."""
    order = sorted(range(len(lengths)), key=lambda at: -lengths[at])
    start = 0
    while start < len(order):
        size = max(1, pieces_per_batch // lengths[order[start]])
        yield order[start : start + size]
        start += size


@dataclass(frozen=True)
class WordVectors:
    """`words` is (words read, dimensions). `cls` and `mean`, both (dimensions,), describe the first window."""

    words: np.ndarray
    cls: np.ndarray
    mean: np.ndarray


class TransformerEncoder(nn.Module):
    """The last layer of a pretrained encoder. `dropout` acts only in training mode."""

    def __init__(self, model: str, *, device: str = "cpu", dropout: float = 0.0) -> None:
        import transformers  # which takes seconds, and the agent needs only this module's helpers

        super().__init__()
        if device == "cuda" and not torch.cuda.is_available():
            raise KeysetError("PyTorch finds no GPU here. Use --device cpu.")
        self.name = model
        self.device = device
        self.tokenizer = load_tokenizer(model)
        self.network = load_pretrained(transformers.AutoModel, model)
        # Architectures name these options differently, so they are set on the network and not through its config.
        self.network.pooler = None
        for module in self.network.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        self.dimensions: int = self.network.config.hidden_size
        marks = self.tokenizer.encode("").ids
        if len(marks) != 2:
            raise KeysetError(f"{model} is not a BERT-like encoder: it does not open and close a text with marks.")
        self._opening, self._closing = marks
        self.to(device).eval()

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        return [each.ids for each in self.tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)]

    def forward(self, sequences: Sequence[Sequence[int]]) -> list[Tensor]:
        """For each sequence of word pieces, cut to one window, (pieces + 2, dimensions) with [CLS] first."""
        rows = [torch.tensor([self._opening, *each[:WINDOW], self._closing]) for each in sequences]
        states: dict[int, Tensor] = {}
        for batch in length_sorted([len(row) for row in rows], _PIECES_PER_BATCH[self.device]):
            ids = nn.utils.rnn.pad_sequence([rows[at] for at in batch], batch_first=True)
            mask = torch.arange(ids.shape[1]) < torch.tensor([[len(rows[at])] for at in batch])
            with mixed_precision(self.device):
                output = self.network(input_ids=ids.to(self.device), attention_mask=mask.to(self.device))
            for at, state in zip(batch, output.last_hidden_state.float(), strict=True):
                states[at] = state[: len(rows[at])]
        return [states[at] for at in range(len(rows))]

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, dimensions): the mean over each text's first window."""
        means = [state.mean(dim=0).cpu().numpy() for state in self(self.pieces(texts))]
        return np.array(means, dtype=np.float32).reshape(len(texts), self.dimensions)

    @torch.no_grad()
    def read(self, words: Sequence[str], *, first_window_only: bool = False) -> WordVectors:
        """Each word in its context, as the mean of its pieces. No word is split between windows."""
        windows: list[list[list[int]]] = [[]]
        room = WINDOW
        for pieces in self.pieces(words):
            pieces = pieces[:WINDOW]
            if len(pieces) > room:
                if first_window_only:
                    break
                windows.append([])
                room = WINDOW
            windows[-1].append(pieces)
            room -= len(pieces)
        states = [state.cpu().numpy() for state in self([[id_ for word in each for id_ in word] for each in windows])]
        vectors = []
        for window, state in zip(windows, states, strict=True):
            start = 1
            for pieces in window:
                # A word of control characters has no pieces, and gets zeros.
                vectors.append(state[start : start + len(pieces)].sum(axis=0) / max(1, len(pieces)))
                start += len(pieces)
        stacked = np.array(vectors, dtype=np.float32).reshape(len(vectors), self.dimensions)
        return WordVectors(stacked, states[0][0], states[0].mean(axis=0))
