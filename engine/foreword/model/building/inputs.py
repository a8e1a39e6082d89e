"""What a build is given: each file's kind and weight, checked before any long work begins."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal, TypeAlias

from foreword.errors import ForewordError
from foreword.files import STANDARD_INPUT, find_texts, name_of, plain_name, read_chunks
from foreword.model.building.formats.arpa import is_arpa
from foreword.model.building.formats.layouts import is_count_list
from foreword.model.bundled import ENGLISH, open_model
from foreword.model.folder import holds_model
from foreword.paths import models_folder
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


def find_inputs(
    paths: Sequence[tuple[Path, float]], file_format: Format, encoding: str
) -> list[Input]:
    """Scales the weights so that the lowest is 1. Otherwise small counts would round to zero."""
    lightest = min(weight for _, weight in paths)
    inputs = []
    for path, weight in paths:
        if model := _model_input(path):
            inputs.append(Input(model, "model", weight / lightest))
        elif found := list(_files(path, weight / lightest, file_format, encoding)):
            inputs += found
        else:
            raise ForewordError(f"{name_of(path)} is empty: it holds no text.")
    return inputs


def _model_input(path: Path) -> Path | None:
    """Unlike in the `model` setting, an existing path comes before a language of that name."""
    if os.path.lexists(path):
        return path if holds_model(path) else None
    if path == Path(ENGLISH):
        return open_model("").folder
    return models_folder() / path if holds_model(models_folder() / path) else None


def _files(path: Path, weight: float, file_format: Format, encoding: str) -> Iterator[Input]:
    for file in find_texts([path]):
        chunks: Iterator[str] = read_chunks(file, encoding)
        opening = next((chunk for chunk in chunks if chunk.strip()), None)
        if opening is None:
            continue
        # A pipe cannot be read again, and thousands of files cannot all stay open.
        can_reopen = file != STANDARD_INPUT and file.is_file()
        chunks = read_chunks(file, encoding) if can_reopen else chain([opening], chunks)
        kind = _kind(file, opening) if file_format == "auto" else file_format
        size = file.stat().st_size if can_reopen and file.suffix.lower() != ".gz" else None
        yield Input(file, kind, weight, chunks, size)


def _kind(path: Path, opening: str) -> Format:
    suffix = Path(plain_name(path)).suffix
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if markup_of(plain_name(path)) != "plain":
        return "text"
    return "arpa" if is_arpa(opening) else "counts" if is_count_list(opening) else "text"
