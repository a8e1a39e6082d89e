"""What lists, languages, markups, a project, fields and chaining do to a key."""

import os
import time
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple, get_args
from unittest.mock import patch

import tomlkit

from foreword.text.markup import Markup
from tests.benchmarks.drivers import Library, Server, run_command
from tests.benchmarks.inputs import made_up_names
from tests.benchmarks.keys import COMMAND_ROUNDS, FEATURE_WORDS, print_latencies
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.benchmarks.timing import medians, race, requests_for, timed

PLAIN = "Nothing added"
LANGUAGES = "de", "fr", "es"
WORDS_A_FILE = 400
CHARACTERS_OF_A_CHAPTER = 20_000


class Size(NamedTuple):
    characters: int
    words: int
    files: int
    open_documents: int


SIZES = {"usual": Size(10_000, 100, 500, 2), "10x": Size(100_000, 1000, 5000, 20)}


class SetUp(NamedTuple):
    variables: dict[str, str]
    """The folders with its settings and languages."""
    markup: str = "markdown"


def measure(inputs):
    print_heading(
        "A key with lists, languages, markups and a project (usual: a 10 kB document, "
        "100 listed words, 500 files and 2 other documents)"
    )
    requests, languages = requests_for(inputs.typed(FEATURE_WORDS)), str(inputs.new_path())
    for language in LANGUAGES:
        run_command(inputs.profile(), "language", "add", language, XDG_DATA_HOME=languages)
    columns = {}
    for name, size in SIZES.items():
        set_ups, document = _set_ups(inputs, size, languages), inputs.document(size.characters)
        for interface, kind in ("Library", Library), ("LSP", Server):
            columns[f"{interface}, {name}"] = _keys(inputs, kind, set_ups, size, requests)
        columns[f"`predict`, {name}"] = _commands(inputs, set_ups, document)
    rows = [
        (name, *(duration(column.get(name)) for column in columns.values()))
        for name in columns["LSP, usual"]
    ]
    print_table(("p50", *columns), rows)
    _waits(inputs, SIZES["10x"], requests)
    print_targets(*(_slowest(name, column) for name, column in columns.items()))


def _set_ups(inputs, size, languages):
    plain = {name: os.environ[name] for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
    names, config = made_up_names(size.words), inputs.new_path()
    lists = {"words": names, "shortcuts": dict.fromkeys(names[: size.words // 5], "Some text")}
    (config / "foreword").mkdir(parents=True)
    (config / "foreword" / "config.toml").write_text(tomlkit.dumps(lists))
    return {
        PLAIN: SetUp(plain),
        "Words and shortcuts": SetUp(plain | {"XDG_CONFIG_HOME": str(config)}),
        "Three added languages": SetUp(plain | {"XDG_DATA_HOME": languages}),
    } | {f"Markup {name}": SetUp(plain, name) for name in get_args(Markup) if name != "markdown"}


def _keys(inputs, kind, set_ups, size, requests):
    document, drivers = inputs.document(size.characters) + "\n\n", {}
    with patch.dict(os.environ), ExitStack() as stack:
        for name, (variables, markup) in set_ups.items():
            drivers[name] = stack.enter_context(kind(inputs.profile(), **variables))
            drivers[name].open(document, language=markup)
        if kind is Server:
            drivers |= _only_in_editors(inputs, stack, size, document)
        for driver in drivers.values():
            driver.answer("")
        return {name: latency.p50 for name, latency in race(drivers, requests).items()}


def _only_in_editors(inputs, stack, size, document):
    field, tabs, project = (
        stack.enter_context(Server(inputs.profile(), workspace))
        for workspace in (None, None, _project(inputs, size.files))
    )
    field.open(document, language="plain", site="example.org")
    _open_chapters(inputs, tabs, size.open_documents)
    tabs.open(document, keeps_last=True)
    _await_project(project)
    project.open(document)
    return {"A field on a site": field, "Other open documents": tabs, "A project": project}


def _commands(inputs, set_ups, document):
    predict = partial(timed, run_command, inputs.profile(), "predict", f"{document}\n\nThey kn")
    trials = {
        name: partial(predict, "--markup", markup, **variables)
        for name, (variables, markup) in set_ups.items()
    }
    return medians(trials, COMMAND_ROUNDS)


def _waits(inputs, size, requests):
    """What happens once, or only for a while."""
    folder = _project(inputs, size.files)
    with Server(inputs.profile()) as server:
        server.open(inputs.document(size.characters) + "\n\n")
        latencies = race({"Accepting, and the next list": _Chain(server)}, requests[:500])
        _open_chapters(inputs, server, size.open_documents)
        server.execute("foreword.status")
        waits = {f"The first list beside {size.open_documents} chapters": timed(server.answer, "")}
    with Server(inputs.profile(), folder) as server:
        server.open()
        latencies |= race({f"A key while {size.files:,} files are read": server}, requests[:500])
    with Server(inputs.profile(), folder) as server:
        waits[f"Reading {size.files:,} files"] = timed(_await_project, server)
    print_latencies(latencies)
    print_table(("", "Time"), [(name, duration(seconds)) for name, seconds in waits.items()])


def _slowest(column, p50):
    name = max(p50, key=p50.get)
    return target(f"{column}: the slowest ({name})", p50[name] / p50[PLAIN], "at most", 1.3)


class _Chain:
    def __init__(self, server):
        self._server, self._items = server, []

    def answer(self, _):
        self._items = (
            self._server.accept(self._items[0]) if self._items else self._server.answer("I")
        )
        return self._items


def _project(inputs, files):
    """Each file has names of its own. The deepest, which is read last, has "Zyzzelda"."""
    folder, words, names = (
        inputs.new_path(),
        inputs.prose(files * WORDS_A_FILE).split(" "),
        made_up_names(files),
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


def _await_project(server):
    server.open("We met Zyzz")
    while not any(item["label"] == "Zyzzelda" for item in server.answer("")):
        time.sleep(0.1)


def _open_chapters(inputs, server, count):
    book = inputs.document(count * CHARACTERS_OF_A_CHAPTER)
    for start in range(0, len(book), CHARACTERS_OF_A_CHAPTER):
        server.open(book[start : start + CHARACTERS_OF_A_CHAPTER] + "\n\n", keeps_last=True)
