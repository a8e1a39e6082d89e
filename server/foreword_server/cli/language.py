"""`foreword language`: starting models for languages other than English."""

import click

from foreword.model.building import languages
from foreword_server.cli.options import chosen_settings
from foreword_server.cli.progress import progress_bar


@click.group("language")
def command() -> None:
    """Add, list or remove starting models for other languages."""


@command.command()
@click.argument("language")
def add(language: str) -> None:
    """Build a model for LANGUAGE (such as de or fr) from word frequencies."""
    with progress_bar() as report:
        report("Building", 0, None)
        name = languages.add_language(language)
    click.echo(f"Added {name}. It knows common words, and learns phrases from your writing.")
    if pinned := chosen_settings().model:
        click.echo(f'The setting model = "{pinned}" pins one model. Remove it to use this one too.')
    else:
        click.echo("Each paragraph in that language now gets its words, in open editors too.")


@command.command("list")
def list_languages() -> None:
    """Show the languages that you have added, and those that you can."""
    click.echo(f"Added: {', '.join(languages.added_languages()) or 'none'}")
    click.echo(f"Available: {', '.join(languages.available_languages())}")


@command.command()
@click.argument("language")
def remove(language: str) -> None:
    """Delete the model of LANGUAGE. Your profile is not touched."""
    click.echo(f"Removed {languages.remove_language(language)}.")
