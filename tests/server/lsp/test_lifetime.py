"""However the server ends, it does end, and keeps what was typed."""

import signal
import subprocess
import sys

import pytest

from tests.processes import until
from tests.server.lsp.client import Client, ServerError

SENTENCE = "Please thank Marisolde for the parcel.\n"


def is_offered(client):
    return "Marisolde" in client.open("Please thank Mari").words()


def exit_unannounced(client):
    client.notify("exit")


def close_stdin(client):
    client.process.stdin.close()


def signalled(name):
    def send(client):
        client.process.send_signal(getattr(signal, name))

    return send


ENDINGS = {
    "shutdown": (Client.stop, 0),
    "exit": (exit_unannounced, 1),
    "closed-stdin": (close_stdin, 0),
} | {
    name: pytest.param(signalled(name), 0, marks=pytest.mark.posix("Windows has no such signal"))
    for name in ("SIGTERM", "SIGINT", "SIGHUP")
}


@pytest.mark.parametrize(("end", "status"), ENDINGS.values(), ids=ENDINGS)
def test_keys_still_in_the_pipe_are_kept(end, status):
    with Client() as client:
        client.open().type(SENTENCE)
        end(client)
        assert client.wait() == status
        assert client.stderr == ""
    with Client() as client:
        assert is_offered(client)


def test_text_reaches_another_editor_while_its_document_stays_open():
    with Client() as writer, Client() as other:
        writer.open().type(SENTENCE)
        until(lambda: is_offered(other))


def test_the_server_ends_when_its_editor_dies_though_the_pipe_stays_open():
    editor = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with Client(start=False) as client:
        client.initialize(processId=editor.pid)
        editor.communicate(b"\n")
        assert client.wait() == 0


def test_the_server_ends_when_nobody_reads_its_replies():
    server = subprocess.Popen(
        ["foreword", "serve", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    with server:
        server.stdout.close()
        server.stdin.write(b"Content-Length: 2\r\n\r\n{}")
        server.stdin.flush()
        assert server.wait(60) == 0


def test_a_request_after_shutdown_is_refused(client):
    note = client.open("Thank you very mu")
    assert client.request("shutdown") is None
    with pytest.raises(ServerError, match="shut down"):
        note.words()
    client.notify("exit")
    assert client.wait() == 0


@pytest.mark.slow
def test_two_editors_that_start_together_get_their_first_answers(tmp_path):
    env = {"FOREWORD_CACHE": tmp_path}
    with Client(env=env, start=False) as first, Client(env=env, start=False) as second:
        first.initialize()
        second.initialize()
        for client in (first, second):
            assert client.open("Thank you very mu").words()[0] == "much"


def test_the_handshake_does_not_wait_for_the_engine():
    with Client(env={"PYTHONPROFILEIMPORTTIME": 1}, start=False) as client:
        client.request("initialize", {"capabilities": {}})
        assert "pygls" in client.stderr
        assert "numpy" not in client.stderr
