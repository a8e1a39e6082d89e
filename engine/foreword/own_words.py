"""Adds to and removes from the setting `words`, in `config.toml`."""

from functools import partial

from foreword.config_file import change_list
from foreword.errors import ForewordError
from foreword.profile.profile import Profile
from foreword.text.tokens import is_word, key, tokenize

LONGEST_ENTRY = 100


def add_word(text: str, profile: Profile) -> None:
    """Replaces an entry that differs only in its capitals, and undoes `forget` of its words."""
    entry = " ".join(text.split())
    if not entry[:1].isalpha() or len(entry) > LONGEST_ENTRY or not entry.isprintable():
        raise ForewordError(
            f"Give a word or a name that begins with a letter, of up to {LONGEST_ENTRY} characters."
        )
    change_list("words", partial(_is_same, entry), entry)
    for word in filter(is_word, tokenize(entry)):
        if profile.is_forgotten(key(word)):
            profile.allow(word)


def remove_word(text: str) -> None:
    if not change_list("words", partial(_is_same, text)):
        raise ForewordError("That word is not among the `words` of config.toml.")


def _is_same(one: str, other: str) -> bool:
    return key(one).split() == key(other).split()
