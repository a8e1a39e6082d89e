"""A line break that the writer means is learned, and no suggestion runs over it."""

import random
import re

import pytest

from tests.learning.editor import STYLES, Editor, grams
from tests.suggest.writer import phrase, words

LETTERS = [
    f"Dear Anna,\nThank you for the {gift}.\n\nWith warm wishes,\nOdile Marsh\nHead Gardener\n"
    for gift in ("pears", "plums", "seeds", "honey")
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is late.\n\nWith wa", "warm wishes,"),
        ("It is late.\n\nWith warm wishes,\n", "Odile Marsh"),
        ("It is late.\n\nWith warm wishes,\nOdile Marsh\n", "Head Gardener"),
        ("Dea", "Dear Anna,"),
    ],
)
def test_ghost_text_comes_line_by_line(text, expected):
    assert phrase(text, *LETTERS) == expected


def test_the_name_follows_a_new_sign_off_too():
    assert words("It is late.\n\nCheers,\n", *LETTERS)[0] == "Odile"


def test_a_line_break_is_never_listed():
    assert "↵" not in words("With warm wishes, ", *LETTERS, settings={"punctuation": True})


@pytest.mark.parametrize("style", STYLES)
def test_joining_and_splitting_lines_is_learned(style):
    for seed in range(5):
        chance = random.Random(seed)
        editor = Editor(style, "", settles=lambda: True).type(LETTERS[0] + LETTERS[1])
        for _ in range(20):
            at = chance.choice([space.start() for space in re.finditer(r"\s", editor.text)])
            editor.edit((at, at + 1, chance.choice(" \n")))
        assert editor.close() == grams(editor.text)
