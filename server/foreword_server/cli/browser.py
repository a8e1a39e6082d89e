"""`foreword browser`: sets up the browser extension."""

import click

from foreword_server.browser import installation

CHROMIUM_STEPS = """
In {names}:
  1. Open chrome://extensions, and switch on "Developer mode".
  2. Click "Load unpacked", and choose the folder {folder}
  If it is loaded already, click its reload arrow instead."""
FIREFOX_STEPS = """
In Firefox ESR, Developer Edition or Nightly:
  1. In about:config, set xpinstall.signatures.required to false.
  2. In about:addons, click the gear, then "Install Add-on From File", and choose {package}
In any other Firefox, until it is closed:
  In about:debugging, click "This Firefox", then "Load Temporary Add-on", and choose that file."""


@click.group("browser")
def command() -> None:
    """Set up the extension for Chrome, Chromium, Edge and Firefox."""


@command.command()
def install() -> None:
    """Let your browsers start Foreword, and say how to load the extension.

    Run it again after you upgrade or move Foreword, or add a browser.
    """
    browsers = installation.install()
    click.echo(f"Set up for {', '.join(browser.name for browser in browsers)}.")
    click.echo("Now load the extension, and then reload the pages that are open.")
    if names := [browser.name for browser in browsers if browser.family == "chromium"]:
        folder = installation.extension_folder()
        click.echo(CHROMIUM_STEPS.format(names=" or ".join(names), folder=folder))
    if any(browser.family == "firefox" for browser in browsers):
        click.echo(FIREFOX_STEPS.format(package=installation.firefox_package()))


@command.command()
def uninstall() -> None:
    """Undo `install`. Your profile and settings stay."""
    if names := ", ".join(browser.name for browser in installation.uninstall()):
        click.echo(f"Removed from {names}. Remove the extension on the browser's own page too.")
    else:
        click.echo("No browser was set up.")
