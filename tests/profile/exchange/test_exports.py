"""Export files as people save them, break them and make them up."""

import gzip
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword.errors import ForewordError
from foreword.profile.exchange import exports
from tests.profile.machine import Machine, after

START = '{"format":"foreword-profile","version":2}'
SNAPSHOT = (
    '{"type":"snapshot","id":"0123456789abcdef","number":3,"keysSaved":12,'
    '"device":"fedcba9876543210"}'
)
ROW = '["your","new","Résumé",true,2,1.5,0.8]'
END = '{"type":"end"}'
SAMPLE = "\n".join([START, SNAPSHOT, ROW, END, ""])


def import_bytes(machine, data, name="my export é.jsonl", **options):
    path = machine.folder.with_name(name)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return machine.stored.import_from(path, **options)


def with_row(*row):
    return SAMPLE.replace(ROW, f"{ROW}\n{json.dumps(row)}")


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (SAMPLE, {}),
        (SAMPLE.rstrip(), {}),
        ("\ufeff" + SAMPLE.replace("\n", "\r\n"), {}),
        ("\n" + SAMPLE.replace("\n", " \n\n\t").replace(",", ", "), {}),
        (SAMPLE.replace("é", "\\u00e9"), {}),
        (SAMPLE.replace("é", "e\u0301"), {}),
        (SAMPLE.encode("utf-16"), {"encoding": "utf-16"}),
        (SAMPLE.encode("cp1252"), {"encoding": "cp1252"}),
        (gzip.compress(SAMPLE.encode(), mtime=0), {"name": "export.jsonl.gz"}),
    ],
    ids=lambda _: "",
)
def test_ways_of_saving(here, data, options):
    import_bytes(here, data, **options)
    profile = here.open()
    assert after(profile, "your", "new") == {"résumé": 2}
    assert profile.forms("résumé") == {"Résumé": 2}
    assert profile.stats().keys_saved == 12


def test_the_format_is_as_documented(here, tmp_path):
    import_bytes(here, SAMPLE)
    for name, read in (("out.jsonl", bytes), ("out.jsonl.gz", gzip.decompress)):
        here.stored.export_to(tmp_path / name)
        assert read((tmp_path / name).read_bytes()).decode() == SAMPLE


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "not a profile export"),
        ("Dear diary,\n", "not a profile export"),
        ("[" * 90_000, "not a profile export"),
        ("x" * 200_000, "line of over"),
        (SAMPLE.encode("utf-16"), "--encoding utf-16"),
        (SAMPLE.encode("cp1252"), "not UTF-8"),
        (SAMPLE.replace('"version":2', '"version":3'), "newer release"),
        (SAMPLE.replace(END, ""), "cut short"),
        (SAMPLE + SAMPLE, "line 5.*after the end"),
        (SAMPLE.replace(SNAPSHOT, ""), "line 3.*before any snapshot"),
        (SAMPLE.replace(END, SNAPSHOT), "line 4.*second time"),
        (SAMPLE.replace("0123456789abcdef", "../../etc"), "line 2"),
        (SAMPLE.replace(END, '{"type":"sentences","hashes":"AAAA"}'), "line 4.*8 bytes"),
        (SAMPLE.replace(END, '{"type":"\\u001b[2J"}'), r"line 4[^\x1b]*$"),
        (SAMPLE.replace(END, '{"type":"end","more":' + "[" * 90_000), "line 4"),
        (with_row("a", "b", "c", True, -1, 1, 1), "line 4"),
        (with_row("a", "b", "c", True, 10**30, 1, 1), "line 4"),
        (with_row("a", "b", "c", True, 1, float("nan"), 1), "line 4"),
        (with_row("a", "b", "", True, 1, 1, 1), "line 4"),
        (with_row("a", "b", "\ud800", True, 1, 1, 1), "line 4"),
        (with_row("a", "b", "<s>", True, 1, 1, 1), "line 4"),
        (with_row("a", "b", "c"), "line 4"),
    ],
    ids=lambda _: "",
)
def test_a_bad_file_is_refused_whole(here, data, message):
    with pytest.raises(ForewordError, match=f"my export é.jsonl.*{message}"):
        import_bytes(here, data)
    assert not here.trigrams()


@pytest.mark.parametrize(
    "token",
    [
        "\x1b[2J",
        "a\u202eb",
        "a\nb",
        "a b",
        "=cmd|'/c calc'!A1",
        "@SUM(A1)",
        "a@b.org",
    ],
)
def test_what_could_not_have_been_typed_is_left_out(here, token):
    assert import_bytes(here, with_row("your", "new", token, True, 1, 1, 1)).refused_words == 1
    assert after(here.open(), "your", "new") == {"résumé": 2}


def test_large_files_are_refused(here, monkeypatch):
    with (path := here.folder.with_name("huge.jsonl")).open("wb") as file:
        file.truncate(exports.MOST_BYTES + 1)
    with pytest.raises(ForewordError, match="over the limit"):
        here.stored.import_from(path)
    path.unlink()
    monkeypatch.setattr(exports, "MOST_BYTES", 1000)
    with pytest.raises(ForewordError, match="over the limit"):
        import_bytes(here, gzip.compress(SAMPLE.encode() + b"\n" * 2000), "small.gz")
    monkeypatch.setattr(exports, "MOST_ROWS", 1)
    with pytest.raises(ForewordError, match="limit is 1 trigrams"):
        import_bytes(here, with_row("a", "b", "c", True, 1, 1, 1))


def test_an_export_can_always_be_imported(here, there, tmp_path, monkeypatch):
    devices = (f'{{"type":"device","id":"{n:016x}","number":1,"keysSaved":0}}' for n in range(1500))
    here.learn("Our own words.")
    import_bytes(here, "\n".join([START, *(f"{device}\n{ROW}" for device in devices), END]))
    here.stored.export_to(tmp_path / "export")
    there.stored.import_from(tmp_path / "export")
    assert after(there.open(), "your", "new") == {"résumé": 3000}
    monkeypatch.setattr(exports, "MOST_BYTES", 1000)
    with pytest.raises(ForewordError, match="over the limit"):
        here.stored.export_to(tmp_path / "too large")
    assert not (tmp_path / "too large").exists()


def test_an_import_cannot_take_the_marks_past_their_limit(here):
    def tombstones(salts):
        tombstone = '{{"type":"word","forgotten":true,"salt":"{0:016x}","hash":"{0:016x}"}}'
        return "\n".join([START, *map(tombstone.format, salts), END])

    import_bytes(here, tombstones(range(60)))
    with pytest.raises(ForewordError, match="100 salts"):
        import_bytes(here, tombstones(range(60, 120)))
    assert len(here.stored.read().forgotten.tombstones) == 60


TOKENS = st.sampled_from(["a", "A", "<s>", "<unk>", ".", "İ", "\5"]) | st.text(max_size=4)
AMOUNTS = st.sampled_from([0, 1, 0.5, 10**9])
ROWS = st.tuples(
    TOKENS, TOKENS, TOKENS, st.booleans(), st.sampled_from([1, 10**9]), AMOUNTS, AMOUNTS
)
SLIPS = st.tuples(st.integers(0, 400), st.integers(0, 3), st.binary(max_size=3))


@settings(max_examples=40)
@given(st.lists(ROWS, max_size=8), st.lists(SLIPS, max_size=1))
def test_any_file_is_refused_or_leaves_a_sound_profile(rows, slips):
    data = bytearray(SAMPLE.replace(ROW, "\n".join(map(json.dumps, rows))).encode())
    for at, length, new in slips:
        data[at : at + length] = new
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        machine = Machine(Path(folder, "profile"))
        try:
            import_bytes(machine, bytes(data))
        except ForewordError:
            assert not machine.trigrams()
            return
        profile = machine.open()
        for two, one, word in machine.trigrams():
            assert after(profile, two, one)[word] > 0
            assert after(profile, one)[word] > 0
            assert profile.uses(word) > 0
        for phrase, _ in machine.stored.read().commonest(1):
            assert phrase[0] not in "=+-@\x1b"
        machine.stored.export_to(Path(folder, "again"))
        again = exports.read_export(Path(folder, "again"), {})
        assert len(again.counts.rows) == len(machine.stored.read().rows)
