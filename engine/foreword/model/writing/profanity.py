"""The flag that a store keeps for English profanity. Suggestions go by `suggest/tact` instead."""

from foreword.suggest.tact.word_lists import ENGLISH, block_lists


def is_profane(key: str) -> bool:
    profane, _ = block_lists(ENGLISH)
    return profane.find(key) is not None
