"""Notices that the editor which started us has died, even if something keeps our stdin open."""

import os
import sys


class EditorProcess:
    def __init__(self, pid: int | None = None) -> None:
        # From inside a container or a sandbox the editor cannot be seen at all.
        self._pid = pid if pid and pid > 0 and _exists(pid) else None
        self._is_parent = pid == os.getppid()

    def is_gone(self) -> bool:
        if self._pid is None:
            return False
        # A dead process exists until it is waited for, but its children are handed on at once.
        return (self._is_parent and os.getppid() != self._pid) or not _exists(self._pid)


def _exists(pid: int) -> bool:
    if sys.platform == "win32":
        import psutil  # There, os.kill(pid, 0) would send Ctrl-C.

        return psutil.pid_exists(pid)
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
