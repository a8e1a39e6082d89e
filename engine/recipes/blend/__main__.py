"""python -m recipes.blend WRITER...: each WRITER is a folder of one person's texts, in order."""

import json
import random
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import click

from foreword.suggest.mlp import MLP, mlp_file
from recipes.blend import neural
from recipes.blend.samples import sample
from recipes.blend.situations import read_writer, situations
from recipes.blend.training import Training, fit

SITUATIONS, TRAINING = 240, Training(units=48, epochs=30, decay=1e-5)
# There is far less text for this stage, so its weights are held down more.
NEURAL_PASSAGES, NEURAL_TRAINING = 42, Training(units=16, epochs=200, decay=3e-3)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--neural", "is_neural", is_flag=True, help="Fit the stage of the installed model.")
def main(folders: tuple[Path, ...], is_neural: bool) -> None:
    """Fit the blend on the texts of two or more writers."""
    chance = random.Random(0)
    with ProcessPoolExecutor() as pool:
        if is_neural:
            passages = islice(neural.passages(list(folders), chance), NEURAL_PASSAGES)
            samples = list(pool.map(neural.sample, passages))
        else:
            writers = [read_writer(folder, chance) for folder in folders]
            samples = list(pool.map(sample, islice(situations(writers, chance), SITUATIONS)))
    mlp, perplexity = fit(samples, NEURAL_TRAINING if is_neural else TRAINING)
    save(mlp, mlp_file("neural-blend" if is_neural else "blend"))
    click.echo(f"Perplexity {perplexity:.2f}")


def save(mlp: MLP, file: Path) -> None:
    names = {"features": mlp.feature_names, "rows": mlp.row_names}
    layers = {
        name: array.astype(float).round(4).tolist() for name, array in mlp.layers._asdict().items()
    }
    file.write_text(json.dumps(names | layers, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
