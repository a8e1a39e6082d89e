import random
from itertools import islice
from pathlib import Path

import pytest

from foreword.suggest.mlp import fitted_gate
from recipes.blend.__main__ import STAGES
from recipes.blend.samples import Samples, sample
from recipes.blend.situations import read_writer, situations
from recipes.blend.training import fit, word_perplexity

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("name", STAGES)
def test_the_recipe_fits_a_gate_of_the_committed_shape_that_beats_an_untrained_one(name):
    stage, chance = STAGES[name], random.Random(0)
    writer = [document[:300] for document in read_writer(DOCS, chance)]
    samples = Samples.joined(
        [sample(stage.observe, each) for each in islice(situations([writer] * 2, chance), 6)]
    )
    gate = fit(samples, stage.units, stage.first_weight)
    assert [layer.shape for layer in gate] == [layer.shape for layer in fitted_gate(name)]
    untrained = gate._replace(outputs=0 * gate.outputs, output_bias=0 * gate.output_bias)
    assert word_perplexity(gate, samples) < word_perplexity(untrained, samples)
