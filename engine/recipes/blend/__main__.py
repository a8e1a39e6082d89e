"""python -m recipes.blend WRITER...: each WRITER is a folder of one person's texts, in order."""

import json
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click

from foreword.suggest.mlp import Gate, GateName, gate_file
from recipes.blend.samples import Observer, Samples, observe_shortlist, observe_sources, sample
from recipes.blend.situations import read_writer, situations
from recipes.blend.training import fit, word_perplexity


class Stage(NamedTuple):
    observe: Observer
    situations: int
    units: int
    first_weight: float


# In this order, since the shortlist is drawn from the blend.
STAGES: dict[GateName, Stage] = {
    "blend": Stage(observe_sources, situations=240, units=48, first_weight=0.02),
    "shortlist": Stage(observe_shortlist, situations=100, units=24, first_weight=1),
}


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(list(STAGES)), help="Fit just this gate.")
def main(folders: tuple[Path, ...], only: GateName | None) -> None:
    """Fit the gates on the texts of two or more writers."""
    for name in [only] if only else list(STAGES):
        stage, chance = STAGES[name], random.Random(0)
        writers = [read_writer(folder, chance) for folder in folders]
        chosen = islice(situations(writers, chance), stage.situations)
        with ProcessPoolExecutor() as pool:
            samples = Samples.joined(list(pool.map(partial(sample, stage.observe), chosen)))
        gate = fit(samples, stage.units, stage.first_weight)
        save(gate, gate_file(name))
        perplexity = word_perplexity(gate, samples)
        click.echo(f"{name}: {len(samples.features):,} tokens, perplexity {perplexity:.2f}")


def save(gate: Gate, file: Path) -> None:
    layers = {name: layer.astype(float).round(4).tolist() for name, layer in gate._asdict().items()}
    file.write_text(json.dumps(layers, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
