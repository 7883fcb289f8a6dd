"""The colours and markers of figures, of Excel's own charts and of shaded cells."""

from pcacli.blocks.plots import BLACK, FAINT, NEUTRAL

INK = "#1c2127"
GREYS = {NEUTRAL: "#59616b", FAINT: "#b9bfc6", BLACK: "#000000"}
# These are Okabe and Ito's colours and then Paul Tol's. Both sets were made for colour-blind readers.
PALETTE = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288"),
    *("#882255", "#999933", "#777777", "#44aa99", "#aa4499", "#117733", "#ee8866", "#663333", "#bbcc33"),
)
# These tell series apart when printed in grey. No pair of colour and marker repeats within a hundred series.
MARKERS = ("o", "^", "s", "D", "v", "P", "X")
DASHES = ("-", (0, (5, 1.6)), (0, (1.2, 1.2)), (0, (6, 1.4, 1.2, 1.4)), (0, (2.5, 2.5)))


def colour(index: int) -> str:
    return GREYS[index] if index < 0 else PALETTE[index % len(PALETTE)]
