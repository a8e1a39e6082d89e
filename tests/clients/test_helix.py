"""Real Helix, with the manual's configuration."""

import json
import re
import time

import pytest

from tests.clients.terminal import (
    check_that_typing_is_learned_and_a_paste_is_not,
    documented,
    environment,
    terminal,
)
from tests.processes import until


@pytest.fixture
def languages(home):
    folder = home / "config" / "helix"
    folder.mkdir(parents=True)
    (folder / "config.toml").write_text(documented("# config.toml"))
    (folder / "languages.toml").write_text(documented("# languages.toml"))
    return folder / "languages.toml"


@pytest.fixture
def helix(program, languages, home, tmp_path):
    with terminal(program, [program("hx"), "note.md"], tmp_path, environment(home)) as editor:
        editor.shows("NOR")
        yield editor


def command(helix, line):
    helix.press("Escape")
    helix.shows("NOR")
    helix.type(f":{line}\r")


def words(helix):
    """Helix shows each word with its kind."""
    return re.findall(r"(\S+) +text\b", helix.screen())


def ask(helix, is_wanted=bool):
    """Opens the list. Helix drops a request that it makes while the server is starting."""
    pause, next_time = 0.2, 0.0

    def listed():
        nonlocal pause, next_time
        found = words(helix)
        if not is_wanted(found) and time.monotonic() > next_time:
            helix.press("C-x")
            pause *= 1.5  # Asking again cancels the request, so a slow answer gets more time.
            next_time = time.monotonic() + pause
        return found

    until(listed, is_wanted)


def first_probability(helix):
    helix.type("oI would like to s")
    helix.shows("I would like to s")
    ask(helix)
    helix.press("Tab")
    return until(lambda: re.findall(r"\d+\.\d%", helix.screen()))


def test_order_accept_and_enter(helix, cli, tmp_path):
    expected = json.loads(cli("predict", "I would like to s", "--json").stdout)
    helix.type("iI would like to s")
    helix.shows("I would like to s")
    ask(helix, lambda listed: listed == [each["word"] for each in expected])
    helix.press("Tab")
    accepted = f"I would like to {expected[0]['word']}"
    helix.shows(accepted)
    helix.type(". I am looking forward ")
    until(lambda: words(helix)[:1], ["to"])
    helix.type("\rend")
    command(helix, "wq")
    helix.wait_for_exit()
    lines = (tmp_path / "note.md").read_text().splitlines()
    assert [line.strip() for line in lines] == [f"{accepted}. I am looking forward", "end"]


def test_smoothing_changes_after_a_restart(helix, cli, languages):
    cli("profile", "pause")
    before = first_probability(helix)
    languages.write_text(languages.read_text().replace("kneser-ney", "stupid-backoff"))
    [old] = helix.servers()
    command(helix, "config-reload")
    helix.shows("Config refreshed")
    helix.type("%d:lsp-restart\r")
    until(helix.servers, lambda servers: servers and old not in servers)
    assert first_probability(helix) != before


def test_every_kind_of_prose_is_served(helix, cli):
    cli("profile", "pause")
    suffixes = ["txt", "tex", "rst", "eml", "typ", "org", "adoc", "html"]
    for name in [*(f"a.{suffix}" for suffix in suffixes), "COMMIT_EDITMSG"]:
        command(helix, f"open {name}")
        helix.shows(name)
        helix.type("iThank you very mu")
        ask(helix, lambda listed: listed[:1] == ["much"])


def test_typing_is_learned_and_a_paste_is_not(helix, cli):
    helix.type("i")
    ask(helix)
    check_that_typing_is_learned_and_a_paste_is_not(helix, cli)


def test_a_shortcut_of_several_lines(helix, home, tmp_path):
    (home / "config" / "foreword").mkdir(parents=True, exist_ok=True)
    (home / "config" / "foreword" / "config.toml").write_text('shortcuts.myaddr = "$1 Mill\\nYork"')
    helix.type("iWrite to myaddr")
    helix.shows("Write to myaddr")
    ask(helix)
    helix.type("\t.")
    helix.shows("York.")
    command(helix, "wq")
    helix.wait_for_exit()
    assert (tmp_path / "note.md").read_text() == "Write to $1 Mill\nYork.\n"
