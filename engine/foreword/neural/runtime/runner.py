"""The thread that runs the network. A question is some tokens: which one comes next?

The newest question wins. With none, the thread reads ahead a little, and then sleeps.
"""

import threading
import time

from cachetools import LRUCache
from onnxruntime import RunOptions

from foreword.arrays import Floats
from foreword.neural.runtime.lookahead import next_guess
from foreword.neural.runtime.vocabulary import Tokens, Vocabulary
from foreword.neural.runtime.window import Answer, TokenWindow

REMEMBERED = 32
PATIENCE_S = 2.0
"""A caller with this much time waits out a rebuild, and so gets repeatable answers."""


class Runner:
    def __init__(self, window: TokenWindow, vocabulary: Vocabulary) -> None:
        self._window = window
        self._vocabulary = vocabulary
        self._changed = threading.Condition()
        self._answers: LRUCache[Tokens, Answer] = LRUCache(REMEMBERED)
        self._urgent: Tokens | None = None  # has no answer yet
        self._behind: Tokens | None = None  # has one that is not exact
        self._cursor: tuple[Tokens, str] | None = None  # where to read ahead from
        self._running: Tokens | None = None
        self._background = RunOptions()
        self._stopped = False

    def anticipate(self, tokens: Tokens, typed: str) -> None:
        """Starts on the word after `tokens`, of which `typed` is known. Never blocks."""
        with self._changed:
            self._cursor = tokens, typed
            self._submit(tokens)

    def ask(self, tokens: Tokens, deadline: float) -> Floats | None:
        patient = deadline - time.monotonic() > PATIENCE_S

        def settled() -> bool:
            answer = self._answers.get(tokens)
            return self._stopped or (answer is not None and (answer.exact or not patient))

        with self._changed:
            self._submit(tokens)
            self._changed.wait_for(settled, deadline - time.monotonic())
            answer = self._answers.get(tokens)
        return answer.probabilities if answer else None

    def stop(self) -> None:
        with self._changed:
            self._stopped = self._background.terminate = True
            self._changed.notify_all()

    def run(self) -> None:
        """Answers questions on the calling thread until `stop`."""
        try:
            while self._serve():
                pass
        finally:
            self.stop()

    def _submit(self, tokens: Tokens) -> None:
        answer = self._answers.get(tokens)
        if answer is None:
            self._urgent = tokens
            self._background.terminate = tokens != self._running
        elif not answer.exact:
            self._urgent, self._behind = None, tokens
        self._changed.notify_all()

    def _serve(self) -> bool:
        with self._changed:
            self._running = None
            while not (self._stopped or (tokens := self._urgent or self._behind or self._guess())):
                self._changed.wait()
            if self._stopped:
                return False
            assert tokens
            self._running, urgent = tokens, self._urgent is not None
            self._background.terminate = False
        answer = self._window.answer([*tokens]) if urgent else self._catch_up(tokens)
        if answer is not None:
            self._publish(tokens, answer)
        return True

    def _guess(self) -> Tokens | None:
        def known(tokens: Tokens) -> Floats | None:
            answer = self._answers.get(tokens)
            return answer.probabilities if answer else None

        guess = self._cursor and next_guess(self._vocabulary, known, *self._cursor)
        if guess is None:
            self._cursor = None
        return guess

    def _catch_up(self, tokens: Tokens) -> Answer | None:
        try:
            return self._window.catch_up([*tokens], self._background)
        except RuntimeError:
            if self._stopped or self._urgent or self._background.terminate:
                return None
            raise

    def _publish(self, tokens: Tokens, answer: Answer) -> None:
        with self._changed:
            self._answers[tokens] = answer
            if self._urgent == tokens:
                self._urgent = None
                self._behind = None if answer.exact else tokens
            elif self._behind == tokens:
                self._behind = None
            self._changed.notify_all()
