"""How the library reports what a user can put right."""

from collections.abc import Callable
from typing import TypeAlias


class ForewordError(Exception):
    """A fault whose message names the cause and the remedy, and never quotes the writer's text."""


Notify: TypeAlias = Callable[[str], None]
"""Tells the user of a fault that Foreword works around. It may be called from any thread."""
