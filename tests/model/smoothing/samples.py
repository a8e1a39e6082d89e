"""Small models, and a made-up text with the long tail that smoothing expects.

`lmplz.arpa.gz` is KenLM 0.3.0's model of that text:

    python -m tests.model.smoothing.samples | lmplz -o 5 -S 100M | gzip -9n > lmplz.arpa.gz
"""

import random

from foreword.model.building.counting.ngrams import count_tokens
from foreword.model.smoothing import estimate
from foreword.model.store import Model
from foreword.model.writing.counts import prune
from foreword.model.writing.writer import write_model
from foreword.settings import Settings
from foreword.text.tokens import NUMBER, START, UNKNOWN


def model_of(folder, sentences, order=5, minimum=1):
    tokens = [token for sentence in sentences for token in [START, *sentence.split()]]
    write_model(folder, [prune(count_tokens([tokens], order), [minimum], minimum)])
    return Model.open(folder)


def estimated(model, history, **settings):
    ids = [model.id_of(word if word in model.words else UNKNOWN) for word in history.split()]
    return estimate(model, ids, Settings(**settings))


def scores(model, history, **settings):
    probabilities = estimated(model, history, **settings).probabilities
    return dict(zip(model.words, probabilities.tolist(), strict=True))


def made_up_sentences():
    draw = random.Random(3).random
    words = [a + b + c for a in "bdfgk" for b in "aeiou" for c in "lmnprstz"]
    sentences = [f"{NUMBER} bal"]
    for _ in range(300):
        sentence = []
        for _ in range(2 + int(draw() * 9)):
            rank = int(draw() ** -1.1) - 1 + len(sentence) % 3
            sentence.append(words[rank % len(words)])
        sentences.append(" ".join(sentence))
    return sentences


if __name__ == "__main__":
    print("\n".join(made_up_sentences()))
