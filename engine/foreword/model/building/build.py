"""The stages of a build: read the inputs, choose the words, then count, prune and write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np

from foreword.errors import ForewordError, Notify, Report
from foreword.files import DEFAULT_ENCODING, name_of
from foreword.model.building.budget import DEFAULT_MEMORY, KEPT_WORD_BYTES, MemoryBudget
from foreword.model.building.counting.corpus import Corpus
from foreword.model.building.counting.parts import PartCounter
from foreword.model.building.inputs import Format, Input, find_inputs
from foreword.model.building.reading import InputReader
from foreword.model.folder import check_replaceable
from foreword.model.writing.counts import NgramCounts, mix
from foreword.model.writing.lexicon import SPECIAL, ModelLexicon, mix_lexicons
from foreword.model.writing.tables import rounded, sums
from foreword.model.writing.writer import write_model
from foreword.readers.reader import Reader
from foreword.readers.sources import Finder
from foreword.readers.summary import what_was_skipped
from foreword.settings import MAX_ORDER
from foreword.text.tokens import is_word

READING, CHOOSING, COUNTING = "1/3 Reading", "2/3 Choosing words", "3/3 Counting and writing"

# Default minimum counts, by the most tokens of text that they apply to.
_MINIMUMS = {200_000: (1,), 5_000_000: (1, 1, 2), float("inf"): (2,)}
_MOST_USES = 10**18  # Counts are 64-bit numbers.


@dataclass(frozen=True)
class Options:
    order: int = MAX_ORDER
    minimums: Sequence[int] = ()
    """Minimum counts by order, from 1. The last also serves higher orders. Empty: the default."""
    vocabulary: int = 200_000
    sample: float = 1
    memory: int = DEFAULT_MEMORY
    encoding: str = DEFAULT_ENCODING
    file_format: Format = "auto"
    senders: Sequence[str] = ()
    """The addresses whose mail and commits are read."""
    is_private: Callable[[Path], bool] | None = None
    """Tells which of a folder's files stay out."""


def build(
    paths: Sequence[tuple[Path, float]],
    folder: Path,
    options: Options,
    report: Report,
    notify: Notify,
) -> list[Input]:
    """Makes a model in the folder from weighted files, folders and models. Returns what it read."""
    check_replaceable(folder)
    finder, writings = Finder(options.is_private), Reader(options.encoding, options.senders)
    inputs = find_inputs(paths, options.file_format, finder, writings, notify)
    budget = MemoryBudget(options.memory)
    reader = InputReader(options.order, options.sample, budget, partial(report, READING), notify)
    corpora, listed = reader.read(inputs)
    for message in (*writings.faults, *what_was_skipped(finder, writings)):
        notify(message)

    report(CHOOSING, 0, None)
    tokens = sum(len(corpus.ids) for corpus, _ in corpora)
    minimums = options.minimums or next(m for most, m in _MINIMUMS.items() if tokens <= most)
    lexicon = _choose_words([*corpora, *listed], minimums[0], options.vocabulary)
    if not any(map(is_word, lexicon.words)):
        raise ForewordError(_no_words(paths, options))
    budget.spend(KEPT_WORD_BYTES * len(lexicon.words))
    corpora = [(corpus.renumbered(lexicon), weight) for corpus, weight in corpora]
    lists = mix(listed, lexicon) if listed else None
    del listed

    parts = PartCounter(corpora, lists, options.order, minimums[1:] or minimums)
    write_model(folder, parts.counted(budget, partial(report, COUNTING)))
    return inputs


def _no_words(paths: Sequence[tuple[Path, float]], options: Options) -> str:
    names = ", ".join(name_of(path) for path, _ in paths[:3]) + ", ..." * (len(paths) > 3)
    if options.sample < 1 or max(options.minimums[:1], default=1) > 1:
        return f"{names}: no word is left. Raise --sample, or lower --min-count."
    return f"{names}: no words were found, outside code and markup."


def _choose_words(
    sources: Sequence[tuple[Corpus | NgramCounts, float]], minimum: int, most: int
) -> ModelLexicon:
    """The `most` commonest words that reach the minimum count, and the special tokens."""
    lexicons = [(source.lexicon, weight) for source, weight in sources]
    every = lexicons[0][0] if len(sources) == 1 else mix_lexicons(lexicons)
    uses = np.zeros(len(every.words))
    for source, weight in sources:
        uses += weight * sums(every.ids_of(source.lexicon.words), source.unigrams, len(uses))
    if uses.sum() > _MOST_USES:
        raise ForewordError("The weighted counts add up to more than 10^18. Lower the weights.")
    special = every.ids_of(SPECIAL)
    uses[special] = 0
    commonest = np.argsort(-uses, kind="stable")[:most]
    kept = np.zeros(len(uses), np.bool_)
    kept[commonest] = rounded(uses[commonest]) >= minimum
    kept[special] = True
    if kept.all():
        return every
    return replace(every, words=list(compress(every.words, kept.tolist())))
