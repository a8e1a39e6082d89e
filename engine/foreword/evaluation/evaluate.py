"""Types some text as a new writer, in several processes, and works out its perplexity."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, starmap
from multiprocessing import get_context
from typing import NamedTuple

from foreword.evaluation.perplexity import held_out, perplexity
from foreword.evaluation.sample import Sample
from foreword.evaluation.typist import TypingResults, type_samples
from foreword.model.bundled import open_model
from foreword.settings import Settings

MOST_PROCESSES, WORDS_WORTH_A_PROCESS = 4, 500


class Evaluation(NamedTuple):
    typing: TypingResults
    coverage: float
    perplexity: float


def evaluate(
    samples: Sequence[Sample], settings: Settings, report: Callable[[int, int], None]
) -> Evaluation:
    """The result does not depend on the number of processes. `report` gets (done, total)."""
    model, words = open_model(settings.model), sum(len(sample.words) for sample in samples)
    shares = max(min(os.cpu_count() or 1, MOST_PROCESSES, words // WORDS_WORTH_A_PROCESS), 1)
    first, *rest = starmap(range, pairwise(words * each // shares for each in range(shares + 1)))
    with ProcessPoolExecutor(max(len(rest), 1), get_context("spawn")) as pool:
        others = pool.map(partial(type_samples, samples, settings), rest)
        # The others must first start, and type up to their shares. That leaves time for this.
        text = held_out(model, samples)
        surprise = perplexity(model, text, settings)
        typing = type_samples(samples, settings, first, lambda done: report(done, len(first)))
        for other in others:
            typing.add(other)
    typing.keys = sum(len(sample.text) for sample in samples)
    return Evaluation(typing, text.coverage, surprise)
