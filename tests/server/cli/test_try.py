import re

import pexpect
import pytest


@pytest.mark.posix("pexpect needs a Unix terminal")
def test_typing_accepting_and_the_closing_tables(home):
    terminal = pexpect.spawn("foreword try --set smoothing=katz", encoding="utf-8", timeout=60)
    terminal.expect("Tab accepts|\x1b\\[6n")
    terminal.send("I am looking forward ")
    terminal.expect("-gram")
    terminal.send("\t zorblets\x04")
    output = terminal.read()
    terminal.close()
    plain = re.sub(r"\x1b\[[\d;?]*\w", "", output)
    assert terminal.exitstatus == 0
    assert re.search(r'smoothing +"katz"', plain)
    assert re.search(r"\nto +1\b", plain)
    assert re.search(r"\nzorblets +not listed", plain)
    assert not list(home.iterdir())


def test_without_a_terminal_it_points_to_predict(cli):
    assert "foreword predict" in cli("try", input="", status=1).stderr
