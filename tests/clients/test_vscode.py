"""Writing in a real VS Code, against the real server. The tests share one editor."""

import json
import re
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.clients.vscode import CELL, COMMIT_BOX, vscode, vsix  # noqa: F401
from tests.processes import PATIENCE, until


@pytest.fixture
def editor(vscode):  # noqa: F811
    yield vscode
    vscode.press("Escape")
    vscode.configure()
    vscode.configure_workspace()
    if vscode.messages():
        vscode.clear_messages()


@pytest.fixture(scope="module")
def sign_off(vscode):  # noqa: F811
    vscode.open("letters.md")
    vscode.type("Warmest wishes from the lighthouse\n\n" * 4)


@pytest.fixture
def ghost_text(editor):
    editor.command("Foreword: Switch Between Popup and Ghost Text")
    wait_for_display(editor, "Use the popup")
    yield
    editor.command("Foreword: Switch Between Popup and Ghost Text")
    wait_for_display(editor, "Use ghost text")


def wait_for_display(editor, other):
    def menu():
        editor.command("Foreword: Show Status")
        text = until(editor.prompt, lambda text: "Neural model" in text)
        editor.press("Escape")
        return text

    until(menu, lambda text: other in text)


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


@contextmanager
def suspended(processes):
    [process] = processes
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def predicted(editor, cli, text):
    result = cli("predict", text, "--json", "-n", 6, env=editor.env)
    return [suggestion["word"] for suggestion in json.loads(result.stdout)]


def learned(editor, cli):
    return cli("profile", "list", "-n", 10_000, env=editor.env).stdout


def type_for_list(editor, text, first):
    """Types, and waits until the list has caught up."""
    editor.type(text)
    until(editor.list_state, "")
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


# The letters differ, since those that are left standing are learned as a word.
@pytest.mark.parametrize(
    ("name", "letter"),
    list(
        zip(
            [
                "a.md",
                "a.txt",
                "a.tex",
                "a.rst",
                "a.eml",
                "COMMIT_EDITMSG",
                "a.org",
                "a.typ",
                "a.adoc",
            ],
            "whsmtbfpo",
            strict=True,
        )
    ),
)
def test_enter_makes_a_new_line_with_the_list_open(editor, name, letter):
    editor.open(name, "We are looking forward")
    type_for_list(editor, " ", "to")
    editor.press("Enter")
    editor.type(letter)
    until(editor.words)
    editor.press("Enter")
    until(editor.text, f"We are looking forward \n{letter}\n")


def test_enter_accepts_the_editors_own_path(editor):
    (editor.workspace / "figures").mkdir()
    (editor.workspace / "figures" / "harbour.png").touch()
    editor.open("links.md", "We are looking forward")
    type_for_list(editor, " ", "to")
    type_for_list(editor, "[it](figures/har", "harbour.png")
    editor.press("Enter")
    until(editor.text, "We are looking forward [it](figures/harbour.png)")


def test_tab_after_tab_writes_on_and_other_keys_do_not(editor):
    editor.open("chain.md", "We are looking")
    type_for_list(editor, " forw", "forward")
    written = "We are looking forward"
    editor.press("Tab")
    for _ in range(2):
        written += " " + chained_words(editor, written)[0]
        editor.press("Tab")
    chained_words(editor, written)
    editor.press(",", "Enter")
    until(editor.text, f"{written},\n")


def chained_words(editor, written):
    """The list that follows an accept."""
    until(editor.text, written)
    return until(editor.words)


def test_a_tab_that_comes_before_the_next_words_inserts_nothing(editor):
    editor.open("early.md", "We are looking")
    type_for_list(editor, " forw", "forward")
    with suspended(editor.servers()):
        editor.press("Tab")
        assert editor.list_state() == "awaiting"
        editor.press("Tab")
    assert chained_words(editor, "We are looking forward")[0] == "to"


def test_the_list_after_an_accept_leaves_the_focus_in_the_palette(editor):
    editor.open("palette.md", "We are looking")
    type_for_list(editor, " forw", "forward")
    palette = editor.page.locator(".quick-input-box input")
    with suspended(server.parent() for server in editor.servers()):  # The extensions' process.
        editor.press("Tab", "F1")
        expect(palette).to_be_focused(timeout=PATIENCE * 1000)
    editor.catch_up()
    assert palette.evaluate("box => box === document.activeElement")


def test_letters_that_overtake_an_empty_reply_still_get_a_list(editor):
    editor.open("overtaken.md", "-")
    with suspended(editor.servers()):
        editor.type(" Governm")
        editor.catch_up()
    until(editor.words, lambda words: words[:1] == ["Government"])


def test_an_added_space_is_taken_back(editor):
    editor.configure({"foreword.autoSpace": True})
    written = "Ask the gov"
    editor.open("spaces.md", written)
    for keys in [", gov", " gov", "\nOr"]:
        until(editor.ask, lambda words: words[:1] == ["government"])
        editor.press("Tab")
        until(editor.text, f"{written}ernment ")
        editor.type(keys)
        written += f"ernment{keys}"
        until(editor.text, written)


def test_a_chord_takes_any_item(editor):
    editor.open("chord.md", "It was a g")
    words = editor.ask()
    assert editor.rows()[4][1].endswith("Alt+5")
    editor.press("Alt+5")
    until(editor.text, f"It was a {words[4]}")


def test_a_shortcut_is_plain_text_and_keeps_its_indentation(editor):
    address = "${1:Flat} $2\n12 Mill Lane\n  York"
    editor.configure({"foreword.shortcuts": {"myaddr": address}})
    editor.open("shortcut.txt", "    Write to myaddr")
    until(lambda: editor.ask() and editor.rows()[0][1], lambda detail: "shortcut" in str(detail))
    editor.press("Tab")
    until(editor.text, f"    Write to {address}")


def test_tab_moves_on_in_a_snippet(editor):
    editor.open("snippet.md")
    editor.command("Snippets: Insert Snippet")
    until(editor.prompt, lambda text: "Insert bold text" in text)
    editor.answer("link")
    until(editor.text, "[text](https://)")
    type_for_list(editor, "according t", "to")
    editor.press("Tab")
    editor.type("x")
    until(editor.text, "[according t](x)")


def test_several_cursors_get_no_list(editor):
    editor.open("cursors.md", "We ate a bie\nThey ran the gov")
    assert editor.ask()[0] == "government"
    editor.press("Escape", "Control+a", "Shift+Alt+i", "Control+Space")
    editor.page.wait_for_selector(".suggest-widget.visible:has-text('No suggestions')")
    editor.press("Tab")
    until(editor.text, lambda text: re.fullmatch("We ate a bie +\nThey ran the gov +", text))


def test_html_leaves_tags_to_emmet_and_completes_sentences(editor):
    editor.open("tag.html", "<stron")
    until(editor.ask, lambda words: words[:1] == ["strong"])  # HTML's own server has started.
    editor.open("page.html")
    editor.type("p")
    until(editor.ask, lambda words: words[:1] == ["p"])  # Emmet takes a moment to start.
    editor.press("Tab")
    until(editor.text, "<p></p>")
    editor.type("The governm")
    until(editor.ask, lambda words: words[:1] == ["government"])
    editor.press("Tab")
    until(editor.text, "<p>The government</p>")
    type_for_list(editor, " <stron", "strong")
    editor.press("Enter")
    until(editor.text, "<p>The government <strong</p>")


def test_the_source_control_box_has_suggestions_and_teaches(editor, cli):
    subprocess.run(["git", "init", "-q", editor.workspace], check=True)
    editor.configure({"git.enabled": True})
    editor.command("Source Control: Focus on Changes View")
    editor.page.locator(COMMIT_BOX).click()
    editor.type("Mend frobs\n")
    type_for_list(editor, "governm", "government")
    editor.press("Tab")
    until(lambda: editor.text(COMMIT_BOX), "Mend frobs\ngovernment")
    until(editor.words)
    editor.press("Enter")
    until(lambda: editor.text(COMMIT_BOX), "Mend frobs\ngovernment\n")
    until(lambda: learned(editor, cli), lambda words: "frobs" in words)


def test_a_notebooks_markdown_cell_has_suggestions(editor):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["We are looking"]}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 2}
    (editor.workspace / "notes.ipynb").write_text(json.dumps(notebook))
    editor.pick(str(editor.workspace / "notes.ipynb"), "notes.ipynb")
    editor.page.wait_for_selector(".markdown-cell-row", state="attached")
    editor.command("Notebook: Edit Cell")
    editor.page.wait_for_selector(f"{CELL}.focused")
    editor.press("End")
    type_for_list(editor, " forw", "forward")
    editor.press("Tab")
    until(lambda: editor.text(CELL), "We are looking forward")
    until(editor.words)
    editor.press("Shift+Enter")
    editor.page.wait_for_selector(
        ".markdown-cell-row[data-index='1'], .code-cell-row", state="attached"
    )
    editor.press("Control+s")
    saved = editor.workspace / "notes.ipynb"
    until(saved.read_text, lambda text: '"We are looking forward"' in text)
    editor.page.get_by_role("tab", name="notes.ipynb").click(button="middle")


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
    with suspended(editor.servers()):
        editor.type("qu")
        assert editor.list_state() == "stale"
        assert editor.words()[0] == "to"
        editor.press("Tab")
        until(editor.words, [])
        assert editor.text() == "They are looking forward qu"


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


@pytest.mark.usefixtures("sign_off", "ghost_text")
def test_a_repeated_sign_off_is_ghost_text_taken_by_the_word_or_whole(editor):
    editor.open("letter.md")
    editor.type("Warmest w")
    until(editor.ghost, "ishes from the lighthouse")
    assert editor.words() == []
    editor.press("Control+ArrowRight")
    until(editor.text, "Warmest wishes")
    until(editor.ghost, " from the lighthouse")
    editor.press("Control+ArrowRight")
    until(editor.text, "Warmest wishes from")
    until(editor.ghost, " the lighthouse")
    editor.press("Tab")
    until(editor.text, "Warmest wishes from the lighthouse")

    editor.type("\n\nWarmest w")
    until(editor.ghost)
    editor.press("Enter")
    until(editor.text, "Warmest wishes from the lighthouse\n\nWarmest w\n")

    editor.open("ghost-chain.md", "We are looking for")
    editor.type("w")
    written = "We are looking forw"
    for _ in range(3):
        written += until(editor.ghost)
        editor.press("Tab")
        until(editor.text, written)
    assert len(written.split()) >= 6
    assert editor.words() == []
    until(editor.ask)


@pytest.mark.usefixtures("sign_off")
def test_a_phrase_is_an_item_and_shows_in_grey_beside_the_list(editor):
    editor.open("phrase.md", "Warmest ")
    editor.type("w")
    until(editor.words, lambda words: words[:2] == ["wishes", "wishes from the lighthouse"])
    editor.press("Alt+2")
    until(editor.text, "Warmest wishes from the lighthouse")

    editor.configure({"foreword.display": "both", "foreword.maxSuggestions": 2})
    editor.open("both.md")
    editor.type("Warmest w")
    until(editor.list_state, "")
    until(lambda: (editor.ghost(), editor.words()[:1]), ("ishes from the lighthouse", ["wishes"]))
    editor.press("Tab")
    until(editor.text, "Warmest wishes from the lighthouse")


def compose(editor, *steps):
    session = editor.page.context.new_cdp_session(editor.page)
    for text in steps:
        cursor = {"selectionStart": len(text), "selectionEnd": len(text)}
        session.send("Input.imeSetComposition", {"text": text, **cursor})


def test_the_list_left_up_at_the_start_of_a_composition_cannot_replace_it(editor):
    editor.open("composing.md", "She is looking forward")
    type_for_list(editor, " ", "to")
    compose(editor, "k")
    assert editor.list_state() == "stale"
    editor.press("Tab")
    until(editor.words, [])
    editor.page.keyboard.insert_text("か")
    until(editor.text, "She is looking forward か")


def test_a_composition_closes_the_list_and_is_not_learned(editor, cli):
    editor.open("composed.md", "I am looking forward")
    type_for_list(editor, " ", "to")
    compose(editor, "z", "zhuang", "zhuang ", "zhuang xiu", "zhuang xiu ")
    editor.catch_up()
    until(editor.words, [])
    assert editor.text() == "I am looking forward zhuang xiu "
    time.sleep(6)  # Longer than typed words take to be stored. A busy machine cannot fail here.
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


def test_adding_a_word_and_forgetting_an_unknown_one(editor):
    def run(command, word):
        editor.command(f"Foreword: {command}")
        until(editor.prompt, lambda text: "The word to" in text)
        editor.answer(word)

    editor.open("own.md", "Ask McGi")
    run("Add a Word", "McGillyvray")
    until(editor.ask, lambda words: words[:1] == ["McGillyvray"])
    run("Remove an Added Word", "McGillyvray")
    until(editor.ask, lambda words: "McGillyvray" not in words)
    run("Forget a Word", "zzqxv")
    editor.wait_for_message("did not know that word")


def test_a_mixed_mailbox_is_learned_once_the_address_is_given(editor, cli):
    senders = {"ann": "samphire", "bob": "bladderwrack", "cy": "dulse", "di": "kelpweed"}
    mailbox = editor.folder / "all.mbox"
    mailbox.write_text(
        "".join(
            f"From {name} Mon Jan  1 10:00:00 2024\nFrom: {name}@example.org\n\nI like {word}.\n\n"
            for name, word in senders.items()
        )
    )
    editor.command("Foreword: Learn My Earlier Writing")
    until(editor.prompt, lambda text: "mailbox" in text)
    editor.press("Enter")
    until(editor.prompt, lambda text: ".." in text)
    editor.page.locator(".quick-input-box input").fill(f"{editor.folder}/")
    editor.page.locator(".quick-input-list").get_by_text(mailbox.name).click()
    until(editor.prompt, lambda text: "Give your address" in text)
    editor.answer("ann@work.example, ann@example.org")
    editor.wait_for_message("Learned")
    words = learned(editor, cli)
    assert "samphire" in words
    assert "bladderwrack" not in words


def test_the_status_menu_switches_off_and_on(editor):
    editor.configure({"foreword.enabled": True})  # The commands then write here, and it is undone.
    editor.open("off.md", "Thank y")
    editor.command("Foreword: Show Status")
    menu = editor.page.locator(".quick-input-list")
    until(menu.inner_text, lambda text: editor.env["FOREWORD_PROFILE"] in text)
    assert "not installed" in menu.inner_text()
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
    editor.type("ro")
    editor.command("Foreword: Explain Suggestions")
    until(table.locator("body").inner_text, lambda text: "of the ro" in text)
    assert editor.page.get_by_role("tab", name="Suggestions").count() == 1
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


def test_servers_that_cannot_start_give_one_message(editor, home):
    (home / "failing").write_text(f'#!/bin/sh\necho $FOREWORD_CLIENT > "{home}/ran"\nexit 1\n')
    (home / "failing").chmod(0o755)
    editor.open("failing.md")
    editor.configure({"foreword.serverPath": str(home / "fail")})
    until(editor.messages)
    editor.configure({"foreword.serverPath": str(home / "failing")})
    until((home / "ran").exists)
    editor.type("Still typing")
    until(editor.text, "Still typing")
    until(editor.messages, ["Foreword could not start the program in foreword.serverPath."])
    assert (home / "ran").read_text() == "vscode\n"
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
