"""The server's life as a process: reading, the clock, and every way of ending.

One thread blocks on stdin and answers each message itself, since a hand-over between threads
costs more than a prediction. The main thread keeps the clock and takes signals. A lock lets
only one of them into the server at a time.
"""

import logging
import signal
import sys
import threading
import time
from queue import Empty, SimpleQueue
from typing import BinaryIO, NoReturn

from foreword_server.lsp import stdio
from foreword_server.lsp.server import Server

TICK_SECONDS = 1.0
QUIET_SECONDS = 0.1
DRAIN_SECONDS = 5.0
SWITCH_SECONDS = 0.0005
STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK")


class Process:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._dispatcher = server.dispatcher
        self._lock = threading.Lock()
        self._stops: SimpleQueue[None] = SimpleQueue()  # Safe to use in a signal handler.
        self._received = 0

    def run(self) -> NoReturn:
        # pygls logs whole messages, and they hold the writer's text.
        logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
        threading.excepthook = self._report_dead_thread
        # A request waits this long, at worst, for the profile's or the neural model's thread.
        sys.setswitchinterval(SWITCH_SECONDS)
        for name in STOP_SIGNALS:
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self._stops.put(None))
        incoming, outgoing = stdio.claim_streams()
        writer = stdio.Writer(outgoing)
        self._server.protocol.set_writer(writer)
        reader = threading.Thread(target=self._read, args=(incoming,), daemon=True)
        reader.start()
        while not (self._asked_to_stop() or writer.broken or self._server.editor_has_died()):
            self._tick()
        self._finish(reader)

    def _report_dead_thread(self, death: threading.ExceptHookArgs) -> None:
        """Python's own report would print the exception's message."""
        if isinstance(death.exc_value, Exception):
            self._dispatcher.report(death.exc_value)

    def _read(self, incoming: BinaryIO) -> None:
        with self._dispatcher.reporting():
            for body in stdio.bodies(incoming):
                with self._lock:
                    self._received += 1
                    self._dispatcher.receive(body)
                if self._dispatcher.exit_status is not None:
                    break
        self._stops.put(None)

    def _asked_to_stop(self) -> bool:
        try:
            self._stops.get(timeout=TICK_SECONDS)
        except Empty:
            return self._dispatcher.exit_status is not None
        return True

    def _tick(self) -> None:
        # The reader may be stuck on a full pipe, and signals must still be heard.
        if self._lock.acquire(timeout=TICK_SECONDS):
            with self._dispatcher.reporting():
                self._server.tick()
            self._lock.release()

    def _finish(self, reader: threading.Thread) -> NoReturn:
        """Handles the edits still in the pipe, saves and exits. The reader may stay blocked."""
        deadline = time.monotonic() + DRAIN_SECONDS
        while reader.is_alive() and time.monotonic() < deadline:
            received = self._received
            reader.join(QUIET_SECONDS)
            if received == self._received and not self._lock.locked():
                break
        self._lock.acquire(timeout=QUIET_SECONDS)
        with self._dispatcher.reporting():
            self._server.close()
        sys.exit(self._dispatcher.exit_status or 0)
