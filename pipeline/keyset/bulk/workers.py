"""Spread work over processes without reading ahead of it."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

from keyset.bulk.garbage import collect_rarely
from keyset.errors import KeysetError

Item = TypeVar("Item")
Result = TypeVar("Result")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """Like `map`, with at most two items for each job in memory. `work` and the items must pickle.

    One job, or one item, runs in this process: starting workers would cost more than they save.
    """
    remaining = iter(items)
    first = list(islice(remaining, 2))
    if jobs == 1 or len(first) < 2:
        yield from map(work, chain(first, remaining))
        return

    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_start_worker)
    pending: deque[Future[Result]] = deque()
    try:
        for item in chain(first, remaining):
            pending.append(pool.submit(work, item))
            if len(pending) >= 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise KeysetError("A worker process died, perhaps out of memory. Run again with fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker without a traceback
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    collect_rarely()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A killed parent cannot stop its pool, so each worker watches for that itself."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
