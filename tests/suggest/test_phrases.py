import pytest

from tests.suggest.writer import phrase, words

SIGN_OFF = "With warm wishes from the whole orchard team"
NOTES = [f"{line}\n\n{SIGN_OFF}\n" for line in ("It is late.", "We sold out.", "Come by soon.")]


@pytest.mark.parametrize(("typed", "at"), [("With w", 5), ("With warm ", 10), ("With warm wi", 10)])
def test_a_repeated_sign_off_appears_whole(typed, at):
    assert phrase(f"The pears are ripe.\n\n{typed}", *NOTES) == SIGN_OFF[at:]


def test_a_phrase_takes_its_commas_and_ends_with_its_sentence():
    notes = ["Until next time, stay dry. Bye."] * 5
    assert phrase("Until next t", *notes) == "time, stay dry."


def test_the_number_of_words_is_a_setting():
    assert phrase("With warm ", *NOTES, settings={"phrases.maxWords": 2}) == "wishes from"


@pytest.mark.parametrize(
    "text", ["We saw a ", "It was in teh", "It opens in febr", "Thank you very m|any"]
)
def test_nothing_is_shown_that_is_unlikely_or_would_change_typed_letters(text):
    assert phrase(text) is None


def test_the_threshold_is_a_setting():
    assert phrase("I am looking forward ").startswith("to")
    assert phrase("I am looking forward ", settings={"phrases.threshold": 1}) is None


@pytest.mark.parametrize("sign_off", ["Best regards,\nOda", "Best wishes,\n\nOda", "Best, Oda\n"])
def test_a_sign_off_leads_at_the_start_of_a_line_only(sign_off):
    endings = ["rain", "wind", "snow", "fog", "frost", "hail", "heat", "ice", "mud", "dust"]
    prose = " ".join(f"Because of {each} we stayed. Before {each} we left." for each in endings)
    history = prose, *[f"The report is ready.\n\n{sign_off}"] * 3
    assert words("I will send it.\n\nBe", *history)[0] == "Best"
    assert phrase("I will send it.\n\nBe", *history) == sign_off.splitlines()[0]
    assert words("I will send it. Be", *history)[0] != "Best"
