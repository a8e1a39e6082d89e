"""Work on whole files and profiles. Each job returns its seconds by library, LSP and command."""

import os
from functools import partial
from unittest.mock import patch

import tomlkit

from foreword.evaluation.evaluate import evaluate
from foreword.evaluation.sample import read_samples
from foreword.files import DEFAULT_ENCODING
from foreword.model.building.build import Options, build
from foreword.own_words import add_word
from foreword.paths import config_file
from foreword.profile.stored import StoredProfile
from foreword.readers.reader import prose_in
from foreword.settings import Personal, Settings
from tests.benchmarks.drivers import Library, Server, run_command
from tests.benchmarks.history import FORMATS
from tests.benchmarks.inputs import made_up_names
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.benchmarks.timing import timed

FORGOTTEN_WORD = "people"


def open_file(inputs, words):
    """Until the first suggestion at its end, in a program that is running already."""
    text = inputs.prose(words)

    def open_and_ask(driver):
        driver.open(text)
        driver.answer("")

    with Library(inputs.profile()) as library, _loaded_server(inputs.profile()) as server:
        return timed(open_and_ask, library), timed(open_and_ask, server), None


def forget(inputs, words):
    with Library(inputs.profile(words)) as library, _loaded_server(inputs.profile(words)) as server:
        return (
            timed(library.predictor.profile.forget, FORGOTTEN_WORD),
            timed(server.execute, "foreword.forget", FORGOTTEN_WORD),
            timed(run_command, inputs.profile(words), "profile", "forget", FORGOTTEN_WORD),
        )


def export(inputs, words):
    profile = inputs.profile(words)
    return (
        timed(_stored_profile(profile).export_to, inputs.new_path()),
        None,
        timed(run_command, profile, "profile", "export", inputs.new_path()),
    )


def import_(inputs, words):
    file = inputs.new_path()
    _stored_profile(inputs.profile(words)).export_to(file)
    return (
        timed(_stored_profile(inputs.profile()).import_from, file),
        None,
        timed(run_command, inputs.profile(), "profile", "import", file),
    )


def learn(suffix, make, inputs, words):
    file = inputs.new_path().with_suffix(suffix)
    file.write_bytes(make(inputs.prose(words)))
    with Library(inputs.profile()) as library, _loaded_server(inputs.profile()) as server:
        return (
            timed(lambda: library.predictor.profile.learn(prose_in(file), "plain")),
            timed(server.execute, "foreword.learnFile", file.as_uri()),
            timed(run_command, inputs.profile(), "profile", "learn", file),
        )


def sync(inputs, words):
    """A new machine takes in another's profile."""

    def folder():
        path = inputs.new_path()
        path.mkdir()
        _stored_profile(inputs.profile(words)).sync(path)
        return path

    return (
        timed(_stored_profile(inputs.profile()).sync, folder()),
        None,
        timed(run_command, inputs.profile(), "profile", "sync", folder()),
    )


def add_own_word(inputs, words):
    """To a list of so many."""
    config = {"XDG_CONFIG_HOME": str(inputs.new_path())}
    with patch.dict(os.environ, config), Library(inputs.profile()) as library:
        config_file().parent.mkdir(parents=True)
        config_file().write_text(tomlkit.dumps({"words": made_up_names(words)}))
        with _loaded_server(inputs.profile()) as server:
            return (
                timed(add_word, "Vexmoor", library.predictor.profile),
                timed(server.execute, "foreword.addWord", "Zyzzelda"),
                timed(run_command, inputs.profile(), "words", "add", "Odilene"),
            )


def build_model(inputs, words):
    file = inputs.file(words)
    return (
        timed(build, [(file, 1.0)], inputs.new_path(), Options(), _ignore, print),
        None,
        timed(run_command, inputs.profile(), "build", file, "-o", inputs.new_path()),
    )


def evaluate_text(inputs, words):
    file = inputs.file(2 * words)
    samples = read_samples([file], words, DEFAULT_ENCODING)
    return (
        timed(evaluate, samples, Settings(), _ignore),
        None,
        timed(run_command, inputs.profile(), "evaluate", file, "--words", words),
    )


JOBS = {
    "Open a file": (open_file, 20_000),
    "Learn": (partial(learn, ".txt", str.encode), 100_000),
    "Learn mail": (partial(learn, *FORMATS["Mail"]), 100_000),
    "Learn a .docx": (partial(learn, *FORMATS["Word"]), 100_000),
    "Add an own word": (add_own_word, 100),
    "Sync": (sync, 100_000),
    "Forget": (forget, 100_000),
    "Export": (export, 100_000),
    "Import": (import_, 100_000),
    "Build": (build_model, 100_000),
    "Evaluate": (evaluate_text, 500),
}
"""Each with its usual size, in words."""


def measure(inputs):
    print_heading("Jobs, at the usual size and ten times that")
    rows = [
        (name, f"{words:,}", *map(duration, job(inputs, words)))
        for name, (job, usual) in JOBS.items()
        for words in (usual, 10 * usual)
    ]
    print_table(("", "Words", "Library", "LSP", "Command"), rows)
    print_targets(
        target("`profile learn`", _learning_rate(inputs), "at least", 200_000, " words/s")
    )


def _learning_rate(inputs):
    """Over the whole process. The words of sentences that it skips as repeats do not count."""
    profile = inputs.profile()
    seconds = timed(run_command, profile, "profile", "learn", inputs.file(1_000_000))
    with Library(profile) as library:
        return library.predictor.profile.stats().words_learned / seconds


def _loaded_server(profile):
    server = Server(profile)
    server.execute("foreword.status")
    return server


def _stored_profile(profile):
    return StoredProfile(profile, Personal().max_entries, print)


def _ignore(*_):
    pass
