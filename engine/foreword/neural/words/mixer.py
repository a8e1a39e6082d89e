"""Asks the network about a place, and mixes its answer with the n-gram blend."""

from collections.abc import Sequence

from foreword.arrays import Floats, Ids
from foreword.neural.installed import TOKENIZER, Installed
from foreword.neural.runtime.cache import open_session
from foreword.neural.runtime.runner import Question, Runner
from foreword.neural.runtime.vocabulary import Vocabulary
from foreword.neural.runtime.window import Window
from foreword.neural.words.sharing import Sharing
from foreword.neural.words.spellings import Spellings


class Mixer:
    def __init__(self, model: Installed, words: Sequence[str]) -> None:
        self._vocabulary = Vocabulary(model.folder / TOKENIZER, model.architecture.vocab_size)
        window = Window(open_session(model.folder), model.architecture)
        self.runner = Runner(window, self._vocabulary)
        self._spellings = {gap: Spellings(self._vocabulary, words, gap) for gap in ("", " ")}
        self._text = ""
        self._sharing: Sharing | None = None

    def anticipate(self, text: str) -> None:
        self.runner.submit(Question(text))

    def mix(
        self, text: str, blend: Floats, candidates: Ids | None, deadline: float
    ) -> Floats | None:
        sharing = self._share_out(text, blend, deadline)
        self._text, self._sharing = text, sharing
        if sharing is None:
            return None
        words = sharing.words
        # A second step gains nothing before the first letter, where the first takes the time.
        first = None if candidates is None else sharing.doubtful_token(candidates)
        if first is not None:
            followers = self.runner.ask(Question(text, (first,)), deadline)
            words = words if followers is None else sharing.refined(first, followers)
        return words

    def capital_share(self, text: str, word: int) -> float | None:
        return self._sharing.capital_share(word) if self._sharing and text == self._text else None

    def _share_out(self, text: str, blend: Floats, deadline: float) -> Sharing | None:
        tokens, last = self.runner.ask(Question(text), deadline), self._sharing
        if tokens is None:
            return None
        if last and last.tokens is tokens and last.blend is blend:
            return last
        spellings = self._spellings[" " if text.endswith(" ") else ""]
        return Sharing(self._vocabulary, spellings.tokens(len(blend)), blend, tokens)
