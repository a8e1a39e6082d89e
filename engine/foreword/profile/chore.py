"""One round of upkeep. As a program: FOLDER MOST_ENTRIES SYNC_FOLDER; it prints any fault."""

import sys
from pathlib import Path

from foreword.errors import ForewordError, Notify
from foreword.profile.archive import Archive
from foreword.profile.rewrite import BusyError
from foreword.settings import Personal


def tidy(folder: Path, settings: Personal, notify: Notify, patience: float = 30) -> bool:
    """Merges the journal, and syncs if there is a folder for that. Returns whether that worked."""
    archive = Archive(folder, settings.max_entries, notify, patience)
    try:
        if settings.sync_folder:
            # A file that is still being copied is no news: the next round reads it.
            archive.sync(Path(settings.sync_folder).expanduser(), skipped=lambda _: None)
        else:
            archive.merge_journal()
    except BusyError:
        return False
    except ForewordError as error:
        notify(str(error))
        return False
    return True


if __name__ == "__main__":
    _folder, _most, _sync = sys.argv[1:]
    _settings = Personal(max_entries=int(_most), sync_folder=_sync)
    sys.exit(not tidy(Path(_folder), _settings, print))
