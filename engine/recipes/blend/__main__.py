"""python -m recipes.blend WRITER...: each WRITER is a folder of one person's texts, in order."""

import json
import random
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import click

from foreword.suggest.mlp import MLP, mlp_file
from recipes.blend.samples import sample
from recipes.blend.situations import read_writer, situations
from recipes.blend.training import fit

SITUATIONS, UNITS = 240, 48


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    """Fit the blend on the texts of two or more writers."""
    chance = random.Random(0)
    writers = [read_writer(folder, chance) for folder in folders]
    with ProcessPoolExecutor() as pool:
        samples = list(pool.map(sample, islice(situations(writers, chance), SITUATIONS)))
    mlp, perplexity = fit(samples, UNITS)
    save(mlp, mlp_file("blend"))
    click.echo(f"Perplexity {perplexity:.2f}")


def save(mlp: MLP, file: Path) -> None:
    names = {"features": mlp.feature_names, "rows": mlp.row_names}
    layers = {
        name: array.astype(float).round(4).tolist() for name, array in mlp.layers._asdict().items()
    }
    file.write_text(json.dumps(names | layers, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
