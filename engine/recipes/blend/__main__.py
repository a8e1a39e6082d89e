"""python -m recipes.blend WRITER...: each WRITER is a folder of one person's texts, in order."""

import json
import random
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import click

from foreword.suggest.blend import WEIGHTS_FILE, Gate
from recipes.blend.samples import Samples, sample
from recipes.blend.situations import read_writer, situations
from recipes.blend.training import fit, word_perplexity


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--situations", "count", default=240, show_default=True, help="How many to type.")
def main(folders: tuple[Path, ...], count: int) -> None:
    """Fit the blend's weights on the texts of two or more writers."""
    chance = random.Random(0)
    writers = [read_writer(folder, chance) for folder in folders]
    with ProcessPoolExecutor() as pool:
        parts = list(pool.map(sample, islice(situations(writers, chance), count)))
    samples = Samples.joined(parts)
    gate = fit(samples)
    save(gate)
    click.echo(f"{len(samples.features):,} tokens, perplexity {word_perplexity(gate, samples):.1f}")


def save(gate: Gate) -> None:
    layers = {name: layer.astype(float).round(4).tolist() for name, layer in gate._asdict().items()}
    WEIGHTS_FILE.write_text(json.dumps(layers, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
