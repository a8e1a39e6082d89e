"""The input method, through a real IBus and a bare input context."""

from string import ascii_lowercase

import pytest

from tests.benchmarks.drivers import Server
from tests.clients.ibus import Desktop, Field
from tests.processes import until

CONTROL, SHIFT = 4, 1
PASSWORD, TERMINAL, PRIVATE = (8, 0), (10, 0), (0, 2048)
MARKERS = iter(ascii_lowercase)
ALLOW = 'learning.applications = ["notes", "chat", "qt", "xim", "gnome-shell"]\n'


@pytest.fixture(scope="module")
def running(program, tmp_path_factory):
    program("ibus-daemon")
    with Desktop(tmp_path_factory.mktemp("desktop")) as desktop:
        Field(desktop)
        desktop.choose_foreword()
        desktop.settle()
        yield desktop
    assert not desktop.files_with("Traceback")


@pytest.fixture
def desktop(running):
    running.configure("")
    return running


def dots(text):
    return "●" * len(text)


def offers_nothing(field):
    field.type("Thank you very m")
    return field.desktop.settle() == [] and not field.press("Tab")


def wait_until_saved(desktop):
    """So that a word which is in no file then has not been learned."""
    marker = "quorx" + next(MARKERS)
    desktop.settle()
    desktop.configure(ALLOW)
    Field(desktop).type(f"the {marker} ")
    until(lambda: desktop.files_with(marker))


def test_tab_finishes_the_word_and_then_takes_the_next(desktop):
    field = Field(desktop)
    assert field.offer("I am looking forw", "forward") == 0
    assert field.press("Tab")
    assert field.text == "I am looking forward"
    assert desktop.settle()[0] == "to"
    field.press("Tab")
    assert field.text == "I am looking forward to"


def test_arrows_and_clicks_choose_another_word(desktop):
    field = Field(desktop)
    field.type("It was a wh")
    words = desktop.settle()
    for key in "Down", "Down", "Up", "Return":
        assert field.press(key)
    assert field.text == f"It was a {words[1]}"
    field.type(" and pr")
    words = desktop.settle()
    desktop.click(2)
    until(lambda: desktop.catch_up() or field.text.endswith(f" and {words[2]}"))


def test_keys_are_plain_when_no_list_shows(desktop):
    field = Field(desktop)
    assert not any(map(field.press, ["Tab", "Escape", "Down", "Return"]))
    field.offer("Thank you very m", "much")
    assert field.press("Escape")
    field.type("u")
    assert desktop.settle() == []
    field.offer("ch for your h", "help")
    assert [field.press("Escape"), field.press("Tab")] == [True, False]


@pytest.mark.parametrize(
    ("key", "state"), [("Return", 0), ("Left", 0), ("Tab", SHIFT), ("Tab", CONTROL), ("z", CONTROL)]
)
def test_other_keys_pass_and_close_the_list(desktop, key, state):
    field = Field(desktop)
    field.offer("Thank you very m", "much")
    assert not field.press(key, state)
    assert desktop.settle() == []


def test_after_a_one_word_answer_tab_goes_to_the_next_field(desktop):
    field = Field(desktop)
    for _ in range(field.offer("Londo", "London")):
        field.press("Down")
    field.press("Tab")
    desktop.settle()
    field.press("Tab")
    assert field.text == "London\t"


def test_a_list_is_not_accepted_where_the_cursor_has_moved_or_the_text_changed(desktop):
    field = Field(desktop)
    field.offer("Thank you very m", "much")
    field.call("Reset")
    assert not field.press("Tab")
    field.offer("Thank you very m", "much")
    field.text = "Something else"
    assert not field.press("Tab")


def test_the_text_round_the_cursor_is_context(desktop):
    field = Field(desktop, text="😀 I am looking for")
    assert field.offer("w", "forward") == 0
    field.press("Tab")
    assert field.text == "😀 I am looking forward"
    field = Field(desktop, text="I am looking for")
    field.after = "ard to it"
    field.type("w")
    assert desktop.settle() == []


def test_a_typo_is_replaced_and_backspace_is_followed(desktop):
    field = Field(desktop)
    field.type("I am looking fx")
    field.press("BackSpace")
    desktop.click(field.offer("owra", "forward"))
    until(lambda: desktop.catch_up() or field.text, "I am looking forward")


def test_a_shortcut_may_have_several_lines(desktop):
    desktop.configure('shortcuts = {addr = "12 Mill Lane\\nYork"}')
    field = Field(desktop)
    assert field.offer("Write to addr", "12 Mill Lane York") == 0
    field.press("Tab")
    field.type(".")
    assert field.text == "Write to 12 Mill Lane\nYork."


@pytest.mark.parametrize(("key", "end"), [(",", ","), (" ", " "), ("Return", "\n"), ("f", " f")])
def test_the_next_key_may_take_an_added_space_back(desktop, key, end):
    desktop.configure("autoSpace = true")
    field = Field(desktop)
    field.offer("Thank you very mu", "much")
    field.press("Tab")
    assert field.text == "Thank you very much "
    field.press(key)
    assert field.text == f"Thank you very much{end}"


@pytest.mark.parametrize("content", [(0, 0), PASSWORD])
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("dead_acute e", "é"),
        ("dead_acute Shift E", "É"),
        ("Compose s s", "ß"),
        ("dead_acute t", "'t"),
        ("dead_acute BackSpace e", "e"),
        ("dead_acute Return e", "\ne"),
    ],
)
def test_dead_keys_and_compose_work_everywhere(desktop, content, keys, text):
    field = Field(desktop, content=content)
    for key in keys.split():
        field.press(key)
    assert field.text == text


SILENT = {
    "password": {"content": PASSWORD},
    "terminal": {"content": TERMINAL},
    "private": {"content": PRIVATE},
    "dots": {"shows": dots},
    "no echo": {"shows": lambda _: "Password: "},
    "xterm": {"client": "xim", "shows": None},
    "unmarked on Wayland": {"client": "gnome-shell", "shows": None},
    "unmarked in an unknown program": {"client": "gtk3-im:emacs", "shows": None},
}


def test_what_may_be_a_password_gets_no_list_and_is_in_no_file(desktop):
    desktop.configure(ALLOW)
    for kind, options in SILENT.items():
        field = Field(desktop, **options)
        assert offers_nothing(field), kind
        field.type("my swordfyshe horse ")
        field.press("Return")
    wait_until_saved(desktop)
    assert not desktop.files_with("swordfyshe")


@pytest.mark.parametrize("client", ["QIBusInputContext", "gtk3-im:firefox-esr"])
def test_qt_and_firefox_are_silent_until_allowed(desktop, client):
    assert offers_nothing(Field(desktop, client))
    desktop.configure('learning.applications = ["qt", "Firefox-ESR"]')
    Field(desktop, client).offer("Thank you very m", "much")


def test_an_allowed_application_need_not_show_its_text(desktop):
    desktop.configure(ALLOW)
    field = Field(desktop, "gtk3-im:chat", shows=None)
    field.type("Londo")  # A line's first word may be a password.
    assert desktop.settle() == []
    field.type("nzyx9 ")
    field.press("Return")
    field.offer("I am looking forw", "forward")
    field.press("Tab")
    field.type(" to it, recie")
    assert "receive" not in desktop.settle()  # It could not be put right there.
    field.type(" plimsorl")
    field.press("Return")
    assert field.text.endswith("I am looking forward to it, recie plimsorl\n")
    wait_until_saved(desktop)
    until(lambda: desktop.files_with("plimsorl"))
    assert not desktop.files_with("Londonzyx")


def test_only_keys_are_learned_and_never_the_text_round_them(desktop):
    desktop.configure(ALLOW)
    field = Field(desktop, text="Ask Vexmoor about Zanthor")
    field.after = " and Quillibet"
    field.type("pe and the brimx")
    field.press("BackSpace")
    field.type("ble ")
    field.text += "pasted Grundlewick "
    field.type("by the snorkelt")
    field.press("Return")
    field.type("Revealedpazz")
    field.press("Return")
    field.type("then a halfwrit")
    field.press("Left")
    wait_until_saved(desktop)
    until(lambda: desktop.files_with("brimble"))
    until(lambda: desktop.files_with("snorkelt"))
    assert not desktop.files_with("Vexmoor", "Zanthor", "Quillibet", "Grundlewick")
    assert not desktop.files_with("Revealedpazz", "halfwrit", "brimx")


def test_a_busy_application_may_show_the_keys_late(desktop):
    desktop.configure(ALLOW)
    field = Field(desktop, shows=lambda text: text[:-4])
    field.offer("Frobnicle is looking forw", "forward")
    until(lambda: desktop.files_with("frobnicle"))


def test_leaving_a_field_finishes_the_last_word_unless_its_list_shows(desktop):
    desktop.configure(ALLOW)
    Field(desktop).offer("It is unbeliev", "unbelievable")
    field = Field(desktop)
    field.offer("It is a thunder", "thunderstorm")
    field.press("Left")
    Field(desktop).type("Best wishes, Okaforx")
    desktop.settle()
    wait_until_saved(desktop)
    until(lambda: desktop.files_with("Okaforx"))
    assert not desktop.files_with("unbeliev", "thunder")


def learned_words(desktop):
    wait_until_saved(desktop)
    return set(desktop.run("foreword", "profile", "list", "--order", "1", "-n", "1000").split())


def test_a_later_correction_unlearns_the_old_word(desktop):
    desktop.configure(ALLOW)

    def write(text):
        field = Field(desktop)
        field.type(text)
        return field

    field = write("a clikked word is forw")
    field.click("a clikked| word is forw")
    for _ in "clikked":
        field.press("BackSpace")
    field.type("clackt ")

    field = write("harrowed lines begin so ")
    field.press("Left")
    field.show("|harrowed lines begin so ")
    field.press("Delete")
    field.show("|arrowed lines begin so ")

    field = write("this one is entred")
    field.press("Return")
    field.type("and this one stayeth ")
    field.press("Escape")
    field.press("Up")
    field.show("this one is entred|")
    field.press("BackSpace")

    field = write("all of this is undun ")
    field.press("z", CONTROL)
    field.show("|")

    field = write("a selektid word goes ")
    field.click("a selektid| word goes ")
    field.text = "a "
    field.call("ProcessKeyEvent", "uuu", ord("n"), 0, 0)
    field.show("a n| word goes ")

    field = write("the chekker has a menu ")
    field.call("FocusOut")
    field.call("FocusIn")
    field.click("the Spellwright| has a menu ")

    words = learned_words(desktop)
    assert {"clackt", "stayeth"} <= words
    assert words & {"clikked", "harrowed", "entred", "undun", "selektid", "chekker"} == set()
    assert not desktop.files_with("Spellwright")


def test_a_line_that_is_sent_or_left_stays_learned(desktop):
    desktop.configure(ALLOW)
    field = Field(desktop)
    field.type("we sent the grobble")
    field.press("Return", CONTROL)
    field.show("|")
    field.type("we clicked the sendbutton x")
    field.press("BackSpace")
    field.click("|")
    field.type("we must buy plumkins ")
    field.press("Escape")
    field.press("Down")
    field.show("we must buy Figgleworts |")

    late = Field(desktop, shows=lambda text: text[:-4])
    late.type("it shows the tardyword ")
    late.press("Left")
    for shown in "it shows the tardywo", "it shows the tardywor":
        late.show(f"{shown}....|")

    assert {"grobble", "sendbutton", "plumkins", "tardyword"} <= learned_words(desktop)
    assert not desktop.files_with("Figgleworts")


def test_doctor_says_where_it_learns(desktop):
    desktop.configure('learning.applications = ["Notes"]')
    check = "from foreword_server.cli.ibus import check; print(check())"
    assert desktop.run("python", "-c", check) == "installed; it learns in notes\n"


def test_the_menu_allows_learning_and_switches_an_application_off(desktop):
    field = Field(desktop, "gtk4-im:org.example.Mail")
    suggest, learn = "Suggest in org.example.mail", "Learn in org.example.mail"
    until(desktop.menu, {suggest: True, learn: False})
    field.type("a wibbleton here ")
    field.press("Return")
    desktop.toggle(learn)
    field.type("a wobbleton here ")
    field.press("Return")
    desktop.toggle(suggest)
    assert offers_nothing(field)
    desktop.toggle(suggest)
    field.offer("Thank you very m", "much")
    wait_until_saved(desktop)
    until(lambda: desktop.files_with("wobbleton"))
    assert not desktop.files_with("wibbleton")


def test_the_command_line_has_the_same_switches(desktop):
    desktop.run("foreword", "ibus", "learn", "My Notes")
    desktop.run("foreword", "ibus", "suggest", "My Notes", "--off")
    assert offers_nothing(Field(desktop, "gtk3-im:My Notes"))
    assert desktop.menu() == {"Suggest in my notes": False, "Learn in my notes": True}


def test_a_phrase_typed_on_a_site_is_offered(desktop):
    field, phrase = Field(desktop), "They crossed the violet quagmire"
    field.type("We saw the violet q")
    assert "quagmire" not in desktop.settle()
    uri, start = "foreword-site://example.org/1", {"line": 0, "character": 0}
    with Server(desktop.home / "profile") as browser:
        item = {"uri": uri, "languageId": "plaintext", "version": 0, "text": ""}
        browser._notify("textDocument/didOpen", textDocument=item)
        browser._notify("foreword/typed", uri=uri, keys=len(phrase))
        change = {"range": {"start": start, "end": start}, "text": phrase}
        document = {"uri": uri, "version": 1}
        browser._notify("textDocument/didChange", textDocument=document, contentChanges=[change])
        browser._notify("foreword/sent", uri=uri)

        def retyped():
            field.press("BackSpace")
            field.type("q")
            return desktop.settle()[:1]

        until(retyped, ["quagmire"])


def test_keys_are_answered_while_the_server_hangs_and_a_dead_one_is_replaced(desktop):
    field, server = Field(desktop), desktop.server()
    field.offer("Thank you very m", "much")
    server.suspend()
    try:
        text = "uch, and more than a pipe can hold. " * 8
        field.type(text)
        until(desktop.candidates, [])
        field.press("Tab")
        assert field.text == f"Thank you very m{text}\t"
        field.type("Thank you")
    finally:
        server.kill()
    until(lambda: desktop.server() != server)
    assert field.offer(" very m", "much") == 0
