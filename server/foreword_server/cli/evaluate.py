"""`foreword evaluate`: how well one smoothing method, or each of them, predicts some text."""

from functools import partial
from pathlib import Path
from typing import get_args

import click
import msgspec
from msgspec.structs import replace

from foreword.evaluation.evaluate import evaluate
from foreword.evaluation.sample import read_samples
from foreword.evaluation.typist import FLOW, LETTERS_GIVEN, TOPS, TypingResults
from foreword.settings import Smoothing
from foreword_server.cli.options import chosen_settings, sample_options, settings_options
from foreword_server.cli.progress import progress_bar
from foreword_server.cli.tables import print_table

SAVINGS = {
    "first": "Keys saved, first item",
    FLOW: "Keys saved, first item with chaining and phrases",
    "list": "Keys saved, every list",
    "unasked": "Keys saved, lists that open by themselves",
}


@click.command("evaluate")
@sample_options
@click.option("--all", "every_method", is_flag=True, help="Compare all the smoothing methods.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
@settings_options
def command(
    texts: tuple[Path, ...],
    words: int,
    encoding: str,
    senders: tuple[str, ...],
    every_method: bool,
    as_json: bool,
    model: str | None,
    assignments: tuple[str, ...],
) -> None:
    """Type TEXTS as a new writer, and report accuracy and keys saved.

    Your own profile is neither read nor changed. All figures but perplexity are percentages.
    """
    settings = chosen_settings(model, assignments)
    samples = read_samples(texts, words, encoding, senders)
    total = sum(len(sample.words) for sample in samples)
    results: dict[str, dict[str, float]] = {}
    with progress_bar() as report:
        for method in get_args(Smoothing) if every_method else [settings.smoothing]:
            found = evaluate(samples, replace(settings, smoothing=method), partial(report, method))
            results[method] = _percentages(found.typing) | {
                "Coverage": 100 * found.coverage,
                "Perplexity": found.perplexity,
            }
    if as_json:
        click.echo(msgspec.json.encode({"words": total, "methods": results}))
    else:
        names = results[method]
        rows = [[name, *(f"{column[name]:.1f}" for column in results.values())] for name in names]
        print_table([f"{total:,} words", *results], rows)


def _percentages(typing: TypingResults) -> dict[str, float]:
    shares = {
        f"Top-{top}, {letters} typed": typing.accuracy(letters, top)
        for letters in LETTERS_GIVEN
        for top in TOPS
    }
    shares |= {name: typing.keys_saved(way) for way, name in SAVINGS.items()}
    shares["Ghost text shown"] = typing.ghosts / max(typing.ghost_chances, 1)
    shares["Ghost text right"] = typing.right_ghosts / max(typing.ghosts, 1)
    shares["Right ghost text of several words"] = typing.right_phrases / max(typing.right_ghosts, 1)
    return {name: 100 * share for name, share in shares.items()}
