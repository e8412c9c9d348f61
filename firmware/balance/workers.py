"""Sharing the games among processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress

from boardside.firmware.balance.playout import Plan, play_out
from boardside.firmware.balance.tally import Totals

BATCH = 10
PATIENCE_S = 1

Batch = tuple[int, range]
"""An index of the plans, and the numbers of some games."""

_plans: list[Plan] = []
"""The plans, which each worker is given once, because the engine's caches know a board by its identity."""


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_plans(
    plans: Sequence[Plan], games: int, jobs: int, progress: Callable[[int], object]
) -> list[Totals]:
    """Play `games` games of each plan in `jobs` processes. `progress` is told the size of each batch done."""
    batches = [
        (index, range(games)[n : n + BATCH]) for index in range(len(plans)) for n in range(0, games, BATCH)
    ]
    jobs, totals = min(jobs, len(batches)), [Totals() for _ in plans]
    results = (
        _play_in_pool(plans, batches, jobs) if jobs > 1 else (_play_batch(batch, plans) for batch in batches)
    )
    with closing(results):
        for index, batch_totals in results:
            totals[index].merge(batch_totals)
            progress(batch_totals.games)
    return totals


def _play_batch(batch: Batch, plans: Sequence[Plan] = _plans) -> tuple[int, Totals]:
    (index, numbers), batch_totals = batch, Totals()
    for number in numbers:
        batch_totals.count(play_out(plans[index], number))
    return index, batch_totals


def _play_in_pool(
    plans: Sequence[Plan], batches: Sequence[Batch], jobs: int
) -> Generator[tuple[int, Totals], None, None]:
    """Play the batches in worker processes, and yield each result as it comes."""
    # Ctrl-C reaches every process. The workers inherit this mask, so not even a new-born one answers it.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        with multiprocessing.Pool(jobs, _start_worker, (plans,)) as pool:
            workers = multiprocessing.active_children()
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            results, left = pool.imap_unordered(_play_batch, batches), len(batches)
            while left:
                with suppress(multiprocessing.TimeoutError):
                    yield results.next(PATIENCE_S)
                    left -= 1
                # The pool would wait for ever for the games of a worker that has died.
                if not all(worker.is_alive() for worker in workers):
                    raise OSError("a worker was killed, perhaps for want of memory; try fewer --jobs")
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(plans: Sequence[Plan]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _plans[:] = plans


def _exit_with_parent() -> None:
    """End this worker when the command ends. If that is killed, nobody else would stop it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
