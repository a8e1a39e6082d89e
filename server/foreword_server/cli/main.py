"""The `foreword` command: finds the subcommand, and turns known faults into one line."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from foreword.errors import ForewordError

SUBCOMMANDS = (
    "serve",
    "predict",
    "try",
    "profile",
    "words",
    "build",
    "language",
    "neural",
    "browser",
    "ibus",
    "evaluate",
    "tune",
    "doctor",
)
# Windows' shells leave *, ~ and %NAME% to the program. Expanding them would change prose.
TAKE_PATHS = (
    "build",
    "evaluate",
    "tune",
    "neural install",
    "profile learn",
    "profile export",
    "profile import",
    "profile sync",
)


class Subcommands(click.Group):
    """Imports only the subcommand that runs, so that `predict` never pays for pygls."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        module = "try_out" if cmd_name == "try" else cmd_name
        command: click.Command = import_module(f"{__package__}.{module}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ForewordError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="foreword")
def foreword() -> None:
    """Foreword finishes your words as you write, and learns your phrasing."""


def _prepare_streams() -> None:
    """Pipes and files carry UTF-8. A terminal keeps its encoding, and escapes what that lacks."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif stream.isatty():
            stream.reconfigure(errors="backslashreplace")
        else:
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # Restart in UTF-8 mode: otherwise only files with ASCII names could be opened.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    _prepare_streams()
    # Our arrays are small: a BLAS thread pool only slows the start and spins between keys.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        foreword(windows_expand_args=" ".join(sys.argv[1:3]).startswith(TAKE_PATHS))
    except OSError as error:
        with suppress(OSError):  # On a full disk, Python would try the output again as it exits.
            sys.stdout.close()
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: Out of memory.")
