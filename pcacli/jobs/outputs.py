"""Files are written whole or not at all, never over an input, and over someone's own work only by force."""

from __future__ import annotations

import io
import os
import shutil
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pcacli import scratch
from pcacli.errors import Error, UsageError
from pcacli.io.source import looks_like_model
from pcacli.jobs import seals
from pcacli.jobs.failures import blaming, of_the_system
from pcacli.jobs.inputs import Identity, identities, identity, named_in
from pcacli.options import Options
from pcacli.writers import ONE_TABLE

MODEL = "model"
_PRIVATE, _USUAL = 0o600, 0o666


def mode_of(path: Path) -> int:
    """The type and permissions of what is there, or 0."""
    with blaming(path), suppress(FileNotFoundError):
        return path.stat().st_mode
    return 0


def is_device(path: Path) -> bool:
    """Or a pipe: something that is written to, and cannot be replaced."""
    mode = mode_of(path)
    return bool(mode) and not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


class Outputs:
    """The files of one run. Use it as a context: they take their places together, when the block ends well.

    A file's `kind` is its format, or `MODEL`. `indicators` are the model's, where a table holds the input's columns.
    """

    def __init__(self, inputs: frozenset[Identity], force: bool, indicators: Collection[str] = ()) -> None:
        self._inputs, self._force, self._indicators = inputs, force, indicators
        self._kinds: dict[Path, str] = {}
        self._taken: set[Identity] = set()
        self._drafts: dict[Path, Path] = {}
        self._new_folders: list[Path] = []

    @staticmethod
    def of_run(options: Options, inputs: Iterable[str], indicators: Collection[str] = ()) -> Outputs:
        """For a run that reads these files, and those that its options name."""
        return Outputs(identities([*inputs, *named_in(options)]), options.job.force, indicators)

    def anew(self) -> Outputs:
        """Under the same rules, for files that stand or fall apart from these."""
        return Outputs(self._inputs, self._force, self._indicators)

    def claim(self, path: Path, kind: str, make_folder: bool = False) -> None:
        """Refuse, before any work is done, a path that may not be written."""
        mode = mode_of(path)
        self._kinds[path] = kind
        if stat.S_ISDIR(mode):
            raise Error("output-is-a-folder", file=path)
        if mode and not stat.S_ISREG(mode):
            return  # a pipe or a device holds nothing to lose
        if (file := identity(path)) in self._inputs:
            raise UsageError("output-is-input", file=path)
        if file in self._taken:
            raise UsageError("output-twice", file=path)
        self._taken.add(file)
        if not (make_folder or mode_of(path.parent)):
            raise Error("no-such-folder", file=path, folder=path.parent)
        if mode and not (mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise Error("read-only", file=path)
        if mode and not self._force and _is_open_in_office(path):
            raise Error("output-is-open", file=path)
        if mode and kind not in ONE_TABLE:  # a table is judged beside its draft
            self._check_ours(path, kind)

    @contextmanager
    def open(self, path: Path, kind: str) -> Iterator[IO[bytes]]:
        """A stream to the file's draft. Opening it again starts the draft afresh."""
        if self._kinds.get(path) != kind:
            self.claim(path, kind, make_folder=True)
        with blaming(path):
            if path not in self._drafts:
                self._drafts[path] = self._new_draft(path)
            draft = _Draft(self._drafts[path], path)
        try:
            with io.BufferedWriter(draft) as stream:
                yield stream
        except OSError as failure:  # not the draft's, which blames its own
            raise of_the_system(failure) from None

    def write(self, path: Path, kind: str, content: bytes) -> None:
        with self.open(path, kind) as stream:
            stream.write(content)

    @property
    def written(self) -> list[Path]:
        return list(self._drafts)

    def __enter__(self) -> Outputs:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if not failure:
                self._finish()
        finally:
            for draft in self._drafts.values():
                scratch.remove(draft)
            for folder in sorted(self._new_folders, reverse=True):
                with suppress(OSError):  # it goes only if nothing was put in it
                    folder.rmdir()

    def _new_draft(self, path: Path) -> Path:
        if is_device(path):
            import tempfile

            return scratch.create(Path(tempfile.gettempdir()), path.name, _PRIVATE)
        self._new_folders += [each for each in path.parents if not each.exists()]
        path.parent.mkdir(parents=True, exist_ok=True)
        return scratch.create(path.resolve().parent, path.name, _PRIVATE if path.exists() else _USUAL)

    def _finish(self) -> None:
        """Whatever can fail is done before the first file is replaced."""
        files = {path: draft for path, draft in self._drafts.items() if not is_device(path)}
        for path, draft in files.items():
            with blaming(path):
                if (kind := self._kinds[path]) in ONE_TABLE:
                    self._check_ours(path, kind, draft)
                elif kind != MODEL:
                    seals.seal(draft, kind)
        for path, draft in self._drafts.items():
            if path not in files:
                with blaming(path), draft.open("rb") as content, path.open("wb") as device:
                    shutil.copyfileobj(content, device)
        for path, draft in files.items():
            with blaming(path):
                if path.exists():
                    shutil.copymode(path, draft)
                draft.replace(path.resolve())

    def _check_ours(self, path: Path, kind: str, draft: Path | None = None) -> None:
        with blaming(path):
            if self._force or not path.exists() or not path.stat().st_size:
                return
            if kind == MODEL:
                if not looks_like_model(path):
                    raise Error("not-a-model-to-replace", file=path)
            elif not seals.is_sealed(path):
                from pcacli.jobs.headings import is_our_table

                if not is_our_table(path, draft, self._indicators):
                    raise Error("not-ours", file=path)


class _Draft(io.FileIO):
    """An emptied draft. A writer has temporary files too, so a failure here must say which file it was."""

    def __init__(self, draft: Path, path: Path) -> None:
        super().__init__(draft, "r+")  # "w" would bring back a draft that an interruption has just removed
        self.truncate()
        self._path = path

    def write(self, content: Any) -> int:
        with blaming(self._path):
            return super().write(content)


def _is_open_in_office(path: Path) -> bool:
    # Word's `~$` takes the place of the first letters of a name that would grow past eight.
    dropped = min(2, max(0, len(path.stem) - 6))
    locks = f"~${path.name}", f"~${path.name[dropped:]}", f".~lock.{path.name}#"
    return any(os.path.lexists(path.with_name(lock)) for lock in locks)
