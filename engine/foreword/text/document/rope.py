"""Editable text in small chunks, so that an edit or a lookup costs the same at any size."""

from bisect import bisect_left, bisect_right
from operator import itemgetter
from typing import Literal, TypeAlias

from foreword.text.lines import with_newlines

Encoding: TypeAlias = Literal["utf-8", "utf-16", "utf-32"]
_Size: TypeAlias = tuple[int, int, int, int]
"""Characters, line ends, UTF-8 bytes and UTF-16 units."""

_CHARACTERS, _LINES, _UTF8, _UTF16 = range(4)
_UNITS = {"utf-32": _CHARACTERS, "utf-8": _UTF8, "utf-16": _UTF16}
_BY = [itemgetter(unit) for unit in range(4)]
_CHUNK = 1024


class Rope:
    """No chunk border lies inside a "\\r\\n". Running totals are dropped from an edit onwards and
    added up again only as far as the next lookup needs, which is rarely past the same chunk."""

    def __init__(self, text: str, times: int = 1) -> None:
        """The text repeated `times`. One repeated character shares a chunk, to save memory."""
        shared = max(times // _CHUNK - 1, 0)
        chunk, own = text * _CHUNK if shared else "", _split(text * (times - shared * _CHUNK))
        self._chunks = [chunk] * shared + own
        self._sizes = [_measure(chunk)] * shared + list(map(_measure, own))
        self._before: list[_Size] = [(0, 0, 0, 0)]
        self._length = len(text) * times

    def __len__(self) -> int:
        return self._length

    def slice(self, start: int = 0, end: int | None = None) -> str:
        """The text between two offsets, which are clamped."""
        start = max(start, 0)
        wanted = (self._length if end is None else min(end, self._length)) - start
        if wanted <= 0:
            return ""
        index, within = self._locate(start)
        parts = [self._chunks[index][within : within + wanted]]
        wanted -= len(parts[0])
        while wanted:
            index += 1
            parts.append(self._chunks[index][:wanted])
            wanted -= len(parts[-1])
        return "".join(parts)

    def replace(self, start: int, end: int, text: str) -> None:
        if start == end and self._insert_key(start, text):
            return
        # Taking in a character on each side keeps a new "\r\n" within one chunk.
        first, _ = self._locate(max(start - 1, 0))
        last, tail = self._locate(end)
        head = start - self._before[first][_CHARACTERS]
        chunks = _split(self._chunks[first][:head] + text + self._chunks[last][tail:])
        self._chunks[first : last + 1] = chunks
        self._sizes[first : last + 1] = map(_measure, chunks)
        del self._before[first + 1 :]
        self._length += len(text) - (end - start)

    def offset(self, line: int, column: int, encoding: Encoding) -> int:
        """The offset of an editor's position, clamped to its line and to the text."""
        unit = _UNITS[encoding]
        line = max(line, 0)
        while self._before[-1][_LINES] < line and self._count_on():
            pass
        index = max(bisect_left(self._before, line, key=_BY[_LINES]) - 1, 0)
        within = _after_line_ends(self._chunks[index], line - self._before[index][_LINES])
        if within is None:
            return self._length
        passed = self._before[index][unit] + _width(self._chunks[index][:within], unit)
        target = passed + max(column, 0)
        last = self._chunk_in_line(line, unit, target)
        if last > index:
            index, within, passed = last, 0, self._before[last][unit]
        text = self._chunks[index][within:].partition("\n")[0].partition("\r")[0]
        return self._before[index][_CHARACTERS] + within + _fitting(text, target - passed, unit)

    def _insert_key(self, offset: int, text: str) -> bool:
        """A shortcut for plain letters, which spares measuring their chunk again."""
        if not (text.isascii() and text.isalpha()):
            return False
        index, within = self._locate(offset)
        chunk = self._chunks[index]
        if len(chunk) + len(text) > 2 * _CHUNK or chunk[within - 1 : within] == "\r":
            return False
        (characters, lines, utf8, utf16), more = self._sizes[index], len(text)
        self._chunks[index] = chunk[:within] + text + chunk[within:]
        self._sizes[index] = characters + more, lines, utf8 + more, utf16 + more
        del self._before[index + 1 :]
        self._length += more
        return True

    def _locate(self, offset: int) -> tuple[int, int]:
        """The chunk that holds the character at `offset`, and the offset within that chunk."""
        before = self._before
        while before[-1][_CHARACTERS] + self._sizes[len(before) - 1][_CHARACTERS] <= offset:
            if not self._count_on():
                break
        index = len(before) - 1
        if offset < before[index][_CHARACTERS]:
            index = bisect_right(before, offset, key=_BY[_CHARACTERS]) - 1
        return index, offset - before[index][_CHARACTERS]

    def _chunk_in_line(self, line: int, unit: int, target: int) -> int:
        """The last chunk that starts neither past `target` units nor past `line`."""
        before = self._before
        while before[-1][unit] <= target and before[-1][_LINES] <= line and self._count_on():
            pass
        by_units = bisect_right(before, target, key=_BY[unit])
        return bisect_right(before, line, hi=by_units, key=_BY[_LINES]) - 1

    def _count_on(self) -> bool:
        """Adds the running totals for one more chunk, if there is one."""
        counted = len(self._before)
        if counted == len(self._chunks):
            return False
        total, size = self._before[-1], self._sizes[counted - 1]
        self._before.append(
            (total[0] + size[0], total[1] + size[1], total[2] + size[2], total[3] + size[3])
        )
        return True


def width_in(encoding: Encoding, text: str) -> int:
    """How many of an editor's columns the text takes."""
    return _width(text, _UNITS[encoding])


def _split(text: str) -> list[str]:
    chunks = []
    start = 0
    while len(text) - start > 2 * _CHUNK:
        end = start + _CHUNK
        end += text[end - 1 : end + 1] == "\r\n"
        chunks.append(text[start:end])
        start = end
    return [*chunks, text[start:]]


def _measure(text: str) -> _Size:
    lines = text.count("\n")
    if "\r" in text:
        lines += text.count("\r") - text.count("\r\n")
    return len(text), lines, _width(text, _UTF8), _width(text, _UTF16)


def _after_line_ends(text: str, count: int) -> int | None:
    lines = with_newlines(text).split("\n", count)
    return len(text) - len(lines[-1]) if len(lines) > count else None


def _width(text: str, unit: int) -> int:
    if unit == _CHARACTERS or text.isascii():
        return len(text)
    if unit == _UTF8:
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text.encode("utf-16", "replace")) // 2 - 1


def _fitting(text: str, units: int, unit: int) -> int:
    """How many whole characters of `text` fit into so many units."""
    text = text[:units]
    if _width(text, unit) == len(text):
        return len(text)
    if unit == _UTF16:
        return len(text.encode("utf-16", "replace")[: 2 * units + 2].decode("utf-16", "ignore"))
    data = text.encode("utf-8", "surrogatepass")
    while units < len(data) and data[units] & 0xC0 == 0x80:
        units -= 1
    return len(data[:units].decode("utf-8", "surrogatepass"))
