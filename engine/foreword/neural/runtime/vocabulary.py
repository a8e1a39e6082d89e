"""The network's tokens: pieces of words, most with the space before them."""

import re
from bisect import bisect_left
from pathlib import Path
from typing import TypeAlias

import numpy as np
import tokenizers

from foreword.arrays import NO_IDS, Ids
from foreword.errors import ForewordError
from foreword.text.tokens import fold

Tokens: TypeAlias = tuple[int, ...]

UNSEEN = 0.002
"""The chance that a token goes on with the next typed letter, where no known word does."""
WORD_PART = re.compile(r"'?[^\W\d_]+")
# A token that holds part of a letter's bytes decodes as U+FFFD.
NO_WORD_END = re.compile(r"'?\w|[’\ufffd]")

tokenizers.set_max_threads(1)


class Vocabulary:
    def __init__(self, file: Path, size: int) -> None:
        self._tokenizer = _read(file, size)
        self.none = size
        """Stands where a spelling has no further token."""
        self.pieces = [self._tokenizer.decode([token]) for token in range(size)]
        self.ends_word = np.array([not NO_WORD_END.match(each) for each in self.pieces], np.float32)
        self.word_parts = np.flatnonzero([bool(WORD_PART.fullmatch(each)) for each in self.pieces])
        self._in_order = np.array(sorted(range(size), key=self._folded))

    def beginning(self, typed: str) -> tuple[Ids, Ids]:
        """The tokens that begin with folded text, and those that are a shorter part of it."""
        starts = [self._between(typed[:end], f"{typed[:end]}\0") for end in range(1, len(typed))]
        return self._between(typed, f"{typed}\U0010ffff"), np.concatenate([NO_IDS, *starts])

    def _between(self, low: str, high: str) -> Ids:
        first = bisect_left(self._in_order, low, key=self._folded)
        return self._in_order[first : bisect_left(self._in_order, high, first, key=self._folded)]

    def _folded(self, token: int) -> str:
        return fold(self.pieces[token])

    def encode(self, text: str) -> list[int]:
        # A lone surrogate, which an editor can send, has no UTF-8.
        text = text.encode(errors="replace").decode()
        encoding = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        )
        return encoding.ids

    def before_word(self, text: str) -> list[int]:
        """The tokens of `text` as they are once a word follows, which takes the last space."""
        return self.encode(text + "x")[:-1]


def _read(file: Path, size: int) -> tokenizers.CompiledTokenizer:
    try:
        tokenizer = tokenizers.Tokenizer.from_str(file.read_text("utf-8-sig"))
        tokenizer.padding = tokenizer.truncation = None
        compiled = tokenizer.compile()
    except (OSError, ValueError) as error:
        raise ForewordError(f"Cannot read {file}: {error}") from error
    if not isinstance(tokenizer.decoder, tokenizers.decoders.ByteLevel):
        raise ForewordError(f"{file} is not supported: it is not a byte-level tokenizer.")
    if compiled.get_vocab_size() > size:
        raise ForewordError(f"{file} has more tokens than the model: it belongs to another.")
    return compiled
