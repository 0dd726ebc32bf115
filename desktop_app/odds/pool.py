"""The one pool of processes that serves all odds. It starts with its first job, and ends with the app."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

WORKERS = min(os.cpu_count() or 1, 61)  # Windows can wait for no more

_submitting = threading.Lock()


def submit(job: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
    """Run a module's function in a worker. Keep it short: once begun, even quitting waits for it."""
    with _submitting:
        try:
            return _pool().submit(job, *arguments)
        except BrokenExecutor:  # a worker was killed, which ended the jobs of that time but need not end this
            _pool.cache_clear()
            return _pool().submit(job, *arguments)


def has_started() -> bool:
    return bool(_pool.cache_info().currsize)


@cache
def _pool() -> ProcessPoolExecutor:
    # A fork would copy the window's threads and its database connection in whatever state they are in.
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches us all, and is the parent's business
    if sys.platform != "win32":
        os.nice(5)  # the window comes first
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
