"""Earlier writing is learned once."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.profile import stored
from foreword.profile.counts import TrigramCounts
from foreword.profile.profile import Profile
from foreword.text.tokens import occurrences, tokenize
from tests.processes import until
from tests.profile.machine import changes, name, stored_bytes, trigrams_of

LONG_TEXT = "".join(f"Ask {name(number)} about the ferry.\n" for number in range(2000))


@given(st.lists(st.sampled_from(["We", "we", "ALL", "go.", "Moss", "42", "a@b.c", "“Hi", "\n\n"])))
def test_a_text_gives_the_trigrams_that_typing_it_would(runs):
    tokens, counts = tokenize(" ".join(runs)), TrigramCounts()
    rows = counts.rows_of_text(tokens).tolist()
    names = list(counts.tokens)
    assert [tuple(names[at] for at in row[:3]) for row in rows] == list(occurrences(tokens))


def test_only_new_sentences_count(here):
    assert here.learn("The ferry left. We stayed. We stayed.") == 7
    assert here.learn("The ferry\nleft. We stayed home.", "We stayed home.") == 3
    assert here.trigrams() == trigrams_of("The ferry left. We stayed. We stayed. We stayed home.")


def test_learning_in_rounds_gives_the_same_counts(here, monkeypatch):
    monkeypatch.setattr(stored, "_TOKENS_A_ROUND", 5)
    texts = ["One fine day we left.", "Two.", "One fine night we came back.", "Three."]
    assert here.learn(*texts) == 13
    assert here.trigrams() == trigrams_of(*texts)


@pytest.mark.parametrize("round_tokens", [20, 1000])
def test_learning_in_blocks_gives_the_same_counts(here, monkeypatch, round_tokens):
    monkeypatch.setattr(stored, "_TOKENS_A_ROUND", round_tokens)
    monkeypatch.setattr(stored, "_LONGEST_BLOCK", 60)
    text = "We left at noon.\n\nThe ferry was late. We waited.\n" * 9
    assert here.learn(text, text) == 90
    assert here.trigrams() == trigrams_of(text)


@pytest.mark.parametrize("rest", ["", LONG_TEXT], ids=["short", "long"])
@pytest.mark.parametrize("state", ["in memory", "pending", "stored"])
def test_typed_text_is_not_counted_again(here, state, rest):
    profile = Profile(None) if state == "in memory" else here.open()
    profile.record(changes("I typed this."))
    profile.mark_learned([tokenize("I typed this.")])
    if state == "stored":
        profile.close()
        profile = here.open()
    text = f"I typed *this*. But not `code` that.\n\n{rest}"
    assert profile.learn(text, "markdown") == 3 + len(rest.split())
    assert profile.learn(text, "markdown") == 0
    assert [profile.uses(word) for word in ("typed", "that", "code")] == [1, 1, 0]
    profile.close()


def test_text_typed_before_a_reset_can_be_learned_again(here, quick_commits):
    profile = here.open()
    profile.record(changes("I typed this."))
    until(here.trigrams)
    here.stored.reset()
    profile.mark_learned([tokenize("I typed this.")])
    profile.close()
    assert here.learn("I typed this.") == 3


def test_learned_sentences_travel_with_an_export(here, there, tmp_path):
    here.learn("The ferry left.")
    here.stored.export_to(tmp_path / "export")
    there.stored.import_from(tmp_path / "export")
    assert there.learn("The ferry left.") == 0


def test_secrets_are_not_stored(here):
    here.learn("The key is Plumvex7!kettleqz, says odilene@example.org today.")
    assert b"today" in stored_bytes(here.folder)
    for piece in (b"plumvex", b"kettleqz", b"odilene"):
        assert piece not in stored_bytes(here.folder)


def test_a_child_that_prints_as_it_starts_is_still_understood(here, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', flush=True)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert here.open().learn(LONG_TEXT, "plain") == len(LONG_TEXT.split())
