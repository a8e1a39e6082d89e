"""The `foreword` command: finds the subcommand, and turns known faults into one line."""

import atexit
import gc
import os
from importlib import import_module
from typing import Any

import click

from foreword.errors import ForewordError

SUBCOMMANDS = (
    "serve",
    "predict",
    "try",
    "profile",
    "build",
    "language",
    "neural",
    "evaluate",
    "tune",
    "doctor",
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
    # The subcommand is imported by now. No collection need walk all that, not even at exit.
    gc.freeze()
    gc.enable()


def main() -> None:
    # Our arrays are small: a BLAS thread pool only slows the start and spins between keys.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # Imports make many objects and little garbage.
    succeeded = False

    @atexit.register  # First, and so it runs last.
    def skip_teardown() -> None:
        """Freeing the model takes as long as loading it. Each command has flushed its output."""
        if succeeded:
            os._exit(0)

    try:
        foreword()
    except SystemExit as end:
        succeeded = not end.code
        raise
