"""Fewer keys in real Vim and Neovim: chains, phrases, chords, shortcuts and the added space."""

# ruff: noqa: F811

import json

import pytest

from tests.clients.vim import NO_LEARNING, SIGN_OFF, teach_sign_off, vim  # noqa: F401
from tests.processes import until


def test_tab_tab_tab_writes_a_sentence(vim):
    vim.start(vimrc=NO_LEARNING + "inoremap <buffer> <CR> [enter]")
    vim.offer("iThank you very mu")
    second = vim.accept()[0]
    third = vim.accept()[0]
    vim.press("Tab")
    sentence = f"Thank you very much {second} {third}"
    assert vim.text() == sentence
    assert vim.offer("")

    for key, written in [(",", ","), (" ", " "), ("s", "s"), ("\r", "[enter]"), ("\x05\t", "\t")]:
        vim.offer("\nThank you very mu")
        assert vim.accept()
        vim.type(key)
        assert vim.text().endswith(f"\nThank you very much{written}")

    # Tabs that come before the server's answer wait for it.
    vim.escape()
    vim.offer("uiThank you very mu")
    vim.type("\t\t\t")
    assert vim.text() == sentence
    vim.escape()
    vim.type("u")

    vim.run("Foreword display ghost")
    vim.offer("iThank you very mu")
    vim.accept()
    before = vim.text()
    shown = vim.screen().splitlines()[0]
    vim.press("Tab")
    assert vim.text() == shown
    assert shown.startswith(f"{before} ")


def test_phrases_in_the_list_and_beside_it(vim, cli):
    teach_sign_off(cli, vim.folder)
    vim.start(vimrc=NO_LEARNING)
    word, phrase = vim.offer("iWith warmest re")[:2]
    assert (word, f"With warmest {phrase}") == ("regards", SIGN_OFF)
    vim.press("M-2")
    assert vim.text() == SIGN_OFF

    vim.run("Foreword display both")
    for keys, written in [
        (["Tab"], SIGN_OFF),
        (["M-1"], "With warmest regards"),
        (["C-p", "Tab"], "With warmest regards"),
        (["C-Right", "C-Right"], "With warmest regards from"),
    ]:
        assert vim.offer("\r\rWith warmest re")[0] == "regards"
        assert vim.screen().splitlines()[vim.eval("line('.')") - 1] == SIGN_OFF
        vim.press(*keys)
        assert vim.eval("getline('.')") == written

    vim.run("Foreword display ghost")
    vim.run("Foreword set autoSpace true")
    vim.offer("\r\rWith warmest re")
    for words in range(3, 7):
        vim.press("C-Right")
        assert vim.eval("getline('.')") == " ".join(SIGN_OFF.split()[:words]) + " "


def test_a_chord_takes_any_item_and_escape_is_still_escape(vim):
    # With these, a key code or a mapping that began with Escape would hold it up for good.
    vim.start(vimrc=NO_LEARNING + "set notimeout")
    words = vim.offer("iI think th")
    assert f" 5 {words[4]} " in vim.screen()
    vim.press("M-5")
    assert vim.text() == f"I think {words[4]}"
    words = vim.offer("\rI think th")
    vim.type("\x1b[27;3;51~")  # Alt+3, as xterm reports it when asked to.
    assert vim.eval("getline('.')") == f"I think {words[2]}"
    vim.offer("\rI think th")
    vim.type("²")
    assert vim.eval("getline('.')") == "I think th²"

    vim.offer("\rI think th")
    vim.press("Escape")
    until(vim.screen, lambda screen: "INSERT" not in screen)
    vim.type("2G")
    assert vim.eval("[mode(), line('.'), getline('$')]") == ["n", 2, "I think th"]

    vim.type("ggdGqqiI think th")
    words = until(vim.words, lambda words: words and all(w.startswith("th") for w in words))
    vim.press("M-4")
    vim.type(", s")
    until(vim.words, lambda words: words and all(w.startswith("s") for w in words))
    vim.press("Left")
    vim.type("X\x1c\x0eqo\x1c\x0e@q")
    assert vim.text().splitlines() == [f"I think {words[3]}, Xs"] * 2


def test_the_next_key_can_take_the_added_space_back(vim):
    vim.start(vimrc=NO_LEARNING + "let g:foreword.autoSpace = v:true\ninoremap <buffer> ) [)]")
    ends = {
        "x": " x",
        " ": " ",
        "  ": "  ",
        ",": ",",
        "…": "…",
        ")": "[)]",
        "\r": "\n",
        "a,": " a,",
    }
    for keys, end in ends.items():
        vim.offer("\rThank you very mu" if vim.text() else "iThank you very mu")
        vim.type(f"\t{keys}")
        assert vim.text().endswith(f"Thank you very much{end}")
    vim.offer("\rThank you very mu")
    second = vim.accept()[0]
    vim.type("\t.")
    assert vim.eval("getline('.')") == f"Thank you very much {second}."
    vim.escape()
    assert vim.eval("maparg(',', 'i') . maparg('<CR>', 'i') . maparg(')', 'i')") == "[)]"
    vim.offer("oThank you very mu")
    vim.type("\t!\x1c\x0e.")
    assert vim.text().splitlines()[-2:] == ["Thank you very much!"] * 2


def test_a_shortcut_goes_in_as_it_is_and_is_not_learned(vim, cli):
    text = "teh Quokka Mill, ${1:Marmalade} Lane\n\tYork <CR> \\ ’\x1b\n# 12\n"
    vimrc = r"""
        let g:foreword = {'shortcuts': {'myaddr': json_decode('SHORTCUT')}}
        autocmd FileType markdown setlocal autoindent expandtab textwidth=20 formatoptions+=tcro
        autocmd InsertCharPre * if v:char == '$' | let v:char = '$$' | endif
        iabbrev teh the
        inoremap { {}<Left>
    """
    vim.start(content="  > \n", vimrc=vimrc.replace("SHORTCUT", json.dumps(text)))
    options = "[&autoindent, &textwidth, &formatoptions, &eventignore]"
    before = vim.eval(options)
    assert vim.offer("Amyaddr")[0].startswith("teh Quokka Mill")
    vim.press("Tab")
    assert vim.text() == f"  > {text}"
    assert vim.eval(options) == before
    vim.type("\rIt rained.\r\x1c\x0e:wq\r")
    vim.wait_for_exit()
    learned = until(lambda: cli("profile", "list", "--order", "1").stdout, lambda s: "rained" in s)
    assert "quokka" not in learned.lower()


@pytest.mark.parametrize("vim", ["nvim"], indirect=True)
def test_in_a_snippet_tab_moves_on(vim):
    vim.start()
    vim.type("i")
    vim.run("lua vim.snippet.expand('[$1]($2) $0')")
    vim.offer("Thank you very mu")
    vim.press("C-y")
    vim.offer(" for inf")
    vim.press("Tab")
    until(lambda: vim.eval("col('.')"), 31)
    vim.type("url")
    assert vim.text() == "[Thank you very much for inf](url) "
