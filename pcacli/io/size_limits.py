"""The sizes past which a file or a number is refused. docs/files.md states them."""

UNPACKED_WORKBOOK = 2 * 2**30
WORKBOOK_CELLS = 30_000_000
LINE_BYTES = 16 * 2**20
COLUMNS = 200_000
LARGEST = 1e140  # The sum of squares of larger numbers can overflow.
