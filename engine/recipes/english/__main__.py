"""Makes the bundled English model. `docs/english-model.md` describes each step."""

import logging
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from foreword.model.building.counting.ngrams import count_tokens
from foreword.model.bundled import NETWORK, PACKED
from foreword.model.network import CorrectionNetwork, write_network
from foreword.model.writing.counts import NgramCounts
from foreword.model.writing.lexicon import ModelLexicon, sorted_words
from foreword.model.writing.packing import pack
from foreword.text.tokens import START, key, tokenize
from recipes.english import packages
from recipes.english.capitals import Capitals
from recipes.english.merging import merge
from recipes.english.speech import Speech
from recipes.english.texts import SOURCES
from recipes.english.training import Lesson, train, untrained
from recipes.english.vocabulary import Dictionaries, choose_words

FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
# The network's lessons leave 5-grams out: they hardly change what is predicted.
LESSON_ORDER = 4

log = logging.getLogger(__name__)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--inputs", type=FOLDER, default="build/english", help="Keeps the fetched packages.")
@click.option("--output", type=FOLDER, default=PACKED.parent, help="Gets the model's two files.")
@click.option("--passes", default=1.0, help="How often the network reads the texts.")
def main(inputs: Path, output: Path, passes: float) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    for folder in inputs, output:
        folder.mkdir(parents=True, exist_ok=True)
    log.info("1/5 Reading and counting the texts")
    texts = [tokenize("\n\n".join(source.paragraphs(inputs))) for source in SOURCES]
    text = count_tokens(texts)
    log.info("2/5 Reading PocketSphinx's model")
    speech = Speech(packages.POCKETSPHINX.fetch(inputs), text).counts()
    log.info("3/5 Choosing words and their capitals")
    lexicon = _lexicon(texts, [text, speech], Dictionaries(inputs))
    log.info("4/5 Merging and packing")
    model = merge(text, speech, lexicon)
    pack(model, output / PACKED.name)
    log.info("%s n-grams by order", [len(table) for table in model.orders])
    log.info("5/5 Training the network")
    write_network(_network(texts, speech, model, passes), output / NETWORK.name)


def _lexicon(
    texts: Sequence[list[str]], sources: Sequence[NgramCounts], dictionaries: Dictionaries
) -> ModelLexicon:
    capitals = Capitals(t for t, source in zip(texts, SOURCES, strict=True) if source.shows_case)
    offered, unlisted = choose_words(sources, capitals.uses, dictionaries)
    words = offered | unlisted
    return ModelLexicon(
        sorted_words(words), capitals.forms(words, dictionaries), frozenset(unlisted)
    )


def _network(
    texts: Sequence[list[str]], speech: NgramCounts, model: NgramCounts, passes: float
) -> CorrectionNetwork:
    random = np.random.default_rng(0)
    network = untrained(model, random)
    middles = [tokens.index(START, len(tokens) // 2) for tokens in texts]
    first = [tokens[:middle] for tokens, middle in zip(texts, middles, strict=True)]
    second = [tokens[middle:] for tokens, middle in zip(texts, middles, strict=True)]
    lessons = []
    for seen, unseen in (first, second), (second, first):
        counts = merge(count_tokens(seen, LESSON_ORDER), speech, model.lexicon)
        ids = np.concatenate([model.lexicon.ids_of(map(key, tokens)) for tokens in unseen])
        lessons.append(Lesson(ids, counts, network))
    return train(network, lessons, passes, random)


if __name__ == "__main__":
    main()
