"""The native messaging host: a relay between the extension and `foreword serve`.

Both sides speak LSP's JSON. The browser puts a four-byte length before each message, and the
server a Content-Length header.
"""

import struct
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, cast

from foreword_server.lsp import stdio

LENGTH = struct.Struct("=I")


def main() -> None:
    """Ignores its arguments, in which the browser names the extension that it has let in."""
    from_browser, to_browser = stdio.claim_streams()
    command = [str(Path(sys.argv[0]).with_name("foreword")), "serve"]
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    threading.Thread(target=_to_server, args=(from_browser, server.stdin), daemon=True).start()
    # Reads to the end even if the browser has gone, so that the server can finish saving.
    writer = stdio.Writer(to_browser)
    for body in stdio.bodies(cast(BinaryIO, server.stdout)):
        if body:
            writer.write(LENGTH.pack(len(body)) + body)
    sys.exit(server.wait())


def _to_server(browser: BinaryIO, server: BinaryIO) -> None:
    """Closing the server's input makes it save and end."""
    with suppress(OSError), server:
        while len(header := browser.read(LENGTH.size)) == LENGTH.size:
            [length] = LENGTH.unpack(header)
            server.write(stdio.frame(browser.read(length).decode(errors="replace")))
            server.flush()
