"""Whether the editor that started us still runs."""

import os
import sys


def is_running(pid: int) -> bool:
    if sys.platform == "win32":
        import psutil  # There, os.kill(pid, 0) would send Ctrl-C.

        return psutil.pid_exists(pid)
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
