import pytest

from tests.suggest.writer import words


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Neverthel", "Nevertheless"),
        ("It rained. Neverthel", "Nevertheless"),
        ("It rained. neverthel", "Nevertheless"),
        ("it rained. neverthel", "nevertheless"),
        ("neverthel", "nevertheless"),
        ("PLEASE READ CAREF", "CAREFULLY"),
        ("DO NOT W", "WANT"),
        ("It opens in febr", "February"),
        ("She moved to the United ", "States"),
        ("She moved to the united stat", "States"),
        ("We ate at McDonald'", "McDonald's"),
        ("Ipho", "iPhone"),
        ("They don’t know and we wouldn", "wouldn’t"),
        ("They don't know and we wouldn’", "wouldn’t"),
        ("They know and we wouldn", "wouldn't"),
        ("# The Rise and Fall of ", "the"),
        ("# A Brief History of the United ", "States"),
        ("Ask the ZorbTech team. Then ask zorb", "ZorbTech"),
        ("Ask zorb|\n\nWe met the ZorbTech team.", "ZorbTech"),
    ],
)
def test_form_suits_the_place(text, first):
    assert words(text)[0] == first


@pytest.mark.parametrize(
    ("typed", "text", "first"),
    [
        ("Ask MacQuillan today.", "I saw macqu", "MacQuillan"),
        ("Cheers, Thessaloria", "Cheers, ", "Thessaloria"),
        ("MacQuillan came.", "I saw Macqu", "MacQuillan"),
        ("Zorblets bloom. We grow zorblets.", "I like zorb", "zorblets"),
        ("Zorblets bloom.", "I like zorb", "zorblets"),
        ("We sell QLXs here.", "Two QL", "QLXs"),
        ("Book the Blue Heron. I saw a heron.", "Book the Blue ", "Heron"),
        ("Book the Blue Heron. I saw a heron.", "I saw a ", "heron"),
        ("Her protégée came.", "Her protegé", "protégée"),
    ],
)
def test_form_follows_the_writer(typed, text, first):
    assert words(text, typed)[0] == first


@pytest.mark.parametrize("text", ["", "That is all. ", "We went to the ", "We saw Th", "THE B"])
def test_each_word_is_listed_once(text):
    offered = words(text, "The bill came. We met Bill. THE BILL IS HIGH.", limit=200)
    assert len({word.lower() for word in offered}) == len(offered) > 50


def test_a_name_follows_a_title():
    assert all(word[0].isupper() for word in words("Ask Dr. ", limit=20))


def test_a_capital_in_mid_sentence_asks_for_a_name():
    assert words("They flew to l", limit=3) != [w.lower() for w in words("They flew to L", limit=3)]
    assert "London" in words("They flew to L", limit=3)


def test_a_name_learned_with_an_accent_for_its_apostrophe_is_offered_with_a_real_one():
    assert words("We met ", "We met O´Quorvane today.")[0] == "O'Quorvane"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Melt 4 oz. chocol", "chocolate"),
        ("Add one tbsp. vineg", "vinegar"),
        ("Wait 5 min. befo", "before"),
        ("She is an assoc. profess", "professor"),
        ("It was the 3. anniv", "anniversary"),
        ('"Why?" whisper', "whispered"),
        ("Melt 4 oz. of it. neverthel", "Nevertheless"),
        ("Ysolde left. I saw ys", "Ysolde"),
        ("ysolde left. I saw ys", "ysolde"),
        ("Vielleicht kommt er. Er kommt viell", "vielleicht"),
        ("We use PyTorch and Python. We use PyT", "PyTorch"),
        ("We use JaVasc", "JavaScript"),
        ("THerefo", "Therefore"),
    ],
)
def test_typed_letters_are_raised_only_with_good_reason(text, first):
    assert words(text)[0] == first


@pytest.mark.parametrize(
    ("typed", "text", "first"),
    [
        ("Ysolde left.", "I saw ys", "Ysolde"),
        ("Der 3. große Erfolg.", "Der 3. gro", "große"),
        ("Bu çok ilginç.", "Tamam. İlg", "İlginç"),
        ("Bu çok ilginç.", "ÇOK İLG", "İLGİNÇ"),
        ("Bu çok ilginç.", "Işık yandı. Ilg", "İlginç"),
        ("Işık yandı.", "Bir ış", "ışık"),
        ("Bir ışık yandı.", "Iş", "Işık"),
        ("Ο δρόμος είναι μακρύς.", "ΔΡΟ", "ΔΡΟΜΟΣ"),
        ("Το τσάι είναι ζεστό.", "ΤΣ", "ΤΣΑΪ"),
        ("Το άλογο τρέχει.", "Άλ", "Άλογο"),
        ("Liebe Lehrer*innen hier.", "Die Lehrer*in", "Lehrer*innen"),
    ],
)
def test_capitals_follow_the_language(typed, text, first):
    assert words(text, typed, typed, typed)[0] == first


def test_a_word_in_capitals_teaches_no_spelling_without_accents():
    assert words("Ο δρο", "Ο δρόμος.", "ΚΛΕΙΣΤΟΣ ΔΡΟΜΟΣ ΕΔΩ.") == ["δρόμος"]
