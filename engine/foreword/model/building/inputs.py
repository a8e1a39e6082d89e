"""What a build is given: each file's kind and weight, checked before any long work begins."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal, TypeAlias

from foreword.errors import ForewordError, Notify
from foreword.files import can_reopen, name_of, plain_name, read_chunks
from foreword.model.building.formats.arpa import is_arpa
from foreword.model.building.formats.layouts import is_count_list
from foreword.model.bundled import ENGLISH, open_model
from foreword.model.folder import holds_model
from foreword.paths import models_folder
from foreword.readers.reader import Reader, Writing
from foreword.readers.sources import Finder, FoundPath
from foreword.text.markup import markup_of

Format: TypeAlias = Literal[
    "auto", "text", "lines", "counts", "counts-first", "counts-last", "arpa"
]

_SUFFIXES: dict[str, Format] = {
    ".arpa": "arpa",
    ".counts": "counts",
    ".csv": "counts",
    ".tsv": "counts",
}


@dataclass(frozen=True)
class Input:
    path: Path
    kind: Format | Literal["model"]
    weight: float
    chunks: Iterable[str] = ()
    """The file's text, which can be read once."""
    size: int | None = 0
    """About how many characters it has, if that is known."""
    writings: Iterable[Writing] | None = None
    """In place of chunks, for mail, documents and commits."""


def find_inputs(
    paths: Sequence[tuple[Path, float]],
    file_format: Format,
    finder: Finder,
    reader: Reader,
    notify: Notify,
) -> list[Input]:
    """Scales the weights so that the lowest is 1. Otherwise small counts would round to zero."""
    lightest = min(weight for _, weight in paths)
    inputs = []
    for path, given in paths:
        weight = given / lightest
        if model := _model_input(path):
            inputs.append(Input(model, "model", weight))
            continue
        # A file that is named is wanted, even if its name makes it look like a secret.
        sources = (finder if os.path.isdir(path) else Finder()).find([path])  # noqa: PTH112
        before = len(inputs)
        reader.check_mailboxes(sources)
        for source in sources:
            if source.kind != "text":
                kind: Format = "lines" if file_format == "lines" else "text"
                writings = _writings(source, reader, notify)
                inputs.append(Input(source.path, kind, weight, size=None, writings=writings))
            elif found := _text_input(source.path, weight, file_format, reader.encoding):
                inputs.append(found)
        if len(inputs) == before:
            cause = (
                "is empty: it holds no text" if sources else "holds only secret or excluded files"
            )
            raise ForewordError(f"{name_of(path)} {cause}.")
    return inputs


def _model_input(path: Path) -> Path | None:
    """Unlike in the `model` setting, an existing path comes before a language of that name."""
    if os.path.lexists(path):
        return path if holds_model(path) else None
    if path == Path(ENGLISH):
        return open_model("").folder
    return models_folder() / path if holds_model(models_folder() / path) else None


def _writings(source: FoundPath, reader: Reader, notify: Notify) -> Iterator[Writing]:
    try:
        yield from reader.writings(source)
    except ForewordError as error:
        notify(str(error))


def _text_input(file: Path, weight: float, file_format: Format, encoding: str) -> Input | None:
    chunks: Iterator[str] = read_chunks(file, encoding)
    opening = next((chunk for chunk in chunks if chunk.strip()), None)
    if opening is None:
        return None
    # A pipe cannot be read again, and thousands of files cannot all stay open.
    is_file = can_reopen(file)
    chunks = read_chunks(file, encoding) if is_file else chain([opening], chunks)
    kind = _kind(file, opening) if file_format == "auto" else file_format
    size = file.stat().st_size if is_file and file.suffix.lower() != ".gz" else None
    return Input(file, kind, weight, chunks, size)


def _kind(path: Path, opening: str) -> Format:
    suffix = Path(plain_name(path)).suffix
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if markup_of(plain_name(path)) != "plain":
        return "text"
    return "arpa" if is_arpa(opening) else "counts" if is_count_list(opening) else "text"
