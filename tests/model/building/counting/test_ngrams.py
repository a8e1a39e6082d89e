"""The store's numbers, against the same counted the slow and obvious way."""

import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foreword.model.building.counting import ngrams, parts
from foreword.model.building.counting.ngrams import count_tokens
from foreword.model.building.formats.grams import NgramList, from_grams
from foreword.model.store import Model
from foreword.model.writing.counts import prune
from foreword.model.writing.packing import pack, unpack
from foreword.model.writing.writer import write_model
from foreword.text.tokens import START
from tests.model.helpers import after, built, contents, in_words, record, run, write

WORDS = ["ant", "bee", "cow", "doe", "élan"]
sentences = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9), min_size=1)


def summary(numbers):
    return sum(numbers), numbers.count(1), numbers.count(2), sum(n > 2 for n in numbers)


def by_hand(text, order, minimum):
    uses, before = Counter(), defaultdict(set)
    for sentence in text:
        tokens = [START, *sentence]
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + order, len(tokens)) + 1):
                uses[gram := tuple(tokens[start:end])] += 1
                before[gram].add(tokens[start - 1])
    del uses[START,]
    every = {
        gram: (n, n if gram[0] == START or len(gram) == order else len(before[gram]))
        for gram, n in uses.items()
    }
    kept = {gram: both for gram, both in every.items() if len(gram) == 1 or both[0] >= minimum}
    for context in {gram[:-1] for gram in kept} - {()}:
        followers = [both for gram, both in every.items() if gram[:-1] == context]
        kept[(*context, None)] = tuple(map(summary, zip(*followers, strict=True)))
    spectra = [
        [Counter(both[side] for gram, both in every.items() if len(gram) == n) for side in (0, 1)]
        for n in range(1, order + 1)
    ]
    return kept, spectra


def check(model, text, order, minimum):
    kept, spectra = by_hand(text, order, minimum)
    assert contents(model) == kept
    assert [[s.counts, s.continuations] for s in model.statistics] == spectra


def random_text(seed, size=300):
    chance = random.Random(seed)
    return [chance.choices(WORDS, [9, 5, 3, 2, 1], k=chance.randint(1, 9)) for _ in range(size)]


def as_file(text):
    return "\n\n".join(map(" ".join, text))


@pytest.mark.slow
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=sentences, order=st.integers(1, 5), minimum=st.integers(1, 3))
def test_counted_pruned_packed_and_stored(tmp_path, text, order, minimum):
    counts = prune(count_tokens([[START, *sentence] for sentence in text], order), [minimum])
    pack(counts, tmp_path / "packed.zip")
    write_model(tmp_path / "model", [unpack(tmp_path / "packed.zip")])
    check(Model.open(tmp_path / "model"), text, order, minimum)


@pytest.mark.parametrize("sort_bits", [63, 0])
def test_counting_in_many_parts_changes_nothing(tmp_path, monkeypatch, sort_bits):
    monkeypatch.setattr(parts, "_SMALLEST_PART", 1)
    monkeypatch.setattr(ngrams, "_SORT_BITS", sort_bits)
    text = random_text(1)
    check(built(tmp_path, {"a.txt": as_file(text)}, "--min-count", "1,2"), text, 5, 2)


def test_mixing_in_many_parts_changes_nothing(tmp_path, monkeypatch):
    built(tmp_path, {"a.txt": as_file(random_text(2))}, "--min-count", "1,2")
    [text] = write(tmp_path, {"b.txt": as_file(random_text(3))})
    run("build", tmp_path / "model", text, "-o", tmp_path / "whole")
    monkeypatch.setattr(parts, "_SMALLEST_PART", 1)
    run("build", tmp_path / "model", text, "-o", tmp_path / "parts")
    whole, parted = Model.open(tmp_path / "whole"), Model.open(tmp_path / "parts")
    assert contents(parted) == contents(whole)
    assert parted.statistics == whole.statistics


def test_a_reduced_model_equals_one_built_small(tmp_path):
    text = random_text(4)
    built(tmp_path, {"a.txt": as_file(text)}, "--min-count", "1,2")
    run("build", tmp_path / "model", "-o", tmp_path / "small", "--order", 3, "--min-count", "1,4")
    check(Model.open(tmp_path / "small"), text, 3, 4)


def test_full_count_lists_give_the_model_of_their_text(tmp_path):
    text = random_text(5)
    grams = {gram: both[0] for gram, both in by_hand(text, 3, 1)[0].items() if gram[-1]}
    lines = "".join(f"{' '.join(gram)}\t{uses}\n" for gram, uses in grams.items())
    found = contents(built(tmp_path, {"list.txt": lines}))
    # Summaries differ: without a mark for the sentence's end, its share looks like pruning.
    assert {gram: both for gram, both in found.items() if gram[-1]} == {
        gram: both for gram, both in by_hand(text, 3, 1)[0].items() if gram[-1]
    }


@pytest.mark.parametrize("uses", [255, 256, 65_535, 65_536, 2**32 - 1, 2**32, 10**15])
def test_counts_of_every_width(tmp_path, uses):
    counts = from_grams(WORDS, [NgramList(np.array([[0, 1], [2, 3]]), np.array([uses, 3.0]))])
    write_model(tmp_path, [prune(counts, [1])])
    model = Model.open(tmp_path)
    assert after(model, "ant") == {"bee": uses}
    assert record(model, "ant").summary == (uses, 0, 0, 1)
    assert after(model, "cow") == {"doe": 3}


def test_skip_grams_stay_in_their_sentence_and_collocates_do_not(tmp_path):
    model = built(tmp_path, {"a.txt": "one two three four\n\nfive six seven eight"})
    assert in_words(model, model.skip_followers(model.id_of("two"))) == {"four": 1}
    assert model.skip_followers(model.id_of("four")) is None
    assert in_words(model, model.collocates(model.id_of("one"))) == {
        "five": 1,
        "six": 1,
        "seven": 1,
    }
