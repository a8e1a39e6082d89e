"""`foreword build` on count lists and ARPA files."""

import gzip
import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foreword.errors import ForewordError
from foreword.model.building.build import Options, build
from foreword.model.store import Model
from tests.model.helpers import (
    after,
    built,
    contents,
    count,
    form,
    record,
    refusal,
    run,
    write,
)
from tests.profile.machine import name

LISTS = {
    "coca.txt": "1200\thot\ttea\n30\thot\tsoup\n7\tcold\ttea\n",
    "coca-tags.txt": "1000\thot\ttea\tjj\tnn1\r\n200\thot\ttea\tjj_rr@\tnnu\r\n"
    "30\thot\tsoup\tjj\tnn1\r\n7\tcold\ttea\tjj\tnn1\r\n",
    "coca-letters.txt": "freq\tword1\tword2\tPoS1\tPoS2\n1200\thot\ttea\tj\tn\n"
    "30\thot\tsoup\tj\tn\n7\tcold\ttea\tj\tn\n",
    "last.txt": "hot tea\t1200\nhot soup\t30\ncold tea\t7",
    "uniq.txt": "   1200 hot tea\n     30 hot soup\n      7 cold tea\n",
    "paged.txt": "\f\nhot tea 1200\nhot soup 30\ncold tea 7\n",
    "spaces.txt": "hot tea 1200\nhot soup 30\ncold tea 7\n",
    "repeats.txt": "hot tea\t1000\nhot soup\t30\nhot tea\t200\ncold tea\t7\n",
    "header.csv": "\ufeffngram,freq\r\nhot tea,1200\r\nhot soup,30\r\ncold tea,7\r\n",
    "sheet.csv": 'My list,,\n,,\n"hot tea","1,200",\n,,\n"hot soup",30,\ncold tea,7.0,\n',
    "european.csv": "Wort 1;Wort 2;Anzahl\nhot;tea;1\xa0200\nhot;soup;30\ncold;tea;7\n",
    "exponent.tsv": "# made today\nhot tea\t1.2E+03\nhot soup\t30\ncold tea\t7\n",
    "total.csv": "hot tea,1200\nhot soup,30\ncold tea,7\nTotal,1237\n",
    "joined.tsv": "words\tuses\nhot tea\t1200\n\ufeffwords\tuses\nhot soup\t30\ncold tea\t7\n",
    "google-2012": "hot tea\t1990\t1000\t9\nhot tea\t1991\t200\t4\nhot_ADJ tea_NOUN\t1990\t900\t9\n"
    "hot soup\t1990\t30\t2\ncold tea\t2001\t7\t1\n",
    "google-2020": "hot tea\t1990,1000,9\t1991,200,4\nhot _NOUN_\t1990,900,9\n"
    "hot soup\t1990,30,2\ncold tea\t2001,7,1\n",
}

# Each sentence is "hot tea" (3 in 4) or "hot soup": so "hot" and the end are each a third of all.
ARPA = """Any preamble.
\\data\\
ngram 1=5
ngram 2=5
ngram 3=1

\\1-grams:
-99\t<s>\t-99
-0.6\t</s>
-0.6\thot\t-99
-0.6\ttea\t-99
-0.6\tsoup\t-99

\\2-grams:
0\t<s> hot\t0
-0.12493874\thot tea
-0.60205999\thot soup
0\ttea </s>
0\tsoup </s>

\\3-grams:
-0.30103\t<s> hot tea

\\end\\
"""


@pytest.mark.parametrize("name", LISTS)
def test_layouts_of_count_lists(tmp_path, name):
    model = built(tmp_path, {name: LISTS[name]})
    assert model.order == 2
    assert after(model, "hot") == {"tea": 1200, "soup": 30}
    assert [count(model, word) for word in ("hot", "tea", "cold")] == [1230, 1207, 7]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("hot tea\t5\nhot soup\tmany\ncold tea\t2\n", "line 2"),
        ("hot tea\t5\nhot soup\t-3\n", "line 2"),
        ("hot tea\t5\nhot soup\t1.200\n", "line 2"),
        ("hot tea\t1.200\nhot soup\t5\n", "line 1"),
        ("hot tea\t5\nhot soup\t1e99\n", "line 2"),
        ("hot tea\t5\na b c d e f\t3\n", "line 2"),
        ("1\ttea\t500\n2\tsoup\t300\n", "both ends"),
        ("5\thot\ttea\tjj\tnn1\t12\n", "both ends"),
        ("5\thot\ttea\tjj\tnn1\n" * 9 + "4\thot\tsoup\tjj\n", "line 10"),
        ("hot tea\t0\n", "counts nothing"),
        ("Only prose here.\n", "--format text"),
        ("the,5000,1\nof,3000,2\ntea,10,3\n", "column of numbers"),
        ("word\tcount\tshare\nthe\t5000\t62\nof\t3000\t37\n", "column of numbers"),
        ("5000\t0.6\tthe\n3000\t0.4\tof\n", "column of numbers"),
        ("the,DET,5000\nof,ADP,3000\ntea,NOUN,10\n", "or tags"),
        pytest.param("hot tea\t1000000000000000\nhot soup\t5\n" * 200, "add up", id="overflow"),
        pytest.param("tea\t5\n" + "x" * 200_000, "over 100,000 characters", id="long-line"),
    ],
)
def test_a_bad_count_list_is_named_with_the_cause(tmp_path, content, cause):
    message = refusal(tmp_path, {"list.tsv": content})
    assert "list.tsv" in message
    assert cause in message


def test_weights_cannot_make_counts_overflow(tmp_path):
    [heavy] = write(tmp_path, {"heavy.tsv": "hot tea\t1000000000000000\n"})
    options = "--weight", f"{heavy}=1000", "--weight", f"{tmp_path / 'a.txt'}=0.001"
    assert "Lower the weights" in refusal(tmp_path, {"a.txt": "Hot tea."}, *options)


def test_a_list_whose_shorter_n_grams_do_not_fit_is_refused(tmp_path):
    chance = random.Random(0)
    words = [name(number) for number in range(3000)]
    lines = "".join(f"{' '.join(chance.choices(words, k=5))}\t3\n" for _ in range(100_000))
    assert "--memory" in refusal(tmp_path, {"a.tsv": lines}, "--memory", "256M")


def test_a_skipped_heading_is_reported(tmp_path):
    paths = write(tmp_path, {"a.csv": "word,uses\ntea,5\n"})
    assert "a.csv, line 1: skipped" in run("build", *paths, "-o", tmp_path / "model")


def test_the_longest_n_grams_may_have_tags(tmp_path):
    model = built(tmp_path, {"w5c.txt": "9\ta\tpot\tof\thot\ttea\tat1\tnn1\tio\tjj\tnn1\n"})
    assert after(model, "a pot of hot") == {"tea": 9}


@pytest.mark.parametrize(
    ("content", "options", "context", "word"),
    [
        ("5\tgo\tto\n4\tlook\tat\n", (), "go", "to"),
        ("5\tb\tc\n4\tc\td\n", (), "b", "c"),
        ("5\tplan\tb\n4\tplan\tahead\n", (), "plan", "b"),
        ("5\tplan\tb\n", ("--format", "counts-first"), "plan", "b"),
    ],
)
def test_words_that_look_like_tags_are_kept(tmp_path, content, options, context, word):
    assert after(built(tmp_path, {"a.tsv": content}, *options), context)[word] == 5


def test_the_side_of_the_count_can_be_stated(tmp_path):
    model = built(tmp_path, {"a.tsv": "5\tpage\t12\n"}, "--format", "counts-first")
    assert after(model, "page") == {"<num>": 5}


def test_prose_that_opens_with_a_number_is_prose(tmp_path):
    assert after(built(tmp_path, {"a.txt": "3 ducks swam by\n"}), "<num>") == {"ducks": 1}


def test_lists_of_different_orders_make_one_model(tmp_path):
    files = {"1.tsv": 'in\t100\n"\t4\n', "2.tsv": 'in Oslo\t30\nIn oslo\t2\n" in "\t4\n'}
    model = built(tmp_path, files)
    assert after(model, "in")["oslo"] == 32
    assert record(model, "in").summary.total == 100
    assert form(model, "oslo") == "Oslo"


@pytest.mark.parametrize(
    "files",
    [
        {"lm.arpa": ARPA},
        {"lm.txt": "\ufeff" + ARPA.replace("\n", "\r\n").replace("\t", "  ")},
        {"lm.gz": gzip.compress(ARPA.encode())},
        {"speech.lm": ARPA.replace("hot", "HOT").replace("tea", "TEA").replace("soup", "SOUP")},
    ],
)
def test_arpa_gives_the_counts_expected_of_forty_million_tokens(tmp_path, files):
    model = built(tmp_path, files)
    third = 40_000_000 / 3
    assert after(model, "hot") == pytest.approx({"tea": third * 0.75, "soup": third / 4}, rel=1e-4)
    assert after(model, "<s> hot") == pytest.approx({"tea": third / 2}, rel=1e-4)
    assert record(model, "<s> hot").summary.total == pytest.approx(third, rel=1e-4)
    assert form(model, "tea") == "tea"
    assert model.unlisted[model.id_of("</s>")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\\data\\", "", "no \\data\\ line"),
        ("\\end\\", "", "cut short"),
        ("ngram 2=5", "ngram 2=4", "line 19"),
        ("ngram 2=5", "ngram 2=6", "line 21"),
        ("-0.6\ttea", "nan\ttea", "line 11"),
        ("-0.6\ttea", "3\ttea", "line 11"),
        ("0\ttea </s>", "0\ttea", "line 18"),
        ("ngram 3=1", "ngram 3=900000000", "Raise --memory"),
    ],
)
def test_a_bad_arpa_file_is_refused(tmp_path, old, new, cause):
    assert cause in refusal(tmp_path, {"lm.arpa": ARPA.replace(old, new)})


def test_text_lists_and_arpa_mix(tmp_path):
    files = {"a.txt": "We like hot cocoa.", "b.tsv": "hot cocoa\t5\n", "c.arpa": ARPA}
    model = built(tmp_path, files, "--weight", f"{tmp_path / 'a.txt'}=10")
    assert model.order == 5
    assert after(model, "hot")["cocoa"] == 15
    assert set(after(model, "hot")) == {"cocoa", "tea", "soup"}
    assert after(model, "<s> we like hot") == {"cocoa": 10}


DEBRIS = ["", " ", "\t", "\n", '"', ",", "0", "-", "e9", "99", "inf", "<s>", "</s>", "\\end\\", "²"]


@st.composite
def spoiled(draw):
    name, text = draw(st.sampled_from([*LISTS.items(), *[("lm.arpa", ARPA)] * len(LISTS)]))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        debris = draw(st.sampled_from(DEBRIS) | st.text(max_size=3))
        text = text[:start] + debris + text[start + draw(st.integers(0, 5)) :]
    return name, text


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(spoiled())
def test_a_spoiled_file_gives_a_message_or_a_sound_model(tmp_path, file):
    [path] = write(tmp_path, dict([file]))
    with suppress(ForewordError):
        build([(path, 1)], tmp_path / "model", Options(), lambda *_: None, print)
        found = contents(Model.open(tmp_path / "model"))
        for gram, (uses, _) in found.items():
            if len(gram) > 1 and gram[-1]:
                assert 0 < uses <= found[(*gram[:-1], None)][0].total
