"""The Session, as the server and the commands use it."""

import pytest

from foreword import Session, Settings
from foreword.profile.profile import Profile

NOTE = "untitled:note"


@pytest.fixture
def session():
    session = Session(Settings(), profile=Profile(None))
    session.open(NOTE)
    yield session
    session.shutdown()


def type_text(session, text):
    for offset, key in enumerate(text):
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
