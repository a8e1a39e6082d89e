import random
from itertools import islice

from foreword.suggest.mlp import fitted_mlp
from foreword.text.tokens import tokenize
from recipes.blend.samples import sample
from recipes.blend.situations import situations
from recipes.blend.training import Training, fit

SUBJECTS = "The zorblet", "Our new quillet", "A small ferry", "My neighbour"
PREDICATES = "leaves at noon.", "was late again today.", "is at the end of the day.", "needs paint."


def test_the_recipe_names_what_the_committed_blend_names_and_learns():
    chance = random.Random(0)
    sentences = (f"{chance.choice(SUBJECTS)} {chance.choice(PREDICATES)}" for _ in range(200))
    writer = [tokenize(" ".join(islice(sentences, 25))) for _ in range(8)]
    samples = [sample(each) for each in islice(situations([writer] * 2, chance), 6)]
    mlp, perplexity = fit(samples, Training(units=8, epochs=30, decay=0))
    committed = fitted_mlp("blend")
    assert set(mlp.feature_names) == set(committed.feature_names)
    assert set(mlp.row_names) == set(committed.row_names)
    assert perplexity < fit(samples, Training(units=8, epochs=0, decay=0))[1]
