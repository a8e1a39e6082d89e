import numpy as np

from foreword.model.bundled import open_model, related_words
from recipes import related


def test_relatives_come_from_a_words_own_cluster(monkeypatch):
    monkeypatch.setattr(related, "DIMENSIONS", 8)
    chance = np.random.default_rng(0)
    topical = np.arange(100) % 5 > 0
    clusters = np.arange(100) // 25
    vectors = chance.normal(size=(4, 16))[clusters] + 0.1 * chance.normal(size=(100, 16))
    table = related.relatives(vectors[topical], np.full(80, 1e-5), topical)
    assert not table[~topical].any()
    assert topical[table[topical]].all()
    assert (clusters[table[topical]] == clusters[topical, None]).all()
    assert not (table[topical] == np.flatnonzero(topical)[:, None]).any()


def test_the_committed_table_belongs_to_the_committed_model():
    model = open_model("")
    table = related_words(model)
    assert table.shape == (len(model.words), related.RELATIVES)
    assert model.id_of("meal") in table[model.id_of("dinner")]
    assert not table[model.id_of("the")].any()
    assert not (model.profane | model.unlisted)[table[table > 0]].any()
