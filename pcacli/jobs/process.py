"""Setting up and ending a process of pcacli's own: the command, or a helper in a batch."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from pcacli import scratch

INTERRUPTED = 130
_HELPERS_GRACE = 1.0  # seconds
_CTRL_C = 0  # Windows' other events: Ctrl-Break, a closed window, logging off and shutting down
_callbacks: list[object] = []  # Windows does not keep them alive


def tune() -> None:
    # Idle BLAS threads spin for a tenth of a second, on the cores that start-up and parsing need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    # Imports and cells make many objects and few cycles, so looking for cycles as often as Python would is waste.
    gc.set_threshold(200_000, 50, 100)
    # Once a block this large has been freed, glibc reuses smaller ones, and does not ask the system for each.
    bytes(32_000_000)


def when_stopped(handle: Callable[..., object]) -> None:
    """Call this on Ctrl-C, `kill` or a closed terminal. A signal that is being ignored, as under nohup, stays so."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handle)
    if sys.platform == "win32":
        import ctypes

        # A closed window ends the process as soon as this returns, before a signal's handler could run.
        @ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_uint)
        def on_event(event: int) -> bool:
            if event != _CTRL_C:
                stop()
            return False

        _callbacks.append(on_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(on_event, True)


def stop(*_: object) -> NoReturn:
    """End an interrupted run. What stdout still holds is dropped, as its reader may be what is stuck."""
    _end_helpers()
    scratch.exit_now(INTERRUPTED)


def leave(status: int) -> NoReturn:
    """At once: Python would first wait for a busy library, and free every cell one by one."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, RuntimeError):
            stream.flush()
    _end_helpers()
    scratch.exit_now(status)


def _end_helpers() -> None:
    multiprocessing = sys.modules.get("multiprocessing")
    helpers = multiprocessing.active_children() if multiprocessing else []
    for helper in helpers:
        if sys.platform == "win32":  # there it has had the same event, and `terminate` would let it tidy nothing
            helper.join(_HELPERS_GRACE)
        helper.terminate()
    for helper in helpers:
        helper.join(_HELPERS_GRACE)
