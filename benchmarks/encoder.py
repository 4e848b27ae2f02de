"""Time the encoder beside the bare matrix products that it needs, and write reports/speed/encoder.md."""

import json
import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from keyset.cli.machine import describe_machine
from keyset.encoders.bert import Bert
from keyset.encoders.hub import model_file
from keyset.encoders.onnx import OnnxEncoder
from keyset.model.scorer import Scorer
from keyset.model.states import word_states
from keyset.model.weights import SHIPPED, find_model
from keyset.render import markdown
from keyset.storage import write_text
from keyset.text.languages import ENGLISH, language

RUNS = 7
TEXTS_PER_DOCUMENT = 3  # of the sample's, which makes about an abstract
PRODUCTS_BY_HALF_LAYER = (
    ("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"),
    ("intermediate.dense", "output.dense"),
)


class RecordingEncoder(OnnxEncoder):
    """Keeps the last windows that it was given."""

    def states(self, sequences: Sequence[Sequence[int]]) -> list[np.ndarray]:
        self.windows = sequences
        return super().states(sequences)


def documents() -> list[str]:
    files = (Path(f"data/sample/{name}.jsonl") for name in ("papers", "news"))
    texts = [json.loads(line)["text"] for file in files for line in file.read_bytes().splitlines()]
    return [" ".join(texts[at : at + TEXTS_PER_DOCUMENT]) for at in range(0, len(texts), TEXTS_PER_DOCUMENT)]


def product(shape: tuple[int, ...], quantized: bool) -> onnxruntime.InferenceSession:
    """Rows times a constant matrix, on one core."""
    operator, given, held, made = (
        ("MatMulInteger", TensorProto.UINT8, np.int8, TensorProto.INT32)
        if quantized
        else ("MatMul", TensorProto.FLOAT, np.float32, TensorProto.FLOAT)
    )
    graph = helper.make_graph(
        [helper.make_node(operator, ["rows", "matrix"], ["product"])],
        "product",
        [helper.make_tensor_value_info("rows", given, ["pieces", shape[0]])],
        [helper.make_tensor_value_info("product", made, ["pieces", shape[1]])],
        [numpy_helper.from_array(np.random.default_rng(0).integers(-64, 64, shape).astype(held), "matrix")],
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])


def bare_products(shapes: list[tuple[int, ...]], lengths: list[int], quantized: bool) -> Callable[[], None]:
    sessions = [product(shape, quantized) for shape in shapes]
    rows = [np.ones((max(lengths), inputs), np.uint8 if quantized else np.float32) for inputs, _ in shapes]

    def multiply() -> None:
        for length in lengths:
            for session, own in zip(sessions, rows, strict=True):
                session.run(None, {"rows": own[:length]})

    return multiply


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def main() -> None:
    model, folder = find_model(SHIPPED, "keyset")
    tokens = Scorer(model, folder).read(documents(), language(ENGLISH)).tokens
    on_all_cores = RecordingEncoder(model.encoder, layers=model.layers)
    word_states(tokens, on_all_cores)
    windows = on_all_cores.windows
    lengths = [len(window) for window in windows]

    whole = OnnxEncoder(model.encoder, threads=1)
    lower = OnnxEncoder(model.encoder, threads=1, layers=model.layers, full_precision=True)
    quantized = OnnxEncoder(model.encoder, threads=1, layers=model.layers)
    bert = Bert(model_file(model.encoder, "onnx/model.onnx"))
    names = [name for half in range(round(2 * model.layers)) for name in PRODUCTS_BY_HALF_LAYER[half % 2]]
    shapes = [bert.dense(f"encoder.layer.0.{name}")[0].shape for name in names]
    layers = f"The lowest {model.layers:g} layers"
    works = {
        "The whole encoder, fp32": lambda: whole.states(windows),
        f"{layers}, fp32": lambda: lower.states(windows),
        f"{layers}' bare products, fp32": bare_products(shapes, lengths, quantized=False),
        f"{layers} as `keyset` runs them: int8, with each word's mean": lambda: word_states(tokens, quantized),
        f"{layers}' bare products, int8": bare_products(shapes, lengths, quantized=True),
    }
    rounds = [[seconds(work) for work in works.values()] for _ in range(RUNS + 1)]
    medians = [median(column) for column in zip(*rounds[1:], strict=True)]  # the first round fills the caches
    rows = [
        [name, f"{sum(lengths) / taken:,.0f}", f"{medians[0] / taken:.1f}"]
        for name, taken in zip(works, medians, strict=True)
    ]
    wall = median(seconds(lambda: word_states(tokens, on_all_cores), time.perf_counter) for _ in range(RUNS))
    page = markdown.document(
        "# The encoder",
        f"Processor time for {sum(lengths):,} word pieces of the sample in {len(windows)} windows, "
        f"the median of {RUNS} runs on {describe_machine()}.",
        markdown.table(["What runs", "Pieces a core-second", "Times the whole encoder's"], rows),
        "The bare products are those with the layers' weights, in ONNX Runtime. They leave out attention's own "
        "products, GELU, normalization, rounding and each window's two special pieces, so they are a ceiling.",
        f"On all {os.cpu_count()} cores, `keyset` reads {sum(lengths) / wall:,.0f} pieces a second of wall time.",
    )
    write_text(Path("reports/speed/encoder.md"), page)
    print(page)


if __name__ == "__main__":
    main()
