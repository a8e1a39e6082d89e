"""What a profile answers, wherever the counts happen to be."""

import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword.profile import scheduler, writer
from foreword.profile.profile import Profile
from foreword.settings import Personal
from tests.processes import until
from tests.profile.machine import Machine, after, changes, name, stored_bytes, trigrams_of


@pytest.fixture(params=["in memory", "stored", "half stored"])
def taught(request, here):
    def teach(*texts):
        stored = {"in memory": 0, "stored": len(texts), "half stored": (len(texts) + 1) // 2}
        for text in texts[: stored[request.param]]:
            here.type(text)
        profile = Profile(None) if request.param == "in memory" else here.open()
        for text in texts[stored[request.param] :]:
            profile.record(changes(text))
        request.addfinalizer(profile.close)
        return profile

    return teach


def test_all_three_orders(taught):
    profile = taught("We look forward to it. They look forward gladly.", "I look forward to tea.")
    assert after(profile, "look", "forward") == {"to": 2, "gladly": 1}
    assert after(profile, "to") == {"it": 1, "tea": 1}
    assert profile.followers(("forward", "look")) is None
    assert profile.followers(("unheard",)) is None
    assert profile.uses("look") == 3
    assert profile.unigrams()[profile.words.index("look")] == pytest.approx(3, abs=0.01)
    assert profile.stats().words_learned == 14


@pytest.mark.parametrize(
    ("texts", "word", "previous", "forms"),
    [
        (["Gardens grow.", "I like gardens."], "gardens", None, {"gardens": 1}),
        (["Gardens grow."], "gardens", None, {}),
        (["McAllistrom came."], "mcallistrom", None, {"McAllistrom": 0}),
        (["Ask O’Hara now.", "Ask O'Hara later."], "o'hara", None, {"O'Hara": 2}),
        (["See the White House go.", "Buy a house."], "house", None, {"House": 1, "house": 1}),
        (["See the White House go.", "Buy a house."], "house", "white", {"House": 1}),
        (["See the White House go.", "Buy a house."], "house", "see", {}),
    ],
)
def test_forms(taught, texts, word, previous, forms):
    assert taught(*texts).forms(word, previous) == forms


def test_no_more_is_taken_back_than_is_there(taught):
    profile = taught("We like green tea.", "They drink green tea.")
    for _ in range(3):
        profile.record(changes("We like green tea.", -1))
    assert after(profile, "green") == {"tea": 1}
    assert profile.unigrams()[profile.words.index("like")] == 0
    profile.record(changes("We like green tea."))
    assert profile.uses("like") == 1


def leader(profile):
    weights = after(profile, "with", "best", weights=True)
    return max(weights, key=weights.get)


@pytest.mark.parametrize(
    ("uses", "first"),
    [
        (["regards"] * 300 + ["wishes"], "regards"),
        (["regards"] * 300 + ["wishes"] * 3, "wishes"),
        (["regards"] * 300 + ["wishes"] * 9 + ["regards"], "wishes"),
        (["regards", "wishes"], "wishes"),
        (["regards", "regards", "wishes"], "regards"),
    ],
)
def test_a_new_habit_overtakes_an_old_one_but_a_single_use_does_not(taught, uses, first):
    texts = [f"With best {word}. " for word in uses]
    cut = min(300, len(texts) - 1)
    assert leader(taught("".join(texts[:cut]), *texts[cut:])) == first


def test_taking_a_use_back_restores_the_weights(here):
    here.type("With best regards. " * 4 + "With best wishes.")
    before = after(here.open(), "with", "best", weights=True)
    here.type("With best wishes. " * 3)
    profile = here.open()
    profile.record(changes("With best wishes. " * 3, -1))
    assert after(profile, "with", "best", weights=True) == pytest.approx(before, abs=0.01)
    profile.close()
    assert after(here.open(), "with", "best", weights=True) == pytest.approx(before, abs=0.01)


def test_weight_fades_with_later_writing(here):
    here.type("An old ferry.")
    for _ in range(4):
        here.type("Much later. " * 17_000)
    profile = here.open()
    assert profile.unigrams()[profile.words.index("ferry")] == pytest.approx(0.5, abs=0.01)
    assert profile.uses("ferry") == 1


def test_the_stalest_rare_entries_go_first(here):
    small = Machine(here.folder, most_entries=1000)
    small.learn("A steady habit. " * 3 + "A stale aside.")
    small.learn(" ".join(map(name, range(2000))))
    profile = small.open()
    assert len(small.trigrams()) == 1000
    assert after(profile, "a") == {"steady": 3}
    assert (profile.uses(name(100)), profile.uses(name(1999))) == (0, 1)
    assert b"stale" not in stored_bytes(here.folder)


def test_a_running_editor_keeps_its_journal_short_and_its_word_ids(here, quick_commits):
    profile = here.open(settings=Personal(max_entries=1000))
    profile.record(changes(" ".join(map(name, range(1500)))))
    words, generation = list(profile.words), profile.generation
    until(lambda: here.files("*.mdb") and not here.files("*.batch"))
    profile.refresh()
    assert profile.stats().entries == 1000
    assert (profile.words[: len(words)], profile.generation) == (words, generation)
    profile.close()


def test_nothing_is_written_until_something_is_learned(here):
    profile = here.open()
    profile.record(changes("A zorblat."))
    profile.record(changes("A zorblat.", -1))
    profile.add_keys_saved(3)
    profile.close()
    assert not here.folder.exists()


def test_keys_saved_add_up_over_editors(here):
    here.type("Hello.")
    for keys in (3, 4):
        profile = here.open()
        profile.add_keys_saved(keys)
        profile.close()
    assert here.open().stats().keys_saved == 7


def test_pausing_holds_for_every_editor(here):
    one, other = here.open(), here.open()
    one.pause()
    assert other.paused
    assert here.open().paused
    other.resume()
    assert not one.paused


SENTENCES = ["We like tea.", "We like Tea too.", "They like tea.", "We go.", "Tea, we say."]
STEPS = st.tuples(
    st.sampled_from(["write", "write", "unwrite", "commit", "merge", "look"]),
    st.integers(0, 1),
    st.sampled_from(SENTENCES),
)


def check_shows(profile, texts):
    expected = trigrams_of(*texts)
    for context in {trigram[:2] for trigram in trigrams_of(*SENTENCES)}:
        for order in (1, 2):
            followers = Counter()
            for trigram, uses in expected.items():
                if trigram[2 - order : 2] == context[-order:]:
                    followers[trigram[2]] += uses
            assert after(profile, *context[-order:]) == followers
    for word, weight in zip(profile.words, profile.unigrams(), strict=True):
        uses = sum(count for trigram, count in expected.items() if trigram[2] == word)
        assert (profile.uses(word), weight) == (uses, pytest.approx(uses, abs=0.01))


@pytest.mark.slow
@settings(max_examples=30)
@given(st.lists(STEPS, min_size=8, max_size=25))
def test_each_use_shows_once_whatever_commits_and_merges_happen(steps):
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(writer, "COMMIT_SECONDS", 0.001)
        patch.setattr(scheduler, "SMALL_STORE_BYTES", -1)
        machine = Machine(Path(folder))
        editors, written = [machine.open(), machine.open()], [[], []]
        for action, who, sentence in steps:
            # Each editor has a word of its own, which must be right at every moment.
            editor, own = editors[who], f"{name(who)} wrote."
            if action == "write":
                editor.record(changes(f"{sentence} {own}"))
                written[who].append(f"{sentence} {own}")
            elif action == "unwrite" and written[who]:
                editor.record(changes(written[who].pop(), -1))
            elif action == "commit":
                editor.close()
                editor = editors[who] = machine.open()
            elif action == "merge":
                machine.stored.compact()
            editor.refresh()
            assert editor.uses(name(who)) == len(written[who])
        editors[0].close()
        editors[1].close()
        check_shows(machine.open(), written[0] + written[1])
        machine.stored.compact()
        editors[0].refresh()
        check_shows(editors[0], written[0] + written[1])
        assert machine.messages == []
