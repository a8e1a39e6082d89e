"""Writing in a real VS Code, against the real server. The tests share one editor."""

import json
import re
import subprocess
import time

import pytest

from tests.clients.vscode import vscode, vsix  # noqa: F401
from tests.processes import until


@pytest.fixture
def editor(vscode):  # noqa: F811
    yield vscode
    vscode.press("Escape")
    vscode.configure()
    vscode.configure_workspace()
    if vscode.messages():
        vscode.command("Notifications: Clear All Notifications")


@pytest.fixture
def ghost_text(editor):
    editor.command("Foreword: Switch Between Popup and Ghost Text")
    editor.open("mode.md", "Thank y")
    until(editor.ask, [])
    yield
    editor.command("Foreword: Switch Between Popup and Ghost Text")
    editor.open("mode.md")
    until(editor.ask)


@pytest.fixture
def traffic(editor, home):
    """Restarts the server behind a tap, and gives what the extension has sent to it."""
    log, tap = home / "traffic", home / "tap"
    log.touch()
    tap.write_text(f'#!/bin/sh\ntee "{log}" | foreword "$@"\n')
    tap.chmod(0o755)
    editor.configure({"foreword.serverPath": str(tap)})

    def sent(method):
        bodies = re.split(r"Content-Length: \d+\s+", log.read_text(encoding="utf-8"))
        messages = [json.loads(body) for body in bodies if body.endswith("}")]
        return [message["params"] for message in messages if message.get("method") == method]

    sent.tap = str(tap)
    until(lambda: sent("workspace/didChangeConfiguration"))
    yield sent
    editor.configure()
    until(lambda: [len(server.cmdline()) for server in editor.servers()], [3])
    editor.wait_for_server()


def predicted(editor, cli, text):
    result = cli("predict", text, "--json", "-n", 6, env=editor.env)
    return [suggestion["word"] for suggestion in json.loads(result.stdout)]


def learned(editor, cli):
    return cli("profile", "list", "-n", 10_000, env=editor.env).stdout


def type_for_list(editor, text, first):
    """Types, and waits until the list has caught up."""
    editor.type(text)
    until(editor.words, lambda words: words[:1] == [first])


def test_the_list_is_in_the_servers_order_and_tab_accepts(editor, cli):
    editor.open("order.md", "It was a ")
    words = predicted(editor, cli, "It was a g")
    assert words != sorted(words)
    editor.type("g")
    until(editor.words, words)
    editor.press("Tab")
    until(editor.text, f"It was a {words[0]}")
    until(
        editor.status, lambda status: re.match(r"Foreword: learning, [1-9]\d* keys? saved", status)
    )
    editor.press("Control+z")
    until(editor.text, "It was a g")


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.tex", "a.rst", "a.eml", "COMMIT_EDITMSG"])
def test_enter_makes_a_new_line_with_the_list_open(editor, name):
    editor.open(name, "We are looking forward")
    type_for_list(editor, " ", "to")
    editor.press("Enter")
    editor.type("w")
    until(editor.words)
    editor.press("Enter")
    until(editor.text, "We are looking forward \nw\n")


def test_up_leaves_the_list_unless_down_has_entered_it(editor):
    editor.open("arrows.md", "Above\nShe has a ")
    editor.type("l")
    words = until(editor.words)
    editor.press("ArrowDown", "ArrowDown", "ArrowUp", "Tab")
    until(editor.text, f"Above\nShe has a {words[1]}")
    editor.type(" b")
    until(editor.ask, lambda words: words and words[0].startswith("b"))
    editor.press("ArrowUp", "!")
    until(editor.text, f"Above!\nShe has a {words[1]} b")


def test_tab_indents_a_list_item(editor):
    editor.open("indent.md")
    editor.type("- ")
    assert editor.ask() == []
    editor.press("Escape", "Tab")
    until(editor.text, "-   ")


def test_a_list_that_is_out_of_date_is_not_accepted(editor):
    editor.open("stale.md", "They are looking forward")
    type_for_list(editor, " ", "to")
    [server] = editor.servers()
    server.suspend()
    try:
        editor.type("qu")
        time.sleep(1)  # Nothing shows that the extension has seen the keys.
        assert editor.words()[0] == "to"
        editor.press("Tab")
        until(editor.words, [])
        assert editor.text() == "They are looking forward qu"
    finally:
        server.resume()


def test_a_change_of_smoothing_changes_the_probabilities(editor):
    editor.open("smoothing.md", "One of the m")
    editor.ask()
    before = editor.rows()
    assert "%" in before[0][1]
    editor.configure({"foreword.smoothing": "interpolated"})
    until(lambda: editor.ask() and editor.rows(), lambda rows: rows and rows != before)


def test_a_workspace_chooses_its_model(editor, cli):
    corpus = editor.folder / "corpus.txt"
    corpus.write_text("The sloop xebecs homeward. " * 5)
    cli("build", corpus, "-o", editor.workspace / "models" / "sea")
    editor.open("model.md", "The sloop xe")
    editor.configure_workspace({"foreword.model": "./models/sea"})
    until(editor.ask, lambda words: words[:1] == ["xebecs"])
    editor.configure_workspace()
    until(editor.ask, lambda words: "xebecs" not in words)


@pytest.mark.usefixtures("ghost_text")
def test_a_repeated_sign_off_is_ghost_text_taken_by_the_word_or_whole(editor):
    editor.open("letters.md")
    editor.type("Warmest wishes from the lighthouse\n\n" * 4)
    editor.open("letter.md")
    editor.type("Warmest w")
    until(editor.ghost, "ishes from the lighthouse")
    assert editor.words() == []
    editor.press("Control+ArrowRight")
    until(editor.text, "Warmest wishes")
    until(editor.ghost, " from the lighthouse")
    editor.press("Tab")
    until(editor.text, "Warmest wishes from the lighthouse")

    editor.type("\n\nWarmest w")
    until(editor.ghost)
    editor.press("Enter")
    until(editor.text, "Warmest wishes from the lighthouse\n\nWarmest w\n")


def compose(editor, *steps):
    session = editor.page.context.new_cdp_session(editor.page)
    for text in steps:
        cursor = {"selectionStart": len(text), "selectionEnd": len(text)}
        session.send("Input.imeSetComposition", {"text": text, **cursor})


def test_the_list_left_up_at_the_start_of_a_composition_cannot_replace_it(editor):
    editor.open("composing.md", "She is looking forward")
    type_for_list(editor, " ", "to")
    compose(editor, "k")
    time.sleep(1)  # Nothing shows that the extension has seen the edit.
    editor.press("Tab")
    until(editor.words, [])
    editor.page.keyboard.insert_text("か")
    until(editor.text, "She is looking forward か")


def test_a_composition_closes_the_list_and_is_not_learned(editor, cli):
    editor.open("composed.md", "I am looking forward")
    type_for_list(editor, " ", "to")
    compose(editor, "z", "zhuang", "zhuang ", "zhuang xiu", "zhuang xiu ")
    time.sleep(6)  # Longer than typed words take to reach the profile.
    assert editor.text() == "I am looking forward zhuang xiu "
    assert editor.words() == []
    assert "zhuang" not in learned(editor, cli)

    editor.page.keyboard.insert_text("trùngtu")
    editor.type(" soon ")
    assert "zhuang" not in until(lambda: learned(editor, cli), lambda words: "trùngtu" in words)


def test_pausing_shows_in_the_status_bar_and_learns_nothing(editor, cli):
    editor.open("paused.md")
    editor.command("Foreword: Pause or Resume Learning")
    until(editor.status, lambda status: "paused" in status)
    editor.type("The hushwort grows.\n\n")
    editor.command("Foreword: Pause or Resume Learning")
    until(editor.status, lambda status: "learning" in status)
    editor.type("The loudwort grows. ")
    assert "hushwort" not in until(lambda: learned(editor, cli), lambda words: "loudwort" in words)


def test_learning_a_file_then_forgetting_and_allowing_a_word(editor):
    editor.open("older.md", "We sailed to Quillhaven")
    editor.command("Foreword: Learn This File")
    until(editor.messages, ["Foreword has learned 4 words from this file."])
    editor.open("newer.md", "We sailed to Q")
    until(editor.ask, lambda words: words[:1] == ["Quillhaven"])

    editor.open("older.md")
    editor.command("Foreword: Forget a Word")
    until(editor.page.locator(".quick-input-box input").input_value, "Quillhaven")
    editor.press("Enter")
    editor.open("newer.md")
    until(editor.ask, lambda words: words and "Quillhaven" not in words)

    editor.open("older.md")
    editor.command("Foreword: Allow a Forgotten Word")
    until(editor.page.locator(".quick-input-box input").input_value, "Quillhaven")
    editor.press("Enter")
    until(editor.messages, lambda messages: "Foreword may offer the word again." in messages)
    editor.type(" and then back to Quill")
    until(editor.ask, lambda words: "Quillhaven" in words)


def test_the_status_menu_switches_off_and_on(editor):
    editor.configure({"foreword.enabled": True})  # The commands then write here, and it is undone.
    editor.open("off.md", "Thank y")
    editor.command("Foreword: Show Status")
    menu = editor.page.locator(".quick-input-list")
    until(menu.inner_text, lambda text: editor.env["FOREWORD_PROFILE"] in text)
    menu.get_by_text("Switch off").click()
    until(editor.status, "Foreword: off")
    assert editor.ask() == []
    editor.command("Foreword: Switch On or Off")
    until(editor.ask, lambda words: words[:1] == ["you"])


def test_explain_shows_the_list_beside_the_text(editor):
    editor.open("explained.md", "At the end of the ")
    words = editor.ask()
    editor.command("Foreword: Explain Suggestions")
    table = editor.page.frame_locator("iframe.webview").frame_locator("#active-frame")
    shown = table.locator("table").first.inner_text().split()
    assert [word for word in shown if word in words][: len(words)] == words
    editor.command("View: Close Editors in Other Groups")


def test_code_never_reaches_the_server(editor, traffic):
    for name in ["code.py", "code.toml", "prose.md"]:
        editor.open(name)
        editor.type("th")
    until(lambda: traffic("textDocument/completion"))
    for method in ["didOpen", "didChange", "completion"]:
        uris = [params["textDocument"]["uri"] for params in traffic(f"textDocument/{method}")]
        assert uris
        assert not [uri for uri in uris if "/code." in uri]


def test_only_what_was_set_is_sent_and_a_workspace_cannot_loosen_it(editor, traffic):
    def check(expected):
        pushes = lambda: traffic("workspace/didChangeConfiguration")  # noqa: E731
        until(lambda: pushes()[-1]["settings"]["foreword"], expected)

    check({})
    user = {"enabled": False, "learning.enabled": False, "learning.exclude": ["mine"], "order": 4}
    own = {"serverPath": traffic.tap, "display": "popup"}
    editor.configure({f"foreword.{key}": value for key, value in (user | own).items()})
    check(user)

    personal = {"syncFolder": "shared", "maxEntries": 1000}
    loose = {"enabled": True, "learning": {"enabled": True, "exclude": ["ours"]}, "order": 3}
    editor.configure_workspace({"foreword": {**loose, "personal": personal, "serverPath": "no"}})
    check(user | {"learning.exclude": ["mine", "ours"], "order": 3})

    editor.configure({"foreword.serverPath": traffic.tap, "foreword.learning.enabled": True})
    editor.configure_workspace({"foreword.learning.enabled": False, "foreword.serverPath": "no"})
    check({"learning.enabled": False})
    assert len(traffic("initialize")) == 1
    assert editor.messages() == []


def test_a_dead_server_gives_one_message_and_typing_goes_on(editor):
    editor.open("dead.md", "Thank y")
    # The test before may have left a server that is still starting.
    until(editor.ask, lambda words: words[:1] == ["you"])
    editor.press("Escape")
    [server] = editor.servers()
    server.kill()
    until(editor.status, "Foreword: not running")
    editor.type("o")
    until(editor.text, "Thank yo")
    until(editor.messages, ["Foreword's server has stopped. Restart it to go on."])
    editor.click("Restart")
    editor.wait_for_server()
    editor.open("revived.md", "Thank y")
    until(editor.ask, lambda words: words[:1] == ["you"])


@pytest.mark.parametrize("name", ["absent", "failing"])
def test_a_server_that_cannot_start_gives_one_message(editor, home, name):
    (home / "failing").write_text("#!/bin/sh\nexit 1\n")
    (home / "failing").chmod(0o755)
    editor.open(f"{name}.md")
    editor.configure({"foreword.serverPath": str(home / name)})
    until(editor.messages)
    editor.type("Still typing")
    until(editor.text, "Still typing")
    assert editor.messages() == [f"Foreword could not start {home / name}."]
    editor.configure()
    editor.wait_for_server()


def test_save_as_to_a_secret_file_that_is_not_prose_takes_back_its_words(editor):
    def learned():
        command = ["foreword", "profile", "list", "quokka"]
        return "quokka" in subprocess.check_output(command, env=editor.env, text=True)

    editor.open("draft.md")
    editor.type("bank marmalade quokka sunrise ")
    until(learned)
    editor.press("Escape")
    editor.command("File: Save As...")
    name = editor.page.locator(".quick-input-box input")
    until(name.input_value, lambda path: path.endswith("draft.md"))
    name.fill(str(editor.workspace / ".env"))
    editor.press("Enter")
    until((editor.workspace / ".env").exists)
    until(lambda: not learned())
