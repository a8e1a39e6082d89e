"""The export format: JSON Lines, read and written as a stream. docs/profile.md describes it."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
import numpy as np
from msgspec import Meta

from foreword.errors import ForewordError
from foreword.files import DEFAULT_ENCODING, lines_of, name_of, read_limited
from foreword.profile.counts import Counts, Snapshot
from foreword.profile.forgotten import Forgotten, Hex, Mark
from foreword.profile.journal import MOST_USES
from foreword.profile.rows import ROW, TOKEN_COLUMNS, Rows
from foreword.profile.sentences import HASH_BYTES, MOST_SENTENCES
from foreword.text.casing import CASELESS, split_surface
from foreword.text.tokens import NUMBER, START, UNKNOWN, is_word, key, tokenize

VERSION = 1
MOST_BYTES = 1_000_000_000
MOST_ROWS = 10_000_000
MOST_LINES = 3 * MOST_ROWS
MOST_DEVICES = 1_000
MOST_MARKS = 100_000
MOST_SALTS = 100

_ROWS_AT_ONCE = 20_000
_HASH_BYTES_A_LINE = 96 * HASH_BYTES
_JOINERS = re.compile("[\u200c\u200d]")

Count: TypeAlias = Annotated[int, Meta(ge=0, le=1 << 53)]
Token: TypeAlias = Annotated[str, Meta(min_length=1, max_length=100)]
Amount: TypeAlias = Annotated[float, Meta(ge=0, le=MOST_USES)]
Row: TypeAlias = tuple[
    Token, Token, Token, bool, Annotated[int, Meta(ge=1, le=MOST_USES)], Amount, Amount
]


class Start(msgspec.Struct):
    format: Literal["foreword-profile"]
    version: Annotated[int, Meta(ge=1)]


class Device(msgspec.Struct, tag="device", rename="camel"):
    id: Hex
    number: Annotated[int, Meta(ge=1, le=1 << 53)]
    keys_saved: Count


class Sentences(msgspec.Struct, tag="sentences"):
    hashes: bytes


class End(msgspec.Struct, tag="end"):
    """Tells a whole file from one that is still being written or copied."""


_ENCODER = msgspec.json.Encoder()
_LINE = msgspec.json.Decoder(Row | Mark | Device | Sentences | End)


def export_lines(counts: Counts, forgotten: Forgotten) -> Iterator[bytes]:
    yield _ENCODER.encode_lines([Start("foreword-profile", VERSION), *forgotten.marks])
    tokens = np.array([split_surface(token) for token in counts.tokens], object).reshape(-1, 2)
    for device, snapshot in counts.devices.items():
        yield _ENCODER.encode_lines([Device(device, snapshot.number, snapshot.keys_saved)])
        for at in range(0, len(snapshot.rows), _ROWS_AT_ONCE):
            rows = snapshot.rows[at : at + _ROWS_AT_ONCE]
            columns = [tokens[rows[name], 0] for name in TOKEN_COLUMNS]
            columns += [tokens[rows["surface"], 1], rows["uses"]]
            columns += [rows[name].astype(float).round(4) for name in ("weight", "votes")]
            yield _ENCODER.encode_lines(zip(*(c.tolist() for c in columns), strict=True))
        yield _ENCODER.encode_lines(
            Sentences(snapshot.sentences[at : at + _HASH_BYTES_A_LINE])
            for at in range(0, len(snapshot.sentences), _HASH_BYTES_A_LINE)
        )
    yield _ENCODER.encode_lines([End()])


@dataclass
class Export:
    """What a file holds. `counts` has only the snapshots that are newer than the reader's."""

    counts: Counts = field(default_factory=Counts)
    numbers: dict[str, int] = field(default_factory=dict)
    forgotten: Forgotten = field(default_factory=Forgotten)
    refused_words: int = 0


class _InvalidError(Exception):
    """What is wrong with the current line."""


def read_export(path: Path, known: Mapping[str, int], encoding: str = DEFAULT_ENCODING) -> Export:
    """All or nothing: raises ForewordError unless the file is whole and valid."""
    reader = _Reader(known)
    lines = _filled_lines(path, encoding)
    _check_start(name_of(path), next(lines, (1, ""))[1])
    for number, line in lines:
        try:
            reader.take(line)
        except (msgspec.DecodeError, RecursionError, _InvalidError) as error:
            # msgspec may quote the file, which could hold terminal escapes.
            cause = ascii(str(error))[1:-1][:200]
            raise ForewordError(f"{name_of(path)}, line {number}, is not valid: {cause}.") from None
    if not reader.ended:
        raise ForewordError(f"{name_of(path)} is cut short: it may still be being copied.")
    export = reader.export
    export.forgotten = Forgotten(reader.marks)
    if len(export.forgotten.salts) > MOST_SALTS:
        raise ForewordError(f"{name_of(path)} has forgotten words under over {MOST_SALTS} salts.")
    # Contexts are keys, and some ("at&t") are tokens only as they were written.
    sound = {token for token in export.counts.tokens if _is_token(token)}
    sound |= {key(split_surface(token)[0]) for token in sound}
    refused = export.counts.tokens.keys() - sound
    export.counts.erase(refused.__contains__)
    export.refused_words = len(refused)
    return export


def _check_start(name: str, line: str) -> None:
    try:
        version = msgspec.json.decode(line, type=Start).version
    except (msgspec.DecodeError, RecursionError):
        raise ForewordError(
            f"{name} is not a profile export. To learn from a text, use `foreword profile learn`."
        ) from None
    if version > VERSION:
        raise ForewordError(f"{name} is from a newer release of Foreword. Upgrade to read it.")


def _filled_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    lines = map(str.strip, lines_of(read_limited(path, encoding, MOST_BYTES), name_of(path)))
    yield from filter(itemgetter(1), enumerate(islice(lines, MOST_LINES), 1))
    if next(lines, None) is not None:
        raise ForewordError(f"{name_of(path)} is over the limit of {MOST_LINES:,} lines.")


class _Reader:
    def __init__(self, known: Mapping[str, int]) -> None:
        self.export = Export()
        self.marks: list[Mark] = []
        self.ended = False
        self._known = known
        self._snapshot: Snapshot | None = None
        self._skipping = False
        self._rows_left = MOST_ROWS
        self._ids, self._amounts, self._hashes = array("I"), array("f"), bytearray()

    def take(self, line: str) -> None:
        if self.ended:
            raise _InvalidError("it comes after the end line")
        if self._skipping and line[0] == "[":
            return
        match entry := _LINE.decode(line):
            case tuple():
                self._take_row(entry)
            case Sentences():
                self._take_hashes(entry.hashes)
            case Mark():
                self.marks.append(entry)
                _at_most(MOST_MARKS, len(self.marks), "forgotten words")
            case Device():
                self._finish_device()
                self._start_device(entry)
            case End():
                self._finish_device()
                self.ended = True

    def _take_row(self, row: Row) -> None:
        two_back, one_back, word, shows_case, uses, weight, votes = row
        if self._snapshot is None:
            raise _InvalidError("a trigram comes before any device")
        if word.endswith((START, UNKNOWN)):
            raise _InvalidError(f"{START} and {UNKNOWN} can only be context")
        tokens = self.export.counts.tokens
        surface = word if shows_case else CASELESS + word
        self._ids.extend((tokens[two_back], tokens[one_back], tokens[surface], uses))
        self._amounts.extend((weight, votes))
        self._rows_left -= 1
        if self._rows_left < 0:
            raise _InvalidError(f"the limit is {MOST_ROWS:,} trigrams")

    def _take_hashes(self, hashes: bytes) -> None:
        if len(hashes) % HASH_BYTES:
            raise _InvalidError(f"each hash has {HASH_BYTES} bytes")
        self._hashes += hashes
        _at_most(MOST_SENTENCES, len(self._hashes) // HASH_BYTES, "sentences a device")

    def _start_device(self, device: Device) -> None:
        if device.id in self.export.numbers:
            raise _InvalidError("it names a device for the second time")
        self.export.numbers[device.id] = device.number
        _at_most(MOST_DEVICES, len(self.export.numbers), "devices")
        self._snapshot = Snapshot(device.number, device.keys_saved)
        self._skipping = device.number <= self._known.get(device.id, 0)
        if not self._skipping:
            self.export.counts.devices[device.id] = self._snapshot

    def _finish_device(self) -> None:
        if self._snapshot is not None:
            self._snapshot.rows = _as_rows(self._ids, self._amounts)
            self._snapshot.sentences = bytes(self._hashes)
        self._ids, self._amounts, self._hashes = array("I"), array("f"), bytearray()


def _at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise _InvalidError(f"the limit is {limit:,} {things}")


def _as_rows(ids: Iterable[int], amounts: Iterable[float]) -> Rows:
    columns = [*np.asarray(ids).reshape(-1, 4).T, *np.asarray(amounts).reshape(-1, 2).T]
    rows = np.empty(len(columns[0]), ROW)
    for name, column in zip(ROW.names or (), columns, strict=True):
        rows[name] = column
    return rows


def _is_token(surface: str) -> bool:
    """Whether typing could have taught it. Secrets, escapes and formulas could not."""
    token = split_surface(surface)[0]
    if token in (START, NUMBER, UNKNOWN):
        return True
    if not _JOINERS.sub("", token).isprintable() or " " in token:
        return False
    if len(token) == 1:
        return True
    read = tokenize(token)[1:]
    return len(read) == 1 and read[0] != UNKNOWN and (read[0] == token or not is_word(token))
