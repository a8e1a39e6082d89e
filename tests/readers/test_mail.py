"""A message gives the same words however it was encoded and stored."""

import gzip
import mailbox
import tracemalloc

import pytest

from foreword.errors import ForewordError
from foreword.readers.reader import Reader, prose_in
from foreword.readers.sources import Finder
from foreword.text.tokens import tokenize
from tests.readers.samples import ANN, BEN, mbox, message, words_in

TEXT = "From now on the café’s committee meets on Fridays, unless it’s extraordinarily cold.\n"
WORDS = "From now on the café’s committee meets on Fridays unless it’s extraordinarily cold"


def raw(headers, body=TEXT, encoding="utf-8"):
    return f"From: {ANN}\n{headers}\n\n{body}".encode(encoding)


def with_other_parts():
    made = message(TEXT)
    made.add_alternative("<p>Other words.</p>", subtype="html")
    made.add_attachment("Attached words.", filename="notes.txt")
    made.add_attachment(message("Forwarded words.", BEN))
    return made


def with_empty_plain_part():
    made = message("\n")
    made.add_alternative(f"<p>{TEXT}</p>", subtype="html")
    return made


def after_a_large_attachment():
    parts = f"--b\nContent-Type: image/png\n\n{('A' * 76 + chr(10)) * 150_000}--b\n\n{TEXT}--b--\n"
    return raw("Content-Type: multipart/mixed; boundary=b", parts)


SAVED = {
    "quoted-printable.eml": lambda: message(TEXT, cte="quoted-printable"),
    "base64.eml": lambda: message(TEXT, cte="base64"),
    "utf-16.eml": lambda: message(TEXT, cte="base64", charset="utf-16"),
    "windows.eml": lambda: bytes(message(TEXT, charset="cp1252")).replace(b"\n", b"\r\n"),
    "mislabelled.eml": lambda: raw("Content-Type: text/plain; charset=iso-8859-1", TEXT, "cp1252"),
    "unlabelled.eml": lambda: b"\xef\xbb\xbf" + raw("Subject: Re: x"),
    "unknown label.eml": lambda: raw("Content-Type: text/plain; charset=klingon"),
    "no headers.eml": lambda: "\n" + TEXT.replace("From", "From\n"),
    "flowed.eml": lambda: raw(
        "Content-Type: text/plain; format=flowed; delsp=yes",
        " " + TEXT.replace("commit", "commit \n").replace("unless", "unless  \n") + "> Not \n> so",
    ),
    "endless header.eml": lambda: raw('Content-Type: text/plain; a="' + ";\n " * 500_000 + "b"),
    "padded header.eml": lambda: bytes(message(TEXT, cte="base64")).replace(b"base64", b"base64 "),
    "html.eml": lambda: message(TEXT.replace("é", "<b>&eacute;</b>"), subtype="html"),
    "parts.eml": with_other_parts,
    "empty part.eml": with_empty_plain_part,
    "picture first.eml": after_a_large_attachment,
    "apple.emlx": lambda: b"%d   \n%b<plist>Junk</plist>" % (len(raw("To: b")), raw("To: b")),
    "packed.emlx.gz": lambda: gzip.compress(SAVED["apple.emlx"]()),
    "gmail.txt": lambda: message(TEXT, cte="base64"),
    "unescaped.mbox": lambda: mbox(raw("To: b")),
    "escaped.mbox": lambda: mbox(raw("To: b", ">" + TEXT)),
    "old mac.mbox": lambda: mbox(raw("To: b", ""), raw("To: b")).replace(b"\n", b"\r"),
    "packed.mbox.gz": lambda: gzip.compress(mbox(message(TEXT))),
    "Sent": lambda: b"From - Tue Mar 04 09:15:00 2025\r\n" + raw("To: b"),
}


@pytest.mark.parametrize("name", SAVED)
def test_the_same_message_gives_the_same_words(tmp_path, name):
    assert words_in(tmp_path / name, SAVED[name]()) == WORDS
    assert words_in(tmp_path) == WORDS


def test_a_mailbox_that_lost_its_first_line_is_still_split(tmp_path):
    box = mbox(message("One."), message("Theirs.", BEN), message("Two.")).partition(b"\n")[2]
    assert words_in(tmp_path / "a.mbox", box, Reader(senders=["ann@example.org"])) == "One Two"


def test_a_maildir_with_its_folders(tmp_path):
    box = mailbox.Maildir(tmp_path / "Mail")
    box.add(message("One."))
    box.add_folder("Sent").add(message("Two."))
    (tmp_path / "Mail" / "tmp" / "unfinished").write_bytes(bytes(message("Three.")))
    (tmp_path / "Mail" / "dovecot-uidlist.txt").write_text("Four.")
    assert sorted(words_in(tmp_path).split()) == ["One", "Two"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (raw("Content-Type: multipart/encrypted; boundary=b"), "encrypted"),
        (raw("Content-Type: application/pkcs7-mime; name=smime.p7m"), "encrypted"),
        (raw("To: b", "-----BEGIN PGP MESSAGE-----\n\nhQEM\n"), "encrypted"),
        (raw("Content-Type: multipart/mixed; boundary=lost"), "damaged"),
        (raw("Content-Transfer-Encoding: base64", "SGVsb"), "damaged"),
        (raw("To: b", TEXT, "cp1252"), "--encoding"),
        (raw("To: b", "Many words.\n" * 90_000), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_is_named_and_the_rest_is_read(tmp_path, bad, cause):
    reader = Reader()
    assert words_in(tmp_path / "a.mbox", mbox(bad, message("Good.")), reader) == "Good"
    [fault] = reader.faults
    assert "a.mbox" in fault
    assert cause in fault


def test_an_encoding_is_for_the_messages_that_name_none(tmp_path):
    box = mbox(raw("To: b", TEXT, "cp1252"), raw("To: b"), message("Привет", charset="koi8-r"))
    assert words_in(tmp_path / "a.mbox", box, Reader("cp1252")) == f"{WORDS} {WORDS} Привет"


def test_the_writers_messages_are_picked_by_address(tmp_path):
    box = mbox(
        message("One."),
        message("Theirs.", "Ann Lee <joann@example.org>"),
        b"From: Lee, Ann <ANN@example.org>\n\nTwo.",
        message("Away.", headers={"Auto-Submitted": "auto-replied"}),
        message("Forged.", headers={"X-Gmail-Labels": "Spam,Unread"}),
        message("Accepted.", subject="Lunch", subtype="calendar", params={"method": "REPLY"}),
    )
    assert words_in(tmp_path / "a.mbox", box, Reader(senders=["Ann@Example.org"])) == "One Two"


def test_only_mail_from_several_people_needs_an_address(tmp_path):
    path = tmp_path / "a.mbox"
    path.write_bytes(mbox(message("A"), message("B", "Ann Lee <lee@example.com>")))
    Reader().check_senders(Finder().find([path]))
    path.write_bytes(mbox(message("A"), message("B", BEN), message("C", BEN)))
    with pytest.raises(ForewordError, match=r"--from.*ben@example.org \(2\), ann@example.org"):
        Reader().check_senders(Finder().find([path]))


def test_an_editor_gets_the_prose_of_one_file_or_the_cause(tmp_path):
    path = tmp_path / "a.mbox"
    path.write_bytes(mbox(message("One\n> Not", cte="base64"), message("Two")))
    assert tokenize(prose_in(path)) == ["<s>", "One", "<s>", "Two"]
    for content, cause in [
        (mbox(message("A"), message("B", BEN)), "several people"),
        (raw("Content-Type: application/pkcs7-mime"), "encrypted"),
    ]:
        path.write_bytes(content)
        with pytest.raises(ForewordError, match=cause):
            prose_in(path)


def test_a_mailbox_is_not_held_in_memory(tmp_path):
    path = tmp_path / "a.mbox"
    path.write_bytes(mbox(message("Word.\n\n> " + "quoted " * 5000, cte="8bit")) * 150)
    tracemalloc.start()
    words = words_in(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(words.split()) == 150
    assert peak < path.stat().st_size / 4
