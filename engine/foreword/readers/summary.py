"""Says in a few words what was read, and what was left out."""

from collections import Counter
from collections.abc import Mapping

from foreword.readers.reader import Reader
from foreword.readers.sources import Finder

_LISTED_SUFFIXES = 4


def what_was_read(reader: Reader) -> str:
    """As in "2 files and 30 messages"."""
    return _listed(reader.read or {"file{s}": 0})


def what_was_skipped(finder: Finder, reader: Reader) -> list[str]:
    """Whole sentences."""
    paths = {
        "secret or excluded file{s}": len(finder.private),
        "web page{s} saved from these documents": finder.exports,
        "folder{s} that cannot be opened": len(finder.unreadable_folders),
    }
    skipped = Counter(paths) + reader.skipped
    if finder.other_formats:
        commonest = finder.other_formats.most_common(_LISTED_SUFFIXES)
        names = [_printable(suffix) or "no suffix" for suffix, _ in commonest]
        names += ["..."] * (len(finder.other_formats) > len(commonest))
        skipped[f"file{{s}} in other formats ({', '.join(names)})"] = finder.other_formats.total()
    return [f"Skipped {_listed(skipped)}.", *reader.notes] if skipped else reader.notes


def _printable(suffix: str) -> str:
    return suffix if suffix.isprintable() else ascii(suffix)


def _listed(counts: Mapping[str, int]) -> str:
    *others, last = (f"{n:,} {noun.replace('{s}', 's' * (n != 1))}" for noun, n in counts.items())
    return f"{', '.join(others)} and {last}" if others else last
