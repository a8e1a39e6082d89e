"""Starting models for other languages, from the word frequencies in `wordfreq`."""

import re
from collections.abc import Mapping
from importlib import import_module
from itertools import islice
from types import ModuleType

import numpy as np

from foreword.errors import ForewordError, how_to_add
from foreword.model.building.formats.grams import NgramList
from foreword.model.building.formats.listing import listed_counts, token_of
from foreword.model.building.respelling import restored, with_capitals
from foreword.model.folder import holds_model, remove_model
from foreword.model.writing.counts import prune
from foreword.model.writing.writer import write_model
from foreword.paths import models_folder

_WORDS = 120_000  # Further down, the lists are mostly names, typos and foreign words.
_ASSUMED_TOKENS = 100_000_000
_UNSPACED = ("ja", "zh")
_ALIASES = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}
_DICTIONARY_CODES = {"sh": "hbs", "fil": "tl"}


def _extra(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError:
        raise ForewordError(f"Other languages need an extra. {how_to_add('languages')}") from None


def _lemmas(code: str) -> Mapping[str, str]:
    """simplemma's dictionary, whose words have their capitals. Empty if it has none."""
    dictionaries = _extra("simplemma.strategies").DefaultDictionaryFactory()
    try:
        lemmas: Mapping[str, str] = dictionaries.get_dictionary(_DICTIONARY_CODES.get(code, code))
    except ValueError:
        return {}
    return lemmas


def available_languages() -> list[str]:
    return sorted(set(_extra("wordfreq").available_languages()).difference(_UNSPACED))


def added_languages() -> list[str]:
    """Every model that the `model` setting can choose by name."""
    return sorted(folder.name for folder in models_folder().glob("*") if holds_model(folder))


def _code(language: str) -> str:
    """Drops the region, as in de-AT and de_DE.UTF-8."""
    code = re.split("[-_]", language.lower())[0]
    return _ALIASES.get(code, code)


def add_language(language: str) -> str:
    """Builds the language's model, and returns its name."""
    code = _code(language)
    if code in _UNSPACED:
        raise ForewordError(f"{code} is written without spaces, and Foreword needs them.")
    if code not in available_languages():
        known = ", ".join(available_languages())
        raise ForewordError(f"There is no word list for {language!r}. There are: {known}.")
    commonest = dict(islice(_extra("wordfreq").get_frequency_dict(code).items(), _WORDS))
    frequencies = with_capitals(restored(code, commonest), _lemmas(code))
    uses = np.maximum(np.array(list(frequencies.values())) * _ASSUMED_TOKENS, 1)
    ids = np.arange(len(uses)).reshape(-1, 1)
    counts = listed_counts(list(map(token_of, frequencies)), [NgramList(ids, uses)])
    write_model(models_folder() / code, [prune(counts, [1])])
    return code


def remove_language(language: str) -> str:
    """Deletes the model of that name, and returns the name."""
    added = added_languages()
    name = language if language in added else _code(language)
    if name not in added:
        raise ForewordError(f"{language!r} has not been added. See `foreword language list`.")
    try:
        remove_model(models_folder() / name)
    except OSError as error:
        raise ForewordError(
            f"{name} cannot be removed: {error.strerror}. Close the editors that use it."
        ) from None
    return name
