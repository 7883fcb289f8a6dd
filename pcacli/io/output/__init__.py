"""Safe output. A file is written whole or not at all, never over an input, and over the user's work only by force."""

from __future__ import annotations

import errno
import io
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pcacli import scratch
from pcacli.errors import Error, UsageError
from pcacli.io.output import phrases as phrases
from pcacli.io.paths import FileId, file_id

_PRIVATE_MODE, _DEFAULT_MODE = 0o600, 0o666
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_PATH_ERRORS = {
    errno.ENAMETOOLONG: "name-too-long",
    errno.ELOOP: "link-loop",
    errno.ENOTDIR: "file-for-folder",
    errno.EEXIST: "file-for-folder",
}


class OutputFiles:
    """The files that one run writes.

    Use it as a context manager. Each file is first written as a draft, and all drafts are moved into place together
    when the block ends without an error.
    """

    def __init__(self, input_ids: Iterable[FileId], force: bool) -> None:
        self.input_ids, self._force = frozenset(input_ids), force
        self._output_ids: set[FileId] = set()
        self._checked_versions: dict[Path, tuple[int, int]] = {}
        self._drafts: dict[Path, Path] = {}
        self._new_folders: list[Path] = []

    @property
    def paths(self) -> list[Path]:
        return list(self._drafts)

    def check(self, path: Path, make_folder: bool = False) -> None:
        """Raise an error if the path may not be written. Call this early, so that no work is wasted."""
        mode = file_mode(path)
        if stat.S_ISDIR(mode):
            raise Error("output-is-a-folder", file=path)
        if mode and not stat.S_ISREG(mode):
            return  # A pipe or a device holds nothing to lose.
        if file_id(path) in self.input_ids:
            raise UsageError("output-is-input", file=path)
        if file_id(path) in self._output_ids:
            raise UsageError("output-twice", file=path)
        if not (make_folder or file_mode(path.parent)):
            raise Error("no-such-folder", file=path, folder=path.parent)
        if mode and not (mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise Error("read-only", file=path)
        if mode and not self._force and _is_open_in_office(path):
            raise Error("output-is-open", file=path)
        self._check_replaceable(path)

    @contextmanager
    def open(self, path: Path) -> Iterator[IO[bytes]]:
        """Open the draft of a file, in a folder that need not exist yet. Opening it again empties it."""
        with _as_write_error(path):
            if path not in self._drafts:
                self._drafts[path] = self._create_draft(path)
            draft = _DraftFile(self._drafts[path], path)
        try:
            with io.BufferedWriter(draft) as stream:
                yield stream
        except OSError as failure:  # The draft explains its own failures, so this one is about another file.
            raise system_error(failure) from None

    def write(self, path: Path, content: bytes) -> None:
        with self.open(path) as stream:
            stream.write(content)

    def __enter__(self) -> OutputFiles:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if not failure:
                self._commit()
        finally:
            for draft in self._drafts.values():
                scratch.remove(draft)
            for folder in sorted(self._new_folders, reverse=True):
                with suppress(OSError):  # The folder goes only if it is still empty.
                    folder.rmdir()

    def _create_draft(self, path: Path) -> Path:
        self.check(path, make_folder=True)
        self._output_ids.add(file_id(path))
        if is_device(path):
            import tempfile

            return scratch.create(Path(tempfile.gettempdir()), path.name, _PRIVATE_MODE)
        self._new_folders += [folder for folder in path.parents if not folder.exists()]
        path.parent.mkdir(parents=True, exist_ok=True)
        return scratch.create(path.resolve().parent, path.name, _PRIVATE_MODE if path.exists() else _DEFAULT_MODE)

    def _commit(self) -> None:
        """Move the drafts into place. Everything else that can fail is done before the first file is replaced."""
        if not self._drafts:
            return
        from pcacli.io.output import checksums

        new_checksums = {}
        for path, draft in self._drafts.items():
            if not is_device(path):
                self._check_replaceable(path)  # The user may have saved the file while the run was at work.
                with _as_write_error(path):
                    new_checksums[path] = checksums.checksum(draft)
        for path, draft in self._drafts.items():
            if path not in new_checksums:
                with _as_write_error(path), draft.open("rb") as content, path.open("wb") as device:
                    shutil.copyfileobj(content, device)
        for path, checksum in new_checksums.items():
            with _as_write_error(path):
                if path.exists():
                    shutil.copymode(path, self._drafts[path])
                self._drafts[path].replace(path.resolve())
            checksums.record(path, checksum)

    def _check_replaceable(self, path: Path) -> None:
        """Raise an error unless the file is absent, is empty, or is what pcacli last wrote there."""
        if self._force or not file_mode(path):
            return
        from pcacli.io.output import checksums

        with _as_write_error(path):
            status = path.stat()
            version = status.st_size, status.st_mtime_ns
            if status.st_size and version != self._checked_versions.get(path) and not checksums.is_recorded(path):
                raise Error("not-ours", file=path)
        self._checked_versions[path] = version


class _DraftFile(io.FileIO):
    """An emptied draft, whose failures name the output. Writers also have temporary files of their own."""

    def __init__(self, draft: Path, path: Path) -> None:
        super().__init__(draft, "r+")  # The mode "w" would bring back a draft that Ctrl-C has just removed.
        self.truncate()
        self._path = path

    def write(self, content: Any) -> int:
        with _as_write_error(self._path):
            return super().write(content)


def file_mode(path: Path) -> int:
    """Return the type and permissions of whatever is at this path, or 0 if nothing is."""
    with _as_write_error(path), suppress(FileNotFoundError):
        return path.stat().st_mode
    return 0


def is_device(path: Path) -> bool:
    """Return whether this is a device or a pipe, which can be written to but cannot be replaced."""
    mode = file_mode(path)
    return bool(mode) and not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def _is_open_in_office(path: Path) -> bool:
    # Word's `~$` takes the place of the first letters of a name that would grow past eight.
    dropped = min(2, max(0, len(path.stem) - 6))
    locks = f"~${path.name}", f"~${path.name[dropped:]}", f".~lock.{path.name}#"
    return any(os.path.lexists(path.with_name(lock)) for lock in locks)


@contextmanager
def _as_write_error(path: Path) -> Iterator[None]:
    """Turn an `OSError` inside the block into an error that names this output and the cause."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise Error(_write_error_code(failure), file=path, reason=failure.strerror or failure) from None


def _write_error_code(failure: OSError) -> str:
    if failure.errno in _DISK_FULL:
        return "no-room"
    if isinstance(failure, PermissionError):
        # Only a move has a second file name, and Windows refuses a move onto a file that a program holds open.
        return "output-in-use" if failure.filename2 else "output-denied"
    return _PATH_ERRORS.get(failure.errno or 0, "cannot-write")


def system_error(failure: OSError) -> Error:
    """Explain a failure that concerns no output. Everything else that pcacli writes is in the temporary folder."""
    if failure.errno in _DISK_FULL:
        import tempfile

        return Error("no-temporary-room", folder=tempfile.gettempdir(), reason=failure.strerror)
    return Error("system-failure", reason=failure)
