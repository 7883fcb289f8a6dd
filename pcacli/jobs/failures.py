"""The system's refusals, as errors that name the true cause."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pcacli.errors import Error

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OF_A_PATH = {
    errno.ENAMETOOLONG: "name-too-long",
    errno.ELOOP: "link-loop",
    errno.ENOTDIR: "file-for-folder",
    errno.EEXIST: "file-for-folder",
}


@contextmanager
def blaming(path: Path | str) -> Iterator[None]:
    """Inside the block, whatever the system refuses concerns this output."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise Error(_cause(failure), file=path, reason=failure.strerror or failure) from None


def _cause(failure: OSError) -> str:
    if failure.errno in _NO_ROOM:
        return "no-room"
    if isinstance(failure, PermissionError):
        # Only a move has a second name, and Windows refuses one onto a file that a program holds open.
        return "output-in-use" if failure.filename2 else "output-denied"
    return _OF_A_PATH.get(failure.errno or 0, "cannot-write")


def of_the_system(failure: OSError) -> Error:
    """For a failure that concerns no output. All else that is written is in the temporary folder."""
    if failure.errno in _NO_ROOM:
        import tempfile

        return Error("no-temporary-room", folder=tempfile.gettempdir(), reason=failure.strerror)
    return Error("system-failure", reason=failure)
