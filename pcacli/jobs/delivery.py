"""Where a report goes and in which format, and writing it there."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

from pcacli.errors import Notice, UsageError
from pcacli.jobs.outputs import Outputs, is_device
from pcacli.options import AUTOMATIC, Display, Options
from pcacli.report.parts import Chart, Report, Section
from pcacli.writers import FORMATS, writer
from pcacli.writers.destination import Destination

ONE_TABLE = ("csv", "tsv")


@dataclass(frozen=True)
class Delivery:
    format: str
    path: Path | None = None  # None for stdout
    is_folder: bool = False
    display: Display = field(default_factory=Display)
    figures: Path | None = None
    figure_format: str = "png"

    @staticmethod
    def asked(options: Options, usual: tuple[str, str]) -> Delivery:
        """`usual` is the format for stdout, and that for a folder."""
        job, output, format = options.job, options.job.output, options.job.format
        if format and format not in FORMATS:
            raise UsageError("bad-choice", option="--format", value=format, choices=list(FORMATS))
        figures = Path(job.figures) if job.figures else None
        shown = Delivery("", display=options.display, figures=figures, figure_format=job.figure_format)
        if not output or output == "-":
            if format and FORMATS[format].binary:
                raise UsageError("needs-a-file", format=format)
            return replace(shown, format=format or usual[0])
        path = Path(output).expanduser()
        if output.endswith(("/", os.sep)) or path.is_dir():
            return replace(shown, format=format or usual[1], path=path, is_folder=True)
        implied = next((name for name, each in FORMATS.items() if path.suffix.lower() in each.extensions), None)
        if implied and format and implied != format and (implied != "table" or FORMATS[format].binary):
            raise UsageError("formats-differ", file=output, format=format)
        if not (chosen := format or implied or (usual[0] if is_device(path) else None)):
            raise UsageError(
                "unknown-extension", file=output, extensions=[each.extensions[0] for each in FORMATS.values()]
            )
        return replace(shown, format=chosen, path=path)

    @property
    def holds_one_table(self) -> bool:
        return self.format in ONE_TABLE and not self.is_folder

    @property
    def extension(self) -> str:
        return FORMATS[self.format].extensions[0]

    def named(self, stem: str) -> Delivery:
        """In a folder, the file for one report. CSV keeps the folder, with one file a table."""
        if not (self.path and self.is_folder) or self.format in ONE_TABLE:
            return self
        return replace(self, path=self.path / f"{stem}{self.extension}", is_folder=False)

    def styled(self, report: Report) -> Report:
        digits = report.digits if self.display.digits == AUTOMATIC else self.display.digits
        return replace(report, digits=digits, display=self.display)

    def write(self, report: Report, outputs: Outputs, stdout: IO[bytes] | None = None) -> list[Notice]:
        """Returns what the writers have to say. The path must have been claimed."""
        report, notices = self.styled(report), list[Notice]()
        write = writer(self.format)
        if self.path is None:
            if stdout:
                write(report, Destination(stdout, self.format))
        elif self.is_folder:
            for table in report.tables():
                path = self.path / f"{table.id}{self.extension}"
                outputs.write(path, self.format, b"")
                with outputs.open(path) as stream:
                    write(Report("", [Section("", [table])], report.notices), Destination(stream, self.format, True))
        else:
            # LaTeX cannot include a path with a character that means something to it.
            stem = re.sub(r"[^\w-]", "-", self.path.stem) if self.format == "latex" else self.path.stem
            folder = self.path.with_name(f"{stem}-figures")

            def attach(name: str, content: bytes) -> str:
                outputs.write(folder / name, "figure", content)
                return f"{folder.name}/{name}"

            with outputs.open(self.path) as stream:
                write(report, Destination(stream, self.format, True, attach, notices))
        if self.figures:
            from pcacli.writers.figures import picture

            for chart in (block for block in report.blocks() if isinstance(block, Chart)):
                content = picture(chart, self.figure_format, notices)
                outputs.write(self.figures / f"{chart.id}.{self.figure_format}", "figure", content)
        return notices

    def claim(self, outputs: Outputs, make_folder: bool = False) -> None:
        if self.path and not self.is_folder:
            outputs.claim(self.path, self.format, make_folder)
