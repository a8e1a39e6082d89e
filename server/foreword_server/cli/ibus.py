"""`foreword ibus`: sets up the input method, which is in clients/ibus."""

import shutil
import sys
from importlib.metadata import version
from importlib.util import find_spec

import click
import platformdirs

from foreword import paths
from foreword.configuration import resolve_settings
from foreword.errors import ForewordError, how_to_add
from foreword_ibus import keyboard, registration
from foreword_ibus.field import uri_of

FOREWORD = (sys.executable, "-P", "-c", "from foreword_server.cli.main import main; main()")


@click.group("ibus")
def command() -> None:
    """Set up the input method, for Linux applications."""


@command.command()
def install() -> None:
    """Register the input method with IBus, for this user."""
    _require_parts()
    _registration().install([*FOREWORD, "ibus", "run"], version("foreword"))
    click.echo("The input method is installed. To use it:")
    if registration.SYSTEM_CACHE.exists():
        click.echo(f"- {_copy_as_root()}")
    click.echo("- Run `ibus restart`, or log in again.")
    click.echo("- Add English > Foreword to your input sources: in GNOME's Settings > Keyboard,")
    click.echo("  and on other desktops in `ibus-setup`.")
    click.echo("It learns in no application until you tick “Learn in …” in its menu.")


@command.command()
def uninstall() -> None:
    """Remove the input method. Your profile and settings stay."""
    if _registration().uninstall():
        click.echo("The input method is removed. Run `ibus restart`, or log in again.")
    else:
        click.echo("The input method is not installed.")


@command.command()
@click.argument("application")
@click.option("--off", is_flag=True, help="Stop learning there.")
def learn(application: str, off: bool) -> None:
    """Learn from what you type in APPLICATION, which is named as in the input method's menu."""
    from foreword import switches

    switches.learn_in(uri_of(application.strip()), not off)
    click.echo(f"Learning is {'off' if off else 'allowed'} in {application}.")


@command.command()
@click.argument("application")
@click.option("--off", is_flag=True, help="Offer and learn nothing there.")
def suggest(application: str, off: bool) -> None:
    """Switch suggestions back on in APPLICATION, or off with --off."""
    from foreword import switches

    switches.enable_in(uri_of(application.strip()), not off)
    click.echo(f"Foreword is {'off' if off else 'on'} in {application}.")


@command.command(hidden=True)
def run() -> None:
    """Be the engine. IBus starts this."""
    import asyncio

    _require_parts()
    from foreword_ibus import engine

    asyncio.run(engine.run([*FOREWORD, "serve"], _allowed))


def check() -> str:
    """A line for `foreword doctor`. A fault is raised, as ForewordError or OSError."""
    if sys.platform != "linux":
        return "the input method is for Linux only"
    installed = _registration()
    if not installed.component.exists():
        return "not installed. For suggestions in any application, run `foreword ibus install`."
    _require_parts()
    if not installed.program().exists():
        raise ForewordError(f"{installed.program()} has gone. Run `foreword ibus install` again.")
    listed = registration.is_listed()
    if listed is False:
        remedy = "Run `foreword ibus install`, then `ibus restart`."
        if registration.SYSTEM_CACHE.exists():
            remedy = f"{_copy_as_root()} Then run `ibus restart`."
        raise ForewordError(f"IBus does not list Foreword. {remedy}")
    state = "installed" if listed else "installed, but IBus is not running"
    return f"{state}; it learns in {', '.join(sorted(_allowed())) or 'no application'}"


def _allowed() -> set[str]:
    entries = resolve_settings()[0].learning.applications
    return {entry.lower().strip().removeprefix("app:").strip() for entry in entries}


def _registration() -> registration.Registration:
    return registration.Registration(
        component=paths.data_folder() / "ibus" / "foreword.xml",
        environment=platformdirs.user_config_path() / "environment.d" / "60-foreword-ibus.conf",
    )


def _require_parts() -> None:
    if sys.platform != "linux":
        raise ForewordError("The input method is for Linux only.")
    if find_spec("dbus_fast") is None:
        raise ForewordError(f"The input method needs the extra `ibus`. {how_to_add('ibus')}")
    if shutil.which("ibus") is None:
        raise ForewordError("IBus is not installed. Get your system's package `ibus`.")
    keyboard.Composer()  # Without libxkbcommon or its tables, dead keys would stop working.


def _copy_as_root() -> str:
    installed = _registration()
    return (
        "This system's IBus looks only in its own folder. Run "
        f"`sudo cp {installed.component} {installed.other_folders()[-1]}`."
    )
