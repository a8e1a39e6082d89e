"""`foreword build`: a model from texts, count lists, ARPA files and other models."""

import re
from collections import Counter
from pathlib import Path
from typing import Any, get_args

import click

from foreword.model.building.budget import LEAST_MEMORY, MEGABYTE
from foreword.model.building.build import Options, build
from foreword.model.building.inputs import Format, Input
from foreword.model.store import Model
from foreword.paths import config_file
from foreword.settings import MAX_ORDER
from foreword_server.cli.options import (
    chosen_settings,
    encoding_option,
    from_option,
    privacy_test,
    warn,
)
from foreword_server.cli.progress import progress_bar

_LIGHTEST, _HEAVIEST = 0.001, 1000
_KINDS = {"text": "text", "lines": "text", "arpa": "ARPA file", "model": "model"}


def _minimums(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, ...]:
    if text and not re.fullmatch(rf"([1-9]\d{{0,14}}(, ?|$)){{1,{MAX_ORDER}}}", text):
        raise click.BadParameter("give one count of 1 or more, or one for each order, as in 1,1,2.")
    return tuple(map(int, re.findall(r"\d+", text)))


def _memory(_context: click.Context, _option: click.Parameter, text: str) -> int:
    size = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([MG])(?:I?B)?", text.upper())
    memory = int(float(size[1]) * MEGABYTE * {"M": 1, "G": 1024}[size[2]]) if size else 0
    if memory < LEAST_MEMORY:
        raise click.BadParameter(f"give {LEAST_MEMORY // MEGABYTE}M or more, as in 500M or 2G.")
    return memory


def _weights(
    _context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]
) -> dict[Path, float]:
    weights = {}
    for pair in pairs:
        found = re.fullmatch(r"(.+)=(\d*\.?\d+)", pair)
        if not found or not _LIGHTEST <= float(found[2]) <= _HEAVIEST:
            raise click.BadParameter(f"give PATH=WEIGHT, from {_LIGHTEST} to {_HEAVIEST}.")
        weights[Path(found[1]).expanduser()] = float(found[2])
    return weights


def _share(_context: click.Context, _option: click.Parameter, share: float) -> float:
    if not 0 < share <= 1:
        raise click.BadParameter("give a share above 0 and up to 1, as in 0.1.")
    return share


@click.command("build")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="The model's folder."
)
@click.option(
    "--order",
    type=click.IntRange(1, MAX_ORDER),
    default=Options.order,
    show_default=True,
    help="The longest n-grams.",
)
@click.option(
    "--min-count",
    "minimums",
    metavar="N[,N...]",
    default="",
    callback=_minimums,
    help="Drop what is rarer: one count, or one for each order.  [default: by the text's size]",
)
@click.option(
    "--vocabulary",
    metavar="N",
    type=click.IntRange(min=1),
    default=Options.vocabulary,
    show_default=True,
    help="Keep only so many of the commonest words.",
)
@click.option(
    "--sample", metavar="SHARE", default=1.0, callback=_share, help="Read this share of the lines."
)
@click.option(
    "--weight",
    "weights",
    metavar="PATH=WEIGHT",
    multiple=True,
    callback=_weights,
    help="An input whose counts are multiplied by WEIGHT. Repeatable.",
)
@click.option(
    "--memory",
    metavar="SIZE",
    default=f"{Options.memory // MEGABYTE}M",
    show_default=True,
    callback=_memory,
    help="The most memory to use.",
)
@encoding_option
@from_option
@click.option(
    "--format",
    "file_format",
    type=click.Choice(get_args(Format)),
    default="auto",
    help="How to read the files. With lines, each line of text is a sentence.",
)
def command(
    paths: tuple[Path, ...], output: Path, weights: dict[Path, float], **options: Any
) -> None:
    """Build a model from text, documents, mail, count lists, ARPA files or other models.

    Each of PATHS is a file (which may be gzipped), a folder of writing, a model's folder,
    the name of a model (english, or a language that you added), or - for standard input.
    """
    weighted = {path.resolve(): (path, 1.0) for path in paths}
    weighted |= {path.resolve(): (path, weight) for path, weight in weights.items()}
    if not weighted:
        raise click.UsageError("Give at least one file or folder, or - for standard input.")
    options["is_private"] = privacy_test(chosen_settings())
    with progress_bar() as report:
        try:
            inputs = build(list(weighted.values()), output, Options(**options), report, warn)
        except MemoryError:
            raise click.ClickException("Out of memory. Lower --memory or --sample.") from None
    model = Model.open(output)
    click.echo(
        f"Built a {model.order}-gram model of {model.is_word.sum():,} words "
        f"from {_summary(inputs)}."
    )
    click.echo(how_to_select(output.resolve().as_posix()))


def _summary(inputs: list[Input]) -> str:
    kinds = Counter(_KINDS.get(source.kind, "count list") for source in inputs)
    return ", ".join(f"{count:,} {kind}{'s' * (count > 1)}" for kind, count in kinds.items())


def how_to_select(model: str) -> str:
    return (
        f'To use it, set "foreword.model" to "{model}" in your editor or workspace,\n'
        f'or put model = "{model}" in {config_file()}.'
    )
