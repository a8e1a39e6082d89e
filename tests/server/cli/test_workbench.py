import json
import tomllib
from typing import get_args

import pytest

from foreword.configuration import resolve_settings
from foreword.evaluation import evaluate
from foreword.evaluation.sample import read_samples
from foreword.settings import Settings, Smoothing

STORY = (
    "We would like to thank you for your help. The ferry left at noon, and we were on it.\n\n"
    "```\nnot prose\n```\n\nOn the other hand, the weather was fine for the rest of the day.\n"
)


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "a störy.md"
    path.write_text(STORY, encoding="utf-8")
    return path


def figures(cli, *arguments):
    return json.loads(cli("evaluate", *arguments, "--json").stdout)


@pytest.mark.slow
def test_hand_worked_figures(cli, tmp_path):
    (tmp_path / "corpus.txt").write_text("Herons devour minnows. " * 20)
    (tmp_path / "text.txt").write_text("Herons devour minnows. Quux.\n")
    cli("build", tmp_path / "corpus.txt", "-o", tmp_path / "model")
    found = figures(cli, tmp_path / "text.txt", "--model", tmp_path / "model")
    result = found["methods"]["kneser-ney"]
    assert found["words"] == 4
    assert result["Top-1, 0 typed"] == result["Top-10, 2 typed"] == result["Coverage"] == 75
    assert result["Keys saved, first item"] == pytest.approx(100 * (5 + 5 + 6) / 29)
    # No list opens by itself at the start of a line, so the first word costs one more key.
    assert result["Keys saved, lists that open by themselves"] == pytest.approx(100 * 15 / 29)
    assert 1 < result["Perplexity"] < 10


@pytest.mark.slow
def test_all_methods_side_by_side_leave_the_profile_alone(cli, story, home):
    found = figures(cli, story, "--all")
    assert found["words"] == 33
    assert list(found["methods"]) == list(get_args(Smoothing))
    assert len({result["Perplexity"] for result in found["methods"].values()}) == 6
    assert not list(home.iterdir())


@pytest.mark.slow
def test_the_table_and_the_word_limit(cli, story):
    table = cli("evaluate", story, "--words", 10, "--set", "smoothing=katz").stdout
    assert table.split()[:3] == ["10", "words", "katz"]
    assert "Top-10, 2 typed" in table


@pytest.mark.slow
def test_the_figures_do_not_depend_on_the_number_of_cores(story, monkeypatch):
    samples, found = read_samples([story], 100, "utf-8") * 2, []
    monkeypatch.setattr(evaluate, "WORDS_WORTH_A_PROCESS", 1)
    for cores in 1, 3:
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        found.append(evaluate.evaluate(samples, Settings(), lambda *_: None))
    assert found[0] == found[1]
    assert found[0].typing.asked[0] == 66


def test_text_as_windows_saves_it_scores_the_same(cli, story, tmp_path):
    windows = tmp_path / "windows.md"
    untidy = STORY.replace(".\n", ".  \n").replace("left at", "left\xa0at") + "\n\n"
    windows.write_text(untidy, encoding="utf-8-sig", newline="\r\n")
    assert figures(cli, windows) == figures(cli, story)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["evaluate", "tune"])
@pytest.mark.parametrize(("data", "cause"), [(b"", "no prose"), (b"caf\xe9 ", "--encoding")])
def test_bad_text_names_the_file_and_the_cause(cli, tmp_path, command, data, cause):
    (tmp_path / "bad.txt").write_bytes(data)
    message = cli(command, tmp_path / "bad.txt", status=1).stderr
    assert "bad.txt" in message
    assert cause in message


@pytest.mark.slow
def test_tuned_settings_can_be_pasted_and_lower_the_perplexity(cli, story):
    start = "--set", "smoothing=katz", "--set", "discount=0.99"
    output = cli("tune", story, *start).stdout
    pasted = tomllib.loads(output[output.index("# Paste") :])
    assert resolve_settings(pasted)[1] == []
    tuned = [part for name, value in pasted.items() for part in ("--set", f"{name}={value}")]
    before, after = (figures(cli, story, *s)["methods"]["katz"] for s in (start, tuned))
    assert after["Perplexity"] < before["Perplexity"]


@pytest.mark.slow
def test_tune_compares_every_method(cli, story):
    output = cli("tune", story).stdout
    assert all(method in output for method in get_args(Smoothing))
