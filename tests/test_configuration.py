"""Layers of settings, as people write them."""

import json
import re
from pathlib import Path

import pytest

from foreword import paths
from foreword.configuration import parse_assignments, resolve_settings, schema
from foreword.errors import ForewordError
from foreword.settings import Settings


def resolve_file(content, *layers):
    path = paths.config_file()
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    return resolve_settings(*layers)


def test_without_layers_there_are_the_defaults():
    assert resolve_settings() == (Settings(), [])


@pytest.mark.parametrize(
    "content",
    [
        b"order = 3\n[personal]\npriority = 'blend'\n",
        b"\xef\xbb\xbf# caf\xc3\xa9\r\norder = 3\r\npersonal.priority = 'blend'",
        b"[foreword]\norder = 3\n[foreword.personal]\npriority = 'blend'\n",
        b'"foreword.order" = 3\n"personal.priority" = "blend"\n',
    ],
)
def test_forms_of_the_config_file(content):
    settings, faults = resolve_file(content)
    assert (settings.order, settings.personal.priority, faults) == (3, "blend", [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"order = 3\nmodel = en", "line 2"), ("order = 3".encode("utf-16"), "UTF-8")],
)
def test_a_config_file_that_cannot_be_read_stops_learning(content, cause):
    settings, [fault] = resolve_file(content, {"learning.enabled": True})
    assert not settings.learning.enabled
    assert "config.toml" in fault
    assert cause in fault


def test_later_layers_win_but_excludes_add_up():
    settings, faults = resolve_file(
        b"order = 2\ntypos = false\nlearning.exclude = ['a']",
        {"order": 3, "typos": None, "neural": [], "learning": {"exclude": ["b"]}},
        {"punctuation": 1, "learning": {"exclude": {}}},
    )
    assert (settings.order, settings.typos, settings.punctuation) == (3, False, True)
    assert settings.learning.exclude == ("a", "b")
    assert faults == []


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("smoothing", "kats", "katz"),
        ("discount", 1, "above 0 and below 1"),
        ("maxSuggestions", True, "a whole number from 1 to 200"),
        ("collocates", float("nan"), "a number from 0 to 1"),
        ("typos", "yes", "true or false"),
        ("max_suggestions", 3, "Did you mean maxSuggestions?"),
        ("neural", True, "neural.enabled"),
    ],
)
def test_a_bad_value_is_named_and_left_out(name, value, advice):
    settings, [fault] = resolve_settings({name: value, "order": 2})
    assert settings == Settings(order=2)
    assert name in fault
    assert advice in fault


@pytest.mark.parametrize(
    "layer",
    [
        {"learning": False},
        {"learning": {"enabled": "no"}},
        {"learning": {"enabled": []}},
        {"learning": {"enable": False}},
        {"learning": {"exclude": "*.txt"}},
        {"learning": {"exclude": [1]}},
        {"Learning": {"enabled": False}},
        {"laerning": {"enabled": False}},
        {"learningEnabled": False},
        {"personal": {"exclude": ["*.txt"]}},
    ],
)
def test_a_slip_in_a_privacy_setting_stops_learning(layer):
    settings, [fault] = resolve_settings(layer, {"learning.enabled": True})
    assert not settings.learning.enabled
    assert "Learning is off" in fault


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 2000,
        "order = " + "9" * 5000,
        "#" * 200_000,
        "learning" + ".a" * 1500 + " = 1",
    ],
    ids=["deep list", "long number", "long file", "deep table"],
)
def test_a_file_past_all_reason_gives_a_message(text):
    paths.config_file().parent.mkdir(parents=True)
    paths.config_file().write_text(text)
    settings, [fault] = resolve_settings()
    assert "config.toml" in fault
    assert not settings.learning.enabled


def test_assignments_from_the_command_line():
    pairs = ["model=2024", "order = 3", "typos=false", 'learning.exclude=["a=b"]', "discount=x"]
    assert parse_assignments(pairs) == {
        "model": "2024",
        "order": 3,
        "typos": False,
        "learning.exclude": ["a=b"],
        "discount": "x",
    }
    with pytest.raises(ForewordError, match="KEY=VALUE"):
        parse_assignments(["order"])


def test_the_manual_lists_exactly_the_settings_and_their_defaults():
    page = (Path(__file__).parents[1] / "docs/reference/settings.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `([\w.]+)` \| `([^`]+)` \|", page, re.MULTILINE)
    assert dict(listed) == {
        name: json.dumps(field.default_factory() if name == "shortcuts" else field.default)
        for name, field in schema().items()
    }


def test_a_list_that_is_spelled_twice_in_one_layer_adds_up():
    layer = {"learning": {"exclude": ["diary/"]}, "foreword.learning.exclude": ["*.log"]}
    assert resolve_settings(layer)[0].learning.exclude == ("diary/", "*.log")
