"""A model that version 0.1.0 built still opens. Never make model.zip again with newer code."""

import json
import shutil
from pathlib import Path

import pytest

from foreword.model.store import Model
from tests.model.helpers import after

# What model.zip was built from, with `foreword build story.txt -o model`:
#   The heron eats eels at dawn. The heron eats eels in the rain. The heron eats frogs.
#   Zoë rows to Łódź on Monday. Zoë rows home, and the heron doesn't mind.
SUGGESTED = {
    "The heron eats ": ["eels", "frogs"],
    "Zoë rows to Ł": ["Łódź"],
    "She rows on m": ["Monday", "mind"],
    "and the heron d": ["doesn't", "dawn"],
}


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("model.zip"), tmp_path)
    return tmp_path / "model"


def test_it_holds_the_same_counts(folder):
    model = Model.open(folder)
    assert (model.order, model.is_word.sum()) == (5, 19)
    assert after(model, "the heron eats") == {"eels": 2, "frogs": 1}


@pytest.mark.parametrize(("text", "words"), SUGGESTED.items())
def test_it_suggests_the_same_words(cli, folder, text, words):
    found = json.loads(cli("predict", text, "-n", len(words), "--model", folder, "--json").stdout)
    assert [item["word"] for item in found] == words
