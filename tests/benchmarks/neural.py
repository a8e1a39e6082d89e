"""Typing at a writer's pace with the installed neural model, while another editor has it open."""

import os
import sys
import time
from functools import partial
from unittest.mock import patch

import psutil

from foreword.paths import neural_record
from tests.benchmarks.drivers import Library, Server, run_command
from tests.benchmarks.keys import COMMAND_ROUNDS
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.benchmarks.timing import latency_of, medians, timed

INSTALLED = neural_record()
"""The user's own, looked up before the benchmark moves to folders of its own."""
DOCUMENT_WORDS = 2000, 20_000
TYPED_WORDS = 90
SECONDS_A_KEY = 60 / 100 / 5  # 100 words a minute.
SECONDS_TO_START = 8
IDLE_SECONDS = 3

# The real server, which also writes down whether each list got an answer from the network.
COUNTING_SERVER = """
import sys
from foreword import Predictor
from foreword.suggest.sources.neural import NeuralSource
from foreword_server.cli.main import main

answers, log = [], open(sys.argv.pop(), "w")

def predict(*arguments, real=NeuralSource.predict):
    answers.append(real(*arguments))
    return answers[-1]

def popup(*arguments, real=Predictor.popup):
    answers.clear()
    suggestions = real(*arguments)
    print(bool(answers) and answers[0] is not None, file=log, flush=True)
    return suggestions

NeuralSource.predict, Predictor.popup = predict, popup
main()
"""


def measure(inputs):
    print_heading("The neural model, at 100 words a minute")
    if not INSTALLED.exists():
        raise SystemExit("Run `foreword neural install` first.")
    data = inputs.new_path()
    (data / "foreword").mkdir(parents=True)
    (data / "foreword" / "neural").symlink_to(INSTALLED.parent)
    with patch.dict(os.environ, XDG_DATA_HOME=str(data)), Server(inputs.profile()) as first:
        first.configure({"neural.budgetMs": 60_000})
        first.open("The first editor has the model open. ")
        first.answer("")
        for words in DOCUMENT_WORDS:
            _measure_in(inputs, words)


def _measure_in(inputs, words):
    document, keys, log = inputs.prose(words) + "\n\n", inputs.typed(TYPED_WORDS), inputs.new_path()
    with Library(inputs.profile()) as library:
        in_process = _at_pace(library, document, keys)
    command = sys.executable, "-c", COUNTING_SERVER, "serve", log
    with Server(inputs.profile(), command=command) as server:
        round_trip = _at_pace(server, document, keys)
        process = psutil.Process(server.process.pid)
        time.sleep(IDLE_SECONDS)
        at_rest = sum(process.cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        idle_share = (sum(process.cpu_times()[:2]) - at_rest) / IDLE_SECONDS
        private_megabytes = server.private_megabytes()
    predict = partial(timed, run_command, inputs.profile(), "predict", document[-100_000:])
    evidence = log.read_text().split()[-len(keys) :]
    print_table(
        (f"In {words:,} words", ""),
        [
            ("Library, p50 / p99", " / ".join(map(duration, in_process))),
            ("LSP, p50 / p99", " / ".join(map(duration, round_trip))),
            ("`predict`", duration(medians({"": predict}, COMMAND_ROUNDS)[""])),
            ("Lists with neural evidence", f"{evidence.count('True') / len(evidence):.0%}"),
            ("Processor when idle", f"{idle_share:.1%}"),
        ],
    )
    print_targets(
        target("LSP p99", 1000 * round_trip.p99, "at most", 40, " ms"),
        target("Memory that a second editor adds", private_megabytes, "at most", 200, " MB"),
    )


def _at_pace(driver, document, keys):
    driver.open(document)
    driver.answer("")
    time.sleep(SECONDS_TO_START)
    start, seconds = time.perf_counter(), []
    for count, key in enumerate(keys):
        time.sleep(max(0, start + count * SECONDS_A_KEY - time.perf_counter()))
        seconds.append(timed(driver.answer, key))
    return latency_of(seconds)
