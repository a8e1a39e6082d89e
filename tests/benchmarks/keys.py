"""What one key costs: for each feature, in a large document, and with a large profile."""

from contextlib import ExitStack
from functools import partial
from typing import get_args

from foreword.settings import Smoothing
from tests.benchmarks.drivers import Library, Server, run_command
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.benchmarks.timing import medians, mistyped_requests_for, race, requests_for, timed

INTERFACES = {"Library": Library, "LSP": Server}
SIZES = {"usual": (10_000, 100_000), "10x": (100_000, 1_000_000)}
"""The document's characters, and the profile's words."""
FEATURE_WORDS = 400
COMMAND_ROUNDS = 3
MODEL_WORDS = (500_000, 5_000_000)


def features(inputs):
    print_heading("A key, by feature (usual: a 10 kB document and a profile of 100,000 words)")
    text = inputs.typed(FEATURE_WORDS)
    requests = requests_for(text)
    latencies = {
        "Completion": _feature(inputs, requests),
        "Ghost text": _feature(inputs, requests, ghost_text=True),
        "Typo matching": _feature(inputs, mistyped_requests_for(inputs.typed())),
    }
    methods = {
        name: _feature(inputs, requests, {"smoothing": name}) for name in get_args(Smoothing)
    }
    rows = [
        (name, *(f"{duration(each.p50)} / {duration(each.p99)}" for each in found.values()))
        for name, found in (latencies | methods).items()
    ]
    print_table(("p50 / p99", *latencies["Completion"]), rows)
    _commands(inputs)
    print_targets(*(_slowest_method(methods, column) for column in latencies["Completion"]))


def _feature(inputs, requests, settings=None, ghost_text=False):
    drivers = {}
    with ExitStack() as stack:
        for interface, kind in INTERFACES.items():
            for size, (characters, words) in SIZES.items():
                driver = stack.enter_context(kind(inputs.profile(words)))
                driver.configure(settings or {})
                driver.ghost_text = ghost_text
                drivers[f"{interface}, {size}"] = _opened(driver, inputs.document(characters))
        return race(drivers, requests)


def _opened(driver, text, gap="\n\n"):
    """Leaves the cursor in the middle of the text, with all loading done."""
    middle = text.find(" ", len(text) // 2)
    driver.open(text[:middle] + gap, gap + text[middle + 1 :])
    driver.answer("")
    return driver


def _slowest_method(methods, column):
    p50 = {name: found[column].p50 for name, found in methods.items()}
    ratio = max(p50.values()) / p50["kneser-ney"]
    return target(f"Slowest method against the default ({column})", ratio, "at most", 2)


def _commands(inputs):
    cases = {"Completion": ("They kn",), "Typo matching": ("They konw",)}
    cases |= {name: ("They ", "--set", f"smoothing={name}") for name in get_args(Smoothing)}
    sizes = {
        size: (inputs.profile(words), inputs.document(characters))
        for size, (characters, words) in SIZES.items()
    }
    rows = []
    for name, (ending, *options) in cases.items():
        trials = {
            size: partial(timed, run_command, profile, "predict", f"{text}\n\n{ending}", *options)
            for size, (profile, text) in sizes.items()
        }
        rows.append((name, *map(duration, medians(trials, COMMAND_ROUNDS).values())))
    print_table(("`foreword predict`, whole process", *SIZES), rows)


def large_documents(inputs):
    print_heading("A key in the middle of a large document")
    book = inputs.document(10_000_000)
    line = " ".join(book[:2_000_000].split())[:1_000_000]
    requests = requests_for(" ".join(inputs.typed(2 * FEATURE_WORDS).split()))
    documents = {
        "10 kB document": (book[:10_000], "\n\n"),
        "10 MB document": (book, "\n\n"),
        "1 MB line": (line, " "),
    }
    latencies, targets = {}, []
    for interface, kind in INTERFACES.items():
        with ExitStack() as stack:
            drivers = {
                f"{interface}, {name}": _opened(stack.enter_context(kind(inputs.profile())), *text)
                for name, text in documents.items()
            }
            latencies |= race(drivers, requests)
        small, *others = drivers
        for large in others:
            ratio = latencies[large].p50 / latencies[small].p50
            targets.append(target(f"{large}: p50 against 10 kB", ratio, "at most", 2))
    print_latencies(latencies)
    print_targets(*targets)


def large_profile(inputs):
    print_heading("A round trip with a large profile")
    requests = requests_for(inputs.typed())
    with Server(inputs.profile()) as empty, Server(inputs.profile(1_000_000)) as full:
        drivers = {"Empty": _opened(empty, ""), "1M words": _opened(full, "")}
        latencies = race(drivers, requests)
    print_latencies(latencies)
    ratio = latencies["1M words"].p50 / latencies["Empty"].p50
    print_targets(target("p50 with 1M words against an empty profile", ratio, "at most", 1.3))


def large_model(inputs):
    print_heading("A round trip with a large model")
    with ExitStack() as stack:
        drivers = {}
        for words in MODEL_WORDS:
            model = inputs.new_path()
            run_command(inputs.profile(), "build", inputs.file(words), "-o", model)
            server = stack.enter_context(Server(inputs.profile()))
            server.configure({"model": str(model)})
            drivers[f"Built from {words:,} words"] = _opened(server, "")
        latencies = race(drivers, requests_for(inputs.typed()))
    print_latencies(latencies)
    usual, large = latencies.values()
    print_targets(target("p50 with ten times the text", large.p50 / usual.p50, "at most", 1.3))


def print_latencies(latencies):
    rows = [(name, *map(duration, latency)) for name, latency in latencies.items()]
    print_table(("", "p50", "p99"), rows)
