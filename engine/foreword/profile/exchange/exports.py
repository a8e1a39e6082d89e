"""The export format: JSON Lines, read and written as a stream. See docs/reference/formats.md."""

import re
from array import array
from collections.abc import Iterator, Mapping
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeAlias

import msgspec
import numpy as np
from msgspec import Meta

from foreword.arrays import Ids
from foreword.errors import ForewordError
from foreword.files import DEFAULT_ENCODING, lines_of, name_of, read_limited
from foreword.profile.counts import Snapshot, TrigramCounts
from foreword.profile.forgotten import MOST_TOMBSTONES, Forgotten, Hex, Tombstone
from foreword.profile.rows import MOST_ROWS, MOST_SNAPSHOTS, MOST_USES, ROW, TOKEN_COLUMNS
from foreword.profile.sentences import HASH_BYTES, MOST_SENTENCES
from foreword.text.tokens import NUMBER, START, UNKNOWN, is_word, key, tokenize
from foreword.text.tokens.casing import CASELESS, split_surface

VERSION = 2
MOST_BYTES = 1_000_000_000
MOST_LINES = 3 * MOST_ROWS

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
    """Opens a snapshot in version 1, where each device has one."""

    id: Hex
    number: Annotated[int, Meta(ge=1, le=1 << 53)]
    keys_saved: Count


class SnapshotStart(Device, tag="snapshot"):
    device: Hex


class Sentences(msgspec.Struct, tag="sentences"):
    hashes: bytes


class End(msgspec.Struct, tag="end"):
    """Tells a whole file from one that is still being written or copied."""


_ENCODER = msgspec.json.Encoder()
_LINE = msgspec.json.Decoder(Row | Tombstone | Device | SnapshotStart | Sentences | End)


class NewerFormatError(ForewordError):
    """The file is from a later release."""


def export_lines(counts: TrigramCounts) -> Iterator[bytes]:
    """Raises rather than finish a file that `read_export` would refuse."""
    size = 0
    for lines in _lines(counts):
        size += len(lines)
        if size > MOST_BYTES:
            raise ForewordError(
                f"An export would be over the limit of {MOST_BYTES:,} bytes. "
                "Lower personal.maxEntries."
            )
        yield lines


def _lines(counts: TrigramCounts) -> Iterator[bytes]:
    yield _ENCODER.encode_lines([Start("foreword-profile", VERSION), *counts.forgotten.tombstones])
    order = np.argsort(counts.rows["snapshot"], kind="stable")
    trigrams = _trigrams(counts, order)
    sizes = np.bincount(counts.rows["snapshot"], minlength=len(counts.snapshots)).tolist()
    for snapshot, size in zip(counts.snapshots.values(), sizes, strict=True):
        start = SnapshotStart(snapshot.id, snapshot.number, snapshot.keys_saved, snapshot.device)
        yield _ENCODER.encode_lines([start])
        for done in range(0, size, _ROWS_AT_ONCE):
            yield _ENCODER.encode_lines(islice(trigrams, min(size - done, _ROWS_AT_ONCE)))
        yield _ENCODER.encode_lines(
            Sentences(snapshot.sentences[at : at + _HASH_BYTES_A_LINE])
            for at in range(0, len(snapshot.sentences), _HASH_BYTES_A_LINE)
        )
    yield _ENCODER.encode_lines([End()])


def _trigrams(counts: TrigramCounts, order: Ids) -> Iterator[tuple[object, ...]]:
    tokens = np.array([split_surface(token) for token in counts.tokens], object).reshape(-1, 2)
    for at in range(0, len(order), _ROWS_AT_ONCE):
        rows = counts.rows[order[at : at + _ROWS_AT_ONCE]]
        columns = [tokens[rows[name], 0] for name in TOKEN_COLUMNS]
        columns += [tokens[rows["surface"], 1], rows["uses"]]
        columns += [rows[name].astype(float).round(4) for name in ("weight", "votes")]
        yield from zip(*(column.tolist() for column in columns), strict=True)


class Export(NamedTuple):
    """What a file holds."""

    counts: TrigramCounts
    """Only the snapshots that are newer than the reader's."""
    numbers: dict[str, int]
    """Of all its snapshots."""
    refused_words: int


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
    counts = reader.counts()
    # Contexts are in lower case, and some ("at&t") are valid only with their capitals.
    sound = {token for token in counts.tokens if _is_token(token)}
    sound |= {key(split_surface(token)[0]) for token in sound}
    refused = counts.tokens.keys() - sound
    counts.erase(refused.__contains__)
    return Export(counts, reader.numbers, len(refused))


def _check_start(name: str, line: str) -> None:
    try:
        version = msgspec.json.decode(line, type=Start).version
    except (msgspec.DecodeError, RecursionError):
        raise ForewordError(
            f"{name} is not a profile export. To learn from a text, use `foreword profile learn`."
        ) from None
    if version > VERSION:
        raise NewerFormatError(f"{name} is from a newer release of Foreword. Upgrade to read it.")


def _filled_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    lines = map(str.strip, lines_of(read_limited(path, encoding, MOST_BYTES), name_of(path)))
    yield from filter(itemgetter(1), enumerate(islice(lines, MOST_LINES), 1))
    if next(lines, None) is not None:
        raise ForewordError(f"{name_of(path)} is over the limit of {MOST_LINES:,} lines.")


class _Reader:
    def __init__(self, known: Mapping[str, int]) -> None:
        self.numbers: dict[str, int] = {}
        self.ended = False
        self._known = known
        self._counts = TrigramCounts()
        self._tombstones: list[Tombstone] = []
        self._snapshot: Snapshot | None = None
        self._skipping = False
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
            case Tombstone():
                self._tombstones.append(entry)
                _at_most(MOST_TOMBSTONES, len(self._tombstones), "forgotten words")
            case Device():
                self._finish_snapshot()
                self._start_snapshot(entry)
            case End():
                self._finish_snapshot()
                self.ended = True

    def counts(self) -> TrigramCounts:
        ids, amounts = (
            np.asarray(self._ids).reshape(-1, 5),
            np.asarray(self._amounts).reshape(-1, 2),
        )
        rows = self._counts.rows = np.empty(len(ids), ROW)
        rows["two_back"], rows["one_back"], rows["surface"], rows["uses"], rows["snapshot"] = ids.T
        rows["weight"], rows["votes"] = amounts.T
        self._counts.forgotten = Forgotten(self._tombstones)
        return self._counts

    def _take_row(self, row: Row) -> None:
        two_back, one_back, word, shows_case, uses, weight, votes = row
        if self._snapshot is None:
            raise _InvalidError("a trigram comes before any snapshot")
        if word.endswith((START, UNKNOWN)):
            raise _InvalidError(f"{START} and {UNKNOWN} can only be context")
        tokens, position = self._counts.tokens, len(self._counts.snapshots) - 1
        surface = word if shows_case else CASELESS + word
        self._ids.extend((tokens[two_back], tokens[one_back], tokens[surface], uses, position))
        self._amounts.extend((weight, votes))
        _at_most(MOST_ROWS, len(self._amounts) // 2, "trigrams")

    def _take_hashes(self, hashes: bytes) -> None:
        if len(hashes) % HASH_BYTES:
            raise _InvalidError(f"each hash has {HASH_BYTES} bytes")
        self._hashes += hashes
        _at_most(MOST_SENTENCES, len(self._hashes) // HASH_BYTES, "sentences a snapshot")

    def _start_snapshot(self, start: Device) -> None:
        if start.id in self.numbers:
            raise _InvalidError("it names a snapshot for the second time")
        self.numbers[start.id] = start.number
        _at_most(MOST_SNAPSHOTS, len(self.numbers), "snapshots")
        device = start.device if isinstance(start, SnapshotStart) else start.id
        self._snapshot = Snapshot(start.id, device, start.number, start.keys_saved)
        self._skipping = start.number <= self._known.get(start.id, 0)
        if not self._skipping:
            self._counts.snapshots[start.id] = self._snapshot

    def _finish_snapshot(self) -> None:
        if self._snapshot is not None:
            self._snapshot.sentences = bytes(self._hashes)
        self._hashes = bytearray()


def _at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise _InvalidError(f"the limit is {limit:,} {things}")


def _is_token(surface: str) -> bool:
    """Whether the tokeniser could have produced it. That rules out secrets and escape codes."""
    token = split_surface(surface)[0]
    if token in (START, NUMBER, UNKNOWN):
        return True
    if not _JOINERS.sub("", token).isprintable() or " " in token:
        return False
    if len(token) == 1:
        return True
    read = tokenize(token)[1:]
    return len(read) == 1 and read[0] != UNKNOWN and (read[0] == token or not is_word(token))
