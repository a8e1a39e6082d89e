"""`foreword profile`: teach, inspect, move and erase what Foreword has learned."""

from collections.abc import Iterator
from pathlib import Path

import click

from foreword import paths
from foreword.configuration import parse_assignments, resolve_settings
from foreword.errors import ForewordError, Notify, Report
from foreword.files import STANDARD_INPUT
from foreword.profile.exchange.exports import export_lines
from foreword.profile.profile import Profile
from foreword.profile.sentences import Text
from foreword.profile.storage.folder import set_paused
from foreword.profile.stored import StoredProfile
from foreword.readers.reader import Reader
from foreword.readers.sources import Finder, FoundPath
from foreword.readers.summary import what_was_read, what_was_skipped
from foreword.settings import Settings
from foreword_server.cli.options import (
    chosen_settings,
    encoding_option,
    from_option,
    privacy_test,
    set_option,
    warn,
)
from foreword_server.cli.progress import progress_bar

MOST_NAMED = 20
PATH = click.Path(path_type=Path, readable=False)


@click.group()
def command() -> None:
    """Teach, inspect, move or erase your personal profile."""


@command.command()
@click.argument("given", metavar="PATH...", nargs=-1, required=True, type=PATH)
@encoding_option
@from_option
@set_option
def learn(
    given: tuple[Path, ...], encoding: str, senders: tuple[str, ...], assignments: tuple[str, ...]
) -> None:
    """Learn from your earlier writing: files, folders, sent mail or a Git repository."""
    settings, faults = resolve_settings(parse_assignments(assignments))
    if faults and not settings.learning.enabled:  # The exclude patterns may be unreadable.
        raise ForewordError(" ".join(faults))
    finder, reader = Finder(privacy_test(settings)), Reader(encoding, senders)
    sources = finder.find(given)
    for line in _first_few(
        [
            f"Skipped: {path} is a secret file, or matches learning.exclude."
            for path in finder.private
        ]
    ):
        warn(line)
    unread: list[str] = []
    try:
        reader.check_senders(sources)
    except ForewordError as error:
        if not (sources := [source for source in sources if source.kind != "mail"]):
            raise
        unread.append(f"No mail was learned. {error}")
    with progress_bar() as report:
        words = _stored_profile(settings).learn(_texts(sources, reader, report, unread.append))
    click.echo(f"Learned {words:,} new words from {what_was_read(reader)}.")
    for line in what_was_skipped(finder, reader):
        click.echo(line)
    if unread := unread + reader.faults:
        raise ForewordError("\n".join(_first_few(unread)))


@command.command()
@click.argument("word")
def forget(word: str) -> None:
    """Erase a word from the profile, and stop offering it."""
    _stored_profile().forget(word)
    click.echo("Forgotten. `foreword profile allow` lets it be learned and offered again.")


@command.command()
@click.argument("word")
def allow(word: str) -> None:
    """Let a forgotten word be offered and learned again."""
    _stored_profile().allow(word)
    click.echo("Allowed.")


@command.command()
@click.argument("file", type=PATH)
def export(file: Path) -> None:
    """Write the whole profile to a readable file, or with - to standard output."""
    stored = _stored_profile()
    if file == STANDARD_INPUT:
        for lines in export_lines(stored.read()):
            click.echo(lines, nl=False)
    else:
        stored.export_to(file)
        click.echo(f"Exported to {click.format_filename(file)}.")


@command.command("import")
@click.argument("file", type=PATH)
@encoding_option
def import_(file: Path, encoding: str) -> None:
    """Merge an export into the profile. Importing it again changes nothing."""
    imported = _stored_profile().import_from(file, encoding)
    if imported.refused_words:
        warn(f"Left out {imported.refused_words:,} tokens that are not words or punctuation.")
    click.echo("Imported." if imported.has_news else "The profile has these counts already.")


@command.command()
@click.argument("folder", metavar="DIR", type=PATH)
def sync(folder: Path) -> None:
    """Exchange counts with your other machines through a synced folder."""
    _stored_profile().sync(folder, skipped=warn)
    click.echo(f"In step with {click.format_filename(folder)}.")


@command.command()
def stats() -> None:
    """Show how much the profile holds."""
    settings = chosen_settings()
    stored = _stored_profile(settings)
    counts = stored.read()
    profile = Profile(stored.folder)
    click.echo(f"Words learned  {profile.stats().words_learned:,}")
    click.echo(f"Trigrams       {counts.distinct_trigrams():,} of at most {stored.most_entries:,}")
    click.echo(f"Keys saved     {profile.stats().keys_saved:,}")
    click.echo(f"Devices        {len({each.device for each in counts.snapshots.values()}):,}")
    click.echo(f"Learning       {profile.learning_state(settings)}")
    click.echo(f"Folder         {stored.folder}")


@command.command("list")
@click.argument("prefix", default="")
@click.option("--order", type=click.IntRange(1, 3), default=1, help="Words in each phrase.")
@click.option("-n", "--limit", type=click.IntRange(1), help="Show only the first so many.")
def list_(prefix: str, order: int, limit: int | None) -> None:
    """List your words or phrases, commonest first: all, or those with a word that starts so."""
    found = _stored_profile().read().commonest(order, prefix)
    click.echo("".join(f"{uses}\t{phrase}\n" for phrase, uses in found[:limit]), nl=False)


@command.command()
def path() -> None:
    """Print the profile's folder."""
    click.echo(paths.profile_folder())


@command.command()
@click.confirmation_option(
    "-y", "--yes", prompt="Erase all that Foreword has learned on this machine?"
)
def reset() -> None:
    """Erase the profile, after asking. Exports and sync folders keep their copies."""
    _stored_profile(Settings()).reset()
    click.echo("The profile is empty.")


@command.command()
def pause() -> None:
    """Stop learning in every editor, until you resume."""
    set_paused(paths.profile_folder(), True)
    click.echo("Learning is paused in every editor.")


@command.command()
def resume() -> None:
    """Learn again after a pause."""
    set_paused(paths.profile_folder(), False)
    click.echo("Learning is no longer paused.")


def _stored_profile(settings: Settings | None = None) -> StoredProfile:
    most_entries = (settings or chosen_settings()).personal.max_entries
    return StoredProfile(paths.profile_folder(), most_entries, warn)


def _texts(
    sources: list[FoundPath], reader: Reader, report: Report, unread: Notify
) -> Iterator[Text]:
    """Skips a file that cannot be read. A second run does not count the others twice."""
    for done, source in enumerate(sources):
        report("Reading", done, len(sources))
        try:
            for writing in reader.writings(source):
                yield Text(writing.prose(), writing.name, writing.is_message)
        except ForewordError as error:
            unread(str(error))
    report("Saving", 0, None)


def _first_few(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_NAMED
    return [*lines[:MOST_NAMED], f"{more:,} more files were not learned."] if more > 1 else lines
