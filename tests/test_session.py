"""The Session, as the server and the commands use it."""

import time

import pytest

from foreword import Session, Settings
from foreword.profile.profile import Profile

NOTE = "untitled:note"
START = "We walked to the old mill.\n\n"
REGRET = "Marisolde has let us all down again. " * 12


@pytest.fixture
def session():
    session = Session(Settings(), profile=Profile(None))
    session.open(NOTE)
    yield session
    session.shutdown()


def type_text(session, text, start=0):
    for offset, key in enumerate(text, start):
        session.edit(NOTE, [(offset, offset, key)])


def test_the_edit_that_ends_a_word_teaches_it(session):
    type_text(session, "Please thank Marisolde ")
    assert session.profile.uses("marisolde") == 1
    session.open("untitled:other", "Please thank Mari")
    assert session.complete("untitled:other", 17).content.items[0].word == "Marisolde"


def test_reading_changes_nothing_in_the_profile(session):
    text = "Please thank Marisolde for"
    type_text(session, text)
    version = session.profile.version
    for offset in range(len(text) + 1):
        session.complete(NOTE, offset)
        session.phrase(NOTE, offset)
    assert session.profile.version == version


def test_a_closed_document_gets_no_suggestions(session):
    type_text(session, "Thank you very mu")
    assert session.complete(NOTE, 17).content.items[0].word == "much"
    session.close(NOTE)
    assert session.complete(NOTE, 17) is None


def test_a_deleted_paragraph_is_unlearned_however_long_and_undo_brings_it_back(session):
    type_text(session, START + REGRET)
    session.edit(NOTE, [(len(START), len(START + REGRET), "")])
    assert session.profile.uses("marisolde") == 0
    session.edit(NOTE, [(len(START), len(START), REGRET)])
    assert session.profile.uses("marisolde") == 12


def test_a_cleared_draft_may_have_been_sent_and_stays_learned(session):
    type_text(session, REGRET)
    session.edit(NOTE, [(0, len(REGRET), "")])
    session.close(NOTE)
    assert session.profile.uses("marisolde") == 12


@pytest.mark.parametrize(("start", "end"), [(len(START), len(START)), (17, 21)])
def test_a_pasted_word_that_looks_typed_is_not_learned(session, start, end):
    type_text(session, START)
    time.sleep(0.3)  # No hand pastes sooner after a key.
    session.edit(NOTE, [(start, end, "Vexmoor ")])
    type_text(session, "too ", start + len("Vexmoor "))
    session.close(NOTE)
    assert (session.profile.uses("vexmoor"), session.profile.uses("too")) == (0, 1)


@pytest.mark.parametrize(("target", "uses"), [("untitled:other", 12), ("file:///logins.txt", 0)])
def test_text_that_is_moved_in_a_pause_keeps_its_counts_outside_secret_files(session, target, uses):
    type_text(session, START + REGRET)
    session.open(target)
    session.pause()
    session.edit(NOTE, [(len(START), len(START + REGRET), "")])
    session.edit(target, [(0, 0, REGRET)])
    assert session.profile.uses("marisolde") == uses


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("encoding", "first_line"),
    [
        ("cp1252", "Café’s open?"),
        ("cp1251", "Большое спасибо."),
        ("shift_jis", "ソフトの表示"),
        ("utf-8-sig", "Café’s open?"),
        ("utf-16", "“Łódź” čaj 上"),
        ("utf-16-be", "Plain."),
        ("utf-32", "Café 🙂"),
    ],
)
def test_a_small_reload_changes_nothing_in_any_encoding(
    session, tmp_path, encoding, first_line, line_end
):
    path, text = tmp_path / "note.txt", f"{first_line}\n\nWe fed the cat today.\n"
    session.open(NOTE, f"{first_line}\n\n", path=path)
    type_text(session, "We fed the cat today.\n", text.index("We"))
    path.write_text(text, encoding, newline=line_end)
    session.documents.saved(NOTE)
    path.write_text(text.replace("cat", "cart"), encoding, newline=line_end)
    session.edit(NOTE, [(0, len(text), text.replace("cat", "cart"))])
    session.edit(NOTE, [(text.index("fed"), text.index(" the"), "pushed")])  # A real correction.
    session.close(NOTE)
    assert [session.profile.uses(word) for word in ("cat", "cart", "fed", "pushed")] == [1, 0, 0, 1]
