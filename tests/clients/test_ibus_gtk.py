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
        # On a busy machine, Mousepad would take its own save for another program's, and ask.
        settings = desktop.home / "config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text("[org/xfce/mousepad/preferences/file]\nmonitor-changes=false\n")
        desktop.run("setxkbmap", "us", "-variant", "intl", "-option", "compose:menu")
        Field(desktop)
        desktop.choose_foreword()
        desktop.settle()
        yield desktop
    assert not desktop.files_with("Traceback")


@pytest.fixture(autouse=True)
def other_menu(desktop):
    """The menu of the last test's program must not pass for a sign that this one has the focus."""
    desktop.drain_menus()


def focus(desktop, title, application):
    desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", title, "windowfocus")
    desktop.await_menu_of(application)


def write(desktop, text):
    desktop.run("xdotool", "type", "--delay", "30", text)


def press(desktop, *keys):
    desktop.run("xdotool", "key", "--delay", "30", *keys)


def offer(desktop, text, word):
    """The word must be one that is first only after the last letter."""
    write(desktop, text)
    until(desktop.settle, lambda words: words[:1] == [word])


def await_form(desktop, row, length):
    desktop.run("xdotool", "search", "--sync", "--name", f"^Form {row} {length}$")


def test_type_accept_and_undo_in_an_editor(desktop, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.touch()
    editor = desktop.start("mousepad", "--disable-server", letter)

    def saves(text):
        until(lambda: press(desktop, "ctrl+s") or letter.read_text("utf-8"), text)

    focus(desktop, "letter", "mousepad")
    # In a busy GTK 3 program, composed text overtakes the plain keys before it.
    write(desktop, "The caf")
    saves("The caf")
    press(desktop, "dead_acute", "e", "space")
    saves("The café ")
    press(desktop, "Multi_key", "o", "e", "Return")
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


def test_a_word_that_is_corrected_on_an_earlier_line_is_unlearned(desktop, tmp_path):
    def learned():
        return desktop.run("foreword", "profile", "list", "--order", "1").split()

    editor = desktop.start("mousepad", "--disable-server", tmp_path / "notes.txt")
    focus(desktop, "notes", "mousepad")
    desktop.toggle("Learn in mousepad")
    offer(desktop, "Thank you very ", "much")
    write(desktop, "wrongg")
    press(desktop, "Return")
    until(learned, lambda words: "wrongg" in words)
    press(desktop, "Up", "End", "ctrl+s")
    until((tmp_path / "notes.txt").exists)
    press(desktop, "BackSpace")
    # GTK shows its text when a key goes down or up, which here may be before the deletion.
    until(lambda: press(desktop, "Shift_L") or learned(), lambda words: "wrongg" not in words)
    stop(editor)


def test_a_form_learns_its_message_and_not_its_passwords(desktop):
    script = Path(__file__).with_name("gtk_form.py")
    form = desktop.start("/usr/bin/python3", script, stdout=subprocess.PIPE, text=True)
    focus(desktop, "Form", "form")
    offer(desktop, "Dear all, the plimsorl says thank you very ", "much")
    press(desktop, "Escape", "Tab")
    until(desktop.candidates, [])
    for row, password in enumerate(["hidden swordfyshe one", "shown swordfyshe two"], 1):
        await_form(desktop, row, 0)
        write(desktop, password)
        await_form(desktop, row, len(password))
        assert desktop.settle() == []
        press(desktop, "Tab")
    await_form(desktop, 3, 0)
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
