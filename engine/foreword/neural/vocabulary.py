"""The network's tokens: pieces of words, most with the space before them."""

from pathlib import Path

import tokenizers

from foreword.errors import ForewordError

tokenizers.set_max_threads(1)


class Vocabulary:
    def __init__(self, file: Path) -> None:
        try:
            tokenizer = tokenizers.Tokenizer.from_str(file.read_text("utf-8-sig"))
            self._tokenizer = tokenizer.compile()
        except (OSError, ValueError) as error:
            raise ForewordError(f"Cannot read {file}: {error}") from error
        if not isinstance(tokenizer.decoder, tokenizers.decoders.ByteLevel):
            raise ForewordError(f"{file} is not supported: it is not a byte-level tokenizer.")
        self.size = self._tokenizer.get_vocab_size()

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

    def spelling(self, token: int) -> str:
        return self._tokenizer.decode([token])
