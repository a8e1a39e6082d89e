"""How the library tells the user of faults, and of progress."""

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
    wanted = f'".[{extra}]"'
    return (
        f"In Foreword's folder, install it again the way you did: "
        f"`pipx install --force {wanted}`, `uv tool install {wanted}`"
        f" or `{sys.executable} -m pip install {wanted}`."
    )
