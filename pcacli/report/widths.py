"""How wide text is."""


def cells(text: str) -> int:
    """In a terminal, where a Chinese character takes two cells."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
