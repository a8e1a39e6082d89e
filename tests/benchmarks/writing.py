"""What chaining, the writer's lists, a project, added languages and each markup do to a key."""

import random
import string
import time
from contextlib import ExitStack
from typing import get_args

from foreword.text.markup import Markup
from tests.benchmarks.drivers import Server, run_command
from tests.benchmarks.keys import FEATURE_WORDS, print_latencies
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.benchmarks.timing import race, requests_for

PLAIN = "Nothing added"
LANGUAGES = "de", "fr", "es"
WORDS_A_FILE = 400


def measure(inputs):
    print_heading("A round trip with lists, a project, languages and markups")
    requests, document = requests_for(inputs.typed(FEATURE_WORDS)), inputs.document(10_000) + "\n\n"
    with ExitStack() as stack:

        def server(settings=None, language="markdown", **options):
            started = stack.enter_context(Server(inputs.profile(), **options))
            started.configure(settings or {})
            started.open(document, language=language)
            started.answer("")
            return started

        drivers, reading = {PLAIN: server()}, []
        for size in 100, 1000:
            names = _names(size)
            lists = {"words": names, "shortcuts": dict.fromkeys(names[: size // 5], "Some text")}
            drivers[f"{size:,} words, {size // 5} shortcuts"] = server(lists)
        for files in 500, 5000:
            folder, began = _project(inputs, files), time.perf_counter()
            drivers[f"A project of {files:,} files"] = server(workspace=folder)
            _await_project(drivers[f"A project of {files:,} files"], document)
            reading.append((f"{files:,} files", duration(time.perf_counter() - began)))
        data = {"XDG_DATA_HOME": str(inputs.new_path())}
        for language in LANGUAGES:
            run_command(inputs.profile(), "language", "add", language, **data)
        drivers["Three added languages"] = server(**data)
        drivers |= {f"Markup {name}": server(language=name) for name in get_args(Markup)}
        latencies = race(drivers, requests)
        others = {
            "While 5,000 files are read": server(workspace=folder),
            "Accepting, and the next list": _Chain(server()),
        }
        more = race(others, requests[:500])
    print_latencies(latencies | more)
    print_table(("Project", "From the start until it is read"), reading)
    plain = latencies.pop(PLAIN).p50
    print_targets(
        *(target(name, each.p50 / plain, "at most", 1.3) for name, each in latencies.items())
    )


class _Chain:
    def __init__(self, server):
        self._server, self._items = server, []

    def answer(self, _):
        self._items = (
            self._server.accept(self._items[0]) if self._items else self._server.answer("I")
        )
        return self._items


def _names(count):
    chance = random.Random(0)
    return ["".join(chance.choices(string.ascii_lowercase, k=8)).title() for _ in range(count)]


def _project(inputs, files):
    """Each file has names of its own. The deepest, which is read last, has "Zyzzelda"."""
    folder, words, names = (
        inputs.new_path(),
        inputs.prose(files * WORDS_A_FILE).split(" "),
        _names(files),
    )
    (folder / "a" / "b").mkdir(parents=True)
    (folder / "a" / "b" / "last.md").write_text("We met Zyzzelda. " * 10)
    for number, name in enumerate(names):
        text = (
            " ".join(words[number * WORDS_A_FILE : (number + 1) * WORDS_A_FILE])
            + f" We met {name}." * 3
        )
        (folder / f"{number}.md").write_text(text, encoding="utf-8")
    return folder


def _await_project(server, document):
    server.open("We met Zyzz")
    while not any(item["label"] == "Zyzzelda" for item in server.answer("")):
        time.sleep(0.1)
    server.open(document)
