"""The stages of a build: read the inputs, choose the words, then count, prune and write."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np

from foreword.errors import ForewordError
from foreword.files import DEFAULT_ENCODING, name_of
from foreword.model.building.arpa import read_arpa
from foreword.model.building.budget import DEFAULT_MEMORY, TOKEN_BYTES, WORD_BYTES, Budget
from foreword.model.building.count_lists import read_count_list
from foreword.model.building.inputs import Format, Input, find_inputs
from foreword.model.building.listing import Spellings, listed_counts
from foreword.model.building.parts import Parts
from foreword.model.building.stored import stored_counts
from foreword.model.building.texts import read_passages
from foreword.model.corpus import Corpus, Passage, corpus_of
from foreword.model.counts import Counts, mix
from foreword.model.folder import check_replaceable
from foreword.model.lexicon import SPECIAL, Lexicon, mix_lexicons
from foreword.model.store import Model
from foreword.model.tables import sums, whole
from foreword.model.writer import write_model
from foreword.settings import MAX_ORDER
from foreword.text.tokens import is_word

Report: TypeAlias = Callable[[str, float, float | None], None]
"""Takes a stage's name, how much of it is done, and how much there is."""

READING, CHOOSING, COUNTING = "1/3 Reading", "2/3 Choosing words", "3/3 Counting and writing"

# Up to so many tokens of text, these minimum counts. A small text has no n-gram to spare.
_MINIMUMS = {200_000: (1,), 5_000_000: (1, 1, 2), float("inf"): (2,)}


@dataclass(frozen=True)
class Options:
    order: int = MAX_ORDER
    minimums: Sequence[int] = ()
    """Least counts, single words first; the last serves every higher order. Empty: by size."""
    vocabulary: int = 200_000
    sample: float = 1
    memory: int = DEFAULT_MEMORY
    encoding: str = DEFAULT_ENCODING
    file_format: Format = "auto"


def build(
    paths: Sequence[tuple[Path, float]], folder: Path, options: Options, report: Report
) -> list[Input]:
    """Makes a model in the folder from weighted files, folders and models. Returns what it read."""
    check_replaceable(folder)
    inputs = find_inputs(paths, options.file_format, options.encoding)
    budget = Budget(options.memory)
    corpora, listed = _Reader(inputs, options, budget, report).read()

    report(CHOOSING, 0, None)
    tokens = sum(len(corpus.ids) for corpus, _ in corpora)
    minimums = options.minimums or next(m for most, m in _MINIMUMS.items() if tokens <= most)
    lexicon = _choose_words([*corpora, *listed], minimums[0], options.vocabulary)
    if not any(map(is_word, lexicon.words)):
        raise ForewordError(_no_words(paths, options))
    corpora = [(corpus.renumbered(lexicon), weight) for corpus, weight in corpora]
    lists = mix(listed, lexicon) if listed else None
    del listed

    parts = Parts(corpora, lists, options.order, minimums[1:] or minimums)
    write_model(folder, parts.counted(budget, partial(report, COUNTING)))
    return inputs


def _no_words(paths: Sequence[tuple[Path, float]], options: Options) -> str:
    names = ", ".join(name_of(path) for path, _ in paths[:3]) + ", ..." * (len(paths) > 3)
    if options.sample < 1 or max(options.minimums[:1], default=1) > 1:
        return f"{names}: no word is left. Raise --sample, or lower --min-count."
    return f"{names}: no words were found, outside code and markup."


class _Reader:
    """Reads texts into a corpus for each weight, and all else into counts."""

    def __init__(self, inputs: list[Input], options: Options, budget: Budget, report: Report):
        self._inputs, self._options, self._budget, self._report = inputs, options, budget, report
        sizes = [source.size for source in inputs]
        self._total = None if None in sizes else sum(filter(None, sizes))
        self._done = 0

    def read(self) -> tuple[list[tuple[Corpus, float]], list[tuple[Counts, float]]]:
        self._report(READING, 0, self._total)
        corpora, listed = [], []
        for weight in sorted({source.weight for source in self._inputs}):
            inputs = [
                replace(source, chunks=self._reported(source))
                for source in self._inputs
                if source.weight == weight
            ]
            if texts := [source for source in inputs if source.kind in ("text", "lines")]:
                corpus = corpus_of(self._passages(texts))
                self._budget.spend(WORD_BYTES * len(corpus.unigrams))
                corpora.append((corpus, weight))
            for counts in self._listed(inputs):
                listed.append(
                    (replace(counts, orders=counts.orders[: self._options.order]), weight)
                )
        return corpora, listed

    def _reported(self, source: Input) -> Iterator[str]:
        for chunk in source.chunks:
            yield chunk
            self._done += len(chunk)
            self._report(READING, self._done, self._total)

    def _passages(self, texts: Sequence[Input]) -> Iterator[Passage]:
        for passage in read_passages(texts, self._options.sample, self._budget.workers()):
            self._budget.spend(TOKEN_BYTES * len(passage.codes))
            yield passage

    def _listed(self, inputs: Sequence[Input]) -> Iterator[Counts]:
        order, budget = self._options.order, self._budget
        spellings, lists = Spellings(), []
        for source in inputs:
            name = name_of(source.path)
            if source.kind == "model":
                yield stored_counts(Model.open(source.path), order, budget)
            elif source.kind == "arpa":
                yield read_arpa(source.chunks, name, order, budget)
            elif source.kind.startswith("counts"):
                lists += read_count_list(source.chunks, source.kind, name, spellings, budget)
        # Lists go together, since each may hold just one order or one shard of a corpus.
        if lists:
            yield listed_counts(spellings.tokens(), lists)


def _choose_words(
    sources: Sequence[tuple[Corpus | Counts, float]], minimum: int, most: int
) -> Lexicon:
    lexicons = [(source.lexicon, weight) for source, weight in sources]
    every = lexicons[0][0] if len(sources) == 1 else mix_lexicons(lexicons)
    uses = np.zeros(len(every.words))
    for source, weight in sources:
        uses += weight * sums(every.ids_of(source.lexicon.words), source.unigrams, len(uses))
    special = every.ids_of(SPECIAL)
    uses[special] = 0
    commonest = np.argsort(-uses, kind="stable")[:most]
    kept = np.union1d(commonest[whole(uses[commonest]) >= minimum], special)
    return replace(every, words=[every.words[word] for word in kept.tolist()])
