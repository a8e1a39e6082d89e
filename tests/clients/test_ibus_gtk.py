"""The input method in real GTK programs, on a screen of their own."""

import subprocess
from pathlib import Path

import pytest

from tests.clients.ibus import Desktop, Field, stop
from tests.processes import PATIENCE, until


@pytest.fixture(scope="module")
def desktop(program, tmp_path_factory):
    for name in "ibus-daemon", "Xvfb", "xdotool", "setxkbmap", "mousepad":
        program(name)
    with Desktop(tmp_path_factory.mktemp("desktop"), screen=True) as desktop:
        desktop.configure('learning.applications = ["form"]\nshortcuts.sgn = "kindly, Ann"')
        desktop.run("setxkbmap", "us", "-variant", "intl", "-option", "compose:menu")
        Field(desktop)
        desktop.choose_foreword()
        desktop.settle()
        yield desktop
    assert not desktop.files_with("Traceback")


def focus(desktop, title, application):
    desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", title, "windowfocus")
    until(desktop.menu, lambda menu: f"Suggest in {application}" in menu)


def write(desktop, text):
    desktop.run("xdotool", "type", "--delay", "30", text)


def press(desktop, *keys):
    desktop.run("xdotool", "key", "--delay", "30", *keys)


def offer(desktop, text, word):
    """The word must be one that is first only after the last letter."""
    write(desktop, text)
    until(desktop.settle, lambda words: words[:1] == [word])


def test_type_accept_and_undo_in_an_editor(desktop, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.touch()
    editor = desktop.start("mousepad", "--disable-server", letter)

    def saves(text):
        until(lambda: press(desktop, "ctrl+s") or letter.read_text("utf-8"), text)

    focus(desktop, "letter", "mousepad")
    write(desktop, "The caf")
    press(desktop, "dead_acute", "e", "space", "Multi_key", "o", "e", "Return")
    saves("The café œ\n")
    offer(desktop, "Thank you very ", "much")
    press(desktop, "Tab")
    saves("The café œ\nThank you very much")
    press(desktop, "ctrl+z")
    saves("The café œ\nThank you very ")
    write(desktop, "sgx")
    press(desktop, "BackSpace")
    offer(desktop, "n", "kindly, Ann")
    press(desktop, "Tab")
    saves("The café œ\nThank you very kindly, Ann")
    stop(editor)


def test_a_form_learns_its_message_and_not_its_passwords(desktop):
    script = Path(__file__).with_name("gtk_form.py")
    form = desktop.start("/usr/bin/python3", script, stdout=subprocess.PIPE, text=True)
    focus(desktop, "Form", "form")
    offer(desktop, "Dear all, the plimsorl says thank you very ", "much")
    press(desktop, "Escape", "Tab")
    for password in "hidden swordfyshe one", "shown swordfyshe two":
        write(desktop, password)
        assert desktop.settle() == []
        press(desktop, "Tab")
    offer(desktop, "Thank you very ", "much")
    write(desktop, "much snorkelt")
    press(desktop, "Return")
    assert form.communicate(timeout=PATIENCE)[0].splitlines() == [
        "Dear all, the plimsorl says thank you very ",
        "hidden swordfyshe one",
        "shown swordfyshe two",
        "Thank you very much snorkelt",
    ]
    until(lambda: desktop.files_with("plimsorl") and desktop.files_with("snorkelt"))
    assert not desktop.files_with("swordfyshe")
