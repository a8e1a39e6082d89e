"""The server's private memory over a long day, with a request after every key."""

import psutil

from tests.benchmarks.drivers import Server
from tests.benchmarks.report import print_heading, print_table, print_targets, target

KEYS = 200_000
KEYS_A_DOCUMENT = 20_000


def measure(inputs):
    print_heading(f"Private memory over {KEYS:,} keys, in documents of {KEYS_A_DOCUMENT:,}")
    text, megabytes = inputs.document(KEYS), {}
    with Server(inputs.profile()) as server:
        for start in range(0, KEYS, KEYS_A_DOCUMENT):
            server.open()
            for key in text[start : start + KEYS_A_DOCUMENT]:
                server.answer(key)
            # The model and the profile are mapped files, which the system shares and may drop.
            memory = psutil.Process(server.process.pid).memory_info()
            megabytes[start + KEYS_A_DOCUMENT] = (memory.rss - memory.shared) / 1e6
    print_table(("Keys", "MB"), [(f"{keys:,}", f"{size:.1f}") for keys, size in megabytes.items()])
    growth = megabytes[KEYS] / megabytes[KEYS // 2]
    print_targets(
        target("The highest reading", max(megabytes.values()), "at most", 100, " MB"),
        target("The end against halfway", growth, "at most", 1.05),
    )
