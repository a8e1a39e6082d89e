"""`foreword build` on text, as people save it."""

import gzip
import json
import os
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.model.building import texts
from foreword.model.building.counting import tokenizing
from foreword.model.building.counting.corpus import CorpusBuilder
from foreword.model.building.counting.tokenizing import BulkTokenizer, split_prose
from foreword.model.bundled import open_model
from foreword.model.store import Model
from foreword.text.tokens import tokenize
from tests.model.helpers import after, built, contents, count, form, refusal, run, write

TEXT = "The café opens at nine.\nWe meet at the café\non Fridays.\n\nBring the blue folder.\n"


@pytest.mark.slow
def test_three_lines_predict_themselves(tmp_path, cli):
    lines = "Otters juggle smooth pebbles.\nHerons stalk quiet ponds.\nMoles dig long tunnels.\n"
    assert cli("build", "-", "-o", tmp_path, input=lines).stdout.startswith("Built a 5-gram model")
    for text, word in ("Otters ", "juggle"), ("Herons stalk quiet ", "ponds"):
        result = cli("predict", text, "--json", "--model", tmp_path)
        assert json.loads(result.stdout)[0]["word"] == word


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("bom.txt", "\ufeff" + TEXT, []),
        ("bom.txt", "\ufeff" + TEXT, ["--encoding", "utf-8"]),
        ("windows.txt", TEXT.replace("\n", "\r\n"), []),
        ("old mac.TXT", TEXT.replace("\n", "\r"), []),
        ("decomposed.txt", TEXT.replace("é", "e\u0301"), []),
        ("western.txt", TEXT.encode("cp1252"), ["--encoding", "cp1252"]),
        ("wide.txt", TEXT.encode("utf-16"), ["--encoding", "utf-16"]),
        ("packed.txt.gz", gzip.compress(TEXT.encode()), []),
        ("page.md.gz", gzip.compress(f"```\nsome code\n```\n\n{TEXT}".encode()), []),
        ("page.md", f"---\ntitle: Hidden\n---\n{TEXT.replace('blue', '*blue*')}", []),
        ("paper.tex", "% a remark\n" + TEXT.replace("blue", r"\emph{blue}"), []),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_the_same_prose_gives_the_same_model(tmp_path, name, content, options):
    expected = contents(built(tmp_path, {"plain.txt": TEXT}))
    assert contents(built(tmp_path, {name: content}, *options)) == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", "", "is empty"),
        ("blank.txt", "\ufeff \r\n", "is empty"),
        ("western.txt", TEXT.encode("cp1252"), "is not UTF-8 text"),
        ("wide.txt", TEXT.encode("utf-16"), "--encoding utf-16"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a binary file"),
        ("zeros.txt", b"words\0\0\0", "is a binary file"),
        ("cut.txt.gz", gzip.compress(TEXT.encode())[:-12], "not a whole gzip file"),
        ("plain.txt.gz", TEXT, "not a whole gzip file"),
        ("code.md", "```\nonly code\n```\n", "no words were found"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, cause):
    message = refusal(tmp_path, {name: content})
    assert name in message
    assert cause in message


@pytest.mark.parametrize(
    "option",
    ["--order 6", "--min-count 0", "--min-count 1,,2", "--min-count 1,1,1,1,1,1", "--sample 0",
     "--sample nan", "--memory 10M", "--memory lots", "--weight a.txt=0", "--weight a.txt"],
)  # fmt: skip
def test_a_bad_option_is_named(tmp_path, option):
    assert option.split()[0] in refusal(tmp_path, {"a.txt": TEXT}, *option.split(), status=2)


def test_missing_files_and_encodings(tmp_path):
    assert "gone.txt cannot be read" in refusal(tmp_path, {}, tmp_path / "gone.txt")
    assert "holds no text files" in refusal(tmp_path, {}, tmp_path)
    assert "klingon" in refusal(tmp_path, {"a.txt": TEXT}, "--encoding", "klingon")


def test_folders_with_spaces_and_accents_under_the_c_locale(tmp_path, cli):
    notes, folder = tmp_path / "mes écrits", tmp_path / "mon modèle" / "première"
    files = {"été/a.md": TEXT, "new.md": "", ".git/b.txt": "Concealed.", "c.py": "Concealed."}
    write(notes, files)
    result = cli("build", notes, "-o", folder, env={**os.environ, "LC_ALL": "C"})
    assert folder.as_posix() in result.stdout
    model = Model.open(folder)
    assert after(model, "the café") == {"opens": 1, "on": 1}
    assert model.id_of("concealed") is None


def test_lines_are_wraps_unless_said_otherwise(tmp_path):
    files = {"a.txt": "red kite\nblue jay\n"}
    assert after(built(tmp_path, files), "kite") == {"blue": 1}
    assert after(built(tmp_path, files, "--format", "lines"), "<s>") == {"red": 1, "blue": 1}


def test_order_and_minimum_counts(tmp_path):
    files = {"a.txt": "We sail home. We sail home. We sail west. We row."}
    model = built(tmp_path, files, "--order", 3, "--min-count", "1,1,2")
    assert model.order == 3
    assert after(model, "sail") == {"home": 2, "west": 1}
    assert after(model, "we sail") == {"home": 2}
    assert after(model, "<s> we sail") == {}
    assert built(tmp_path, files, "--min-count", 2).id_of("west") is None


def test_words_outside_the_vocabulary_become_unknown(tmp_path):
    model = built(tmp_path, {"a.txt": "go far go near go far go wide"}, "--vocabulary", 2)
    assert after(model, "go") == {"far": 2, "<unk>": 2}
    assert after(model, "<unk>") == {"go": 1}


def test_a_sample_takes_its_share_of_lines_and_joins_no_others(tmp_path):
    files = {"a.txt": "north wind\nsouth sea\n" * 2000}
    model = built(tmp_path, files, "--sample", 0.25)
    assert 400 < count(model, "north") < 600
    assert set(after(model, "wind")) == {"south"}
    assert contents(built(tmp_path, files, "--sample", 0.25)) == contents(model)


@pytest.mark.parametrize("weights", [(1, 3), (0.1, 0.3)])
def test_weights_multiply_counts(tmp_path, weights):
    files = {"a.txt": "Drink tea.", "b.txt": "Drink milk."}
    options = [f"--weight={tmp_path / name}={w}" for name, w in zip(files, weights, strict=True)]
    assert after(built(tmp_path, files, *options), "drink") == {"tea": 1, "milk": 3}


def test_case_is_learned_only_where_it_shows(tmp_path):
    text = "Bread is sold in Lyon. McAllister agrees. " + (
        "We saw the White House. A house is a house and my house. " * 2
    )
    built(tmp_path, {"a.txt": text})
    run("build", tmp_path / "model", "-o", tmp_path / "reduced", "--order", 2)
    for model in map(Model.open, (tmp_path / "model", tmp_path / "reduced")):
        words = "bread", "lyon", "mcallister", "house"
        assert [form(model, word) for word in words] == ["bread", "Lyon", "McAllister", "house"]
        assert form(model, "house", "white") == "House"
        assert model.capital_shares[model.id_of("house")] == 0.25


def test_worker_processes_give_the_same_model(tmp_path, monkeypatch):
    files = {f"{number}.txt": TEXT * number for number in range(1, 9)}
    expected = contents(built(tmp_path, files))
    monkeypatch.setattr(texts, "_JOB_CHARACTERS", 100)
    assert contents(built(tmp_path, files)) == expected


def test_one_endless_line_and_one_endless_word(tmp_path):
    model = built(tmp_path, {"a.txt": "round and " * 250_000 + "x" * 2_500_000})
    assert count(model, "round") == count(model, "and") == 250_000
    assert model.is_word.sum() == 2


PIECES = [
    "We",
    "NASA",
    "GO",
    "rowed",
    "Dr.",
    "e.g.",
    "42",
    "“",
    ".",
    "?”",
    ":)",
    "pa$$w0rd",
    "*",
    "\n",
]


PROSE = st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map(" ".join)


@given(st.lists(PROSE, max_size=3), st.sampled_from([2, 1000]))
def test_bulk_tokenising_agrees_with_the_tokeniser(blocks, remembered):
    bulk, plain = CorpusBuilder(), CorpusBuilder()
    reader = BulkTokenizer(bulk)
    with patch.object(tokenizing, "_MOST_RUNS", remembered):
        for prose in blocks:
            reader.read(split_prose(prose))
            plain.add(plain.numbers(tokenize(prose)))
    found, wanted = bulk.corpus(), plain.corpus()
    assert found.lexicon.words == wanted.lexicon.words
    assert found.lexicon.forms == wanted.lexicon.forms
    assert found.ids.tolist() == wanted.ids.tolist()


@pytest.mark.slow
def test_the_english_model_can_be_reduced_and_mixed(tmp_path):
    model = built(tmp_path, {"a.txt": "The quokka naps."}, "english", "--order", 2)
    assert after(model, "quokka") == {"naps": 1}
    assert after(model, "forward")["to"] == after(open_model(""), "forward")["to"]
