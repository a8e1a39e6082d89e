"""What the fault tests' child processes do."""

import multiprocessing
import time

from foreword.profile.storage import compaction
from tests.profile.machine import Machine

# Where it is available, forking saves each of hundreds of children the imports.
if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(
        ["pytest", "filelock", "foreword.profile.profile", "foreword.profile.stored"]
    )
else:
    PROCESSES = multiprocessing.get_context("spawn")


def start(function, *arguments):
    process = PROCESSES.Process(target=function, args=arguments, daemon=True)
    process.start()
    return process


def write_sessions(folder, text, finished, sessions):
    """Each session commits a batch and then merges the journal, unless another is at it."""
    machine = Machine(folder)
    for _ in range(sessions):
        machine.type(text)
        finished.value += 1
    assert not machine.messages, machine.messages


def hang(published, folder, reached):
    """Starts a compaction, and stays for ever just before or after its store is written."""
    write_store = compaction.write_store

    def stay(*arguments):
        if published:
            write_store(*arguments)
        reached.value = 1
        time.sleep(3600)

    compaction.write_store = stay
    Machine(folder).stored.compact()
