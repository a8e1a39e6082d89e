"""What the commands share: options, the settings that they choose, and warnings."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from foreword.configuration import parse_assignments, resolve_settings
from foreword.errors import ForewordError
from foreword.files import DEFAULT_ENCODING
from foreword.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])

# Nobody is typing, so the answer may wait for the neural source to load.
PATIENT = {"neural.budgetMs": 60_000}


def expanded(path: str) -> str:
    """Fills in ~ and %NAME% on Windows, for a path in a command that also takes prose."""
    return os.path.expandvars(os.path.expanduser(path)) if os.name == "nt" else path  # noqa: PTH111


def settings_options(command: Command) -> Command:
    model = click.option(
        "--model", metavar="DIR", type=expanded, help="A model's folder, or an added language."
    )
    return model(set_option(command))


def set_option(command: Command) -> Command:
    return click.option(
        "--set",
        "assignments",
        metavar="KEY=VALUE",
        multiple=True,
        help="A setting, as in smoothing=katz. Repeatable.",
    )(command)


def encoding_option(command: Command) -> Command:
    help_text = "The encoding of those files that are not UTF-8."
    return click.option("--encoding", default=DEFAULT_ENCODING, help=help_text)(command)


def from_option(command: Command) -> Command:
    return click.option(
        "--from",
        "senders",
        metavar="ADDRESS",
        multiple=True,
        callback=lambda _context, _option, given: tuple(map(_address, given)),
        help="Read only the mail and commits from this address, or from `anyone`. Repeatable.",
    )(command)


def _address(text: str) -> str:
    """Takes "Ann Lee <ann@example.org>" too, as mail programs copy it."""
    return text.rpartition("<")[2].strip("> ")


def privacy_test(settings: Settings) -> Callable[[Path], bool]:
    """Tells secret and excluded files."""
    from foreword.learning.privacy import is_excluded, pattern_faults  # `predict` needs neither.

    if faults := pattern_faults(settings.learning.exclude):
        raise ForewordError(" ".join(faults))
    return lambda path: is_excluded(str(path.absolute()), settings.learning.exclude)


def sample_options(command: Command) -> Command:
    texts = click.argument(
        "texts", nargs=-1, required=True, type=click.Path(path_type=Path, allow_dash=True)
    )
    words = click.option(
        "--words",
        type=click.IntRange(min=1),
        default=5000,
        show_default=True,
        help="Stop after this many words.",
    )
    return texts(words(encoding_option(from_option(command))))


def chosen_settings(
    model: str | None = None, assignments: tuple[str, ...] = (), patient: bool = True
) -> Settings:
    """A bad value on the command line stops the command. One in `config.toml` is only reported."""
    given = parse_assignments(assignments) | ({"model": model} if model else {})
    settings, faults = resolve_settings(PATIENT if patient else {}, given)
    shared_faults = resolve_settings()[1] if faults else []
    if own_faults := [fault for fault in faults if fault not in shared_faults]:
        raise ForewordError(" ".join(own_faults))
    for fault in shared_faults:
        warn(fault)
    return settings


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)
