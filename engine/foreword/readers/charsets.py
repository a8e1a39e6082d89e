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
    has_nulls = b"\0" in data  # UTF-16 has them, and would pass for ASCII or UTF-8.
    is_ascii = data.isascii() and not has_nulls  # It may still be ISO 2022 or UTF-7.
    if not (is_ascii or has_nulls):
        with suppress(UnicodeError):
            return data.decode("utf-8-sig")
    with suppress(LookupError, ValueError):
        name = codecs.lookup(_ALIASES.get(declared or "", declared or "ascii")).name
        is_mislabelled = name.startswith(("utf-16", "utf-32")) if is_ascii else name == "ascii"
        if not is_mislabelled:
            # A word with a replaced character in it is not learned.
            return data.decode(_SUPERSETS.get(name, name), "replace")
    return data.decode("ascii" if is_ascii else fallback)
