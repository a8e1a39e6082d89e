"""Agreement with KenLM and NLTK on the same tokens."""

import gzip
from collections import Counter
from math import log10
from pathlib import Path

import pytest
from nltk.lm import StupidBackoff
from nltk.probability import FreqDist, SimpleGoodTuringProbDist
from nltk.util import everygrams

from tests.model.smoothing.samples import made_up_sentences, model_of, scores

SENTENCES = made_up_sentences()
SEEN = [["<s>", *sentence.split()][:end] for sentence in SENTENCES[:25] for end in range(1, 8)]
HISTORIES = sorted({tuple(words[-4:]) for words in [*SEEN, *(["bal", *w[:0:-1]] for w in SEEN)]})


def read_arpa(path):
    rows = (line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().splitlines())
    return {
        tuple(row[1].split()): (float(row[0]), float(row[2]) if row[2:] else 0)
        for row in rows
        if row[1:]
    }


def arpa_score(arpa, gram):
    if gram in arpa:
        return arpa[gram][0]
    return arpa.get(gram[:-1], (0, 0))[1] + arpa_score(arpa, gram[1:])


def test_kneser_ney_agrees_with_lmplz(tmp_path):
    arpa = read_arpa(Path(__file__).with_name("lmplz.arpa.gz"))
    model = model_of(tmp_path, [f"{sentence} </s>" for sentence in SENTENCES])
    for history in HISTORIES:
        found = scores(model, " ".join(history))
        del found["<s>"]
        worst = max(abs(log10(p) - arpa_score(arpa, (*history, w))) for w, p in found.items())
        assert worst < 0.01, history


def test_stupid_backoff_agrees_with_nltk(tmp_path):
    peer = StupidBackoff(alpha=0.4, order=5)
    padded = [["<s>", *sentence.split()] for sentence in SENTENCES]
    grams = [[g for g in everygrams(words, max_len=5) if g != ("<s>",)] for words in padded]
    peer.fit(grams, [word for words in padded for word in words])
    model = model_of(tmp_path, SENTENCES)
    for history in HISTORIES:
        found = scores(model, " ".join(history), smoothing="stupid-backoff")
        expected = {word: peer.score(word, history) for word in found}
        assert found == pytest.approx(expected, rel=1e-4, abs=1e-8), history


def test_good_turing_agrees_with_nltk(tmp_path):
    counts = {1: 900, 2: 200, 3: 120, 4: 50, 5: 31, 7: 14, 10: 6, 16: 2, 40: 1}
    uses = Counter({f"w{r}x{i}": r for r, n in counts.items() for i in range(n)})
    peer = SimpleGoodTuringProbDist(FreqDist(uses))
    found = scores(model_of(tmp_path, list(uses.elements()), 1), "", smoothing="good-turing")
    even_share = found["<unk>"]
    assert even_share * (len(found) - 1) == pytest.approx(counts[1] / uses.total(), rel=1e-3)
    for word in uses:
        assert found[word] - even_share == pytest.approx(peer.prob(word), rel=1e-3)
