"""Shares tasks among this machine's cores or a Dask cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from typing import TypeVar

from emotion_decision.errors import InputError, RunError

DEATHS_IN_A_ROW = 3
CONNECT_SECONDS = 10

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def cores() -> int:
    return len(os.sched_getaffinity(0))


def on_cores(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int
) -> Iterator[tuple[_Task, _Result]]:
    """Yield each task with its result as it ends. Those of a worker that dies are run again."""
    if jobs == 1:
        yield from ((task, work(task)) for task in tasks)
        return
    waiting, deaths = deque(tasks), 0
    while waiting:
        running: dict[Future[_Result], _Task] = {}
        # Forked workers inherit the compiled code.
        pool = ProcessPoolExecutor(min(jobs, len(waiting)), get_context("fork"), _follow_parent)
        try:
            while waiting or running:
                while waiting and len(running) < 2 * jobs:
                    future = pool.submit(work, waiting[0])
                    running[future] = waiting.popleft()
                for future in sorted(wait(running, return_when=FIRST_COMPLETED).done, key=_failed):
                    result, deaths = future.result(), 0
                    yield running.pop(future), result
        except BrokenProcessPool:
            waiting.extendleft(running.values())
            if (deaths := deaths + 1) == DEATHS_IN_A_ROW:
                raise RunError(f"a worker died {deaths} times in a row; is memory short?") from None
        finally:
            pool.shutdown(wait=not running, cancel_futures=True)


def on_cluster(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], scheduler: str
) -> Iterator[tuple[_Task, _Result]]:
    """The same on Dask, which itself moves a dead worker's tasks to the others."""
    from distributed import Client, KilledWorker, as_completed

    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"scheduler: cannot reach '{scheduler}': {error}") from None
    with client:
        running = {client.submit(work, task, pure=False): task for task in tasks}
        try:
            for future in as_completed(running, loop=client.loop):
                yield running.pop(future), future.result()
        except (KilledWorker, OSError, CancelledError) as error:
            raise RunError(f"the cluster at '{scheduler}' failed: {error!r}") from None


def _failed(future: Future[_Result]) -> bool:
    return future.exception() is not None


def _follow_parent() -> None:
    """End at once and quietly with the parent, however it ends."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
