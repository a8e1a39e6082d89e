"""Types real text with the installed neural model on, for the blend's last stage.

The network is slow, so each passage is typed under several profiles while its answers are kept.
"""

import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.files import read_text
from foreword.model.bundled import open_model
from foreword.neural.runtime import runner
from foreword.profile.profile import Profile
from foreword.readers.sources import find_texts
from foreword.settings import Settings
from foreword.suggest.estimator import Estimator, Stage
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.suggest.sources.neural import NeuralSource
from foreword.text.context import context_at
from foreword.text.document import Document
from foreword.text.tokens import START, UNKNOWN, is_word, occurrences, tokenize
from foreword.text.tokens.runs import read_run
from recipes.blend.samples import Observation, Table, observe, tables_of

RUNS_TYPED, HISTORY_CHARACTERS, PATIENCE_SECONDS = 300, 200_000, 600
STOCK_SENTENCES = 0.12
_RUN = re.compile(r"\S+\s*")


class Passage(NamedTuple):
    opened: str
    typed: str
    histories: list[str]
    """What each profile holds at the start."""


def passages(folders: list[Path], chance: random.Random) -> Iterator[Passage]:
    """The writers take turns, so that a long-winded one does not count for more."""
    writers = ["\n\n".join(map(read_text, find_texts([folder]))) for folder in folders]
    while True:
        for text in writers:
            start = text.find("\n", chance.randrange(len(text) * 9 // 10)) + 1
            runs = _RUN.findall(text, start, start + 10_000)
            at = chance.choice((0, 0, 100, 400))
            typed = "".join(runs[at : at + RUNS_TYPED])
            earlier = text[max(0, start - HISTORY_CHARACTERS) : start]
            sentences = re.split(r"(?<=[.!?])\s+", typed)
            stock = [each for each in sentences if chance.random() < STOCK_SENTENCES]
            habits = "".join(f"{each}\n\n" * chance.randint(1, 3) for each in stock)
            mixed = chance.choice(("", earlier[-20_000:], earlier)) + "\n\n" + habits
            yield Passage("".join(runs[:at]), typed, ["", earlier, mixed])


def sample(passage: Passage) -> list[Table]:
    return tables_of(each for history in passage.histories for each in _typed(passage, history))


@cache
def _source() -> tuple[Lexicon, NeuralSource]:
    def fail(message: str) -> None:
        raise ForewordError(message)

    runner.REMEMBERED = 3 * RUNS_TYPED
    lexicon = Lexicon(open_model(""))
    return lexicon, NeuralSource(lexicon, fail)


def _typed(passage: Passage, history: str) -> Iterator[Observation]:
    (lexicon, source), profile, settings = _source(), Profile(None), Settings()
    profile.record(Counter(occurrences(tokenize(history))))
    estimator = Estimator(lexicon, profile)
    estimator.letter_stages = [Stage([source], None)]
    document, unlearned = Document(passage.opened, "plain"), occurrences(tokenize(passage.typed))
    for run in _RUN.findall(passage.typed):
        tokens = [token for token in read_run(run.strip()) if token not in (START, UNKNOWN)]
        context = context_at(document, len(document))
        if context and tokens and is_word(tokens[0]):
            request = Request(
                document, context.place, "", settings, time.monotonic() + PATIENCE_SECONDS
            )
            yield observe(estimator.estimate(request), tokens[0])
            if tokens[1:]:  # A mark is asked for as ghost text asks.
                yield observe(estimator.estimate(request.after(f"{tokens[0]} ")), tokens[1])
        document.replace(len(document), len(document), run)
        profile.record(Counter(islice(unlearned, len(tokens))))
