"""Which requests to make, and how to time them so that a slow spell slows every rival alike."""

import time
from itertools import pairwise
from statistics import median, quantiles
from typing import NamedTuple

from foreword import Predictor
from foreword.evaluation.sample import word_spans
from foreword.profile.profile import Profile
from foreword.text.tokens import key

# Turns of one request would have the rivals empty each other's processor caches.
REQUESTS_A_TURN = 100


class Latency(NamedTuple):
    p50: float
    p99: float


def requests_for(text):
    """The keys before each request of a typist who asks at every letter until the word is first."""
    offsets = []
    with Predictor(profile=Profile(None)) as predictor:
        for start, end in word_spans(text):
            for offset in range(start, max(start + 1, end - 1)):
                offsets.append(offset)
                best = predictor.suggest(text[:offset], 1)
                if best and key(best[0].word) == key(text[start:end]):
                    break
    return _keys_between(text, offsets)


def mistyped_requests_for(text):
    """Swaps the second and third letter of each long word, and asks at the two keys after that."""
    letters, offsets = list(text), []
    for start, end in word_spans(text):
        if end - start > 5:
            letters[start + 1 : start + 3] = text[start + 2], text[start + 1]
            offsets += start + 4, start + 5
    return _keys_between("".join(letters), offsets)


def _keys_between(text, offsets):
    return [text[start:end] for start, end in pairwise([0, *offsets])]


def race(drivers, requests):
    """Makes the same requests of each driver, in turns. Returns their latencies by name."""
    seconds = {name: [] for name in drivers}
    unanswered = set(drivers)
    for first in range(0, len(requests), REQUESTS_A_TURN):
        for name, driver in drivers.items():
            for keys in requests[first : first + REQUESTS_A_TURN]:
                began = time.perf_counter()
                answer = driver.answer(keys)
                seconds[name].append(time.perf_counter() - began)
                if answer:
                    unanswered.discard(name)
    if unanswered:
        raise SystemExit(f"Nothing was ever suggested by {unanswered}.")
    return {name: latency_of(times) for name, times in seconds.items()}


def latency_of(seconds):
    return Latency(median(seconds), quantiles(seconds, n=100)[-1])


def timed(function, *arguments, **keywords):
    """The seconds that one call takes."""
    began = time.perf_counter()
    function(*arguments, **keywords)
    return time.perf_counter() - began


def medians(trials, rounds):
    """Runs the trials in turns. Each returns its own seconds."""
    results = [[trial() for trial in trials.values()] for _ in range(rounds)]
    return dict(zip(trials, map(median, zip(*results, strict=True)), strict=True))
