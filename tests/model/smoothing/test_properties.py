from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.settings import Smoothing
from tests.model.smoothing.samples import estimated, made_up_sentences, model_of

SUM_TO_ONE = ("kneser-ney", "katz", "good-turing", "interpolated")
SHARES = st.sampled_from([1e-12, 0.1, 0.5, 0.9, 1 - 1e-12])
WORDS = st.sampled_from(["<s>", "bal", "bam", "ban", "bap", "bar", "bez", "never"])
TEXTS = {
    "unpruned": (made_up_sentences(), 5, 1),
    "pruned": (made_up_sentences(), 5, 3),
    "unigrams": (made_up_sentences(), 1, 1),
    "one word": (["bal"], 5, 1),
    "every word follows": (["bal bal bam bal bal bam"], 3, 1),
}


@pytest.fixture(scope="module", params=TEXTS)
def model(request, tmp_path_factory):
    return model_of(tmp_path_factory.mktemp("model"), *TEXTS[request.param])


@pytest.mark.slow
@pytest.mark.parametrize("smoothing", get_args(Smoothing))
@given(
    history=st.lists(WORDS, max_size=7).map(" ".join),
    order=st.integers(1, 5),
    share=SHARES,
    collocates=st.sampled_from([0, 0.3, 1]),
)
def test_scores_are_sound(model, smoothing, history, order, share, collocates):
    shares = {"discount": share, "backoff_factor": share, "top_weight": share}
    settings = {"smoothing": smoothing, "order": order, "collocates": collocates, **shares}
    found = estimated(model, history, **settings).probabilities
    assert found.dtype == np.float32
    assert found.min() >= 0
    assert 0 < found.sum() < np.inf
    assert found[model.id_of("<s>")] == 0
    if smoothing in SUM_TO_ONE:
        assert found.sum() == pytest.approx(1, abs=2e-3 if smoothing == "katz" else 1e-5)


@pytest.mark.parametrize("smoothing", get_args(Smoothing))
def test_an_answer_does_not_depend_on_earlier_ones(model, smoothing):
    first = estimated(model, "bal bam", smoothing=smoothing).probabilities
    kept = first.copy()
    first[:] = 0
    estimated(model, "ban bam", smoothing=smoothing)
    assert (estimated(model, "bal bam", smoothing=smoothing).probabilities == kept).all()
