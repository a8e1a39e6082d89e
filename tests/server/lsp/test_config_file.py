"""Odd cases of changing `config.toml`. The usual ones are tested through the commands."""

import pytest

from foreword.errors import ForewordError
from foreword.switches import enable_in, learn_in


def test_adding_an_entry_again_keeps_its_comment(config_file):
    text = 'disabledIn = [\n  "site:a.example", # my bank\n  "app:gedit",\n]\n'
    config_file.write_text(text)
    enable_in("foreword-site://a.example", False)
    assert config_file.read_text() == text


def test_a_name_that_is_not_text_is_refused():
    with pytest.raises(ForewordError, match="neither a site nor an application"):
        learn_in("foreword-app://a\ud800", True)


@pytest.mark.posix("needs a symbolic link")
def test_a_config_file_that_links_to_itself_is_named(config_file):
    config_file.symlink_to(config_file)
    with pytest.raises(ForewordError, match=r"config\.toml"):
        learn_in("foreword-app://gedit", True)
