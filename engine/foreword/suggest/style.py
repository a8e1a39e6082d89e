"""What a place asks of the capitals of any word written there."""

from collections.abc import Sequence
from typing import NamedTuple

from foreword.suggest.lexicon import Lexicon
from foreword.text.context import Place
from foreword.text.tokens import LINE_BREAK, NUMBER, START, fold, is_word, key
from foreword.text.tokens.casing import MINOR_WORDS, shows_case
from foreword.text.tokens.words import TITLES

OPENERS = frozenset("“‘([¿¡")
LOOK_BACK = 80
NARROWEST_WRAP = 55
EVERYDAY_WORD = 1e-4
"""The frequency from which a word is not taken for an abbreviation."""
LONGEST_UNIT, LONGEST_ABBREVIATION = 4, 6
FULL_FORM_RATIO = 10
# Stands in for the word at the cursor, to ask `shows_case` whether a capital there marks a name.
ANY_WORD = "Word"


class Style(NamedTuple):
    capital: bool
    """A sentence, a quotation or a name begins here."""
    raises_typed: bool
    """A small letter typed here is an oversight, for the writer's last sentence had its capital."""
    title: bool
    shouting: bool
    capital_marks_name: bool


def style_at(place: Place, lexicon: Lexicon) -> Style:
    tokens = place.recent[-LOOK_BACK:]
    sentence = _last_sentence(tokens)
    before = (place.earlier[-LOOK_BACK:] + tokens)[: -len(sentence) - 1]
    last_sentence = _last_sentence(before)
    last_words = _words(last_sentence)
    words = _words(sentence)
    begins = all(token in OPENERS for token in sentence)
    began_small = bool(last_words) and last_words[0].islower() and _ended(before)
    lower_case_writer = began_small and not _may_go_on(before[: -len(last_sentence) - 1], lexicon)
    after_sentence = not sentence and _ended(before) and not _may_go_on(before, lexicon)
    speech = sentence[-2:] in ((",", "“"), (":", "“"))
    new_line = _follows_whole_line(place)
    after_title = tokens[-1].lower() in TITLES
    title = _is_title(words, place.heading)
    return Style(
        capital=(begins and not lower_case_writer) or speech or new_line or after_title,
        raises_typed=after_sentence and not lower_case_writer,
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


def _may_go_on(tokens: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether a sentence may go on after the mark that ends these: "4 oz.", "3." or "Why?”"."""
    if len(tokens) < 2:
        return False
    word, mark = tokens[-2:]
    if mark != ".":
        return word in "?!" and mark in "”’)"
    return word == NUMBER or (is_word(word) and _may_be_abbreviated(key(word), lexicon))


def _may_be_abbreviated(word: str, lexicon: Lexicon) -> bool:
    """Guesses that an uncommon word is an abbreviation if it is short or starts a commoner one."""
    frequency = lexicon.frequency(word)
    if frequency >= EVERYDAY_WORD:
        return False
    if len(word) <= LONGEST_UNIT or not frequency:
        return len(word) <= LONGEST_ABBREVIATION
    longer = lexicon.frequencies.take(lexicon.starting_with(fold(word)))
    return bool(longer.sum() > FULL_FORM_RATIO * frequency)


def _follows_whole_line(place: Place) -> bool:
    last = place.recent[-1]
    after_label = last == ":" and not place.lead and 0 < len(place.line_before) < NARROWEST_WRAP
    return after_label or last == LINE_BREAK


def _is_title(words: Sequence[str], heading: bool) -> bool:
    major = [word for word in words[1:] if word not in MINOR_WORDS and word != "I"]
    return len(major) >= (1 if heading else 3) and all(word[0].isupper() for word in major)


def _is_shouting(sentence: Sequence[str]) -> bool:
    last = sentence[-2:]
    return len(last) == 2 and all(map(str.isupper, last)) and len("".join(last)) > 3


def _is_mid_sentence(place: Place, sentence: tuple[str, ...]) -> bool:
    return bool(place.lead) and shows_case((START, *sentence[-3:], ANY_WORD, "."))[-2]
