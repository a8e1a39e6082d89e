"""The prepared model on disk: a folder of files, and one record that says which folder is in use.

Replacing the record is the one step that switches models, so a broken-off install changes nothing.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from foreword import paths
from foreword.atomic import Fingerprint, is_intact
from foreword.errors import ForewordError
from foreword.neural.architecture import Architecture

FORMAT = 1
GRAPH, WEIGHTS, TOKENIZER = FILES = ("graph.onnx", "weights.bin", "tokenizer.json")

POSITIONS = 2048
"""The longest run of tokens that a graph can read."""

REMEDY = "Run `foreword neural install`."


def cache_names(layer: int) -> list[tuple[str, str]]:
    """The graph's input and output for a layer's keys, and those for its values."""
    return [(f"past.{layer}.{kind}", f"present.{layer}.{kind}") for kind in ("keys", "values")]


def neural_folder() -> Path:
    return paths.neural_record().parent


def sha256_of(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            total.update(hashlib.file_digest(stream, "sha256").digest())
    return total.hexdigest()


class Installed(msgspec.Struct, frozen=True):
    format: int
    name: str
    subfolder: str
    architecture: Architecture
    original_checksum: str
    files: dict[str, Fingerprint] = {}
    checksum: str = ""
    """What version 0.1.0 wrote in place of `files`. Its weights are not shared between editors."""

    @property
    def folder(self) -> Path:
        return neural_folder() / self.subfolder


def read_record() -> Installed:
    try:
        return msgspec.json.decode(paths.neural_record().read_bytes(), type=Installed)
    except FileNotFoundError as error:
        raise ForewordError(f"No neural model is installed. {REMEDY}") from error
    except (OSError, ValueError) as error:
        raise _damaged() from error


def installed_model() -> Installed:
    """The model in use, checked in full: damaged weights would give nonsense and no error."""
    model = read_record()
    if model.format != FORMAT:
        raise ForewordError(f"Another version of Foreword prepared the neural model. {REMEDY}")
    try:
        if _is_whole(model):
            return model
    except OSError as error:
        raise _damaged() from error
    raise _damaged()


def _is_whole(model: Installed) -> bool:
    if model.files.keys() != set(FILES):
        return sha256_of(model.folder / name for name in FILES) == model.checksum
    return all(is_intact(model.folder / name, file) for name, file in model.files.items())


def _damaged() -> ForewordError:
    return ForewordError(f"The neural model in {neural_folder()} is damaged. {REMEDY}")
