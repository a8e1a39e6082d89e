"""A model's folder: `model.json`, which names the one finished store beside it.

A build writes a new store under a new name, and only then replaces `model.json`. So an
interrupted build changes nothing, and a process that has the old store open goes on reading it.
"""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from foreword.atomic import Fingerprint, draft_of, is_intact, publish
from foreword.errors import ForewordError, explained

FORMAT = 2  # Format 1 has one more field in its head, which is ignored.
MANIFEST = "model.json"
DATA = "data.mdb"
_LOCK = "build.lock"
_STORE = r"store-[0-9a-f]{12}"
_RETRY_SECONDS = 2
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini"}


class _ManifestVersion(msgspec.Struct):
    foreword_model: int


class Manifest(_ManifestVersion):
    store: str
    size: int
    checksum: int
    modified: int


def damaged(folder: Path, cause: str) -> ForewordError:
    return ForewordError(f"The model in {folder} is damaged: {cause}. Build or copy it again.")


def checked_store(folder: Path) -> Path:
    """The folder's LMDB file, verified. Memory-mapping a truncated one would crash the process."""
    try:
        manifest = _read_manifest(folder)
        data = folder / manifest.store / DATA
        expected = Fingerprint(manifest.size, manifest.checksum)
        if not is_intact(data, expected, modified=manifest.modified):
            raise damaged(folder, f"{DATA} has the wrong size or checksum")
    except FileNotFoundError:
        raise damaged(folder, f"{DATA} is missing") from None
    except OSError as error:
        raise ForewordError(f"The model in {folder} cannot be read: {error.strerror}.") from None
    return data


def store_name(folder: Path) -> str | None:
    """The name of the folder's current store, or None if there is no valid manifest."""
    try:
        return _read_manifest(folder).store
    except (OSError, ValueError, ForewordError):
        return None


def holds_model(folder: Path) -> bool:
    """Whether the folder has a model, even a damaged or unfinished one."""
    try:
        return bool(_stores(folder)) or b'"foreword_model"' in (folder / MANIFEST).read_bytes()
    except OSError:
        return False


def _read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        if holds_model(folder):
            raise ForewordError(f"The model in {folder} is unfinished. Build it again.")
        raise ForewordError(f"There is no model in {folder}. `foreword build` makes one.")
    text = (folder / MANIFEST).read_bytes()
    try:
        version = msgspec.json.decode(text, type=_ManifestVersion).foreword_model
        if not 1 <= version <= FORMAT:
            raise ForewordError(
                f"The model in {folder} has format {version}, and this Foreword reads format "
                f"{FORMAT}. Upgrade Foreword if it is the older, or build the model again."
            )
        manifest = msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, UnicodeError):
        raise damaged(folder, f"{MANIFEST} is not valid") from None
    if not re.fullmatch(_STORE, manifest.store):
        raise damaged(folder, f"{MANIFEST} names no store")
    return manifest


def _stores(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if re.fullmatch(_STORE, path.name)]


def check_replaceable(folder: Path) -> None:
    """Raises unless the folder is new, is empty, or holds a model in any state."""
    with explained(f"The model cannot be written to {folder}"):
        if not folder.exists() or holds_model(folder):
            return
        if not folder.is_dir():
            raise ForewordError(f"{folder} is a file. A model needs a folder of its own.")
        if {path.name for path in folder.iterdir()} - _SYSTEM_FILES - {_LOCK}:
            raise ForewordError(f"{folder} holds other files. Choose a new or empty folder.")


@contextmanager
def new_store(folder: Path) -> Iterator[Path]:
    """Yields an empty folder for LMDB, and publishes it as the model if the block succeeds."""
    from filelock import FileLock  # Slow to import, and reading a model takes no lock.

    check_replaceable(folder)
    with explained(f"The model cannot be written to {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK):
            store = folder / f"store-{os.urandom(6).hex()}"
            store.mkdir()
            try:
                yield store
                _publish_manifest(store)
            except BaseException:
                if store_name(folder) != store.name:  # Ctrl+C may come just after publishing.
                    shutil.rmtree(store, ignore_errors=True)
                raise
            for old in set(_stores(folder)) - {store}:
                # Windows cannot delete an open store. The next build removes it.
                shutil.rmtree(old, ignore_errors=True)


def _publish_manifest(store: Path) -> None:
    data = store / DATA
    # Backdated, so that any later write changes it. Zip and FAT store only even seconds.
    modified = int(time.time()) // 2 * 2 - 2
    os.utime(data, (modified, modified))
    manifest = Manifest(FORMAT, store.name, *Fingerprint.of(data), modified)
    with draft_of(store / MANIFEST, mode=0o666) as draft:  # Other users may share a model.
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
        # Windows refuses to replace a file while an editor reads it, so retry for a moment.
        deadline = time.monotonic() + _RETRY_SECONDS
        while time.monotonic() < deadline:
            with suppress(PermissionError):
                return publish(draft, store.parent / MANIFEST)
            time.sleep(0.02)
        return publish(draft, store.parent / MANIFEST)


def remove_model(folder: Path) -> None:
    """Deletes the current store last, so the model still works if Windows refuses an open one."""
    if folder.resolve() != folder.parent.resolve() / folder.name:
        folder.unlink()  # A symbolic link or a junction: the model itself is kept elsewhere.
        return
    current = store_name(folder)
    for store in sorted(_stores(folder), key=lambda store: store.name == current):
        shutil.rmtree(store)
    shutil.rmtree(folder)
