"""The rows that gaps leave unusable."""

from collections import defaultdict

from pcacli.arrays import Mask
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.i18n import Listing, Message, phrase

MOST_NAMED = 1000  # rows, which runs of them may let a notice show in a few words


class Losses:
    """Counts them as a pass goes by, and remembers the first."""

    def __init__(self) -> None:
        self.count = 0
        self._rows: defaultdict[int, list[int]] = defaultdict(list)  # by file
        self.unseen: dict[str, None] = {}  # levels of categories that the fit did not have

    def add(self, chunk: Chunk, whole: Mask) -> None:
        rows = chunk.rows[~whole]
        if len(rows) and self.count < MOST_NAMED:
            self._rows[chunk.file] += rows[: MOST_NAMED - self.count].tolist()
        self.count += len(rows)

    def places(self, dataset: Dataset) -> Message:
        found: list[Message] = [dataset.row_places(file, rows) for file, rows in self._rows.items()]
        if len(dataset.inputs) > 1:
            files = (dataset.files[file] for file in self._rows)
            found = [phrase("in-file", file=file, text=text) for file, text in zip(files, found, strict=True)]
        listing = Listing(found, most=3, joiner="semicolon")
        return phrase("among-them", rows=listing) if self.count > MOST_NAMED else listing
