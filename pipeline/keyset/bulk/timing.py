"""Time a method in a process of its own, so that no cache or memory carries over from another run."""

import multiprocessing
import time
import warnings
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import psutil

from keyset.errors import KeysetError
from keyset.extractors.extractor import Extractor
from keyset.scoring.f1 import CUTOFFS

_WARM_UP = "A short warm-up sentence makes the method load its models and word lists."
_SECONDS_BETWEEN_SAMPLES = 0.05


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    phrases: list[list[str]]
    settings: dict[str, Any]


def _run(method: str, options: dict[str, Any], texts: Sequence[str]) -> Timing:
    warnings.simplefilter("ignore")
    extractor = Extractor(method, **options)
    extractor.extract([_WARM_UP])
    start, cpu_start = time.perf_counter(), time.process_time()
    found = extractor.extract(texts, top=max(CUTOFFS))
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    phrases = [[phrase.text for phrase in each] for each in found]
    return Timing(seconds, cpu_seconds, psutil.Process().memory_info().rss, phrases, extractor.settings.model_dump())


def time_method(method: str, options: dict[str, Any], texts: Sequence[str]) -> Timing:
    """All texts go in one call. The peak is the most resident memory that a sample saw, loading included."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            worker = psutil.Process(pool.submit(_process_id).result())
            future = pool.submit(_run, method, options, texts)
            peak = 0
            while wait([future], _SECONDS_BETWEEN_SAMPLES).not_done:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, worker.memory_info().rss)
            timing = future.result()
        except BrokenProcessPool as error:
            raise KeysetError(f"The process that ran {method} died, perhaps out of memory. Try --limit.") from error
    return replace(timing, peak_bytes=max(peak, timing.peak_bytes))


def _process_id() -> int:
    return psutil.Process().pid
