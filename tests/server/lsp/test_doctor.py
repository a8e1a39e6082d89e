import os

import pytest


def findings(result):
    checks = result.stdout.partition("\n\n")[0]
    return {line[6:14].strip(): line for line in checks.splitlines()}


def faulty(result):
    return {name for name, line in findings(result).items() if line.startswith("FAULT")}


def test_a_new_install_is_sound_and_is_left_as_it_was(cli, home):
    result = cli("doctor")
    checks = ["install", "settings", "model", "profile", "neural", "server", "browser", "ibus"]
    assert list(findings(result)) == checks
    assert faulty(result) == set()
    assert list(home.iterdir()) == []
    assert "foreword profile learn" in findings(result)["profile"]
    assert "Next:" in result.stdout


@pytest.mark.slow
def test_the_advice_follows_the_profile(cli):
    cli("profile", "learn", "-", input="Ask Vexmoor about it.")
    assert "foreword profile" not in findings(cli("doctor"))["profile"]
    cli("profile", "pause")
    assert "foreword profile resume" in findings(cli("doctor"))["profile"]


def test_every_fault_is_named(cli, home, config_file):
    config_file.write_text("smoothing = 'smooth'\nmodel = 'nowhere'\nneural.enabled = true")
    (home / "profile").write_text("a file where the folder should be")

    result = cli("doctor", status=1)

    assert faulty(result) == {"settings", "model", "profile"}
    assert "smoothing" in findings(result)["settings"]
    assert "nowhere" in findings(result)["model"]
    assert "Foreword works" not in result.stdout


@pytest.mark.slow
def test_damage_that_leaves_no_trace_is_found(cli, home):
    cli("profile", "learn", "-", input="Ask Vexmoor about it.")
    [store] = (home / "profile").glob("*.mdb")
    status = store.stat()
    store.write_bytes(store.read_bytes().replace(b"exmoor", b"exmoar"))
    os.utime(store, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert faulty(cli("doctor", status=1)) == {"profile"}
