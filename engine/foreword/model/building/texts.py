"""Extracts the prose of text files block by block, in worker processes if there is much."""

import multiprocessing
import os
import random
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.files import blocks_of, plain_name
from foreword.model.building.counting.tokenizing import SplitProse, split_prose
from foreword.model.building.inputs import Input
from foreword.readers.reader import Writing
from foreword.text.markup import Markup, markup_of, prose_of
from foreword.text.masks import BREAK

_JOB_CHARACTERS = 1 << 20
_MIN_PARALLEL_JOBS = 3


class Block(NamedTuple):
    text: str
    markup: Markup
    line_breaks: bool
    """Whether every line's end is the end of a sentence."""


def read_texts(inputs: Sequence[Input], sample: float, workers: int) -> Iterator[SplitProse]:
    """The texts' prose, in order. The same inputs always give the same sample."""
    jobs = enumerate(_jobs(chain.from_iterable(map(_blocks, inputs))))
    first = list(islice(jobs, _MIN_PARALLEL_JOBS))
    if len(first) < _MIN_PARALLEL_JOBS or not workers:
        for seed, blocks in chain(first, jobs):
            yield _run_job(blocks, sample, seed)
        return
    pending: deque[Future[SplitProse]] = deque()
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _init_worker)
    try:
        for seed, blocks in chain(first, jobs):
            pending.append(pool.submit(_run_job, blocks, sample, seed))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    except BrokenProcessPool:
        raise ForewordError("A process of the build was killed. Try a lower --memory.") from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _init_worker() -> None:
    """Makes a worker ignore Ctrl+C, and exit when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _blocks(source: Input) -> Iterator[Block]:
    writings = source.writings
    if writings is None:
        markup = markup_of(plain_name(source.path))
        writings = [Writing(blocks_of(source.chunks, markup), markup)]
    for writing in writings:
        yield from (Block(text, writing.markup, source.kind == "lines") for text in writing.blocks)


def _jobs(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    job, size = [], 0
    for block in blocks:
        job.append(block)
        size += len(block.text)
        if size >= _JOB_CHARACTERS // 2:
            yield job
            job, size = [], 0
    if job:
        yield job


def _run_job(blocks: Sequence[Block], sample: float, seed: int) -> SplitProse:
    chance = random.Random(seed).random
    texts = []
    for text, markup, line_breaks in blocks:
        prose = prose_of(text, markup)
        if sample < 1:
            prose = "\n".join(line if chance() < sample else BREAK for line in prose.split("\n"))
        texts.append(prose.replace("\n", BREAK) if line_breaks else prose)
    return split_prose(BREAK.join(texts))
