"""Reads a build's inputs: texts into a corpus for each weight, and all else into counts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from foreword.errors import Notify
from foreword.files import name_of
from foreword.model.building.budget import SURFACE_BYTES, TOKEN_BYTES, MemoryBudget
from foreword.model.building.counting.corpus import Corpus, CorpusBuilder
from foreword.model.building.counting.tokenizing import BulkTokenizer
from foreword.model.building.formats.arpa import read_arpa
from foreword.model.building.formats.count_lists import CountLists
from foreword.model.building.formats.stored import stored_counts
from foreword.model.building.inputs import Input
from foreword.model.building.texts import read_texts
from foreword.model.store import Model
from foreword.model.writing.counts import NgramCounts


@dataclass
class InputReader:
    order: int
    sample: float
    budget: MemoryBudget
    report: Callable[[float, float | None], None]
    notify: Notify
    _done: int = 0

    def read(
        self, inputs: Sequence[Input]
    ) -> tuple[list[tuple[Corpus, float]], list[tuple[NgramCounts, float]]]:
        sizes = [source.size for source in inputs]
        total = None if None in sizes else sum(filter(None, sizes))
        self.report(0, total)
        corpora, listed = [], []
        for weight in sorted({source.weight for source in inputs}):
            same_weight = [
                replace(source, chunks=self._reported(source, total))
                for source in inputs
                if source.weight == weight
            ]
            if texts := [source for source in same_weight if source.kind in ("text", "lines")]:
                corpora.append((self._builder(texts).corpus(), weight))
            for counts in self._listed(same_weight):
                listed.append((replace(counts, orders=counts.orders[: self.order]), weight))
        return corpora, listed

    def _reported(self, source: Input, total: int | None) -> Iterator[str]:
        for chunk in source.chunks:
            yield chunk
            self._done += len(chunk)
            self.report(self._done, total)

    def _builder(self, texts: Sequence[Input]) -> CorpusBuilder:
        builder = CorpusBuilder()
        reader = BulkTokenizer(builder)
        for runs in read_texts(texts, self.sample, self.budget.workers()):
            before = _bytes_needed(builder)
            reader.read(runs)
            self.budget.spend(_bytes_needed(builder) - before)
        return builder

    def _listed(self, inputs: Sequence[Input]) -> Iterator[NgramCounts]:
        lists = CountLists(self.budget, self.notify)
        for source in inputs:
            if source.kind == "model":
                yield stored_counts(Model.open(source.path), self.order, self.budget)
            elif source.kind == "arpa":
                yield read_arpa(source.chunks, name_of(source.path), self.order, self.budget)
            elif source.kind.startswith("counts"):
                lists.read(source.chunks, source.kind, name_of(source.path))
        if counts := lists.counts():
            yield counts


def _bytes_needed(builder: CorpusBuilder) -> int:
    tokens, surfaces = builder.size
    return TOKEN_BYTES * tokens + SURFACE_BYTES * surfaces
