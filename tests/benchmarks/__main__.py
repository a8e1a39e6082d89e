"""Times every feature, and says whether each speed target is met.

Run it on a quiet Linux machine, from the repository's root:

    python -m tests.benchmarks TEXT... [--only NAME]...

TEXT is English prose, as files or folders: 50,000 words or more give realistic figures. Its end
is typed, and larger inputs are made from the rest. Your own profile and settings are not used.
"""

import argparse
import os
import tempfile
from pathlib import Path

from foreword.errors import ForewordError
from foreword.model.bundled import open_model
from tests.benchmarks import (
    browser,
    history,
    ibus,
    jobs,
    keys,
    memory,
    neural,
    peers,
    start,
    writing,
)
from tests.benchmarks.inputs import Inputs

PARTS = {
    "peers": peers.compare,
    "features": keys.features,
    "writing": writing.measure,
    "documents": keys.large_documents,
    "profile": keys.large_profile,
    "model": keys.large_model,
    "jobs": jobs.measure,
    "history": history.measure,
    "start": start.measure,
    "browser": browser.measure,
    "ibus": ibus.measure,
    "memory": memory.measure,
    "neural": neural.measure,
}
USUAL_PARTS = [name for name in PARTS if name not in ("memory", "neural")]


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.benchmarks",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("texts", metavar="TEXT", nargs="+", type=Path)
    parser.add_argument(
        "--only",
        action="append",
        choices=PARTS,
        help="repeatable; memory and neural run only when named",
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="foreword-benchmark-") as folder:
        for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "FOREWORD_PROFILE"):
            os.environ[name] = str(Path(folder, name.lower()))
        # The `foreword` command sets this, so the imports that it is compared with get it too.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        try:
            inputs = Inputs(arguments.texts, Path(folder))
        except ForewordError as error:
            parser.error(str(error))
        open_model("")  # Unpacked here, so that no part pays for it.
        for name in arguments.only or USUAL_PARTS:
            PARTS[name](inputs)


main()
