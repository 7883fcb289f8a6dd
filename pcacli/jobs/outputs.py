"""Files are written whole or not at all, never over an input, and over someone's own work only by force."""

from __future__ import annotations

import os
import shutil
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pcacli import scratch
from pcacli.errors import Error, UsageError
from pcacli.jobs.inputs import Identity, identity
from pcacli.readers import looks_like_model
from pcacli.writers import FORMATS, SIGNATURE

_OFFICE = (".xls", ".xlsm", ".xlsb", ".ods", ".doc", ".odt", ".pdf", ".sav", ".dta", ".mat", ".parquet")


def is_device(path: Path) -> bool:
    """Or a pipe: something that is written to, and cannot be replaced."""
    return path.exists() and not path.is_file()


class Outputs:
    """Use as a context: its files take their places together, when the block ends well."""

    def __init__(self, inputs: frozenset[Identity], force: bool) -> None:
        self.inputs, self.force = inputs, force
        self._claimed: dict[Identity, Path] = {}
        self._drafts: dict[Path, Path] = {}
        self._made: list[Path] = []

    def claim(self, path: Path, kind: str, make_folder: bool = False) -> None:
        """Refuse early a path that may not be written. `kind` is a format, `model` or `figure`."""
        with _failing(path):
            if path.is_dir():
                raise Error("output-is-a-folder", file=path)
            if is_device(path):
                return  # a pipe or a device holds nothing to lose
            if identity(path) in self.inputs:
                raise UsageError("output-is-input", file=path)
            if self._claimed.setdefault(identity(path), path) is not path:
                raise UsageError("output-twice", file=path)
            if not (make_folder or path.parent.is_dir()):
                raise Error("no-such-folder", file=path, folder=path.parent)
            if path.exists():
                if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
                    raise Error("read-only", file=path)
                if (
                    any(path.with_name(lock).exists() for lock in (f"~${path.name}", f".~lock.{path.name}#"))
                    and not self.force
                ):
                    raise Error("output-is-open", file=path)
                if not self.force and path.stat().st_size and not _may_replace(path, kind):
                    raise Error("not-a-model-to-replace" if kind == "model" else "not-ours", file=path)

    @contextmanager
    def open(self, path: Path) -> Iterator[IO[bytes]]:
        with _failing(path):
            if path not in self._drafts:
                self._make(path.parent)
                self._drafts[path] = scratch.create(_draft_folder(path), path.name)
            with self._drafts[path].open("wb") as stream:
                yield stream

    def write(self, path: Path, kind: str, content: bytes) -> None:
        if path not in self._drafts:
            self.claim(path, kind, make_folder=True)
        with self.open(path) as stream:
            stream.write(content)

    @property
    def written(self) -> list[Path]:
        return list(self._drafts)

    def _make(self, folder: Path) -> None:
        self._made += [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Outputs:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            # Devices go first: copying to one can fail, where a move hardly can.
            drafts = sorted(self._drafts.items(), key=lambda item: not is_device(item[0]))
            for path, draft in () if failure else drafts:
                with _failing(path):
                    _put_in_place(draft, path)
        finally:
            for draft in self._drafts.values():
                scratch.remove(draft)
            for folder in sorted(self._made, reverse=True) if failure else ():
                with suppress(OSError):
                    folder.rmdir()


def _draft_folder(path: Path) -> Path:
    if is_device(path):
        import tempfile

        return Path(tempfile.gettempdir())
    return path.resolve().parent


def _put_in_place(draft: Path, path: Path) -> None:
    if is_device(path):
        with draft.open("rb") as content, path.open("wb") as device:
            shutil.copyfileobj(content, device)
        return
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path.resolve())


@contextmanager
def _failing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as failure:
        code = "output-denied" if isinstance(failure, PermissionError) else "cannot-write"
        raise Error(code, file=path, reason=failure.strerror) from None


def _may_replace(path: Path, kind: str) -> bool:
    if kind == "model" or looks_like_model(path):
        return kind == "model" and looks_like_model(path)
    if zipfile.is_zipfile(path):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            return archive.comment == SIGNATURE.encode()
        return False
    if kind == "figure" or not (FORMATS[kind].document or path.suffix.lower() in _OFFICE):
        return True
    with path.open("rb") as file:
        start = file.read(400)
        file.seek(max(0, path.stat().st_size - 100))
        return SIGNATURE.encode() in start + file.read()
