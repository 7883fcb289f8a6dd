"""Starting, interrupting and ending a process of pcacli's own: the command, or a worker in a batch."""

import contextvars
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TypeVar

from pcacli import scratch

T = TypeVar("T")

INTERRUPTED = 130
_WORKER_TIMEOUT_SECONDS = 1.0
_CTRL_C_EVENT = 0  # Windows' other events are Ctrl-Break, a closed window, logging off and shutting down.
_console_handlers: list[object] = []  # Windows does not keep them alive.


def tune_runtime() -> None:
    # Idle BLAS threads spin for a tenth of a second, on the cores that start-up and parsing need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    # Imports and cells make many objects and few cycles, so the default rate of collection is wasted work.
    gc.set_threshold(200_000, 50, 100)
    # Once a block this large has been freed, glibc reuses smaller ones, and does not ask the system for each.
    bytes(32_000_000)


def handle_stop_signals(handler: Callable[..., object]) -> None:
    """Call the handler on Ctrl-C, `kill` or a closed terminal. An ignored signal, as under nohup, stays ignored."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)
    if sys.platform == "win32":
        import ctypes

        # A closed window ends the process as soon as this returns, before a signal's handler could run.
        @ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_uint)
        def on_event(event: int) -> bool:
            if event != _CTRL_C_EVENT:
                abort()
            return False

        _console_handlers.append(on_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(on_event, True)


def call_interruptibly(function: Callable[[], T]) -> T:
    """Call the function on another thread, so that this one can answer Ctrl-C even while a library is busy."""
    results: list[T] = []
    failures: list[BaseException] = []
    done = threading.Event()

    def call() -> None:
        try:
            results.append(function())
        except BaseException as failure:
            failures.append(failure)
        finally:
            done.set()

    threading.Thread(target=contextvars.copy_context().run, args=(call,), daemon=True).start()
    while not done.wait(0.2):  # Windows does not interrupt a wait that has no timeout.
        pass
    if failures:
        raise failures[0]
    return results[0]


def abort(*_: object) -> NoReturn:
    """End an interrupted run. What stdout still holds is dropped, because its reader may be stuck."""
    _stop_workers()
    scratch.exit_now(INTERRUPTED)


def fast_exit(status: int) -> NoReturn:
    """End the process at once. Python would first wait for a busy library, and free every cell one by one."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, RuntimeError):
            stream.flush()
    _stop_workers()
    scratch.exit_now(status)


def _stop_workers() -> None:
    multiprocessing = sys.modules.get("multiprocessing")
    workers = multiprocessing.active_children() if multiprocessing else []
    for worker in workers:
        if sys.platform == "win32":  # There the worker has had the same event, and `terminate` would stop its clean-up.
            worker.join(_WORKER_TIMEOUT_SECONDS)
        worker.terminate()
    for worker in workers:
        worker.join(_WORKER_TIMEOUT_SECONDS)
