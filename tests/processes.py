"""Waiting for other processes, and finding them."""

import time
from contextlib import suppress

import psutil

PATIENCE = 60  # Seconds. Only a failing test waits this long.


def until(read, accept=bool, patience=PATIENCE):
    """Calls `read` until `accept`, a test or the value wanted, takes its answer."""
    deadline = time.monotonic() + patience
    while True:
        value = read()
        if accept(value) if callable(accept) else value == accept:
            return value
        assert time.monotonic() < deadline, f"Waited for {accept!r}, but still have {value!r}"
        time.sleep(0.05)


def servers_under(process):
    """The `foreword serve` processes that an editor has started."""
    found = []
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            if child.cmdline()[-1:] == ["serve"]:
                found.append(child)
    return found
