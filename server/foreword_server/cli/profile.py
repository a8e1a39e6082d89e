"""`foreword profile`: teach, inspect, move and erase what Foreword has learned."""

from collections.abc import Iterator
from pathlib import Path

import click

from foreword import paths
from foreword.configuration import resolve_settings
from foreword.errors import ForewordError, Notify, Report
from foreword.files import STANDARD_INPUT, find_texts, plain_name, read_limited
from foreword.learning.privacy import is_excluded, pattern_faults
from foreword.profile.exchange.exports import export_lines
from foreword.profile.profile import Profile
from foreword.profile.storage.folder import set_paused
from foreword.profile.stored import StoredProfile
from foreword.settings import Settings
from foreword.text.markup import markup_of, prose_of
from foreword_server.cli.options import chosen_settings, encoding_option, warn
from foreword_server.cli.progress import progress_bar

MOST_TEXT_BYTES = 50_000_000
PATH = click.Path(path_type=Path, readable=False)


@click.group()
def command() -> None:
    """Teach, inspect, move or erase your personal profile."""


@command.command()
@click.argument("sources", metavar="PATH...", nargs=-1, required=True, type=PATH)
@encoding_option
def learn(sources: tuple[Path, ...], encoding: str) -> None:
    """Learn from your earlier writing: text, Markdown or LaTeX files, or folders of them."""
    settings, faults = resolve_settings()
    if faults and not settings.learning.enabled:  # The exclude patterns may be unreadable.
        raise ForewordError(" ".join(faults))
    if faults := pattern_faults(settings.learning.exclude):
        raise ForewordError(" ".join(faults))
    files = []
    for path in find_texts(sources):
        if is_excluded(str(path.absolute()), settings.learning.exclude):
            warn(f"Skipped: {path} is a secret file, or matches learning.exclude.")
        else:
            files.append(path)
    unread: list[str] = []
    with progress_bar() as report:
        words = _stored_profile(settings).learn(_prose(files, encoding, report, unread.append))
    read = len(files) - len(unread)
    click.echo(f"Learned {words:,} new words from {read:,} file{'s' * (read != 1)}.")
    if unread:
        raise ForewordError("\n".join(unread))


@command.command()
@click.argument("word")
def forget(word: str) -> None:
    """Erase a word from the profile, and stop offering it."""
    _stored_profile().forget(word)
    click.echo("Forgotten. To undo this, use `foreword profile allow`.")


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


def _prose(
    files: list[Path],
    encoding: str,
    report: Report,
    unread: Notify,
) -> Iterator[str]:
    """Skips a file that cannot be read. A second run does not count the others twice."""
    for done, file in enumerate(files):
        report("Reading", done, len(files))
        try:
            text = "".join(read_limited(file, encoding, MOST_TEXT_BYTES))
        except ForewordError as error:
            unread(str(error))
        else:
            yield prose_of(text, markup_of(plain_name(file)))
    report("Saving", 0, None)
