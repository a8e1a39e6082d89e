"""`foreword words`: the writer's own word list, in `config.toml`."""

from contextlib import closing

import click

from foreword import paths
from foreword.own_words import add_word, remove_word
from foreword.profile.profile import Profile
from foreword_server.cli.options import chosen_settings, warn


@click.group("words")
def command() -> None:
    """Add, remove or list your own words. All editors offer them, with exactly your capitals."""


@command.command()
@click.argument("words", nargs=-1, required=True)
def add(words: tuple[str, ...]) -> None:
    """Add WORDS. Put a name of several words in quotes."""
    with closing(Profile(paths.profile_folder(), chosen_settings().personal, warn)) as profile:
        for word in words:
            add_word(word, profile)
            click.echo(f"Added {word}.")


@command.command()
@click.argument("words", nargs=-1, required=True)
def remove(words: tuple[str, ...]) -> None:
    """Remove WORDS from the list. What your profile has learned is not touched."""
    for word in words:
        remove_word(word)
        click.echo(f"Removed {word}.")


@command.command("list")
def list_words() -> None:
    """Print your words, one to a line."""
    for word in chosen_settings().words:
        click.echo(word)
