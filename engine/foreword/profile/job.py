"""One compaction of a profile, here or in a child process.

A server runs a large one in a child, as it would hold the GIL and leave much memory allocated.
"""

import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from foreword.errors import ForewordError
from foreword.profile.storage.compaction import LOCK_TIMEOUT_SECONDS, BusyError
from foreword.profile.stored import StoredProfile

# -P keeps the working folder, which is the user's project, off the module path.
_PYTHON = (sys.executable, "-P", "-X", f"utf8={sys.flags.utf8_mode}")
_REPLY = b"\0outcome\0"  # A `sitecustomize` may have printed before it.


class Outcome(NamedTuple):
    words_learned: int = 0
    notices: tuple[str, ...] = ()
    fault: str = ""
    is_transient: bool = False
    """Whether trying again later is all that the fault needs."""


class CompactionJob(NamedTuple):
    folder: Path
    most_entries: int
    method: Literal["compact", "sync", "learn"]
    """The method of `StoredProfile` to call."""
    arguments: tuple[object, ...] = ()
    lock_timeout: float = LOCK_TIMEOUT_SECONDS

    def run(self) -> Outcome:
        notices: list[str] = []
        stored = StoredProfile(self.folder, self.most_entries, notices.append, self.lock_timeout)
        try:
            words = getattr(stored, self.method)(*self.arguments)
        except ForewordError as error:
            return Outcome(0, tuple(notices), str(error), isinstance(error, BusyError))
        return Outcome(words or 0, tuple(notices))

    def start(self) -> "CompactionProcess":
        return CompactionProcess(self)


class CompactionProcess:
    """A child process that runs one job. It can be killed at any time without losing counts."""

    def __init__(self, job: CompactionJob) -> None:
        self._process = subprocess.Popen(
            (*_PYTHON, "-c", f"from {__name__} import serve; serve()"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Suspending the editor must not stop it with the lock held.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin
        with suppress(OSError):  # If it has died, its outcome says so.
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()

    def is_done(self) -> bool:
        return self._process.poll() is not None

    def outcome(self) -> Outcome:
        """Waits for it."""
        _, replied, reply = self._process.communicate()[0].partition(_REPLY)
        status = self._process.returncode
        if status or not replied:
            fault = f"The process that compacts the profile ended with status {status}."
            return Outcome(fault=fault, is_transient=status < 0)
        outcome: Outcome = pickle.loads(reply)
        return outcome

    def wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def stop(self, after_seconds: float) -> None:
        self.wait(after_seconds)
        self._process.kill()
        self._process.communicate()


def serve() -> None:
    outcome = pickle.load(sys.stdin.buffer).run()
    sys.stdout.buffer.write(_REPLY + pickle.dumps(outcome))
