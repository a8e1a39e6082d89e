"""Each LSP method that Foreword serves. pygls passes the server as `ls`."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from foreword_server.lsp import names
from foreword_server.lsp.parsing import dig
from foreword_server.lsp.server import Server

# Without the marks, editors close the list in the middle of "don't" and "well-known".
TRIGGER_CHARACTERS = [" ", "'", "’", "-"]
TYPED = "foreword/typed"
SAVED_AS = "foreword/savedAs"


def initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.greet(params)


def initialized(ls: Server, _: object) -> None:
    ls.refresh_settings()


def did_change_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if ls.settings.take_push(params.settings):
        ls.publish_status()
    else:
        ls.refresh_settings()


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.session.documents.open(params.text_document)


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.session.change(params)


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    ls.session.documents.saved(params.text_document.uri)


def saved_as(ls: Server, params: object) -> None:
    ls.session.documents.saved_as(str(dig(params, "uri")), str(dig(params, "newUri")))


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.session.documents.close(params.text_document.uri)


def composing(ls: Server, params: object) -> None:
    if document := ls.session.documents.get(str(dig(params, "uri"))):
        document.composing = bool(dig(params, "active"))


def typed(ls: Server, params: object) -> None:
    document, keys = ls.session.documents.get(str(dig(params, "uri"))), dig(params, "keys")
    if document and isinstance(keys, int):
        document.keys = keys


def completion(ls: Server, params: types.CompletionParams) -> object:
    # If a list is complete, editors filter it as the word grows and never ask again.
    return {"isIncomplete": True, "items": ls.session.complete(params)}


def inline_completion(ls: Server, params: types.InlineCompletionParams) -> object:
    # Never null: Neovim would leave the old ghost text standing.
    return ls.session.ghost_text(params)


def execute_command(ls: Server, params: types.ExecuteCommandParams) -> object:
    from foreword_server.lsp import commands

    result = commands.run(ls.session, params.command, params.arguments)
    ls.publish_status()
    return result


def shutdown(ls: Server, _: object) -> None:
    ls.close()


FEATURES: list[tuple[str, Callable[..., Any], object]] = [
    (types.INITIALIZE, initialize, None),
    (types.INITIALIZED, initialized, None),
    (types.WORKSPACE_DID_CHANGE_CONFIGURATION, did_change_configuration, None),
    (types.TEXT_DOCUMENT_DID_OPEN, did_open, None),
    (types.TEXT_DOCUMENT_DID_CHANGE, did_change, None),
    (types.TEXT_DOCUMENT_DID_SAVE, did_save, None),
    (types.TEXT_DOCUMENT_DID_CLOSE, did_close, None),
    (names.COMPOSING, composing, None),
    (TYPED, typed, None),
    (SAVED_AS, saved_as, None),
    (
        types.TEXT_DOCUMENT_COMPLETION,
        completion,
        types.CompletionOptions(trigger_characters=TRIGGER_CHARACTERS),
    ),
    (types.TEXT_DOCUMENT_INLINE_COMPLETION, inline_completion, types.InlineCompletionOptions()),
    (types.WORKSPACE_EXECUTE_COMMAND, execute_command, None),
    (types.SHUTDOWN, shutdown, None),
]


def create_server() -> Server:
    server = Server()
    for method, handler, options in FEATURES:
        server.feature(method, options)(handler)
    for name in names.COMMANDS:
        server.command(name)(execute_command)  # pygls advertises the commands registered here.
    return server
