"""The files of a profile folder.

No file is ever changed: each is written under a temporary name and renamed when it is whole.
So readers need no lock, and a writer that is stopped or killed leaves nothing half done.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from foreword.atomic import UNFINISHED, random_name
from foreword.errors import ForewordError, explained

FORMAT = 2
PAUSED = "paused"
DAMAGED = ".damaged"

# The folder may be one that the user keeps other things in: only these names are ours.
STORE = re.compile(r"store-v\d+-(?P<number>\d+)-(?P<size>\d+)-(?P<checksum>[0-9a-f]{8})\.mdb")
BATCH = re.compile(r"(?P<time_ns>\d+)-[0-9a-f]{16}-(?P<size>\d+)\.batch")
FORGOTTEN = re.compile(r"[0-9a-f]{16}\.forgotten")
DEVICE = re.compile(r"[0-9a-f]{16}\.device")
_OURS = re.compile(r"store-v\d+-|\d+-[0-9a-f]{16}-\d+\.batch|[0-9a-f]{16}\.")
_ANY_STORE = re.compile(r"store-v(\d+)-")


class DamageError(ForewordError):
    """A file of the profile does not hold what was written to it."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The profile file {path} is damaged. It is kept, and Foreword goes on without it. "
            "To restore what it held, run `foreword profile import` on an export."
        )
        self.path = path


class Listing(NamedTuple):
    """The names of a profile's files at one moment, oldest first."""

    stores: list[str]
    batches: list[str]
    forgotten: list[str]
    devices: list[str]
    unfinished: list[str]
    damaged: list[str]

    @property
    def store(self) -> str | None:
        return self.stores[-1] if self.stores else None


def list_folder(folder: Path) -> Listing:
    try:
        names = sorted(filter(_OURS.match, os.listdir(folder)))  # noqa: PTH208 (only names)
    except FileNotFoundError:
        names = []
    if any(int(match[1]) > FORMAT for match in map(_ANY_STORE.match, names) if match):
        raise ForewordError(
            f"The profile in {folder} is from a newer release of Foreword, and is left as it is. "
            "Nothing is learned until you upgrade."
        )
    return Listing(
        stores=list(filter(STORE.fullmatch, names)),
        batches=list(filter(BATCH.fullmatch, names)),
        forgotten=list(filter(FORGOTTEN.fullmatch, names)),
        devices=list(filter(DEVICE.fullmatch, names)),
        unfinished=[name for name in names if name.endswith(UNFINISHED)],
        damaged=[name for name in names if name.endswith(DAMAGED)],
    )


def create_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(PermissionError):  # The files are owner-only in any case.
        if not any(folder.iterdir()):
            folder.chmod(folder.stat().st_mode & 0o700)


def set_paused(folder: Path, paused: bool) -> None:
    with explained(f"The profile in {folder} cannot be changed"):
        if paused:
            create_folder(folder)
            (folder / PAUSED).touch(mode=0o600)
        else:
            (folder / PAUSED).unlink(missing_ok=True)


def device_of(folder: Path) -> str:
    """The folder's random name, which its sync file takes. Merging does not depend on it."""
    while not (names := list_folder(folder).devices):
        create_folder(folder)
        (folder / f"{random_name()}.device").touch(mode=0o600)
    return names[0].removesuffix(".device")
