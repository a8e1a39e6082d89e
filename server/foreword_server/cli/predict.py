"""`foreword predict`: the suggestions for one piece of text."""

import json
import re
from pathlib import Path
from typing import get_args

import click

from foreword import paths
from foreword.errors import explained
from foreword.explanation import CLOUD_WORDS, explanation_page
from foreword.predictor import Predictor
from foreword.profile.profile import Profile
from foreword.settings import MAX_SUGGESTIONS
from foreword.suggest.suggester import Suggestion
from foreword.text.markup import Markup
from foreword_server.cli.options import chosen_settings, expanded, settings_options, warn
from foreword_server.cli.tables import print_table


class TakesProse(click.Command):
    """Takes an argument such as "- item" or "--- title" as text, and not as an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        texts = [arg for arg in args if re.match(r"-+\s", arg) and "--" not in args]
        others = [arg for arg in args if arg not in texts]
        return super().parse_args(ctx, [*others, "--", *texts] if texts else args)


@click.command("predict", cls=TakesProse)
@click.argument("text")
@click.option(
    "-n", "limit", type=click.IntRange(1, MAX_SUGGESTIONS), help="How many words.  [default: 6]"
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
@click.option(
    "--html",
    "page",
    metavar="[FILE]",
    type=click.Path(path_type=Path, allow_dash=True),
    is_flag=False,
    flag_value="-",
    help="Write a page with a table, a chart and a word cloud: to FILE, or standard output.",
)
@click.option(
    "--markup", type=click.Choice(get_args(Markup)), default="markdown", help="What TEXT is in."
)
@settings_options
def command(
    text: str,
    limit: int | None,
    as_json: bool,
    page: Path | None,
    markup: Markup,
    model: str | None,
    assignments: tuple[str, ...],
) -> None:
    """Suggest how TEXT goes on: the next word after a space, else the rest of the last word."""
    settings = chosen_settings(model, assignments)
    profile = Profile(paths.profile_folder(), settings.personal, warn)
    with Predictor(settings, profile=profile) as predictor:
        suggestions = predictor.suggest(text, limit, markup=markup)
        if page:
            many = predictor.suggest(text, CLOUD_WORDS, markup=markup)
            _write(page, explanation_page(text, suggestions, many))
    if as_json:
        click.echo(json.dumps([suggestion._asdict() for suggestion in suggestions]))
    elif page != Path("-"):
        _print(suggestions)


def _print(suggestions: list[Suggestion]) -> None:
    if not suggestions:
        click.echo("No suggestions: no known word fits, or the text does not end in prose.")
        return
    rows = [(each.word, each.percentage, each.source) for each in suggestions]
    print_table(("Word", "Probability", "Source"), rows, left=(0, 2))


def _write(page: Path, html: str) -> None:
    with (
        explained(f"{page} cannot be written"),
        click.open_file(expanded(str(page)), "w", encoding="utf-8", errors="replace") as file,
    ):
        file.write(html)
