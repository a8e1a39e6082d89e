"""Keeps text from being learned twice, in an editor that runs two servers.

Foreword may be set up both as its own plugin and in a general LSP client. The plugin's server
knows more about what was typed, so it learns, and leaves a marker file that tells the other not to.
"""

from contextlib import suppress
from pathlib import Path

import psutil

from foreword import paths


def mark_plugin(editor: psutil.Process) -> None:
    """The marker outlasts this server, since the other may still have edits to read."""
    with suppress(psutil.Error, OSError, ValueError):
        marker = _marker(editor)
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
        for old in marker.parent.glob("*-*"):
            if not psutil.pid_exists(int(old.name.partition("-")[0])):
                old.unlink()


def plugin_markers(editor: psutil.Process) -> list[Path]:
    """Where a plugin's marker would be. Some LSP clients, such as coc, run in a child process."""
    with suppress(psutil.Error):
        return [_marker(process) for process in (editor, editor.parent()) if process]
    return []


def _marker(process: psutil.Process) -> Path:
    """The start time is in the name, because a later process may get the same id."""
    return paths.data_folder() / "plugins" / f"{process.pid}-{process.create_time():.0f}"
