"""The network's tokens: pieces of words, most with the space before them."""

import re
from pathlib import Path

import numpy as np
import tokenizers

from foreword.errors import ForewordError

CURLY_APOSTROPHE = re.compile(r"(?<=\w)’(?=\w)")
# A token that holds part of a letter's bytes decodes as U+FFFD.
REST_OF_WORD = re.compile(r"'?[^\W\d_]|[’\ufffd]")

tokenizers.set_max_threads(1)


class Vocabulary:
    def __init__(self, file: Path, size: int) -> None:
        self._tokenizer = _read(file, size)
        self.none = size
        """Stands where a spelling has no further token."""
        pieces = [self._tokenizer.decode([token]) for token in range(size)]
        self.continues_word = np.array([bool(REST_OF_WORD.match(piece)) for piece in pieces])
        irregular = (word for word in map(str.strip, pieces) if word[1:] != word[1:].lower())
        self.irregular_forms = {word.lower(): word for word in irregular}
        """Words such as "NASA" and "iPhone", by their lower case."""

    def encode(self, text: str) -> list[int]:
        # A lone surrogate, which an editor can send, has no UTF-8.
        text = text.encode(errors="replace").decode()
        encoding = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        )
        return encoding.ids

    def before_word(self, text: str) -> list[int]:
        """The tokens of `text` as they are once a word follows, which takes the last space."""
        # The network continues in the style that it reads, and the lexicon's is straight.
        plain = CURLY_APOSTROPHE.sub("'", text).replace("\r\n", "\n")
        return self.encode(plain + "x")[:-1]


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
