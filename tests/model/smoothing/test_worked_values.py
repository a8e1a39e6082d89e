"""Each method's figures on five sentences, with the arithmetic written out."""

import pytest

from tests.model.smoothing.samples import estimated, model_of, scores

# Of 15 words: like 4, we 3, tea 3, they 2, jam 2, sell 1.
SENTENCES = ["we like tea", "we like tea", "we like jam", "they like jam", "they sell tea"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return model_of(tmp_path_factory.mktemp("model"), SENTENCES, order=3)


def check(model, history, expected, **settings):
    found = scores(model, history, **settings)
    assert {word: found[word] for word in expected} == pytest.approx(expected, rel=1e-4)


def test_kneser_ney(model):
    # The text is too small to estimate discounts from, so they are 0.5, 1 and 1.5. Two words come
    # before "like" and "tea", and one before the rest: 8 in all. Half is spread over 8 tokens.
    unigram = {"tea": 1 / 8 + 1 / 16, "jam": 0.5 / 8 + 1 / 16, "we": 0.5 / 8 + 1 / 16}
    check(model, "", unigram)
    # One word comes before "like tea", and two before "like jam".
    own = {"tea": 0.5 / 3, "jam": 1 / 3, "we": 0}
    bigram = {word: own[word] + unigram[word] / 2 for word in own}
    check(model, "sell like", bigram)
    own = {"tea": 1 / 3, "jam": 0.5 / 3, "we": 0}
    check(model, "we like", {word: own[word] + bigram[word] / 2 for word in own})


def test_kneser_ney_uses_plain_counts_at_the_highest_order_in_use(model):
    check(model, "we like", {"tea": 1 / 4 + 3 / 32, "jam": 1 / 4 + 1 / 16}, order=2)


@pytest.mark.parametrize("discount", [0.5, 0.2])
def test_katz(model, discount):
    settings = {"smoothing": "katz", "discount": discount}
    # After "like", the discounts go to the 10 uses of words that are neither "tea" nor "jam".
    check(model, "like", {"tea": (2 - discount) / 4, "we": 2 * discount / 4 * 3 / 10}, **settings)
    seen = {"tea": (2 - discount) / 3, "jam": (1 - discount) / 3}
    check(model, "we like", {**seen, "we": 2 * discount / 3 * 3 / 10}, **settings)
    # "tea" backs off one step, where "jam" had taken its share.
    tea = discount * ((2 - discount) / 4) / (1 - (2 - discount) / 4)
    check(model, "they like", {"jam": 1 - discount, "tea": tea}, **settings)


@pytest.mark.parametrize("factor", [0.4, 0.1])
def test_stupid_backoff(model, factor):
    settings = {"smoothing": "stupid-backoff", "backoff_factor": factor}
    expected = {"jam": 1, "tea": factor * 2 / 4, "we": factor**2 * 3 / 15}
    check(model, "they like", expected, **settings)
    check(model, "sell like", {"tea": factor * 2 / 4}, **settings)


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("we like", {"tea": 2 / 3, "jam": 1 / 3}),
        ("they like", {"jam": 1, "tea": 1 / 2 * 2 / 4}),
        ("we adore", {"tea": 2 / 3, "jam": 1 / 3}),  # we _ tea
        ("we jam", {"tea": 2 / 3, "jam": 1 / 3}),  # Nothing ever follows "jam".
        ("cats adore", {"like": 4 / 15, "we": 3 / 15}),
    ],
)
def test_simple_backoff(model, history, expected):
    check(model, history, expected, smoothing="simple-backoff")


def test_simple_backoff_ranks_the_longest_match_above_all_else(tmp_path):
    sentences = ["a b c d common"] * 50 + ["a b c d rare"] + ["b c d shorter"] * 500
    found = scores(model_of(tmp_path, sentences), "a b c d", smoothing="simple-backoff")
    assert sorted(found, key=found.get, reverse=True)[:3] == ["common", "rare", "shorter"]


def test_simple_backoff_skips_a_word_rather_than_match_only_that_it_is_unknown(tmp_path):
    model = model_of(tmp_path, ["data science capstone", "<unk> and", "<unk> and"])
    found = scores(model, "data wrangling", smoothing="simple-backoff")
    assert max(found, key=found.get) == "capstone"


@pytest.mark.parametrize("w", [0.6, 0.9])
def test_interpolated(model, w):
    settings = {"smoothing": "interpolated", "top_weight": w}
    rest = 1 - w
    tea = w * 2 / 3 + rest * 2 / 3 * 2 / 4 + rest / 3 * 3 / 15
    check(model, "we like", {"tea": tea, "we": rest / 3 * 3 / 15}, **settings)
    check(model, "sell like", {"tea": w * 2 / 4 + rest * 3 / 15}, **settings)
    check(model, "cats adore", {"tea": 3 / 15}, **settings)


def test_three_lower_orders_share_the_rest_four_to_two_to_one(tmp_path):
    model = model_of(tmp_path, ["a b c d", "b c e", "c f"])
    expected = {"e": 0.4 * (4 / 7 / 2 + 2 / 7 / 3 + 1 / 7 / 9), "a": 0.4 / 7 / 9}
    check(model, "a b c", expected, smoothing="interpolated")


def test_good_turing(tmp_path):
    # Four words come once and one twice, each as a sentence: both orders have N1 = 4 and N2 = 1.
    # The fitted slope is -2, so r* = r * r / (r + 1): 1/2 and 4/3. They add up to 10/3, and are
    # scaled to leave N1/N = 4/6 over.
    model = model_of(tmp_path, ["a", "b", "c", "d", "e", "e"], order=2)
    own = {"a": 1 / 2 * 0.6 / 6, "e": 4 / 3 * 0.6 / 6}
    unigram = {word: own[word] + 4 / 6 / 7 for word in own}
    check(model, "", unigram, smoothing="good-turing")
    mixed = {word: 0.6 * own[word] + (0.4 + 0.6 * 4 / 6) * unigram[word] for word in own}
    check(model, "<s>", mixed, smoothing="good-turing")


@pytest.mark.parametrize(("order", "orders"), [(1, []), (2, [2]), (3, [2, 3]), (5, [2, 3])])
def test_order_limits_the_contexts(model, order, orders):
    assert [match.order for match in estimated(model, "<s> we like", order=order).matches] == orders


def test_a_match_describes_its_context(model):
    match = estimated(model, "we like").matches[-1]
    assert (match.total, match.distinct, match.top_share) == (3, 2, 2 / 3)
    assert [model.words[word] for word in match.ids] == ["jam", "tea"]


def test_contexts_stop_at_the_start_of_a_sentence(model):
    check(model, "we like <s>", {"we": 3 / 5, "tea": 0.4 * 3 / 15}, smoothing="stupid-backoff")


def test_unknown_words_are_a_context(tmp_path):
    model = model_of(tmp_path, ["ask <unk> first", "ask me later"])
    check(model, "ask Zebulon", {"first": 1}, smoothing="stupid-backoff")


def test_collocates_take_their_weight_from_the_rest(tmp_path):
    model = model_of(tmp_path, ["rain a b c d umbrella . . .", "sun a b c d hat . . ."], order=2)
    plain = scores(model, "rain a b c d")
    expected = {"umbrella": 0.75 * plain["umbrella"] + 0.25, "hat": 0.75 * plain["hat"]}
    check(model, "rain a b c d", expected, collocates=0.25)
    check(model, "rain . . . . . .", {"umbrella": 1}, collocates=1)
    for near_or_far in "rain . . .", "rain . . . . . . .":
        assert scores(model, near_or_far, collocates=0.25) == scores(model, near_or_far)
