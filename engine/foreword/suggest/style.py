"""What a place asks of the capitals of any word written there."""

from collections.abc import Sequence
from typing import NamedTuple

from foreword.text.context import Place
from foreword.text.tokens import START, is_word
from foreword.text.tokens.casing import MINOR_WORDS, shows_case
from foreword.text.tokens.words import TITLES

OPENERS = frozenset("“‘([¿¡")
LOOK_BACK = 80
NARROWEST_WRAP = 55
# A probe: whether its case would show tells whether a capital typed here marks a name.
ANY_WORD = "Word"


class Style(NamedTuple):
    capital: bool
    """A sentence, a quotation or a name begins here."""
    raises_typed: bool
    """A small letter typed here is an oversight, for the writer's last sentence had its capital."""
    title: bool
    shouting: bool
    capital_marks_name: bool


def style_at(place: Place) -> Style:
    tokens = place.recent[-LOOK_BACK:]
    sentence = _last_sentence(tokens)
    before = (place.earlier[-LOOK_BACK:] + tokens)[: -len(sentence) - 1]
    last_words = _words(_last_sentence(before))
    words = _words(sentence)
    begins = all(token in OPENERS for token in sentence)
    lower_case_writer = bool(last_words) and last_words[0].islower() and _ended(before)
    speech = sentence[-2:] in ((",", "“"), (":", "“"))
    new_line = _follows_whole_line(place)
    after_title = tokens[-1].lower() in TITLES
    title = _is_title(words, place.heading)
    return Style(
        capital=(begins and not lower_case_writer) or speech or new_line or after_title,
        raises_typed=not sentence and _ended(before) and not lower_case_writer,
        title=title,
        shouting=_is_shouting(sentence),
        capital_marks_name=not title and _is_mid_sentence(place, sentence),
    )


def _last_sentence(tokens: tuple[str, ...]) -> tuple[str, ...]:
    backwards = tokens[::-1]
    return tokens[len(tokens) - backwards.index(START) :] if START in tokens else tokens


def _words(tokens: Sequence[str]) -> list[str]:
    return [token for token in tokens if token.isalpha() or is_word(token)]


def _ended(tokens: Sequence[str]) -> bool:
    return any(token in ".?!" for token in tokens[-2:])


def _follows_whole_line(place: Place) -> bool:
    """A short line above was ended on purpose if it is a greeting or title, and not a clause."""
    if place.lead or not 0 < len(place.line_before) < NARROWEST_WRAP:
        return False
    last = place.recent[-1]
    return not last.islower()


def _is_title(words: Sequence[str], heading: bool) -> bool:
    major = [word for word in words[1:] if word not in MINOR_WORDS and word != "I"]
    return len(major) >= (1 if heading else 3) and all(word[0].isupper() for word in major)


def _is_shouting(sentence: Sequence[str]) -> bool:
    last = sentence[-2:]
    return len(last) == 2 and all(map(str.isupper, last)) and len("".join(last)) > 3


def _is_mid_sentence(place: Place, sentence: tuple[str, ...]) -> bool:
    return bool(place.lead) and shows_case((START, *sentence[-3:], ANY_WORD, "."))[-2]
