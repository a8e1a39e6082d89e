"""Whatever arrives, a request gets a proper reply and the server goes on."""

import json
import sys
import textwrap

import pytest

from foreword_server.lsp.stdio import MAX_MESSAGE_BYTES
from tests.server.lsp.client import Client, ServerError

pytestmark = pytest.mark.slow

PARSE_ERROR, INVALID_REQUEST, NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
INTERNAL_ERROR, NOT_INITIALIZED = -32603, -32002
PRIVATE = "quenbrook"


def request(method, params=None):
    message = {"jsonrpc": "2.0", "id": "x", "method": method}
    return json.dumps(message | ({} if params is None else {"params": params})).encode()


def completion(**params):
    document = {"textDocument": {"uri": PRIVATE}}
    return request("textDocument/completion", document | params)


START = {"line": 0, "character": 0}
REFUSED = [
    (b"", None, PARSE_ERROR),
    (b'{"text": "quenbrook', None, PARSE_ERROR),
    (b"\xff\xfe\x00", None, PARSE_ERROR),
    (b"[" * 100_000, None, PARSE_ERROR),
    (b"[%s]" % request("shutdown"), None, INVALID_REQUEST),
    (b'"quenbrook"', None, INVALID_REQUEST),
    (b"{}", None, INVALID_REQUEST),
    (b'{"id": [], "method": "shutdown"}', None, INVALID_REQUEST),
    (b'{"id": "x"}', "x", INVALID_REQUEST),
    (b'{"id": "x", "method": {}}', "x", INVALID_REQUEST),
    (request("initialize", {"capabilities": {}}), "x", INVALID_REQUEST),
    (request("no/such"), "x", NOT_FOUND),
    (request("textDocument/hover", {}), "x", NOT_FOUND),
    (request("textDocument/completion"), "x", INVALID_PARAMS),
    (request("textDocument/completion", [PRIVATE]), "x", INVALID_PARAMS),
    (completion(), "x", INVALID_PARAMS),
    (completion(position={"line": -1, "character": 0}), "x", INVALID_PARAMS),
    (completion(position={"line": PRIVATE, "character": 0}), "x", INVALID_PARAMS),
    (completion(position=START, context={"triggerKind": 99}), "x", INVALID_PARAMS),
    (request("workspace/executeCommand", {"command": "no.such"}), "x", INVALID_PARAMS),
]
IGNORED = [
    {"method": "no/such"},
    {"method": "$/cancelRequest", "params": {"id": 12345}},
    {"method": "$/setTrace", "params": {"value": "verbose"}},
    {"method": "textDocument/didOpen", "params": {"textDocument": {"text": PRIVATE}}},
    {"method": "textDocument/didChange"},
    {"method": "workspace/didChangeConfiguration"},
    {"method": "foreword/composing", "params": [PRIVATE]},
    {"id": "never asked", "result": PRIVATE},
    {"id": None, "error": {"code": 1, "message": PRIVATE}},
]


def assert_goes_on(client):
    assert client.open("Thank you very mu").words()[0] == "much"


def test_bad_requests_are_refused_without_quoting_them(client):
    for body, request_id, code in REFUSED:
        client.send_body(body)
        reply = client.receive()
        assert (reply["id"], reply["error"]["code"]) == (request_id, code), body[:80]
        assert PRIVATE not in json.dumps(reply)
    for message in IGNORED:
        client.send(message)
    assert_goes_on(client)
    assert client.messages() == []
    assert client.stderr == ""


def test_headers_as_other_clients_write_them(client):
    body = request("no/such")
    for header in (
        b"content-length: %d\r\n\r\n",
        b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nContent-Length:%d\r\n\r\n",
        b"Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n",
        b"Content-Length: %d\n\n",
        b"Content-Length: many\r\n\r\n{}Content-Length: %d\r\n\r\n",
    ):
        client.send_bytes(header % len(body) + body)
        assert client.receive()["id"] == "x"


def test_a_message_past_the_limit_is_skipped_and_no_copy_is_trusted(client):
    note = client.open("Thank you very mu")
    client.send_body(b" " * (MAX_MESSAGE_BYTES + 1))
    assert client.receive()["error"]["code"] == INVALID_REQUEST
    assert note.words() == []
    assert len(client.messages()) == 1
    assert_goes_on(client)


def test_initialize_takes_values_from_a_newer_protocol():
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-32"]},
        "textDocument": {"completion": {"completionItem": {"documentationFormat": ["asciidoc"]}}},
    }
    with Client(start=False) as client:
        with pytest.raises(ServerError) as early:
            client.request("shutdown")
        assert early.value.code == NOT_INITIALIZED
        client.initialize(None, capabilities, trace="chatty")
        assert client.encoding == "utf-32"
        assert_goes_on(client)


FAULTY_ENGINE = textwrap.dedent("""
    from threading import Thread

    from foreword import Predictor
    from foreword_server.cli.main import main

    def fail(self, document, *_, **__):
        print("a stray print", flush=True)
        raise KeyError(document.slice())

    def fail_in_a_thread(*arguments):
        thread = Thread(target=fail, args=arguments)
        thread.start()
        thread.join()

    Predictor.phrase, Predictor.anticipate = fail, fail_in_a_thread
    main()
""")


def test_a_bug_is_reported_once_and_without_the_writers_text():
    client = Client(command=[sys.executable, "-c", FAULTY_ENGINE, "serve"])
    with client:
        note = client.open().type(f"Dear {PRIVATE}, thank you very mu")
        with pytest.raises(ServerError) as failure:
            note.ghost_items()
        assert failure.value.code == INTERNAL_ERROR
        assert note.words()[0] == "much"
        [message] = client.messages()
        client.stop()
    assert "a stray print" in client.stderr
    assert "in fail" in client.stderr
    assert PRIVATE not in f"{failure.value} {message} {client.stderr}"
