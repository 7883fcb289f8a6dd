"""JSON: every table as records at full precision, then the notices."""

import json
from collections.abc import Iterator

from pcacli.blocks import Report, Table
from pcacli.writers.destination import Destination
from pcacli.writers.values import in_polars, in_python, is_large


def _spelled(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, allow_nan=False).encode(errors="replace")


def _records(table: Table) -> Iterator[bytes]:
    ids = [column.id for column in table.columns]
    for part in table.parts():
        if is_large(part):
            yield in_polars(table.columns, part).write_ndjson().rstrip("\n").replace("\n", ",\n").encode()
        else:
            rows = zip(*map(in_python, table.columns, part), strict=True)
            yield from (_spelled(dict(zip(ids, row, strict=True))) for row in rows)


def write(report: Report, out: Destination) -> None:
    out.stream.write(b'{"tables": {')
    for place, table in enumerate(report.tables()):
        out.stream.write((b",\n" if place else b"\n") + _spelled(table.id) + b": [")
        out.stream.writelines((b",\n" if n else b"\n") + each for n, each in enumerate(_records(table.for_machines())))
        out.stream.write(b"]")
    notices = [_spelled({"code": each.code, "message": each.message}) for each in report.notices()]
    out.stream.write(b'},\n"notices": [' + b",\n".join(notices) + b"]}\n")
