"""Every masker, on random text that is made of the markup in the other tests."""

import random
import re

import pytest

from foreword.text.markup import mask, prose_of
from tests.text.test_markup import CASES


def random_markup(chance, markup):
    samples = [text for text, _ in CASES[markup]]
    parts = [part for text in samples for part in re.findall(r"\W?\w+\W?|\W{1,3}", text)]
    lines = [line for text in samples for line in text.split("\n")]
    return "\n".join(
        chance.choice([chance.choice(lines), "".join(chance.choices(parts, k=chance.randrange(9)))])
        for _ in range(150)
    )


def check_pieces(seed, markup):
    text = random_markup(random.Random(seed), markup)
    prose = prose_of(text, markup)
    assert [len(line) for line in prose.split("\n")] == [len(line) for line in text.split("\n")]
    assert prose == mask(text, markup, None)[0], seed
    text = text.replace("\n", "\r\n")
    assert prose_of(text, markup) == mask(text, markup, None)[0], seed


@pytest.mark.parametrize("markup", CASES)
def test_text_is_masked_the_same_in_pieces_as_whole(markup):
    for seed in range(20):
        check_pieces(seed, markup)
