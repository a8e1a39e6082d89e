"""How long a new process takes, against the imports that it cannot do without."""

import subprocess
import sys
import time
from functools import partial

from tests.benchmarks.drivers import Server, run_command
from tests.benchmarks.report import duration, print_heading, print_table, print_targets, target
from tests.benchmarks.timing import medians, timed

TEXT = "I am looking forward "
PROFILES = {"empty profile": 0, "1M words": 1_000_000}
ROUNDS = 15


def measure(inputs):
    print_heading(f"Start-up (medians of {ROUNDS} runs)")
    trials = {name: partial(_import, name) for name in ("numpy", "pygls.lsp.server")}
    limits = {}
    for size, words in PROFILES.items():
        profile = inputs.profile(words)
        predict = partial(timed, run_command, profile, "predict", TEXT)
        for name, trial, limit in (
            ("`predict`", predict, ("numpy", 3.5)),
            ("`predict --json`", partial(predict, "--json"), ("numpy", 3.5)),
            ("First suggestion by LSP", partial(_serve, profile), ("pygls.lsp.server", 2)),
        ):
            trials[f"{name}, {size}"], limits[f"{name}, {size}"] = trial, limit
    seconds = medians(trials, ROUNDS)
    print_table(("Import, or process", "Time"), [(n, duration(s)) for n, s in seconds.items()])
    no_cache = {"XDG_CACHE_HOME": str(inputs.new_path())}
    first_run = timed(run_command, inputs.profile(), "predict", TEXT, **no_cache)
    print_targets(
        *(
            target(f"{name}, against {module}", seconds[name] / seconds[module], "at most", limit)
            for name, (module, limit) in limits.items()
        ),
        target("The first `predict`, which unpacks the model", first_run, "at most", 5, " s"),
    )


def _import(module):
    return timed(subprocess.run, [sys.executable, "-c", f"import {module}"], check=True)


def _serve(profile):
    began = time.perf_counter()
    with Server(profile) as server:
        server.open(TEXT)
        if not server.answer(""):
            raise SystemExit("The server suggested nothing.")
        return time.perf_counter() - began
