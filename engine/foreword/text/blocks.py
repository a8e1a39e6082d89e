"""Cuts a long text into blocks, so that its tokens need not all be in memory at once."""

from collections.abc import Iterator


def late_border(text: str) -> int:
    """A place in the second half, where a sentence most likely ends."""
    for border in ("\n\n", ".\n", "\n", ". ", " "):
        if (place := text.rfind(border, len(text) // 2)) >= 0:
            return place + len(border)
    return len(text)


def blocks(text: str, longest: int) -> Iterator[str]:
    start = 0
    while len(text) - start > longest:
        end = start + late_border(text[start : start + longest])
        yield text[start:end]
        start = end
    yield text[start:]
