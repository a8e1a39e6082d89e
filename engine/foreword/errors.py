"""How the library tells the user of faults, and of progress."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import lmdb


class ForewordError(Exception):
    """A fault whose message names the cause and the remedy, and never quotes the writer's text."""


Notify: TypeAlias = Callable[[str], None]
"""Tells the user of a fault that Foreword works around. It may be called from any thread."""
Report: TypeAlias = Callable[[str, float, float | None], None]
"""Takes a stage's name, how much of it is done, and how much there is if that is known."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns a fault of the disk into a ForewordError that starts with `failure`."""
    try:
        yield
    except OSError as error:
        raise ForewordError(f"{failure}: {error.strerror or error}.") from None
    except lmdb.Error as error:
        raise ForewordError(f"{failure}: {error}.") from None


def how_to_add(extra: str) -> str:
    """Says how to install an extra, for each of the ways to install Foreword."""
    if os.environ.get("FOREWORD_CLIENT") == "vscode":
        return f"Foreword's commands in VS Code install it. For your own Python, add `{extra}`."
    from importlib.metadata import distribution  # Slow to import, and seldom needed.

    # Foreword is in no registry, so the command must name the place that it came from (PEP 610).
    origin = json.loads(distribution("foreword").read_text("direct_url.json") or "{}")
    address = origin.get("url", "ADDRESS")
    if origin.get("dir_info", {}).get("editable"):
        return f'In Foreword\'s folder, run `{sys.executable} -m pip install -e ".[{extra}]"`.'
    if vcs := origin.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if "requested_revision" in vcs else ""
        address = f"{vcs['vcs']}+{address}{revision}"
    return (
        f'Run `uv tool install "foreword[{extra}] @ {address}"`, or the same with '
        "`pipx install --force` or `pip install`, as you did before. "
        "In the brackets, also name any other extra that you have."
    )
