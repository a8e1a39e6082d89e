"""Line ends as editors count them ("\\n", "\\r\\n" and "\\r"), and where to cut a long text."""

from collections.abc import Iterator


def with_newlines(text: str) -> str:
    """Every line end as "\\n", with no offset moved: the "\\r" of a pair becomes a space."""
    return text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text


def unified(text: str) -> str:
    """Every line end as one "\\n"."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def late_border(text: str) -> int:
    """A place in the second half, where a sentence most likely ends."""
    for border in ("\n\n", ".\n", "\n", ". ", " "):
        if (place := text.rfind(border, len(text) // 2)) >= 0:
            return place + len(border)
    return len(text)


def blocks(text: str, longest: int) -> Iterator[str]:
    """The text in parts, so that its tokens need not all be in memory at once."""
    start = 0
    while len(text) - start > longest:
        end = start + late_border(text[start : start + longest])
        yield text[start:end]
        start = end
    yield text[start:]
