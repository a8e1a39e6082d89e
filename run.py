"""Sets this checkout up in `.venv`, then runs Foreword or its checks. It needs only Python.

python3 run.py predict "I am looking forward "    any `foreword` command
python3 run.py test [PYTEST ARGUMENT]...          lint, layers, types and tests
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PINS = ROOT / "constraints.txt"


def run(program: str, *arguments: str | Path, **options: Any) -> None:
    status = subprocess.call([PROGRAMS / program, *arguments], **options)
    if status:
        sys.exit(status)


def install(extras: str) -> None:
    """Installs again only when the requirements have changed."""
    requirements = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes() + extras.encode()
    stamp = VENV / f"installed-{hashlib.sha256(requirements).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing into {VENV}", file=sys.stderr)
    venv.create(VENV, with_pip=True)
    run(
        "python",
        "-m",
        "pip",
        "install",
        "-q",
        "-c",
        PINS,
        "-e",
        f"{ROOT}{extras}",
        stdout=sys.stderr,
    )
    stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Foreword needs Python 3.11 or newer.")
    if arguments[:1] != ["test"]:
        install("")
        run("foreword", *arguments)
        return
    install("[ibus,languages,test]")
    run("ruff", "format", "--check", "--quiet", cwd=ROOT)
    run("ruff", "check", cwd=ROOT)
    run("lint-imports", "--no-cache", "--no-logo", cwd=ROOT)
    run("mypy", cwd=ROOT)
    run("pytest", "-n", "2", "--dist", "loadfile", *arguments[1:], cwd=ROOT)


if __name__ == "__main__":
    main(sys.argv[1:])
