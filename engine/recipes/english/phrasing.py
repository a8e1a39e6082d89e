"""Everyday phrasing as counts, from the templates in `phrasing.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
import regex

from foreword.model.building.formats.grams import NgramList, from_grams
from foreword.model.writing.counts import NgramCounts
from foreword.model.writing.lexicon import ModelLexicon
from foreword.model.writing.tables import CountColumn, sums
from foreword.settings import MAX_ORDER
from foreword.text.tokens import START, key, tokenize
from recipes.english.merging import evidence

TEMPLATES = Path(__file__).with_name("phrasing.toml")
INNERMOST = regex.compile(r"\{([^{}]*)\}|<(\w+)>")
FILLINGS = 200

# How many sentences of text each template counts for.
USES = {"salutations": 250, "formulas": 60, "templates": 8}
# By order: what one use adds to its n-gram's evidence, and to its context's weight for backing
# off. Strong enough for the formulas to lead, at hardly any cost on held-out prose.
WEIGHTS = [(0.25, 0), (3, 0), (2, 1), (2, 2), (2, 2)]


def fill(template: str, slots: Mapping[str, str], random: Random) -> str:
    def choose(match: regex.Match[str]) -> str:
        return random.choice((slots[match[2]] if match[2] else match[1]).split("|"))

    while INNERMOST.search(template):
        template = INNERMOST.sub(choose, template)
    return template


def filled_templates(file: Path = TEMPLATES) -> dict[str, list[str]]:
    """For each kind of template, the tokens of all its fillings."""
    content, random = tomllib.loads(file.read_text("utf-8")), Random(0)
    return {
        kind: [
            token
            for template in content[kind] * FILLINGS
            for token in tokenize(fill(template, content["slots"], random))
        ]
        for kind in USES
    }


def phrasing_counts(filled: Mapping[str, list[str]], lexicon: ModelLexicon) -> NgramCounts:
    """Expected counts, with evidence (see `merging`) in place of continuation counts."""
    # The n-grams that end at each token. `from_grams` drops those that span two sentences.
    ids = lexicon.ids_of(map(key, chain([START] * (MAX_ORDER - 1), *filled.values())))
    grams = np.lib.stride_tricks.sliding_window_view(ids, MAX_ORDER)
    uses = np.concatenate([np.full(len(filled[kind]), USES[kind] / FILLINGS) for kind in filled])
    lists = [NgramList(grams[:, -order:], uses) for order in range(1, MAX_ORDER + 1)]
    counts = from_grams(lexicon.words, lists)
    orders = []
    for index, (table, (own, backoff)) in enumerate(zip(counts.orders, WEIGHTS, strict=True)):
        values = table.counts.values
        totals = sums(table.contexts, values, len(counts.orders[index - 1]) if index else 1)
        weights = evidence(own * values, backoff * totals)
        orders.append(replace(table, counts=CountColumn(values), continuations=weights))
    return replace(counts, orders=orders)
