"""Types into a long document at a writer's pace, with the neural source on, and reports:

how many lists had its evidence, the round trips, the memory that a second editor adds, and the
server's CPU use when idle.
Run it on Linux from the repository's root, after `foreword neural install`:

    python -m tests.benchmarks.neural_typing BOOK.txt

The first 20,000 words of the text are opened as the document, and what follows is typed.
"""

import argparse
import json
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from foreword.files import find_texts, read_text
from tests.server.lsp.client import Client

KEYS_PER_WORD = 5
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


def cpu_seconds(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def private_megabytes(process):
    """What no other process shares. The weights are shared once a second editor has them open."""
    return psutil.Process(process.pid).memory_full_info().uss / 1e6


def type_at_pace(note, keys, words_a_minute):
    """The seconds from each key's edit to its list."""
    interval = 60 / words_a_minute / KEYS_PER_WORD
    start, round_trips = time.perf_counter(), []
    for count, key in enumerate(keys):
        # Finding positions takes the client a while, which must not give the server a head start.
        before = note.position()
        note.text, note.cursor = note.text + key, note.cursor + 1
        request = {"textDocument": {"uri": note.uri}, "position": note.position()}
        time.sleep(max(0, start + count * interval - time.perf_counter()))
        began = time.perf_counter()
        note.send_changes([{"range": {"start": before, "end": before}, "text": key}])
        note.client.request("textDocument/completion", request)
        round_trips.append(time.perf_counter() - began)
    return round_trips


def measure(document, keys, words_a_minute, home):
    own = {"FOREWORD_PROFILE": home / "profile", "XDG_CONFIG_HOME": home / "config"}
    command = [sys.executable, "-c", COUNTING_SERVER, "serve", home / "evidence"]
    with (
        Client({"neural.budgetMs": 60_000}, env=own) as first,
        Client(env=own, command=command) as client,
    ):
        first.open("The first editor has the model open. ").words()
        note = client.open(document)
        time.sleep(SECONDS_TO_START)
        if messages := client.messages():
            sys.exit(messages[0])
        at_start = cpu_seconds(client.process)
        round_trips = type_at_pace(note, keys, words_a_minute)
        at_end = cpu_seconds(client.process)
        time.sleep(IDLE_SECONDS)
        at_rest = cpu_seconds(client.process)
        time.sleep(IDLE_SECONDS)
        evidence = (home / "evidence").read_text().split()
        return {
            "lists": len(evidence),
            "percent_with_evidence": 100 * evidence.count("True") / len(evidence),
            "p50_ms": 1000 * np.percentile(round_trips, 50),
            "p99_ms": 1000 * np.percentile(round_trips, 99),
            "second_editor_mb": private_megabytes(client.process),
            "cpu_ms_a_key": 1000 * (at_end - at_start) / len(keys),
            "idle_cpu_ms_a_second": 1000 * (cpu_seconds(client.process) - at_rest) / IDLE_SECONDS,
        }


def main():
    parser = argparse.ArgumentParser(description="Types with the neural source on.")
    parser.add_argument("paths", nargs="+", type=Path, help="files or folders of prose")
    parser.add_argument("--document-words", type=int, default=20_000)
    parser.add_argument("--words", type=int, default=500, help="how many to type")
    parser.add_argument("--words-a-minute", type=int, default=100)
    options = parser.parse_args()
    words = re.findall(r"\S+\s*", "\n".join(map(read_text, find_texts(options.paths))))
    document, rest = words[: options.document_words], words[options.document_words :]
    if len(rest) < options.words:
        parser.error(f"the text has only {len(words)} words")
    keys = "".join(rest[: options.words])
    with tempfile.TemporaryDirectory() as home:
        figures = measure("".join(document), keys, options.words_a_minute, Path(home))
    print(json.dumps({name: round(value, 1) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
