"""`foreword tune`: the discount and weights that suit a model to some text."""

from pathlib import Path
from typing import get_args

import click
from msgspec.structs import replace

from foreword.configuration import parse_assignments, schema
from foreword.errors import ForewordError
from foreword.evaluation.perplexity import held_out
from foreword.evaluation.sample import read_samples
from foreword.evaluation.tuning import PARAMETERS, Tuned, tune
from foreword.model.bundled import open_model
from foreword.paths import config_file
from foreword.settings import Settings, Smoothing
from foreword_server.cli.options import chosen_settings, sample_options, settings_options
from foreword_server.cli.progress import progress_bar
from foreword_server.cli.tables import print_table


@click.command("tune")
@sample_options
@settings_options
def command(
    texts: tuple[Path, ...],
    words: int,
    encoding: str,
    senders: tuple[str, ...],
    model: str | None,
    assignments: tuple[str, ...],
) -> None:
    """Find each method's best discount or weights on TEXTS, and print settings to paste.

    TEXTS should be like what you write, and not part of the model. With --set smoothing=NAME,
    only that method is tuned.
    """
    settings = chosen_settings(model, assignments)
    store = open_model(settings.model)
    text = held_out(store, read_samples(texts, words, encoding, senders))
    if not text.coverage:
        raise ForewordError("The model knows none of these words, so there is nothing to tune.")
    chosen = "smoothing" in parse_assignments(assignments)
    methods = [settings.smoothing] if chosen else get_args(Smoothing)
    results: list[Tuned] = []
    with progress_bar() as report:
        for method in methods:
            report("Tuning", len(results), len(methods))
            results.append(tune(store, text, replace(settings, smoothing=method)))
    results.sort(key=lambda tuned: tuned.after)
    rows = [
        (best.smoothing, f"{before:.1f}", f"{after:.1f}", ", ".join(_values(best)))
        for best, before, after in results
    ]
    print_table(("Method", "Perplexity", "Tuned", "With"), rows, left=(0, 3))
    best = results[0].settings
    click.echo(f'\n# Paste at the top of {config_file()}\nsmoothing = "{best.smoothing}"')
    click.echo("\n".join(_values(best)))


def _values(settings: Settings) -> list[str]:
    tuned = (PARAMETERS.get(settings.smoothing), "collocates")
    fields = [(name, field.name) for name, field in schema().items() if field.name in tuned]
    return [f"{name} = {getattr(settings, field)}" for name, field in fields]
