"""The extension in real browsers. Each is started once, since that takes longer than a test."""

import json
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from tests.clients.browser.driver import BLANK, Browser
from tests.clients.browser.pages import EDITORS, FAKE_TYPING, KEYS, NOT_PROSE, RICH, SPY, TEXTAREA
from tests.clients.vim import Vim
from tests.processes import servers_under, until

GROUPED_UNDO = ("prosemirror", "lexical")
OPENING, WORD = "Thank you very m", "Thank you very much"


def started(name, program, tmp_path_factory):
    browser = Browser(name, program, tmp_path_factory.mktemp(name))
    browser.tap()
    # Many tests leave OPENING as it is, which would teach that "m" is a word.
    foreword(browser, "profile", "forget", "m")
    with browser.start():
        browser.call("serve", "/frame", BLANK + TEXTAREA)
        yield browser


@pytest.fixture(scope="module")
def chromium(program, tmp_path_factory):
    yield from started("chromium", program, tmp_path_factory)


@pytest.fixture(scope="module")
def firefox(program, tmp_path_factory):
    yield from started("firefox", program, tmp_path_factory)


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


def write_in(browser, page):
    browser.open(page)
    browser.enter()


def text(browser):
    return browser.evaluate("text()")


def open_list(browser):
    browser.press("Control", " ")
    until(browser.is_suggesting)


def accept(browser, expected):
    browser.press("Tab")
    return until(lambda: text(browser), lambda found: found.startswith(expected))


@contextmanager
def traffic(browser):
    """Yields a list, which afterwards holds all that the block made the extension send."""
    messages, before = [], len(browser.sent())
    yield messages
    # A later page's messages come after this one's, so they show that nothing is still on its way.
    write_in(browser, f"<textarea id=field>page {before}</textarea>")
    until(lambda: f"page {before}" in json.dumps(browser.sent()[before:]))
    messages += browser.sent()[before:]


def questions(messages):
    return [each for each in messages if each["method"].lower().endswith("completion")]


def typed_keys(messages):
    return sum(each["params"]["keys"] for each in messages if each["method"] == "foreword/typed")


def stored(browser):
    files = [*(browser.home / "profile").rglob("*"), *(browser.home / "data").rglob("*")]
    return b"".join(path.read_bytes() for path in files if path.is_file()).lower()


def foreword(browser, *arguments):
    subprocess.run(["foreword", *arguments], env=browser.env, check=True)


@contextmanager
def settings(browser, toml, is_in_effect):
    """A server reads config.toml on its own clock, so `is_in_effect` is tried until it holds."""
    path = browser.home / "config" / "foreword" / "config.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(toml)
    try:
        until(is_in_effect)
        yield
    finally:
        path.unlink()
        until(is_in_effect, False)


def changes(messages):
    """All text that reached the server, but for the page that `traffic` ends with."""
    opened = [each["params"].get("textDocument", {}).get("text", "") for each in messages]
    edits = [edit["text"] for each in messages for edit in each["params"].get("contentChanges", ())]
    return "".join(opened + edits).partition("page ")[0] + "".join(edits)


@contextmanager
def paused(browser):
    foreword(browser, "profile", "pause")
    try:
        yield
    finally:
        foreword(browser, "profile", "resume")


@contextmanager
def popup(browser):
    browser.call("openPopup")
    try:
        until(lambda: browser.evaluate("document.getElementById('starting')?.hidden"))
        yield lambda: browser.evaluate("document.body.innerText")
    finally:
        browser.call("backToTab")


@pytest.mark.parametrize("editor", EDITORS)
def test_type_accept_undo_and_a_password_that_is_in_no_file(browser, editor):
    with traffic(browser) as messages:
        write_in(browser, EDITORS[editor] + "<input id=secret type=password>")
        browser.offer(OPENING)
        assert text(browser) == OPENING
        accept(browser, WORD)
        browser.press("Control", "z")
        undone = until(lambda: text(browser), lambda found: WORD not in found)
        # ProseMirror and Lexical group edits by time, so the typing may go too.
        assert OPENING.startswith(undone) if editor in GROUPED_UNDO else undone == OPENING
        browser.enter("#secret")
        browser.type("horse x")
        assert browser.evaluate("secret.value") == "horse x"
    assert typed_keys(messages) == len(OPENING)
    assert "x" not in changes(messages)
    assert b"horse" not in stored(browser)


def test_keys_are_taken_only_while_a_suggestion_shows(browser):
    write_in(browser, TEXTAREA + KEYS)
    browser.press("Tab")
    browser.offer(OPENING)
    browser.evaluate("keys.splice(1)")
    browser.press("Escape")
    assert not browser.is_suggesting()
    browser.press("Escape")
    browser.press("Tab")
    browser.press("Backspace")
    browser.offer("m")
    browser.press("Enter")
    assert browser.evaluate("keys") == ["Tab", "Escape", "Tab", "Backspace", "m", "Enter"]
    assert text(browser) == OPENING + "\n"


def test_an_accepted_word_is_followed_by_the_next(browser):
    write_in(browser, TEXTAREA)
    browser.offer(OPENING)
    first = accept(browser, WORD)
    until(browser.is_suggesting)
    assert accept(browser, first + " ")[len(first) + 1].isalpha()


@pytest.mark.parametrize("editor", ["textarea", "prosemirror", "lexical"])
def test_the_list_fixes_a_typo_in_a_second_paragraph(browser, editor):
    write_in(browser, EDITORS[editor])
    browser.type("Hi\nI do not konw")
    open_list(browser)
    browser.press("Tab")
    until(lambda: text(browser).split(), ["Hi", "I", "do", "not", "know"])


def test_a_row_is_chosen_by_arrows_or_by_a_click(browser):
    def listed():
        write_in(browser, TEXTAREA)
        browser.type("It was w")
        open_list(browser)

    def accepted():
        return until(lambda: text(browser), lambda found: found != "It was w")

    with paused(browser):  # So that the order of the list stays the same.
        listed()
        browser.press("Tab")
        first = accepted()
        listed()
        for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Tab"):
            browser.press(key)
        second = accepted()
        listed()
        browser.call("click", 85, 60)
        assert accepted() == second != first


def test_an_added_space_is_taken_back_and_a_shortcut_keeps_its_lines(browser):
    def accepted(page=TEXTAREA):
        write_in(browser, page)
        browser.offer(OPENING)
        return accept(browser, WORD)

    toml = 'autoSpace = true\nshortcuts = {addr = "12 Mill Lane\\nYork"}'
    with settings(browser, toml, lambda: accepted().endswith(" ")):
        for editor, keys in ("textarea", " I"), ("textarea", "\nI"), ("lexical", ", I"):
            words = accepted(EDITORS[editor])
            browser.type(keys)
            until(lambda: text(browser), words.rstrip() + keys)
        write_in(browser, TEXTAREA)
        browser.type("addr")
        open_list(browser)
        accept(browser, "12 Mill Lane\nYork")


def test_a_sent_message_is_learned_whole_and_offered_in_a_running_vim(browser, program, tmp_path):
    chat = """<script>field.onkeydown = (event) => {
      if (event.key == 'Enter') { event.preventDefault(); field.value = '' }
    }</script>"""
    with Vim("vim", program, tmp_path, browser.env) as vim:
        vim.start()
        assert "quillon" not in vim.offer("iWe saw the purple qu")
        write_in(browser, TEXTAREA + chat)
        browser.type("Feed the purple quillon\n")
        until(lambda: b"quillon" in stored(browser))
        until(lambda: vim.offer("\bu")[:1], ["quillon"])


def test_half_a_word_in_a_field_that_is_left_is_not_learned(browser):
    write_in(browser, TEXTAREA)
    browser.type("Ask the thrumbold for Plumv")
    write_in(browser, TEXTAREA)
    browser.type("Then the gallowglim came ")
    until(lambda: b"gallowglim" in stored(browser))
    assert b"thrumbold" in stored(browser)
    assert b"plumv" not in stored(browser)


def test_quoted_and_scripted_text_is_not_learned(browser):
    quoted = "<div><br></div><blockquote>Ask the marbled vexmoor about it.</blockquote>"
    write_in(browser, RICH.format(quoted))
    browser.type("We met ")
    browser.evaluate(
        "for (const c of 'a dappled zorvath ') document.execCommand('insertText', 0, c)"
    )
    browser.type("and a tawny brindlewick too ")
    assert "zorvath and a tawny" in text(browser)
    browser.open("")
    until(lambda: b"brindlewick" in stored(browser))
    assert b"vexmoor" not in stored(browser)
    assert b"zorvath" not in stored(browser)


def test_nothing_leaves_a_field_that_is_not_for_prose(browser):
    rows = "".join(f"<section id=row{n}>{field}</section>" for n, field in enumerate(NOT_PROSE))
    small = "<style>section, section * { height: 24px !important; width: 300px !important }</style>"
    with traffic(browser) as messages:
        browser.open(small + rows + "<script>n = 0; oninput = () => n++</script>")
        for row in range(len(NOT_PROSE)):
            browser.enter(f"#row{row}")
            browser.type("x")
        assert browser.evaluate("n") == len(NOT_PROSE)
    assert [each["method"] for each in messages].count("textDocument/didOpen") == 1
    assert "x" not in changes(messages)


def test_a_code_block_in_a_rich_editor_is_neither_completed_nor_learned(browser):
    with traffic(browser) as messages:
        write_in(browser, RICH.format("<pre><br></pre>"))
        browser.type("the")
        assert text(browser) == "the"
    assert not questions(messages)
    assert not typed_keys(messages)


def test_a_page_that_fills_a_field_and_fakes_events_gets_nothing(browser):
    with traffic(browser) as messages:
        write_in(browser, TEXTAREA + KEYS)
        browser.press("Home")  # The page may ride on a real key that inserts nothing.
        browser.evaluate(FAKE_TYPING)
        assert text(browser) == OPENING
        assert browser.evaluate("document.documentElement.children.length") == 2
    assert not questions(messages)
    assert not typed_keys(messages)


@pytest.mark.parametrize(
    "script",
    [
        "field.value = 'Thank you very '",
        "field.value = 'Thank you very\\n'",
        "field.onkeydown = () => field.value ||= 'Thank you very '",
        "onkeydown = () => text() || document.execCommand('insertText', 0, 'Thank you very ')",
    ],
)
def test_real_keys_after_a_scripts_text_get_nothing(browser, script):
    with traffic(browser) as messages:
        write_in(browser, TEXTAREA + KEYS)
        browser.evaluate(f"void ({script})")
        browser.type("m")
        browser.press("Control", " ")
        browser.press("Tab")
        assert text(browser).split() == OPENING.split()
        assert browser.evaluate("keys") == ["m", "Control", " ", "Tab"]
    assert not questions(messages)


def test_suggestions_return_after_two_typed_words(browser):
    write_in(browser, TEXTAREA)
    browser.evaluate("field.value = 'Thank '")
    browser.offer("you very m")
    accept(browser, WORD)


def test_a_page_looks_the_same_to_its_scripts_with_and_without_a_suggestion(browser):
    write_in(browser, SPY)
    browser.evaluate("edits = 0")
    browser.offer("I am very m")
    open_list(browser)
    showing = browser.evaluate("observe()")
    assert browser.is_suggesting()
    browser.press("Escape")
    until(browser.is_suggesting, False)
    assert showing == browser.evaluate("observe()")
    assert showing["fonts"] == ["unloaded"] * 3
    assert not showing["found"]
    assert browser.evaluate("edits") == 0
    assert browser.evaluate("roots()") == ["#document"]


def test_a_suggestion_that_the_page_has_hidden_is_not_accepted(browser):
    write_in(browser, TEXTAREA + KEYS)
    browser.offer(OPENING)
    browser.evaluate("document.documentElement.lastChild.style = 'display: none'")
    browser.press("Tab")
    assert text(browser) == OPENING


def test_words_of_other_tabs_are_switched_off(chromium):
    write_in(chromium, TEXTAREA)
    [start, *_] = until(chromium.sent)
    assert start["params"]["initializationOptions"] == {"projectWords": False}


def test_composed_text_counts_as_typed_once_it_is_final(chromium):
    with traffic(chromium) as messages:
        write_in(chromium, TEXTAREA)
        chromium.type("Caf")
        composing = {"text": "´", "selectionStart": 1, "selectionEnd": 1}
        chromium.call("devtools", "Input.imeSetComposition", composing)
        chromium.call("devtools", "Input.insertText", {"text": "é"})
        assert text(chromium) == "Café"
    assert typed_keys(messages) == 4
    assert "´" not in changes(messages)


def test_nothing_leaves_a_private_window(chromium):
    with traffic(chromium) as messages:
        chromium.call("openPrivateWindow")
        write_in(chromium, TEXTAREA)
        chromium.type("x")
        assert text(chromium) == "x"
        chromium.call("backToTab")
    assert "x" not in changes(messages)


def test_the_toolbar_button_switches_the_site_learning_and_the_display(chromium):
    config = chromium.home / "config" / "foreword" / "config.toml"
    write_in(chromium, TEXTAREA + KEYS)
    with popup(chromium) as shown:
        assert "Use on 127.0.0.1" in shown()
        chromium.evaluate("enable.click()")
        until(lambda: config.exists() and "site:127.0.0.1" in config.read_text())
    chromium.enter()
    chromium.type("A wary snorkelwort is here. " + OPENING)
    with popup(chromium) as shown:  # Its answer comes after those for the keys.
        assert not chromium.evaluate("enable.checked")
        chromium.evaluate("enable.click()")
        until(lambda: "127.0.0.1" not in config.read_text())
        chromium.evaluate("pause.click(); list.click()")
        until(lambda: "Learning is paused" in shown())
        chromium.evaluate("pause.click()")
        until(lambda: "Learning is paused" not in shown())
    assert not chromium.is_suggesting()
    with traffic(chromium) as messages:
        write_in(chromium, TEXTAREA)
        chromium.offer(OPENING)
        accept(chromium, WORD)
    with popup(chromium):
        chromium.evaluate("list.click()")
        until(lambda: chromium.evaluate("chrome.storage.local.get()"), {"display": "ghost"})
    assert {each["params"]["context"]["triggerKind"] for each in questions(messages)} == {3}
    assert b"snorkelwort" not in stored(chromium)


def test_a_frame_is_bound_by_the_settings_for_its_own_site(chromium):
    frame = """<iframe id=field></iframe>
        <script>field.src = `http://other.test:${location.port}/frame`</script>"""

    def try_a_key():
        """A frame in another process misses the clicks that come before it is first drawn."""
        chromium.enter()
        chromium.type("x")

    def typed_in():
        with traffic(chromium) as messages:
            before = len(chromium.sent())
            chromium.open(frame)
            until(lambda: try_a_key() or typed_keys(chromium.sent()[before:]))
        return json.dumps([each for each in messages if each["method"] == "foreword/typed"])

    assert "foreword-site://127.0.0.1/" in typed_in()
    with settings(chromium, "disabledIn = ['site:other.test']", lambda: "other.test" in typed_in()):
        assert "127.0.0.1" not in typed_in()


def test_a_missing_server_is_explained_and_then_found_again(chromium):
    write_in(chromium, TEXTAREA + KEYS)
    chromium.offer(OPENING)
    manifest = chromium.host_manifest.read_bytes()
    chromium.host_manifest.unlink()
    [server] = servers_under(psutil.Process(chromium.process.pid))
    server.terminate()
    until(chromium.is_suggesting, False)
    chromium.press("Tab")
    assert chromium.evaluate("keys.at(-1)") == "Tab"
    with popup(chromium) as shown:
        assert "foreword browser install" in shown()
    chromium.host_manifest.write_bytes(manifest)
    with popup(chromium) as shown:
        assert "Pause learning" in shown()
    chromium.enter()
    chromium.offer("\n\n" + OPENING)
    accept(chromium, f"{OPENING}\n\n{WORD}")
