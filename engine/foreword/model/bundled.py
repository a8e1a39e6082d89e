"""Finds the model that the `model` setting names, and unpacks the English one on first use."""

import atexit
import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from foreword import paths
from foreword.errors import ForewordError
from foreword.model.folder import FORMAT, holds_model, remove_model
from foreword.model.network import read_network
from foreword.model.store import Model
from foreword.model.writing.packing import unpack
from foreword.model.writing.writer import write_model

ENGLISH = "english"
PACKED = Path(__file__).parent.parent / "data" / "english.zip"
NETWORK = PACKED.with_suffix(".network")

# A zip ends with its members' checksums, so its last bytes identify its version.
_INDEX_BYTES = 8192
_LOCK_SECONDS = 60
_UNREADABLE = (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, lzma.LZMAError)


def open_model(setting: str) -> Model:
    if "\0" in setting:
        raise ForewordError(f"There is no model in {setting!r}: no folder can have that name.")
    if folder := model_folder(setting):
        return Model.open(folder)
    model = open_packed(PACKED)
    try:
        model.network = model.network or read_network(NETWORK)
    except _UNREADABLE as error:
        raise broken_install(NETWORK, error) from None
    return model


def model_folder(setting: str) -> Path | None:
    """The folder of an added language, or else the setting as a path. None for bundled English."""
    if not setting:
        return None
    models = paths.models_folder()
    named = models / setting
    if named.parent == models and os.path.isdir(named):  # noqa: PTH112
        return named
    if setting == ENGLISH and not holds_model(Path(setting)):
        return None
    return Path(os.path.expanduser(setting))  # noqa: PTH111


def open_packed(packed: Path) -> Model:
    """Opens a packed model's cached copy, unpacking it first if that is missing or damaged."""
    name = _cache_name(packed)
    try:
        return _open_or_unpack(packed, paths.cache_folder() / name)
    except (OSError, ForewordError):
        pass  # The cache is read-only, full, or held by a process that hangs.
    try:
        return _open_or_unpack(packed, _temporary_folder() / name)
    except OSError as error:
        raise ForewordError(
            f"The English model cannot be unpacked into {paths.cache_folder()} or a temporary "
            f"folder: {error.strerror}."
        ) from None


def is_bundled(model: Model) -> bool:
    return model.folder.name.startswith(PACKED.stem) and model.folder.name == _cache_name(PACKED)


def _cache_name(packed: Path) -> str:
    try:
        with packed.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _INDEX_BYTES))
            return f"{packed.stem}-{FORMAT}-{zlib.crc32(file.read()):08x}"
    except OSError as error:
        raise broken_install(packed, error.strerror) from None


def broken_install(packed: Path, cause: object) -> ForewordError:
    return ForewordError(f"{packed} cannot be read ({cause}). Install Foreword again.")


def _open_or_unpack(packed: Path, folder: Path) -> Model:
    if model := _try_open(folder):
        return model
    from filelock import FileLock  # Slow to import, and only the first start needs it.

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / f"{packed.stem}.lock", timeout=_LOCK_SECONDS):
        # Another process may have unpacked it while this one waited.
        if model := _try_open(folder):
            return model
        _unpack(packed, folder)
        return Model.open(folder)


def _try_open(folder: Path) -> Model | None:
    try:
        return Model.open(folder)
    except ForewordError:
        return None


def _unpack(packed: Path, folder: Path) -> None:
    try:
        counts = unpack(packed)
    except _UNREADABLE as error:
        raise broken_install(packed, error) from None
    shutil.rmtree(folder, ignore_errors=True)
    write_model(folder, [counts])
    # The version before this one stays, in case another installation still uses it.
    versions = folder.parent.glob(f"{packed.stem}-*-????????")
    for old in sorted(versions, key=os.path.getmtime)[:-2]:
        with suppress(OSError):
            remove_model(old)


@cache
def _temporary_folder() -> Path:
    """A folder for this process alone, removed when it exits."""
    folder = tempfile.mkdtemp(prefix="foreword-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
