"""`neural-1.zip` is the tiny test model, as version 0.1.0 installed it."""

import shutil
from pathlib import Path

import pytest

from foreword import Predictor, paths
from foreword.configuration import resolve_settings

pytestmark = pytest.mark.posix("The tokenizer does not load under Wine")


def test_an_installed_neural_model_is_used():
    def suggestions():
        messages, (settings, _) = [], resolve_settings({"neural.budgetMs": 60_000})
        with Predictor(settings, notify=messages.append) as predictor:
            return predictor.suggest("We look forward "), predictor.uses_neural, messages

    without, *_ = suggestions()
    shutil.unpack_archive(Path(__file__).with_name("neural-1.zip"), paths.data_folder())
    found, *state = suggestions()
    assert state == [True, []]
    assert found != without
