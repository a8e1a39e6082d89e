"""Decodes mail and web pages, which name their own encoding, and often name it wrongly."""

import codecs
from contextlib import suppress

# Programs name the standard, and write Microsoft's superset of it.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
}
_ALIASES = {"iso-8859-8-i": "iso-8859-8", "windows-874": "cp874"}


def decoded(data: bytes, declared: str | None, fallback: str) -> str:
    """Raises UnicodeError if the text is not UTF-8, and neither encoding can be used."""
    if data.isascii() or b"\0" in data:
        fallback = fallback if b"\0" in data else "ascii"
    else:
        with suppress(UnicodeError):
            return data.decode("utf-8-sig")
    with suppress(LookupError, ValueError):
        name = codecs.lookup(_ALIASES.get(declared or "", declared or "ascii")).name
        if name != "ascii":
            # A word with a replaced character in it is not learned.
            return data.decode(_SUPERSETS.get(name, name), "replace")
    return data.decode(fallback)
