"""python -m recipes.related: lists the words nearest in meaning to each of the English model."""

import click
import numpy as np
import onnxruntime
import tokenizers
from huggingface_hub import hf_hub_download

from foreword.arrays import Flags, Floats, Ids
from foreword.model.bundled import RELATED, open_model

ENCODER = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS, BATCH = 256, 256
RELATIVES = 12
COMMON_SHARE = 3e-4
"""A word that is commoner than this goes with any subject."""
COMMONNESS_WEIGHT = 0.05
"""What being e times as common is worth, in cosine."""


@click.command(help=__doc__)
def main() -> None:
    model = open_model("")
    shares = model.counts / model.counts.sum()
    topical = model.is_word & ~model.unlisted & ~model.profane & (shares < COMMON_SHARE)
    vectors = encoded([word for word, kept in zip(model.words, topical, strict=True) if kept])
    np.save(RELATED, relatives(vectors, shares[topical], topical).astype("<u2"))


def encoded(words: list[str]) -> Floats:
    """Each word as a sentence of its own. Words of equally many tokens need no padding."""
    tokenizer = tokenizers.Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.padding = tokenizer.truncation = None
    encode = tokenizer.compile().encode
    session = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    pieces = [encode(word, add_special_tokens=True).ids for word in words]
    lengths = np.array(list(map(len, pieces)))
    vectors = np.empty((len(words), session.get_outputs()[0].shape[-1]), np.float32)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, len(alike) // BATCH + 1):
            ids = np.array([pieces[word] for word in batch])
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    return vectors


def relatives(vectors: Floats, shares: Floats, topical: Flags) -> Ids:
    """A row of ids for every word, nearest first. A word that is not topical gets zeros."""
    vectors = _spread(vectors, np.sqrt(shares))
    words, commonness = np.flatnonzero(topical), COMMONNESS_WEIGHT * np.log(shares + 1e-8)
    table = np.zeros((len(topical), RELATIVES), np.intp)
    for batch in np.array_split(np.arange(len(words)), len(words) // BATCH + 1):
        distances = -(vectors[batch] @ vectors.T + commonness)
        distances[np.arange(len(batch)), batch] = np.inf
        nearest = distances.argpartition(RELATIVES)[:, :RELATIVES]
        order = np.take_along_axis(distances, nearest, axis=1).argsort()
        table[words[batch]] = words[np.take_along_axis(nearest, order, axis=1)]
    return table


def _spread(vectors: Floats, weights: Floats) -> Floats:
    """Unit vectors, without what all words share, and with the strongest directions toned down."""
    weights = weights / weights.sum()
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= weights @ vectors
    variances, axes = np.linalg.eigh((vectors.T * weights) @ vectors)
    spread: Floats = vectors @ (axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** 0.25)
    spread /= np.linalg.norm(spread, axis=1, keepdims=True)
    return spread


if __name__ == "__main__":
    main()
