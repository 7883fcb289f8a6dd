"""The colours of figures, native charts and shaded cells."""

INK, GREY, FAINT = "#1c2127", "#6b7480", "#e4e7eb"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c7a00")


def colour(place: int) -> str:
    return GREY if place < 0 else PALETTE[place % len(PALETTE)]


def shade(correlation: float) -> str:
    """From vermilion at −1 through white to blue at 1."""
    strength = min(1.0, abs(correlation)) if correlation == correlation else 0.0
    full = bytes.fromhex(PALETTE[correlation < 0][1:])
    return "#" + bytes(round(255 + (channel - 255) * strength) for channel in full).hex()
