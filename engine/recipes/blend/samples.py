"""Types a situation token by token, and notes what each source said of the token that came."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats
from foreword.model.building.counting.ngrams import count_tokens
from foreword.model.bundled import open_model
from foreword.model.store import Model
from foreword.model.writing.writer import write_model
from foreword.profile.profile import Profile
from foreword.settings import Settings
from foreword.suggest.blend import features_of
from foreword.suggest.distribution import Distribution
from foreword.suggest.estimator import Estimator
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.text.context import Place
from foreword.text.document import Document
from foreword.text.tokens import START, UNKNOWN, occurrences
from recipes.blend.situations import Situation, Tokens

PASSAGE = 60


class Observation(NamedTuple):
    """What the sources said at one place, by the names of their features and rows."""

    features: dict[str, float]
    chances: dict[str, float]
    """Of the token that came."""
    word_shares: dict[str, float]
    """The chance of any word, as against punctuation."""
    masses: dict[str, float]
    """The chance of any token: at most one."""
    is_word: dict[str, float]


class Table(NamedTuple):
    """Many dictionaries, one to a row. A name that one of them lacks has 0."""

    names: list[str]
    values: Floats

    @classmethod
    def of(cls, rows: Sequence[dict[str, float]]) -> "Table":
        names = list(dict.fromkeys(name for row in rows for name in row))
        return cls(names, np.array([[row.get(name, 0) for name in names] for row in rows], "f"))

    @classmethod
    def joined(cls, tables: Sequence["Table"]) -> "Table":
        names = list(dict.fromkeys(name for table in tables for name in table.names))
        parts = [np.zeros((len(table.values), len(names)), np.float32) for table in tables]
        for part, table in zip(parts, tables, strict=True):
            part[:, list(map(names.index, table.names))] = table.values
        return cls(names, np.concatenate(parts))


def tables_of(observations: Iterable[Observation]) -> list[Table]:
    """One for each field of an observation."""
    return [Table.of(field) for field in zip(*observations, strict=True)]


def sample(situation: Situation) -> list[Table]:
    with tempfile.TemporaryDirectory() as folder:
        if situation.corpus:
            write_model(Path(folder) / "model", [count_tokens([situation.corpus])])
        return tables_of(
            _typed(situation, open_model(f"{folder}/model" if situation.corpus else ""))
        )


def observe(distribution: Distribution, token: str) -> Observation:
    lexicon = distribution.lexicon
    word = lexicon.ids_of([token]).item()
    wordy = np.ones(len(lexicon), np.float32)
    wordy[lexicon.non_words] = 0
    seen = Observation(features_of(distribution.outputs), {}, {}, {}, {"": wordy.item(word)})
    for output in distribution.outputs:
        for names, ids, rows, totals in output.components:
            came = rows[:, word : word + 1] if ids is None else rows[:, ids == word]
            words = rows @ (wordy[: rows.shape[1]] if ids is None else wordy.take(ids))
            sums = zip(names, totals, came.sum(1), words, rows.sum(1), strict=True)
            for name, total, *amounts in sums:
                if total:
                    shares = (amount / total for amount in amounts)
                    seen.chances[name], seen.word_shares[name], seen.masses[name] = shares
    return seen


def _typed(situation: Situation, model: Model) -> Iterator[Observation]:
    profile, settings, unread = Profile(None), Settings(order=situation.order), Document()
    for document in situation.history:
        profile.record(Counter(occurrences(document)))
    estimator = Estimator(Lexicon(model), profile)
    for document in situation.documents:
        typed = zip(_places(document), occurrences(document), strict=True)
        for (place, token), occurrence in typed:
            yield observe(estimator.estimate(Request(unread, place, "", settings)), token)
            if situation.learning:
                profile.record({occurrence: 1})


def _places(document: Tokens) -> Iterator[tuple[Place, str]]:
    earlier: tuple[str, ...] = ()
    for at, token in enumerate(document):
        if token == START and at - len(earlier) > PASSAGE:
            earlier = tuple(document[:at])
        if token not in (START, UNKNOWN):
            recent = tuple(document[len(earlier) : at])
            yield Place(at, recent, earlier, (), "", "", heading=False, apostrophe=None), token
