"""What tells a paste, a stream or a reload from a merged burst of typing."""

import re

import pytest

from tests.learning.editor import Editor, grams
from tests.learning.test_learner import LONG, NOTE, OLD, check

SENTENCE = "We walked to the old mill and Odilene brought a kettle.\n"
PASTES = ["vexmoor", "vexmoor ledger", "Vexmoor waits.\n", "the vexmoor is shut ", OLD]


@pytest.fixture(params=["keys", "lines", "full"])
def editor(request):
    return Editor(request.param)


@pytest.mark.parametrize("pause", [0, 3, 600])
@pytest.mark.parametrize("text", PASTES)
def test_a_paste_of_any_size_teaches_nothing(editor, text, pause):
    editor.type("She wrote: ").wait(pause).paste(text).type("\n\n" + NOTE)
    check(editor, "She wrote:", NOTE, unheard=["vexmoor"])


@pytest.mark.parametrize("text", [*PASTES, "vexmoor "])
def test_an_undone_paste_leaves_nothing(editor, text):
    check(editor.paste(text).replace(text, "").paste(text).replace(text, ""), unheard=["vexmoor"])


def test_a_paste_over_a_sentence_teaches_nothing(editor):
    editor.type(NOTE).replace("We walked to the old mill.", "Vexmoor waits.")
    check(editor, "Odilene brought the kettle along.", unheard=["vexmoor"])


def test_a_paste_over_a_sentence_is_not_learned_for_the_words_that_they_share(editor):
    pasted = "Nobody at the mill walked old dogs to the vexmoor fair or to the sea!"
    editor.type(NOTE).replace("We walked to the old mill.", pasted)
    check(editor, "Odilene brought the kettle along.")


@pytest.mark.parametrize(
    "paste",
    [
        lambda editor: editor.paste("Vexmoor "),
        lambda editor: editor.paste("Vexmoor ").accept("waits"),
        lambda editor: editor.paste("vexmoor").type("s"),
        lambda editor: editor.type("\b").wait(1).paste(" vexmoor ledger"),
        lambda editor: editor.type("it").wait(9).paste("vexmoor"),
        lambda editor: editor.replace("kettle", "vexmoor").go(-1),
    ],
    ids=["space after", "then an accept", "then a letter", "space before", "joined", "replacing"],
)
def test_a_new_word_that_is_pasted_among_single_keys_is_not_learned(editor, paste):
    paste(editor.type(NOTE + "She wrote ").wait(1)).type(" today.\n").close()
    assert not editor.profile.ever_heard("vexmoor")


def test_an_editor_may_begin_to_merge_keys(editor):
    editor.type(NOTE)
    for burst in ["Marisolde ", "met ", "Quillon "]:
        editor.wait(2).paste(burst)
    check(editor.type("here.\n"), NOTE, "Marisolde met Quillon here.")


def test_a_spelling_checker_may_put_in_a_known_word_or_fix_a_few_letters(editor):
    editor.type(NOTE).wait(5).replace("kettle", "gondola").wait(5).replace("Odilene", "Odaline")
    check(editor, editor.text)


def test_a_new_word_may_be_wrapped_while_it_is_typed(editor):
    editor.type(NOTE + "We met Marisol").wait(1).replace("met Marisol", "met\nMarisold")
    check(editor.type("e there.\n"), editor.text)


@pytest.mark.parametrize("seconds", [0, 0.03])
@pytest.mark.parametrize("piece", [r"\s*\S+", r"\S+\s*", r"\s?\w{1,5}|.", ".{1,20}", r"[^.]+\."])
def test_a_stream_teaches_nothing(editor, piece, seconds):
    editor.type(NOTE).wait(3)
    for text in re.findall(piece, LONG, re.DOTALL):
        editor.wait(seconds).paste(text)
    check(editor.type("\n\nIt rained.\n"), NOTE, "It rained.")


@pytest.mark.parametrize(
    "piece",
    [r"\S+\s", r"\s?\S+|\n", r"\S+\s(?:\S+\s)?", *(f".{{1,{n}}}" for n in (2, 3, 5, 8, 13))],
)
@pytest.mark.parametrize(("sentences", "keys_per_second"), [(1, 10**9), (10, 10)])
def test_merged_bursts_are_typing(editor, piece, sentences, keys_per_second):
    for text in re.findall(piece, SENTENCE * sentences, re.DOTALL):
        editor.wait(len(text) / keys_per_second).paste(text)
    check(editor, SENTENCE * sentences)


@pytest.mark.parametrize(("seconds", "learned"), [(0, "We"), (6, SENTENCE), (600, "We")])
def test_a_long_burst_takes_as_long_as_typing_it(editor, seconds, learned):
    check(editor.type(SENTENCE[:5]).wait(seconds).paste(SENTENCE[5:]), learned)


def test_the_editor_may_vouch_for_keys():
    editor = Editor()
    editor.learner.apply([(0, 0, SENTENCE)], keys=len(SENTENCE) - 1)
    editor.learner.apply([(0, 0, OLD)], keys=5)
    check(editor, SENTENCE)


@pytest.mark.parametrize("parts", [["to the mill"], ["to", " the", " mill"], ["to the", " mill"]])
def test_ghost_text_is_learned_whole_or_in_parts(editor, parts):
    editor.type("We walked ").learner.offers.append((editor.cursor, ["to the mill"]))
    for part in parts:
        editor.paste(part)
    check(editor.type(".\n"), "We walked to the mill.")


@pytest.mark.parametrize(("typed", "right"), [("teh", "the"), ("alot", "a lot")])
def test_autocorrect(editor, typed, right):
    editor.type(f"We saw {typed} ").replace(typed, right).go(-1).type("more.\n")
    check(editor, f"We saw {right} more.")


def test_an_input_method_that_sends_only_its_commit(editor):
    check(editor.type("We say ").paste("안녕하세요").type(" back.\n"), "We say 안녕하세요 back.")


def test_a_reload_that_comes_in_steps(editor, tmp_path):
    path = tmp_path / "note.md"
    path.write_text(NOTE)
    editor = Editor(editor.style, NOTE, path)
    path.write_text(OLD + NOTE.replace("kettle", "vexmoor") + "More.\n")
    check(editor.replace("kettle", "vexmoor").go(0).paste(OLD), unheard=["vexmoor"])


def test_disowning_takes_back_even_a_cleared_draft(editor):
    editor.type(NOTE).replace(NOTE, "").type(SENTENCE).learner.disown()
    assert editor.profile.counts == grams()
    check(editor.type("\nIt rained.\n"), "It rained.")
