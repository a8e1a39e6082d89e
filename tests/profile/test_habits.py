"""`foreword profile learn` counts what is written again, but not what is only read again."""

import shutil

import pytest

from foreword.text.tokens import tokenize
from tests.model.helpers import run, write
from tests.profile.machine import changes, name, trigrams_of
from tests.readers.samples import mbox, message

SIGN_OFF = ("<s>", "yours", "gratefully")


def letter(number):
    return f"Greet {name(number)} for me.\n\nYours gratefully,\nTom\n"


def learn(*paths):
    return run("profile", "learn", *paths)


@pytest.mark.parametrize("one_by_one", [False, True])
def test_a_sign_off_counts_in_each_letter_and_only_once(here, tmp_path, one_by_one):
    files = write(tmp_path / "sent", {f"{number}.txt": letter(number) for number in range(5)})
    for path in files if one_by_one else [tmp_path]:
        learn(path)
    assert here.trigrams() == trigrams_of(*map(letter, range(5)))
    stores = here.files("*.mdb")
    assert "Learned 0 new words from 5 files." in learn(tmp_path)
    assert here.files("*.mdb") == stores


def test_copies_and_edits_add_only_what_is_new(here, tmp_path):
    write(tmp_path, {"sent/a.txt": letter(1), "sent/b.txt": letter(2), "sent/b copy.md": letter(2)})
    learn(tmp_path)
    shutil.move(tmp_path / "sent", tmp_path / "moved")
    learn(tmp_path)
    write(tmp_path, {"moved/a.txt": letter(1) + "\nCome soon.", "moved/c.txt": letter(3)})
    learn(tmp_path)
    assert here.trigrams() == trigrams_of(letter(1), letter(2), letter(3), "Come soon.")


def test_drafts_of_one_text_count_once(here, tmp_path):
    draft = "".join(f"Ask {name(number)} about the ferry.\n" for number in range(12))
    learn(*write(tmp_path, {"v1.txt": draft + "Maybe.", "v2.txt": draft + "Surely."}))
    assert here.trigrams() == trigrams_of(draft, "Maybe. Surely.")


def test_a_typed_sign_off_counts_again_only_in_other_letters(here, tmp_path):
    profile = here.open()
    profile.record(changes("Yours gratefully,\nTom"))
    profile.mark_learned([tokenize("Yours gratefully,\nTom")])
    profile.close()
    learn(*write(tmp_path, {f"{number}.txt": letter(number) for number in range(3)}))
    assert here.trigrams()[SIGN_OFF] == 3


def test_each_message_counts_once_in_however_many_mailboxes(here, tmp_path):
    sent = [message("Yours gratefully", headers={"Message-ID": f"<{n}@a>"}) for n in range(3)]
    write(tmp_path, {"sent.mbox": mbox(*sent), "all.mbox": mbox(*sent), "a.eml": bytes(sent[0])})
    for _ in range(2):
        learn(tmp_path)
        assert here.trigrams()[SIGN_OFF] == 3
