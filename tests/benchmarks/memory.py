"""The server's private memory over a long day, with a request after every key."""

from tests.benchmarks.drivers import Server
from tests.benchmarks.report import print_heading, print_table, print_targets, target
from tests.benchmarks.start import PROFILES

KEYS = 200_000
KEYS_A_DOCUMENT = 20_000


def measure(inputs):
    print_heading(f"Private memory over {KEYS:,} keys, in documents of {KEYS_A_DOCUMENT:,}")
    days = {name: _day(inputs, words) for name, words in PROFILES.items()}
    counts = range(KEYS_A_DOCUMENT, KEYS + 1, KEYS_A_DOCUMENT)
    rows = [(f"{keys:,}", *(f"{day[keys]:.1f}" for day in days.values())) for keys in counts]
    print_table(("Keys", *(f"MB, {name}" for name in days)), rows)
    for name, day in days.items():
        print_targets(
            target(f"The highest reading, {name}", max(day.values()), "at most", 100, " MB"),
            target(f"The end against halfway, {name}", day[KEYS] / day[KEYS // 2], "at most", 1.05),
        )


def _day(inputs, profile_words):
    """Megabytes, by the number of keys so far."""
    text, megabytes = inputs.document(KEYS), {}
    with Server(inputs.profile(profile_words)) as server:
        for start in range(0, KEYS, KEYS_A_DOCUMENT):
            server.open()
            for key in text[start : start + KEYS_A_DOCUMENT]:
                server.answer(key)
            megabytes[start + KEYS_A_DOCUMENT] = server.private_megabytes()
    return megabytes
