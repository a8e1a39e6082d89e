import doctest
import subprocess
import sys

import numpy as np
import pytest

import foreword
from foreword.profile.profile import Profile

IMPORT_THE_ENGINE = """
import importlib, pkgutil, sys, foreword
for module in pkgutil.walk_packages(foreword.__path__, "foreword."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
print(*sys.modules)
"""


def test_the_engine_imports_no_lsp_code():
    modules = subprocess.check_output([sys.executable, "-c", IMPORT_THE_ENGINE], text=True).split()
    assert "foreword.suggest.blend" in modules
    assert not {"pygls", "lsprotocol", "foreword_server"} & set(modules)


def test_the_example_in_the_docstring_holds():
    assert tuple(doctest.testmod(foreword)) == (0, 2)


def test_suggesting_stores_nothing(home):
    with foreword.Predictor() as predictor:
        assert len(predictor.suggest("Meet Thessaloria at the ", 40)) == 40
    assert not list(home.iterdir())


def test_the_shared_settings_apply_and_a_bad_one_warns(home):
    config = home / "config" / "foreword" / "config.toml"
    config.parent.mkdir(parents=True)
    config.write_text('maxSuggestions = 2\nsmoothing = "smooth"\n')
    with pytest.warns(RuntimeWarning, match="smoothing"):
        assert len(foreword.Predictor().suggest("We went to ")) == 2


def test_settings_change_at_once():
    predictor = foreword.Predictor()
    before = predictor.suggest("We went to ")
    predictor.configure(foreword.Settings(smoothing="interpolated"))
    assert predictor.suggest("We went to ") != before


def test_markup_decides_what_is_prose():
    predictor = foreword.Predictor()
    assert predictor.suggest("% Thank you very ", markup="latex") == []
    assert predictor.suggest("% Thank you very ", markup="plain")[0].word == "much"


def test_a_missing_model_is_an_error_or_with_notify_a_message(tmp_path):
    settings = foreword.Settings(model=str(tmp_path / "absent"))
    with pytest.raises(foreword.ForewordError, match="absent"):
        foreword.Predictor(settings)
    messages = []
    predictor = foreword.Predictor(settings, notify=messages.append)
    assert predictor.suggest("Thank you very ")[0].word == "much"
    assert len(messages) == 1


def test_a_missing_model_is_taken_up_once_it_is_built(cli, tmp_path):
    settings = foreword.Settings(model=str(tmp_path / "later"))
    predictor = foreword.Predictor(settings, notify=lambda _: None)
    assert predictor.suggest("The heron eats ")[0].word != "eels"
    cli("build", "-", "-o", tmp_path / "later", input="The heron eats eels. " * 5)
    assert predictor.suggest("The heron eats ")[0].word == "eels"


def test_english_can_be_named():
    assert (
        foreword.Predictor(foreword.Settings(model="english")).model is foreword.Predictor().model
    )


def test_a_negative_limit_is_refused():
    with pytest.raises(foreword.ForewordError, match="limit"):
        foreword.Predictor().suggest("We ", -1)


@pytest.mark.parametrize("bad", [{"smoothing": "smooth"}, {"discount": 5}, {"order": "3"}])
def test_a_bad_setting_is_refused_by_name(bad):
    with pytest.raises(foreword.ForewordError, match=next(iter(bad))):
        foreword.Predictor(foreword.Settings(**bad))
    predictor = foreword.Predictor()
    with pytest.raises(foreword.ForewordError, match=next(iter(bad))):
        predictor.configure(foreword.Settings(**bad))
    assert predictor.suggest("Thank you very ")[0].word == "much"


def test_a_setting_may_be_a_numpy_number():
    assert foreword.Predictor(foreword.Settings(discount=np.float64(0.7))).settings.discount == 0.7


def test_an_unknown_markup_is_refused():
    with pytest.raises(foreword.ForewordError, match="latex"):
        foreword.Predictor().suggest("We ", markup="wiki")


def test_a_model_that_is_built_again_is_taken_up_at_the_next_word(cli, tmp_path):
    def build(text):
        cli("build", "-", "-o", tmp_path / "model", input=text * 5)

    build("The heron eats eels. ")
    predictor = foreword.Predictor(foreword.Settings(model=str(tmp_path / "model")))
    assert predictor.suggest("The heron eats ")[0].word == "eels"
    build("The heron eats frogs. ")
    assert predictor.suggest("The heron eats ")[0].word == "frogs"
    (tmp_path / "model" / "model.json").write_text("{")
    assert predictor.suggest("A heron eats ")[0].word == "frogs"


def test_closing_a_predictor_leaves_a_given_profile_open(home):
    profile = Profile(home / "profile")
    profile.record({("<s>", "<s>", "early"): 1})
    foreword.Predictor(profile=profile).close()
    profile.record({("<s>", "<s>", "late"): 1})
    profile.close()
    assert Profile(home / "profile").uses("late") == 1
