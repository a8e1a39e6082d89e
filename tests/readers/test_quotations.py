"""Of a reply or a forward, only what the sender typed is read."""

import pytest

from tests.readers.samples import message, words_in

THEIRS = "Quillmere needs synergy."
OUTLOOK = "From: Ben Ode <ben@example.org>\nSent: 4 March 2025 09:15\nTo: Ann\nSubject: Quill\n\n"

PLAIN_TAILS = {
    "gmail": "On Tue, Mar 4, 2025 at 9:15\u202fAM Ben Ode <ben@example.org> wrote:\n\n> {}",
    "wrapped": "On Tue, Mar 4, 2025 at 9:15 AM Benedict Ode <\nben@example.org> wrote:\n\n> {}",
    "wrapped at the bracket": "tir. 4. mars 2025 kl. 09:15 skrev Ben <ben@example.org\n>:\n\n> {}",
    "wrapped twice": "On Tue, Mar 4, Ben Ode\n<ben@example.org>\nwrote:\n> {}",
    "no verb": "вт, 4 мар. 2025 г. в 09:15, Бен <ben@example.org>:\n\n> {}",
    "apple": "> On 4 Mar 2025, at 09:15, Ben <ben@example.org> wrote:\n>\n> {}",
    "apple forward": "Begin forwarded message:\n\n" + OUTLOOK + "{}",
    "german": "Am 04.03.25 um 09:15 schrieb Ben Ode:\n> {}",
    "french": "Le 4 mars 2025 à 09:15, Ben Ode a écrit\xa0:\n> {}",
    "chinese": "Ben Ode 于2025年3月4日周二 09:15写道：\n> {}",
    "bare": "Ben Ode writes:\n\n  > {}",
    "initials": "  Ben> {}",
    "indented": 'On 04/03/2025, 09:15, "Ben Ode" <ben@example.org> wrote:\n\n    {}',
    "overflow": "> " + "long " * 14 + "\nsynergy\n> {}",
    "outlook": OUTLOOK + "{}",
    "outlook's rule": "_" * 32 + "\n" + OUTLOOK + "{}",
    "no address": "From: Ode, Ben\nSent: Tuesday\nTo: Ann\nSubject: Quill\n\n{}",
    "bold": "*Von:* Ben Ode\n*Gesendet:* Dienstag\n*An:* Ann\n*Betreff:* Quill\n\n{}",
    "french headers": "De\xa0: Ben Ode\nEnvoyé\xa0: mardi\nÀ\xa0: Ann\nObjet\xa0: Quill\n\n{}",
    "unlisted language": "Oddi wrth: ben@example.org\nAnfonwyd: 09:15\nAt: Ann\nPwnc: Quill\n\n{}",
    "original": "-----Original Message-----\n{}",
    "thunderbird": "-------- Message transféré --------\nSujet : \tQuill\nDate : \tTue\n\n{}",
    "yahoo": "  ----- Forwarded Message ----- From: Ben <ben@example.org>To: Ann\n {}",
    "signature": "-- \nAnn Lee\n{}",
    "padded signature": "--  \nAnn Lee\n{}",
    "trimmed signature": "--\nAnn Lee\n{}",
    "phone": "Sent from my iPhone",
    "german phone": "Von meinem iPad gesendet",
    "app": "Get Outlook for iOS<https://example.org/app>",
    "disclaimer": "This e-mail is confidential. If you are not the intended\nrecipient, delete it.",
    "list": "_" * 40 + "\nquill mailing list\nquill@example.org",
    "picture": "[cid:image001.png@01D2]\n[image: Quill logo]",
    "signed": "-----BEGIN PGP SIGNATURE-----\nVersion: Quill\n-----END PGP SIGNATURE-----",
}

HTML_TAILS = {
    "gmail": '<div class="gmail_quote"><div class="gmail_attr">On Tue, Mar 4, 2025 at 9:15 Ben '
    "wrote:<br></div><blockquote>{}</blockquote></div>",
    "gmail forward": "<div>---------- Forwarded message ---------<br>From: <b>Ben</b></div>{}",
    "outlook": "<hr><div id=divRplyFwdMsg><b>From:</b> Ben<br>\n<b>Sent:</b> Tuesday</div>{}",
    "nested": "<blockquote type=cite><p>Quill<blockquote>{}</blockquote>Mere</blockquote>",
    "yahoo": '<div class="ydp1yahoo_quoted"><div>Ben said</div><div>{}</div></div>',
    "signature": '<div class="gmail_signature">{}</div>',
    "hidden": '<div style="display: none">{}</div><!-- Quill -->',
    "preformatted": "<pre>Ben wrote:\n&gt; {}</pre>",
}


@pytest.mark.parametrize("tail", PLAIN_TAILS.values(), ids=PLAIN_TAILS)
def test_plain_text(tmp_path, tail):
    body = f"Agreed.\n\nYours,\nAnn\n\n{tail.format(THEIRS)}\n"
    assert words_in(tmp_path / "a.eml", message(body)) == "Agreed Yours Ann"


@pytest.mark.parametrize("tail", HTML_TAILS.values(), ids=HTML_TAILS)
def test_html(tmp_path, tail):
    body = f"<style>p {{font: calibri}}</style><div>Agreed.</div>{tail.format(THEIRS)}"
    assert words_in(tmp_path / "a.eml", message(body, subtype="html")) == "Agreed"


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        ("On 4 May 2025, Ben wrote:\n> When?\nNoon.\n\n> Where?\n\nHere.", "plain"),
        ("<blockquote>When?</blockquote>Noon.<blockquote>Where?</blockquote>Here.", "html"),
    ],
)
def test_replies_below_and_between_quotations_stay(tmp_path, body, subtype):
    assert words_in(tmp_path / "a.eml", message(body, subtype=subtype)) == "Noon Here"


@pytest.mark.parametrize(
    "own",
    [
        "From: Leeds\nTo: York\nDate: 3 May 2025, 10:30",
        "When: 3 May 2025, 10:30\nWhere: the hall\nContact: cy@example.org",
        "Send the 2024 figures to cy@example.org as follows:",
        "--- Key messages ---",
        "Subject: the hall",
        "Sent from the office, the parcel was late.",
        "This message is confidential, so keep it to yourself.",
        "I answer your points below:\n> Why?",
        "--\n" + "A long part.\n" * 12,
    ],
)
def test_the_writers_own_lines_that_look_alike_stay(tmp_path, own):
    words = words_in(tmp_path / "a.eml", message(f"Hello.\n\n{own}\n\nFarewell.\n"))
    assert words.endswith("Farewell")
    assert words != "Hello Farewell"


@pytest.mark.parametrize(
    ("subject", "words"),
    [("Déjà vu", "Déjà vu Fine"), ("AW: Quill", "Fine"), ("[list] Fwd: Quill", "Fine")],
)
def test_a_subject_counts_unless_it_is_repeated(tmp_path, subject, words):
    assert words_in(tmp_path / "a.eml", message("Fine.", subject=subject)) == words
