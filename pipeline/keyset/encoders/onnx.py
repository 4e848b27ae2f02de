"""A mean-pooled sentence encoder on ONNX Runtime, which needs no torch."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, groupby

import numpy as np
from tokenizers import Tokenizer

from keyset.encoders.hub import model_file
from keyset.errors import KeysetError

MINILM = "Xenova/all-MiniLM-L6-v2"
WINDOW = 254  # MiniLM was trained on 256 word pieces, two of them special
_PIECES_PER_BATCH = {"cpu": 384, "cuda": 32_768}
_INSTALL_CUDA = 'run: pip uninstall onnxruntime && pip install "onnxruntime-gpu[cuda,cudnn]>=1.21"'


def load_tokenizer(model: str) -> Tokenizer:
    path = model_file(model, "tokenizer.json")
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # the library raises a bare Exception
        raise KeysetError(f"{path} is not a tokenizer: {error}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), 1e-9)


class OnnxEncoder:
    """Only sequences of one length share a batch, so nothing is padded and no vector depends on its neighbours.

    With `layers`, only that many of the encoder's lowest layers run, and a half is a layer's attention. On a CPU their
    products are then in 8 bits, unless `full_precision` is asked for. CUDA has no such operator.
    """

    def __init__(
        self,
        model: str = MINILM,
        *,
        device: str = "cpu",
        threads: int | None = None,
        layers: float | None = None,
        full_precision: bool = False,
    ) -> None:
        import onnxruntime

        provider = "CUDAExecutionProvider" if device == "cuda" else "CPUExecutionProvider"
        if provider not in onnxruntime.get_available_providers():
            raise KeysetError(
                f"This ONNX Runtime has no CUDA support. On a machine with an NVIDIA GPU, {_INSTALL_CUDA}"
            )
        if device == "cuda" and hasattr(onnxruntime, "preload_dlls"):
            onnxruntime.preload_dlls()  # pip puts CUDA and cuDNN where the system's loader does not look
        options = onnxruntime.SessionOptions()
        # One batch on each core is faster than all cores on one small batch.
        options.intra_op_num_threads = 1
        # TF32 would round differently from the CPU.
        provider_options = {"use_tf32": "0"} if device == "cuda" else {}
        self.model, self.layers = model, layers
        self.tokenizer = load_tokenizer(model)
        path = model_file(model, "onnx/model.onnx")
        quantized = layers is not None and device == "cpu" and not full_precision
        graph: str | bytes = str(path)
        self._feed: Callable[[np.ndarray], dict[str, np.ndarray]] = _exported_feed
        try:
            if layers is not None:
                from keyset.encoders.lower_layers import lower_layers  # `fast` must not wait for the onnx package

                graph, self._feed = lower_layers(path, layers, quantized=quantized)
                options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
            self._session = onnxruntime.InferenceSession(graph, options, [provider], [provider_options])
        except Exception as error:  # the library's errors share no base class
            raise KeysetError(f"{path} could not be loaded as an ONNX model: {error}") from error
        if provider not in self._session.get_providers():
            raise KeysetError(
                f"ONNX Runtime could not start CUDA. If its CUDA or cuDNN libraries are missing, {_INSTALL_CUDA}. "
                "If not, check that nvidia-smi lists a GPU, or use --device cpu."
            )
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._opening, self._closing = self.tokenizer.encode("").ids
        self._pieces_per_batch = 1 if quantized else _PIECES_PER_BATCH[device]
        self._threads = 1 if device == "cuda" else threads or os.cpu_count()
        self.dimensions: int = self._session.get_outputs()[0].shape[-1]

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        return [each.ids for each in self.tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors, (texts, dimensions), of each text's first window."""
        return self.embed_pieces([ids[:WINDOW] for ids in self.pieces(texts)])

    def embed_pieces(self, sequences: Sequence[Sequence[int]]) -> np.ndarray:
        """Unit vectors, (sequences, dimensions). A sequence that repeats is embedded once."""
        vectors = self._each(sequences, lambda states: unit(states.mean(axis=1)))
        return np.array(vectors, dtype=np.float32).reshape(len(sequences), self.dimensions)

    def states(self, sequences: Sequence[Sequence[int]]) -> list[np.ndarray]:
        """For each sequence, (pieces, dimensions): every piece in its context."""
        return self._each(sequences, lambda states: states[:, 1:-1])

    def _each(self, sequences: Sequence[Sequence[int]], kept: Callable[[np.ndarray], np.ndarray]) -> list[np.ndarray]:
        distinct = sorted(dict.fromkeys(map(tuple, sequences)), key=len, reverse=True)
        batches = []
        for length, group in groupby(distinct, key=len):
            rows = list(group)
            size = max(1, self._pieces_per_batch // (length + 2))
            batches += [rows[at : at + size] for at in range(0, len(rows), size)]
        with ThreadPoolExecutor(self._threads) as pool:
            results = chain.from_iterable(pool.map(lambda batch: kept(self._run(batch)), batches))
            result_of = dict(zip(distinct, results, strict=True))
        return [result_of[tuple(sequence)] for sequence in sequences]

    def _run(self, batch: list[tuple[int, ...]]) -> np.ndarray:
        ids = np.array([(self._opening, *row, self._closing) for row in batch], dtype=np.int64)
        feed = self._feed(ids)
        return self._session.run(None, {name: feed[name] for name in self._inputs})[0]


def _exported_feed(ids: np.ndarray) -> dict[str, np.ndarray]:
    return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
