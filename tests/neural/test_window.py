"""The real network's cache: whatever came before, it must answer as a fresh one does."""

import threading
import time

import numpy as np
import pytest
from onnxruntime import RunOptions

from foreword.neural.installed import TOKENIZER, installed_model
from foreword.neural.runtime import window
from foreword.neural.runtime.cache import Cache, open_session
from foreword.neural.runtime.runner import Runner
from foreword.neural.runtime.vocabulary import Vocabulary
from tests.processes import until

STORY = (
    "The lighthouse keeper climbed the stairs every evening at dusk. He carried a can of oil in "
    "one hand and a clean cloth in the other. At the top he trimmed the wick, polished the lens, "
    "and wrote the time in a book. Then he sat by the window and watched the fishing boats come "
    "home, one after another, until the last of them was safely inside the harbour wall. "
)
LETTER = "Dear Ms Okafor,\n\nThank you for your letter of last week. I am sorry that it has taken "


class Bench:
    def __init__(self):
        model = installed_model()
        self.session, self.shape = open_session(model.folder), model.architecture
        self.vocabulary = Vocabulary(model.folder / TOKENIZER, self.shape.vocab_size)
        self.window = window.TokenWindow(self.session, self.shape)

    def tokens(self, text):
        return self.window.visible(self.vocabulary.before_word(text))

    def is_exact_at_once(self, text):
        return self.window.answer(self.tokens(text)).exact

    def settle(self, text):
        answer = self.window.answer(self.tokens(text))
        while not (answer and answer.exact):
            answer = self.window.catch_up(self.tokens(text), RunOptions())
        return answer.probabilities

    def distance(self, text, probabilities):
        """From a fresh cache's answer. Rounding to 8 bits alone makes up to about 0.05."""
        fresh = Cache(self.session, self.shape, window.CAPACITY).read(self.tokens(text))
        return np.abs(fresh - probabilities).sum() / 2


@pytest.fixture
def bench(installed):
    return Bench()


def test_cached_and_fresh_answers_agree_after_edits(bench):
    for text in [
        STORY[:64],
        STORY[:67],  # a word typed
        STORY[:46],  # some deleted
        STORY[:46] + "morning before ",
        STORY,  # a paste
        STORY.replace("keeper", "keeper's daughter"),  # an edit further up
        LETTER,  # another document
        "",
        "A lone \ud800 surrogate and <|endoftext|> are just text, ",
    ]:
        assert bench.distance(text, bench.settle(text)) < 0.1, text


def test_typing_deleting_and_supposing_a_phrase_need_no_rebuild(bench):
    bench.settle(STORY)
    for text in [
        STORY + "He ",
        STORY + "He never once in all his years ",
        STORY + "She ",
        STORY[:64],
    ]:
        assert bench.is_exact_at_once(text)


def test_a_full_window_answers_while_it_is_rebuilt(bench, monkeypatch):
    monkeypatch.setattr(window, "CAPACITY", 64)
    monkeypatch.setattr(window, "STRIDE", 24)
    bench.window = window.TokenWindow(bench.session, bench.shape)
    words, stand_ins = STORY.split(), 0
    for count in range(len(words)):
        text = "".join(f"{word} " for word in words[:count])
        answer = bench.window.answer(bench.tokens(text))
        if not answer.exact:
            stand_ins += 1
            assert bench.distance(text, answer.probabilities) < 0.7
            bench.window.catch_up(bench.tokens(text), RunOptions())
    assert 0 < stand_ins < 5
    assert bench.distance(STORY, bench.settle(STORY)) < 0.1


def test_a_rebuild_that_is_broken_off_leaves_the_cache_right(bench):
    bench.settle(LETTER)
    options = RunOptions()
    options.terminate = True
    with pytest.raises(RuntimeError):
        bench.window.catch_up(bench.tokens(STORY), options)
    assert bench.distance(LETTER, bench.settle(LETTER)) < 0.1


def test_the_newest_question_wins_and_a_patient_one_is_answered_exactly(bench):
    runner = Runner(bench.window, bench.vocabulary)
    stale, newest = tuple(bench.tokens(LETTER)), tuple(bench.tokens(STORY))
    runner.anticipate(stale, "")
    runner.anticipate(newest, "")
    thread = threading.Thread(target=runner.run)
    thread.start()
    try:
        answer = runner.ask(newest, time.monotonic() + 100)
    finally:
        runner.stop()
        thread.join()
    assert runner.ask(stale, deadline=0) is None
    assert bench.distance(STORY, answer) < 0.1


def test_the_time_between_keys_answers_the_questions_of_a_likely_phrase(bench):
    text = "He was elected the President of the "
    runner = Runner(bench.window, bench.vocabulary)
    thread = threading.Thread(target=runner.run)
    thread.start()
    try:
        runner.anticipate(tuple(bench.tokens(text)), " un")
        until(lambda: runner._cursor is None)
    finally:
        runner.stop()
        thread.join()
    assert runner.ask(tuple(bench.tokens(f"{text}United States ")), deadline=0) is not None
