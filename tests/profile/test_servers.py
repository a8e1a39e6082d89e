"""The profile under real servers."""

import os
import signal
from contextlib import ExitStack

import pytest
from filelock import FileLock

from foreword.profile.storage.compaction import LOCK
from tests.processes import until
from tests.profile.machine import name, stored_bytes, trigrams_of
from tests.server.lsp.client import Client

TEXT = "Please ask Odilene about the ferry.\n"

posix = pytest.mark.posix("Windows has no such signals, limits or modes, and cuts no mapped file")


def offered(client, text="Please ask Od"):
    note = client.open(text)
    words = note.words()
    note.close()
    return words


@pytest.mark.slow
def test_four_servers_at_once_lose_no_count_and_share_live(here):
    texts = [f"We met {name(number)} at the ferry.\n" * 10 for number in range(4)]
    with ExitStack() as stack:
        clients = [stack.enter_context(Client()) for _ in texts]
        notes = [client.open() for client in clients]
        for keys in zip(*texts, strict=True):
            for note, key in zip(notes, keys, strict=True):
                note.type(key)
        wanted = {name(number) for number in range(4)}
        for client in clients:
            until(lambda client=client: wanted <= set(offered(client, "We met zo")))
        for note in notes:
            note.type(TEXT)
        for client in clients:
            client.request("shutdown")
            client.notify("exit")
        assert [client.wait() for client in clients] == [0] * 4
    assert here.trigrams() == trigrams_of(*texts, *[TEXT] * 4)


@pytest.mark.parametrize("ending", ["closed stdin", pytest.param("SIGTERM", marks=posix), "kill"])
def test_an_ending_loses_nothing(here, ending):
    with Client() as client:
        client.open().type(TEXT).words()
        if ending == "closed stdin":
            client.process.stdin.close()
        elif ending == "SIGTERM":
            client.process.terminate()
        else:
            until(lambda: here.trigrams() == trigrams_of(TEXT))
            client.process.kill()
        client.wait()
    assert here.trigrams() == trigrams_of(TEXT)


@posix
def test_a_stopped_server_holds_up_nobody_and_brings_no_forgotten_word_back(here, cli):
    with Client() as stopped:
        stopped.open().type(TEXT).words()
        stopped.process.send_signal(signal.SIGSTOP)
        with Client() as other:
            other.open().type(TEXT).close()
            assert "Odilene" in offered(other)
        cli("profile", "forget", "odilene")
        stopped.process.send_signal(signal.SIGCONT)
        assert "Odilene" not in offered(stopped)
    assert b"odilene" not in stored_bytes(here.folder)
    assert here.open().uses("ferry") == 2


def test_forgetting_and_allowing_in_running_servers(here):
    here.learn(TEXT)
    with Client() as one, Client() as other:
        assert "Odilene" in offered(other)
        assert "question" in offered(other, "A quest")
        note = other.open().type(TEXT)
        one.command("forget", "Odilene")
        one.command("forget", "question")
        assert b"odilene" not in stored_bytes(here.folder)
        assert "Odilene" not in note.type(f"{TEXT}Please ask Od").words()
        assert "question" not in offered(other, "A quest")
        one.command("allow", "question")
        assert "question" in offered(other, "A quest")
    assert b"odilene" not in stored_bytes(here.folder)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        pytest.param("full disk", "cannot be written", marks=posix),
        pytest.param("read-only", "cannot be written", marks=posix),
        ("damaged", "is damaged"),
        ("newer", "newer release"),
    ],
)
def test_completion_goes_on_with_one_message_and_the_old_file(here, cli, program, fault, cause):
    cli("predict", "The model is unpacked now")
    here.learn("An old habit.")
    (store,) = here.files("*.mdb")
    command = ["foreword", "serve"]
    if fault == "full disk":
        command = ["sh", "-c", "ulimit -f 0; exec foreword serve"]
    elif fault == "read-only":
        here.folder.chmod(0o500)
        if os.geteuid() == 0:
            command = [program("setpriv"), "--bounding-set=-dac_override", *command]
    elif fault == "damaged":
        store.write_bytes(store.read_bytes()[:5000])
    else:
        store = store.rename(store.with_name(store.name.replace("-v2-", "-v3-")))
    old = store.read_bytes()

    with Client(command=command) as client:
        client.open().type(TEXT).close()
        until(client.messages)
        client.open().type(TEXT).close()
        assert offered(client, "Thank you very mu")[0] == "much"
        assert "Odilene" in offered(client)
    here.folder.chmod(0o700)
    (shown,) = client.heard("window/showMessage")
    assert cause in shown["message"]
    assert str(here.folder) in shown["message"]
    assert old in [path.read_bytes() for path in here.files("store-*")]


@posix
def test_a_store_that_is_cut_under_a_server_does_not_crash_it(here):
    here.learn(" ".join(f"We met {name(number)}." for number in range(2000)), TEXT)
    with Client() as client:
        note = client.open().type("Please ask Odilene ")
        note.words()
        os.truncate(here.files("*.mdb")[0], 100)
        assert note.type("\b" * 8).words()
        (message,) = client.messages()
    assert "is damaged" in message


@pytest.mark.parametrize("command", ["forget", "learnFile"])
def test_requests_are_answered_while_a_command_waits_to_compact(here, command):
    here.learn(TEXT)
    with Client() as client:
        note = client.open(TEXT * 2000 + "Thank you very mu")
        argument = "Odilene" if command == "forget" else note.uri
        params = {"command": f"foreword.{command}", "arguments": [argument]}
        with FileLock(here.folder / LOCK):
            client.send({"id": "slow", "method": "workspace/executeCommand", "params": params})
            assert client.command("status")["learning"] == "on"
        assert client.receive()["id"] == "slow"


@posix
def test_an_empty_folder_that_was_made_by_hand_becomes_private(here):
    here.folder.mkdir(mode=0o755)
    here.learn(TEXT)
    assert here.folder.stat().st_mode & 0o777 == 0o700
