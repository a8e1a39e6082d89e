"""The input method, through a real IBus: how long a key is held up, and when its list shows."""

import asyncio
import shutil
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.drivers import Server
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.benchmarks.timing import timed

WORDS = 100
PLAIN_ENGINE = "xkb:us::eng"
SECONDS_FOR_A_LIST = 0.02


def measure(inputs):
    text = " ".join(inputs.typed(WORDS).split()).encode("ascii", "ignore").decode()
    print_heading(f"The input method ({len(text):,} keys)")
    if not (shutil.which("ibus-daemon") and find_spec("dbus_fast")):
        print("NOT MEASURED: it needs IBus, and the extra `ibus`.\n")
        return
    from tests.clients.ibus import Desktop, Field

    home = inputs.new_path()
    home.mkdir()
    with Desktop(home) as desktop:
        Field(desktop)
        desktop.call("SetGlobalEngine", "s", PLAIN_ENGINE)
        plain, _, _ = type_text(Field(desktop), text, desktop.daemon)
        desktop.choose_foreword()
        Field(desktop).offer("Thank you very m", "much")
        server = desktop.server()
        engine = server.parent()
        keys, lists, busy = type_text(Field(desktop), text, engine, wait=True)
        field = Field(desktop)
        server.suspend()
        try:
            hung, _, busy_alone = type_text(field, text, engine)
        finally:
            server.resume()
    with Server(inputs.profile()) as editor:
        editor.open()
        editor.answer("")
        bare = [timed(editor.answer, key) for key in text]
    times = {
        "A key, with IBus's plain keyboard": plain,
        "A key, with Foreword": keys,
        "A key, while the server hangs": hung,
        f"Key to list ({len(lists):,} lists)": lists,
        "A bare LSP round trip": bare,
    }
    rows = [
        (what, duration(median(seconds)), duration(quantiles(seconds, n=100)[-1]))
        for what, seconds in times.items()
    ]
    print_table(("What", "p50", "p99"), rows)
    print(
        f"The input method's own processor time, p50: {duration(median(busy_alone))} for a key, "
        f"and {duration(median(busy))} with its list.\n"
    )
    print_targets(
        target("A key's p50", 1000 * median(keys), "at most", 2, " ms"),
        target("A key's p50 while the server hangs", 1000 * median(hung), "at most", 2, " ms"),
        target("Key to list, p50", 1000 * median(lists), "at most", 16, " ms"),
    )


def processor_time(process):
    """psutil counts only hundredths of a second."""
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9


def type_text(field, text, engine, *, wait=False):
    """The seconds until each key comes back, until each list shows, and that the engine works."""
    desktop, keys, lists, busy = field.desktop, [], [], []
    for key in text:
        shown = desktop.loop.create_future()
        desktop.on_list = lambda shown=shown: shown.done() or shown.set_result(time.perf_counter())
        used, began = processor_time(engine), time.perf_counter()
        field.call("ProcessKeyEvent", "uuu", ord(key), 0, 0)
        keys.append(time.perf_counter() - began)
        field.text += key
        field.report()
        if wait:
            desktop.loop.run_until_complete(asyncio.wait([shown], timeout=SECONDS_FOR_A_LIST))
        if wait and not shown.done():
            desktop.settle()  # Either the list is late, or this key has none.
        else:
            busy.append(processor_time(engine) - used)
        if shown.done():
            lists.append(shown.result() - began)
    return keys, lists, busy
