"""The thread that runs the network. The newest question wins; with none, the thread sleeps."""

import threading
import time
from typing import NamedTuple

from onnxruntime import RunOptions

from foreword.arrays import Floats
from foreword.neural.runtime.vocabulary import Vocabulary
from foreword.neural.runtime.window import Answer, Window

REMEMBERED = 64
PATIENCE_S = 2.0
"""A caller with this much time waits out a rebuild, and so gets repeatable answers."""


def is_patient(deadline: float) -> bool:
    return deadline - time.monotonic() > PATIENCE_S


class Question(NamedTuple):
    """Which token comes after `text`, and after the tokens with which the next word has `begun`?"""

    text: str
    begun: tuple[int, ...] = ()


class Runner:
    def __init__(self, window: Window, vocabulary: Vocabulary) -> None:
        self._window = window
        self._vocabulary = vocabulary
        self._changed = threading.Condition()
        self._answers: dict[Question, Answer] = {}
        self._urgent: Question | None = None  # has no answer yet
        self._behind: Question | None = None  # has one that is not exact
        self._rebuilding = RunOptions()
        self._stopped = False

    def submit(self, question: Question) -> None:
        """Never blocks."""
        with self._changed:
            answer = self._answers.pop(question, None)
            if answer is None:
                self._urgent = question
                self._rebuilding.terminate = True
            else:
                self._remember(question, answer)
                if answer.exact:
                    return
                self._urgent, self._behind = None, question
            self._changed.notify_all()

    def ask(self, question: Question, deadline: float) -> Floats | None:
        patient = is_patient(deadline)

        def settled() -> bool:
            answer = self._answers.get(question)
            return self._stopped or (answer is not None and (answer.exact or not patient))

        with self._changed:
            self.submit(question)
            self._changed.wait_for(settled, deadline - time.monotonic())
            answer = self._answers.get(question)
        return answer.probabilities if answer else None

    def stop(self) -> None:
        with self._changed:
            self._stopped = self._rebuilding.terminate = True
            self._changed.notify_all()

    def run(self) -> None:
        """Answers questions on the calling thread until `stop`."""
        try:
            while self._serve():
                pass
        finally:
            self.stop()

    def _serve(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._urgent or self._behind or self._stopped)
            question = self._urgent or self._behind
            if self._stopped or question is None:
                return False
            urgent = self._urgent is not None
            self._rebuilding.terminate = False
        tokens = self._window.visible(self._vocabulary.before_word(question.text))
        tokens += question.begun
        answer = self._window.answer(tokens) if urgent else self._catch_up(tokens)
        if answer is not None:
            self._publish(question, answer)
        return True

    def _catch_up(self, tokens: list[int]) -> Answer | None:
        try:
            return self._window.catch_up(tokens, self._rebuilding)
        except RuntimeError:
            if self._rebuilding.terminate:
                return None
            raise

    def _publish(self, question: Question, answer: Answer) -> None:
        with self._changed:
            self._remember(question, answer)
            if self._urgent == question:
                self._urgent = None
                self._behind = None if answer.exact else question
            elif self._behind == question:
                self._behind = None
            self._changed.notify_all()

    def _remember(self, question: Question, answer: Answer) -> None:
        self._answers[question] = answer
        if len(self._answers) > REMEMBERED:
            del self._answers[next(iter(self._answers))]
