"""Tokens, written as one string with a space between them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.text.tokens import START, UNKNOWN, fold, is_word, key, occurrences, tokenize
from foreword.text.tokens.casing import shows_case, split_surface


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("It isn’t a well-lit room.", "It isn’t a well-lit room ."),
        ("Go. Stop! Why?! Well", "Go . <s> Stop ! <s> Why ? ! <s> Well"),
        ("Ask Dr. J. Reed, i.e. him, etc. now", "Ask Dr. J. Reed , i.e. him , etc. now"),
        ("So do I. You too", "So do I . <s> You too"),
        ("It is 3.5 or $1,200, so 4%. Yes", "It is <num> or $ <num> , so <num> % . <s> Yes"),
        ("A 20-minute walk at 10:30am", "A <num> - minute walk at <num>"),
        ("Well... so… and . . . on", "Well … so … and … on"),
        ("a--b a—b a – b a - b a --- b", "a — b a — b a — b a — b a — b"),
        ('"Go." “Go.” (Go.) Now', "“ Go . ” <s> “ Go . ” <s> ( Go . ) <s> Now"),
        ("The 'old' dogs' bowl", "The ‘ old ’ dogs ’ bowl"),
        ("Er kam, z.B. heute. „Gut.“ Ja", "Er kam , z.B. heute . <s> “ Gut . ” <s> Ja"),
        ("« Oui ! » L'eau coule", "“ Oui ! ” <s> L'eau coule"),
        ("Дом, т.е. изба. Да", "Дом , т.е. изба . <s> Да"),
        ("यह किताब है। वह", "यह किताब है । <s> वह"),
        ("cafe\u0301 می\u200cروم", "cafe\u0301 می\u200cروم"),
        ("我喜欢tea和ケーキ。OK", "<unk> tea <unk> 。 <s> OK"),
        ("Thanks :) See you 👋🏽 soon:-(", "Thanks :) <s> See you 👋 soon :-("),
        ("yes,but done.Then and/or cat(s)", "yes , but done . <s> Then and / or cat ( s )"),
        ("one\ntwo\r\nthree\ffour\u00a0five", "one two three four five"),
        ("one\n\ntwo\r\n \r\nthree\r\rfour", "one <s> two <s> three <s> four"),
        ("\ufeffsoft\u00adware a\udc80b", "software <unk>"),
        ("(See https://a.example/b—c.) Then", "( See <unk> . ) <s> Then"),
        ("word " * 30 + "\nNext", "word " * 30 + "<s> Next"),
        ("word " * 23 + "words\r\nNext", "word " * 23 + "words Next"),
        ("word " * 20 + "\nNext", "word " * 20 + "Next"),
        (
            "Best regards,\r\nAnn Lee\n12 Mill Lane\nYork\n",
            "Best regards , ↵ Ann Lee ↵ <num> Mill Lane ↵ York",
        ),
        ("Kind regards\nAnn", "Kind regards ↵ Ann"),
        ("Take care\nAnn", "Take care ↵ Ann"),
        ("Onwards and upwards,\nAnn", "Onwards and upwards , ↵ Ann"),
        ("Liebe Grüße\nAnn", "Liebe Grüße ↵ Ann"),
        ("cheers,\nann", "cheers , ↵ ann"),
        ("Dear Dr. Lee,\nIt came", "Dear Dr. Lee , ↵ <s> It came"),
        ("Dear Ann,\n\nIt came", "Dear Ann , <s> It came"),
        ("However,\nif it rains,\nwe stay in\nYork", "However , if it rains , we stay in York"),
        ("The best way,\nI think", "The best way , I think"),
        ("Go home.\nStay in\nbed", "Go home . <s> Stay in bed"),
    ],
)
def test_tokens(text, tokens):
    assert " ".join(tokenize(text)) == f"{START} {tokens}"


ORDINARY = """3rd B2B mp3 COVID-19 e.g. U.S. Ph.D. AT&T Node.js 1990s C++ IPv6 HTML5 i18n McDonald
iPhone PostgreSQL OpenStreetMap macOS state-of-the-art rock'n'roll strengths Angstschweiß
Geschichtsschreibung RESPONSIBILITIES bezwzględnie Lehrer*innen Autor:in Kund_innen Lehrer/-innen
Bürger*innenrat Leser*innen-Brief LehrerInnen jede*r der*die étudiant·e·s מנכ״ל מנכ"ל ח"כים ג׳ירפה
פרופ׳ בית־ספר"""
SECRET = """Marlow7!teapot Marlow-teapot-42 Marlow;teapot
    hunter2 love1984 Tr0ub4dor&3 p@ssword Blue!Horse admin:swordfish
xKcdQpLmZe sk-live-4eC39HqLyjWD ghp_16C7e42F292c 9f86d081884c deadbeefcafe dGhlIHdvcmQ=
QWERTYUIOPASDFGHJKLZXCV 123e4567-e89b-12d3-a456-426614174000 ABCDE-FGHIJ-KLMNO wqkzvtrmaelfo
otter-lantern-river-marble ann.lee@mail.example https://a.example/b?c=d www.a.example a.example/b
10.0.0.1 fe80::1 /etc/hosts ~/notes src/main/java C:\\Users\\ann notes.txt snake_case KEY=value
log_in pass*word Lehrer*innen7 @handle !@#$%^&* https://ja.example/wiki/東京/tower"""


@pytest.mark.parametrize("word", ORDINARY.split())
def test_ordinary_word_is_one_token(word):
    assert tokenize(f"a {word} b") == [START, "a", word, "b"]
    assert is_word(word)


@pytest.mark.parametrize("run", [*SECRET.split(), "ba" * 25])
def test_no_piece_of_a_secret_survives(run):
    assert tokenize(f"a {run} b") == [START, "a", UNKNOWN, "b"]


def test_what_is_no_word():
    assert not any(map(is_word, tokenize("12 a_b , :D :P <3 🙂 — …")))


def test_key_keeps_accents_and_fold_drops_them():
    assert [key(word) for word in ("Don’t", "CAFE\u0301")] == ["don't", "café"]
    assert [key(word) for word in ("İlginç", "Işık", "Iaşi")] == ["ilginç", "ışık", "iaşi"]
    assert [fold(word) for word in ("Résumé", "Straße", "Łódź")] == ["resume", "strasse", "lodz"]


@given(st.text(st.characters(categories=["L", "M"]) | st.sampled_from("ΣςİßéE\u0301’"), max_size=6))
def test_fold_keeps_prefixes(word):
    assert all(fold(word).startswith(fold(word[:length])) for length in range(len(word)))


@given(st.text(st.characters() | st.sampled_from("ab .!\"'-\n\x01\x02\x03\x04")))
def test_tokens_are_well_formed(text):
    tokens = tokenize(text)
    assert tokens[:1] in ([], [START])
    assert f"{START} {START}" not in " ".join([*tokens, START])
    assert all(token.split() == [token] and token.encode() for token in tokens)


def test_occurrences_stay_within_a_sentence():
    found = [(a, b, *split_surface(c)) for a, b, c in occurrences(tokenize("Ask Ann. Use a_b now"))]
    assert found == [
        (START, START, "Ask", False),
        (START, "ask", "Ann", True),
        ("ask", "ann", ".", True),
        (START, START, "Use", False),
        ("use", UNKNOWN, "now", True),
    ]


@pytest.mark.parametrize(
    ("text", "telling"),
    [
        ("Rivers reach Paris. They do.", "reach Paris do"),
        ('She said, "Rivers flow": They do.', "said flow do"),
        ("A Guide to the Old Mill\n\nVisit Ann.", "Ann"),
        ("We DO NOT AGREE with NASA, ESA or Ann.", "with NASA ESA or Ann"),
        ("Ask Dr. Reed in the U.S. Then go.", "Dr. Reed in the U.S. go"),
    ],
)
def test_where_case_shows(text, telling):
    tokens = tokenize(text)
    shown = [token for token, shows in zip(tokens, shows_case(tokens), strict=True) if shows]
    assert " ".join(filter(is_word, shown)) == telling
