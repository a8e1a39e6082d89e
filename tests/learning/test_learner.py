"""Each kind of history, in each way that editors report it."""

import textwrap

import pytest

from foreword.errors import ForewordError
from foreword.text import document
from tests.learning.editor import STYLES, Editor, grams

NOTE = "We walked to the old mill.\n\nOdilene brought the kettle along.\n\n"
LONG = " ".join(f"On day {day} we mended the gate by the river." for day in range(12)) + "\n\n"
OLD = "The vexmoor ledger is closed after dark.\n\n"
PRIVATE = "Tell otterquill about the hushwind plan.\n\n"


@pytest.fixture(params=STYLES)
def style(request):
    return request.param


@pytest.fixture(params=[True, False], ids=["settling", "never settling"])
def open_editor(request, style):
    return lambda text="", **more: Editor(style, text, settles=lambda: request.param, **more)


def check(editor, *texts, unheard=()):
    assert editor.close() == grams(*texts)
    assert not [piece for piece in unheard if editor.profile.ever_heard(piece)]


def test_words_are_learned_as_soon_as_a_space_ends_them(style):
    editor = Editor(style).type("We walked to the old mi")
    assert editor.profile.counts == grams("We walked to the old")


@pytest.mark.parametrize(
    "text",
    [
        "# A Short History of Mills\n\n- one *old* wheel\n- two `sacks` of [flour](http://a.b/c)\n",
        'She said "STOP RIGHT THERE" to Dr. Moss, e.g. twice. . . and left.\nThe End\n',
        "a line that goes on and on " * 6 + "\nand then another one\n\nThanks,\nOdilene\n",
        "First line\r\nsecond line.\r\n\r\nThird one\r\n",
        "Before it.\n\n```sh\nls qzx\n```\n\nAfter $x + y$ it.\n",
    ],
)
def test_typing_teaches_what_the_finished_text_would(open_editor, text):
    check(open_editor().type(text), text)


def test_a_giant_paragraph():
    text = LONG.strip() + " " + "so it goes on " * 400 + LONG
    check(Editor("bursts").type(text), text)


def test_a_correction_long_after(open_editor):
    editor = open_editor().type(NOTE.replace("kettle", "zorblat") + LONG)
    check(editor.after("zorblat").type("\b" * 7 + "kettle"), NOTE, LONG)


def test_a_word_swapped_in_one_change_counts_at_once():
    editor = Editor().type(NOTE.replace("kettle", "zorblat")).replace("zorblat", "kettle")
    assert editor.profile.counts == grams(NOTE)


def test_backspacing_over_the_only_word_takes_it_away(open_editor):
    check(open_editor().type("zorblat " + "\b" * 8))
    check(open_editor().type("zorblat ").replace("zorblat ", ""))


@pytest.mark.parametrize("text", ["Odilene brought the kettle along.\n\n", LONG])
def test_undo_and_redo_leave_the_text_open_to_correction(open_editor, text):
    editor = open_editor().type("It rained.\n\n" + text)
    for _ in range(3):
        editor.replace(text, "").paste(text)
    check(editor.replace(" the ", " a "), "It rained.", text.replace(" the ", " a ", 1))


def test_of_a_long_cut_only_what_comes_back_counts(open_editor):
    text = NOTE + LONG
    editor = open_editor().type("It rained.\n\n" + text).replace(text, "")
    check(editor.paste(NOTE), "It rained.", NOTE)


def test_a_cleared_draft_that_comes_back_in_parts_is_not_counted_again(open_editor):
    editor = open_editor().type(NOTE + LONG).replace(NOTE + LONG, "")
    check(editor.paste(NOTE), NOTE, LONG)


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("notifications", [1, 2])
@pytest.mark.parametrize("moved", [NOTE, LONG])
@pytest.mark.parametrize("up", [False, True])
def test_a_move_that_copies_first(moved, up, notifications, paused):
    rest = OLD * 100
    editor = Editor(text=rest).go(-1 if up else 0).type(moved).pause(paused)
    end = len(editor.text)
    changes = [(0, 0, moved), (end, end + len(moved), "")]
    if not up:
        changes = [(end, end, moved), (0, len(moved), "")]
    if notifications == 1:
        editor.edit(*changes)
    else:
        editor.edit(changes[0]).edit(changes[1])
    check(editor.pause(False).replace(" the ", " a "), moved.replace(" the ", " a ", 1))


def test_reflow_in_one_change(open_editor):
    editor = open_editor().type(LONG).replace(LONG, textwrap.fill(LONG, 50) + "\n")
    check(editor.replace("mended", "painted"), LONG.replace("mended", "painted", 1))


@pytest.mark.parametrize(("typed", "paused"), [(True, False), (True, True), (False, False)])
def test_reflow_by_copying_each_line_up_and_then_deleting_it(typed, paused):
    """This is how Neovim reports `gq`: the first change alone, and the rest together."""
    text = LONG if typed else OLD.replace("\n\n", " ") * 12 + "\n\n"
    editor = Editor().type(text).pause(paused) if typed else Editor(text=text)
    for width in (50, 33, 72):
        editor.edit((0, len(editor.text), textwrap.fill(text, width) + "\n"))
        first, *lines = editor.text.splitlines()
        changes, end = [], len(first)
        for line in lines:
            joined = end + 1 + len(line)
            changes += [(end, end, " " + line), (joined + 1, joined + 2 + len(line), "")]
            end = joined
        editor.edit(changes[0]).edit(*changes[1:])
    check(editor, text if typed else "")


@pytest.mark.parametrize("moved", ["Hi there\n", OLD, OLD * 20])
@pytest.mark.parametrize("insert_first", [False, True])
def test_moving_opened_text(open_editor, moved, insert_first):
    editor = open_editor(moved).type("\n" + NOTE)
    insertion = (len(editor.text), len(editor.text), moved)
    if insert_first:
        editor.edit(insertion, (0, len(moved), ""))
    else:
        editor.replace(moved, "").go(-1).paste(moved)
    check(editor, NOTE, unheard=["vexmoor", "there"])


def test_swapping_typed_and_opened_paragraphs_in_one_change(open_editor):
    check(open_editor(OLD).type(NOTE).replace(OLD + NOTE, NOTE + OLD), NOTE, unheard=["vexmoor"])


@pytest.mark.parametrize(("style", "cursors"), [("keys", 40), ("lines", 40), ("full", 2)])
def test_several_cursors(open_editor, cursors):
    editor = open_editor().type("We need  soon.\n\n" * cursors)
    for typed, letter in enumerate("flour"):
        starts = [line * (16 + typed) + 8 + typed for line in reversed(range(cursors))]
        editor.edit(*((start, start, letter) for start in starts))
    check(editor, "We need flour soon.\n\n" * cursors)


def test_browsed_popup_items(open_editor):
    editor = open_editor().type("We th" + "\b\bthistle" + "\b" * 7 + "thank you.\n")
    check(editor, "We thank you.", unheard=["thistle"])


def test_accepted_items(open_editor):
    editor = open_editor().type("We th").replace("th", "thank").type(" O").replace("O", "Odilene")
    check(editor.type(" a ").accept("lot for it").type(".\n"), "We thank Odilene a lot for it.")


def test_auto_closed_brackets(open_editor):
    editor = open_editor().type("We left ").paste("()").after("(").type("by boat")
    check(editor.go(-1).type(" at noon.\n"), "We left (by boat) at noon.")


def test_a_fence_round_typed_text_takes_it_away_until_it_goes(style):
    code = "make all now\n\nmake it again\n\nmake more\n"
    editor = Editor(style).type(NOTE + code + "\n" + LONG)
    editor.after(NOTE).type("```\n").after(code).type("```\n")
    assert editor.profile.counts == grams(NOTE, LONG)
    check(editor.replace("```\n", "").replace("```\n", ""), NOTE, code, LONG)


def test_opening_and_pasting_a_lot_teach_nothing(open_editor):
    check(open_editor(OLD).type(NOTE).paste(OLD * 10), NOTE, unheard=["vexmoor"])


def test_a_paste_at_many_cursors_is_a_lot():
    check(Editor().edit(*[(0, 0, OLD)] * 20))


def test_a_copy_of_opened_text_teaches_nothing(open_editor):
    check(open_editor(OLD).type(NOTE).paste(OLD), NOTE, unheard=["vexmoor"])


@pytest.mark.parametrize("old", ["vexmoor ledger is", "vexmoor " * 50])
def test_deleting_old_text_joins_the_typed_text_round_it(open_editor, old):
    editor = open_editor(f" {old} ").go(0).type("We walked ").go(-1).type("to the mill.\n")
    check(editor.replace(old, ""), "We walked to the mill.")


def test_a_paste_into_a_typed_sentence_and_its_undo_change_nothing(open_editor):
    editor = open_editor().type(NOTE).after("walked ").paste(OLD * 10)
    check(editor.replace(OLD * 10, ""), NOTE)


def test_fixing_somebody_elses_paragraph_teaches_only_the_fix(open_editor):
    editor = open_editor(OLD).replace("closed", "shut").replace("dark", "sunup")
    editor.after("led").type("d")
    assert {surface for *_, surface in editor.close()} == {"shut", "sunup"}
    assert not any(map(editor.profile.ever_heard, ["vexmoor", "led", "after"]))


def test_backspacing_over_old_text_and_undoing_it_teaches_nothing(open_editor):
    check(open_editor(OLD).after("ledger ").type("\b" * 15).paste("vexmoor ledger "))


@pytest.mark.parametrize("draft", ["See you soon.", NOTE, LONG])
@pytest.mark.parametrize("first_key", ["", "S"])
def test_clearing_a_draft_keeps_what_it_taught(open_editor, draft, first_key):
    editor = open_editor().type(draft).replace(draft, first_key)
    check(editor.type("o long.\n"), draft, first_key + "o long.")


def test_the_same_draft_typed_twice_counts_twice():
    check(Editor().type(NOTE).replace(NOTE, "").type(NOTE), NOTE, NOTE)


def test_half_a_password_never_settles(open_editor):
    editor = open_editor().type("It rained.\n\nThe key is Plumvex")
    editor.after("rained.").type(" Then it cleared up.").go(-1).type("7!kettleqz and\b\b\b\b\b\b")
    editor.go(0).type("Well. ").go(-1).type("qz for now.\n")
    check(editor, editor.text, unheard=["plumvex", "kettle"])


def test_half_a_password_inside_a_sentence_and_its_brackets(open_editor):
    editor = open_editor().type("Use () for now.\n").after("(").type("Plumvex")
    editor.go(-1).type("It rained.\n").after("Plumvex").type("7!kettleqz")
    check(editor, editor.text, unheard=["plumvex"])


@pytest.mark.parametrize(
    ("typed", "learned"),
    [
        ("See you at the gondola.", "See you at the gondola."),
        ("Mend the gondola", "Mend the gondola"),
        ("Odilene met Odilene!", "Odilene met Odilene!"),
        ("It was Plumvex!", "It was"),
        ("It was plumvex.", "It was"),
        ("It was Dragon", "It was"),
        ("The mill is our mill", "The mill is our mill"),
        ("The key is Plumvex", "The key is"),
        ("See you tomor", "See you"),
    ],
)
def test_a_last_word_without_a_space(style, typed, learned):
    check(Editor(style).type(typed), learned)


@pytest.mark.parametrize(("word", "learned"), [("gondola", "gondola"), ("Plumvex", "")])
def test_saving_does_not_finish_the_last_word(open_editor, tmp_path, word, learned):
    editor = open_editor("\n", path=tmp_path / "note.md").go(0).type(f"Mend the {word}")
    check(editor.save(), f"Mend the {learned}")


@pytest.mark.parametrize("lead", ["", "It rained.\n"])
def test_text_that_an_input_method_is_composing_does_not_settle(lead):
    editor = Editor().type(lead + "We say ")
    start, end = editor.cursor, editor.cursor
    for step in ["n", "ni", "ni ", "ni h", "ni hao", "ni hao m", "hello"]:
        end = editor.edit((start, end, step)).cursor
    assert editor.profile.counts == grams(lead + "We say")
    check(editor.type(" back.\n"), lead + "We say hello back.", unheard=["hao", "\x05ni"])
    assert "ni" not in editor.profile.words


def test_paused_text_is_not_even_context(open_editor):
    editor = open_editor().type("We asked ").pause().type("otterquill ").pause(False)
    check(editor.type("for tea.\n"), "We asked `x` for tea.", unheard=["otterquill"])


def test_a_word_that_a_pause_runs_through_is_not_learned(open_editor):
    editor = open_editor().type("We asked otter").pause().type("qu").pause(False).type("ill.\n")
    check(editor, "We asked", unheard=["otter", "ill"])


@pytest.mark.parametrize(
    "change",
    [
        lambda editor: editor.replace(PRIVATE, textwrap.fill(PRIVATE, 12) + "\n\n"),
        lambda editor: editor.replace(PRIVATE, "").paste(PRIVATE),
        lambda editor: editor.replace(PRIVATE, "").go(-1).paste(PRIVATE).paste(PRIVATE),
        lambda editor: editor.go(-1).paste("hushwind\n"),
        lambda editor: editor.after("otterquill").type("\b\bll"),
        lambda editor: editor.after("otterquill").type("\b" * 10).paste("otterquill"),
        lambda editor: editor.replace(editor.text, "").paste(PRIVATE + NOTE),
    ],
    ids=["reflow", "undo", "move", "copy", "edit", "erase and undo", "clear and undo"],
)
def test_paused_text_stays_unlearned(open_editor, change):
    editor = open_editor().pause().type(PRIVATE).pause(False).type(NOTE)
    check(change(editor), NOTE, unheard=["otterquill", "hushwind", "plan"])


def test_text_that_is_cut_and_put_back_in_a_pause_is_not_learned(open_editor):
    editor = open_editor().type(NOTE + PRIVATE).replace(PRIVATE, "")
    check(editor.pause().paste(PRIVATE), NOTE)


@pytest.mark.parametrize(
    "change",
    [
        lambda editor: editor.replace("walked to the old mill", "walked\nto the old\nmill"),
        lambda editor: editor.after("the ").type("\b\n"),
        lambda editor: editor.replace(NOTE, "> " + NOTE.replace(" old", "\n> old")),
        lambda editor: editor.replace(NOTE, "").go(-1).paste(NOTE),
        lambda editor: editor.replace(NOTE + LONG, LONG + NOTE),
        lambda editor: editor.replace(NOTE + LONG, "").paste(NOTE + LONG),
        lambda editor: editor.go(-1).paste(NOTE),
    ],
    ids=["reflow", "reflow by hand", "quote", "move", "swap", "clear and undo", "copy"],
)
def test_rearranging_in_a_pause_changes_nothing(open_editor, change):
    editor = open_editor().type(NOTE + LONG).pause()
    check(change(editor), NOTE, LONG)


def reload(editor, text, *changes):
    editor.path.write_text(text, encoding="utf-8")
    assert editor.edit(*changes or [(0, len(editor.text), text)]).text == text
    return editor


def test_a_reload_neither_adds_nor_takes_away(open_editor, tmp_path):
    editor = open_editor(path=tmp_path / "note.md").type(NOTE).save()
    reload(editor, NOTE.replace("the old mill", "a vexmoor quarry") + OLD)
    check(editor.go(-1).type("It rained.\n"), NOTE, "It rained.", unheard=["vexmoor"])


def test_a_reload_in_letter_sized_changes(open_editor, tmp_path):
    editor = open_editor(path=tmp_path / "note.md").type("We ate.\n").save()
    changes = [(0, 0, "I"), (1, 1, " "), (2, 4, "vex"), (9, 9, " "), (10, 10, "a")]
    check(reload(editor, "I vex ate a.\n", *changes), "We ate.")


def test_an_old_line_of_one_word_is_moved_after_its_neighbour_went(open_editor):
    editor = open_editor(f"Ledger\nVexmoor\n{OLD}").edit((0, 7, "")).edit((0, 8, ""))
    check(editor.go(-1).paste("Vexmoor\n"))


def test_a_reload_that_looks_like_the_next_key(open_editor, tmp_path):
    editor = open_editor(path=tmp_path / "note.md").type(NOTE).save()
    for piece in ["Vexmoor", " ", "waits", " "]:
        editor.path.write_text(editor.text + piece)
        editor.paste(piece)
    check(editor, NOTE, unheard=["vexmoor"])


def test_paused_text_does_not_hide_the_compound_that_it_once_touched():
    editor = Editor("bursts").type("well-kept gates\n\n").go(0)
    editor.pause().paste("cipher").paste("\n\n").pause(False)
    check(editor.go(-1).type("We kept it.\n"), "well-kept gates", "We kept it.")


@pytest.mark.parametrize("step", [1, 4, 25])
def test_one_file_in_two_editors_counts_once(style, tmp_path, step):
    first = Editor(path=tmp_path / "note.md").save()
    second = Editor(style, path=first.path, profile=first.profile)
    for start in range(0, len(NOTE), step):
        first.type(NOTE[start : start + step]).save()
        second.paste(NOTE[start : start + step])
    second.close()
    check(first, NOTE)


def test_a_save_that_overtakes_its_change_cancels_nothing(open_editor, tmp_path):
    editor = open_editor(path=tmp_path / "note.md").type("We wal")
    for burst in ["ked to the zorb", "lat mill.\n"]:
        editor.path.write_text(editor.text + burst)
        editor.paste(burst).learner.saved()
    editor.path.write_text("We walked to the old mill.\n")
    editor.replace("zorblat", "old").learner.saved()
    check(editor, "We walked to the old mill.")


def test_undo_back_to_the_saved_text_is_a_correction(open_editor, tmp_path):
    editor = open_editor(path=tmp_path / "note.md").type(NOTE).save().type("So zorblat it is. ")
    check(editor.replace("So zorblat it is. ", "").replace("old ", "").paste("old "), NOTE)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["CRLF", "BOM", "no last line end"],
)
def test_a_reload_is_spotted_however_the_file_is_saved(tmp_path, encode):
    editor = Editor(path=tmp_path / "café notes.md")
    editor.path.write_bytes(encode("Café time.\n" + OLD))
    check(editor.paste("Café time.\n" + OLD))


def test_a_file_that_cannot_be_read_stops_nothing(tmp_path):
    (tmp_path / "binary").write_bytes(b"\0\xff" * 30)
    for path in [tmp_path, tmp_path / "binary", tmp_path / "missing/note.md"]:
        check(Editor("bursts", path=path).type(NOTE), NOTE)


@pytest.mark.parametrize("step", ["close", "saved", "mark_learned"])
def test_learning_the_file_counts_only_what_was_not_typed(open_editor, step):
    editor = open_editor(OLD).type(NOTE + "See you there.")
    getattr(editor.learner, step)()
    assert editor.profile.learn(editor.text, "markdown") == len(OLD.split())


def test_a_change_past_the_size_limit_leaves_the_learner_working(monkeypatch):
    monkeypatch.setattr(document, "LONGEST_DOCUMENT", 200)
    editor = Editor().type(NOTE)
    with pytest.raises(ForewordError):
        editor.learner.apply([(0, 0, LONG)])
    check(editor.type("It rained.\n"), NOTE, "It rained.")
