"""Makes the bundled English model. `docs/internals/english-model.md` describes each step."""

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
from recipes.english.frequencies import Frequencies
from recipes.english.merging import merge
from recipes.english.phrasing import filled_templates, phrasing_counts
from recipes.english.speech import Speech
from recipes.english.texts import SOURCES
from recipes.english.training import Lesson, train, untrained
from recipes.english.vocabulary import Dictionaries, choose_words
from recipes.english.words import word_counts

FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
# The network's lessons leave 5-grams out: they hardly change what is predicted.
LESSON_ORDER = 4

log = logging.getLogger(__name__)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--inputs", type=FOLDER, default="build/english", help="Keeps the fetched packages.")
@click.option("--output", type=FOLDER, default=PACKED.parent, help="Gets the model's two files.")
@click.option("--passes", default=3.0, help="How often the network reads the texts.")
def main(inputs: Path, output: Path, passes: float) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    for folder in inputs, output:
        folder.mkdir(parents=True, exist_ok=True)
    log.info("1/6 Reading and counting the texts")
    texts = [tokenize("\n\n".join(source.paragraphs(inputs))) for source in SOURCES]
    text = count_tokens(texts)
    log.info("2/6 Reading PocketSphinx's model")
    speech = Speech(packages.POCKETSPHINX.fetch(inputs), text).counts()
    log.info("3/6 Choosing words and their capitals")
    frequencies, filled = Frequencies(inputs), filled_templates()
    cased = [tokens for tokens, source in zip(texts, SOURCES, strict=True) if source.shows_case]
    capitals = Capitals([*cased, *filled.values()])
    lexicon = _lexicon([text, speech], capitals, Dictionaries(inputs, frequencies))
    log.info("4/6 Training the network")
    network = _network(texts, speech, lexicon, passes)
    log.info("5/6 Counting today's English")
    modern = [phrasing_counts(filled, lexicon), word_counts(frequencies, text, lexicon)]
    log.info("6/6 Merging and packing")
    model = merge(text, [speech, *modern], lexicon)
    log.info("%s n-grams by order", [len(table) for table in model.orders])
    pack(model, output / PACKED.name)
    write_network(network, output / NETWORK.name)


def _lexicon(
    sources: Sequence[NgramCounts], capitals: Capitals, dictionaries: Dictionaries
) -> ModelLexicon:
    offered, unlisted = choose_words(sources, capitals.uses, dictionaries)
    words = offered | unlisted
    return ModelLexicon(
        sorted_words(words), capitals.forms(words, dictionaries), frozenset(unlisted)
    )


def _network(
    texts: Sequence[list[str]], speech: NgramCounts, lexicon: ModelLexicon, passes: float
) -> CorrectionNetwork:
    """Trained without today's English, which it would learn to undo on these older texts."""
    middles = [tokens.index(START, len(tokens) // 2) for tokens in texts]
    first = [tokens[:middle] for tokens, middle in zip(texts, middles, strict=True)]
    second = [tokens[middle:] for tokens, middle in zip(texts, middles, strict=True)]
    models = [
        merge(count_tokens(seen, LESSON_ORDER), [speech], lexicon) for seen in (first, second)
    ]
    random = np.random.default_rng(0)
    network = untrained(models[0], random)
    lessons = []
    for model, unseen in zip(models, (second, first), strict=True):
        ids = np.concatenate([lexicon.ids_of(map(key, tokens)) for tokens in unseen])
        lessons.append(Lesson(ids, model, network))
    return train(network, lessons, passes, random)


if __name__ == "__main__":
    main()
