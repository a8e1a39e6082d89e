"""Which sync folders may get a copy of the profile.

A settings page sends its value at each pause in typing, and so does an auto-saved config.toml.
So a folder is trusted only if it is there at the start, and was not left unconfirmed earlier.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from foreword import paths

QUIET_TICKS = 3
"""How long a value must stand before the user is asked about it."""


class SyncConsent:
    def __init__(self, folder_at_start: str) -> None:
        self.withheld = ""
        """The folder that is set, if it is not confirmed."""
        self.is_asking = False
        self._ticks = 0
        self._confirmed = {""}
        with suppress(OSError):
            if not _marker(folder_at_start).exists():
                self._confirmed.add(folder_at_start)

    def allows(self, folder: str) -> bool:
        """Whether the folder now set is confirmed. If not, it is marked as unconfirmed."""
        withheld = "" if folder in self._confirmed else folder
        if withheld != self.withheld:
            self.withheld, self._ticks = withheld, 0
            if withheld:
                with suppress(OSError):  # Where nothing can be written, no profile is kept either.
                    _marker(folder).parent.mkdir(parents=True, exist_ok=True)
                    _marker(folder).touch()
        return not withheld

    def confirm(self, folder: str) -> None:
        self._confirmed.add(folder)
        with suppress(OSError):
            _marker(folder).unlink()

    def due_question(self) -> str | None:
        """The folder to ask the user about, once it has stood long enough. Call it each tick."""
        if not self.withheld or self.is_asking:
            return None
        self._ticks += 1
        return self.withheld if self._ticks == QUIET_TICKS else None


def _marker(folder: str) -> Path:
    """An empty file which tells later servers that this value is not confirmed."""
    name = sha256(folder.encode(errors="replace")).hexdigest()[:16]
    return paths.data_folder() / "unconfirmed-sync-folders" / name
