"""Each LSP method that Foreword serves. pygls passes the server as `ls`."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from foreword.settings import CLOSING_MARKS
from foreword_server.lsp import commands, names
from foreword_server.lsp.parsing import dig, path_of
from foreword_server.lsp.server import Server

# Without the marks, editors close the list in the middle of "don't" and "well-known".
TRIGGER_CHARACTERS = [" ", "'", "’", "-"]


def initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.initialize(params)


def initialized(ls: Server, _: object) -> None:
    ls.refresh_settings()


def did_change_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if ls.settings.take_push(params.settings):
        ls.publish_status()
    else:
        ls.refresh_settings()


def did_change_workspace_folders(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    removed = {folder.uri for folder in params.event.removed}
    kept = [uri for uri in ls.folders if uri not in removed]
    ls.set_folders([*kept, *(folder.uri for folder in params.event.added)])


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    ls.session.open(item.uri, item.text, item.language_id, path_of(item.uri))


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    uri, events = params.text_document.uri, params.content_changes
    if (text := ls.text_of(uri)) is not None:
        ls.session.edit(uri, ls.converter.edits(text, events))
    elif events and isinstance(events[-1], types.TextDocumentContentChangeWholeDocument):
        ls.session.documents.recover(uri, events[-1].text)


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    ls.session.documents.saved(params.text_document.uri)


def saved_as(ls: Server, params: object) -> None:
    ls.session.documents.saved_as(str(dig(params, "uri")), str(dig(params, "newUri")))


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.session.close(params.text_document.uri)


def composing(ls: Server, params: object) -> None:
    if document := ls.session.documents.get(str(dig(params, "uri"))):
        document.set_composing(bool(dig(params, "active")))


def typed(ls: Server, params: object) -> None:
    document, keys = ls.session.documents.get(str(dig(params, "uri"))), dig(params, "keys")
    if document and isinstance(keys, int):
        document.typed_keys = keys


def sent(ls: Server, params: object) -> None:
    if document := ls.session.documents.get(str(dig(params, "uri"))):
        document.sent()


def on_type_formatting(ls: Server, params: types.DocumentOnTypeFormattingParams) -> object:
    uri, cursor = params.text_document.uri, params.position
    if (text := ls.text_of(uri)) is None:
        return []
    space = ls.session.spare_space(uri, ls.converter.offset(text, cursor), params.ch)
    return [] if space is None else [ls.converter.removal(text, space, cursor)]


def completion(ls: Server, params: types.CompletionParams) -> object:
    uri, cursor, trigger = params.text_document.uri, params.position, params.context
    automatic = trigger is not None and trigger.trigger_kind != types.CompletionTriggerKind.Invoked
    items = []
    if (text := ls.text_of(uri)) is not None:
        offer = ls.session.complete(uri, ls.converter.offset(text, cursor), automatic=automatic)
        items = ls.converter.items(offer, text, cursor) if offer else []
    # If a list is complete, editors filter it as the word grows and never ask again.
    return {"isIncomplete": True, "items": items}


def inline_completion(ls: Server, params: types.InlineCompletionParams) -> object:
    uri, cursor = params.text_document.uri, params.position
    if (text := ls.text_of(uri)) is None:
        return []  # Never null: Neovim would leave the old ghost text standing.
    offer = ls.session.phrase(uri, ls.converter.offset(text, cursor))
    return ls.converter.ghost_text(offer, text, cursor) if offer else []


def execute_command(ls: Server, params: types.ExecuteCommandParams) -> object:
    result = commands.run(ls, params.command, params.arguments)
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
    (names.TYPED, typed, None),
    (names.SAVED_AS, saved_as, None),
    (names.SENT, sent, None),
    (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, did_change_workspace_folders, None),
    (
        types.TEXT_DOCUMENT_ON_TYPE_FORMATTING,
        on_type_formatting,
        types.DocumentOnTypeFormattingOptions(" ", ["\n", *CLOSING_MARKS]),
    ),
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
    for name in commands.COMMANDS:
        server.command(name)(execute_command)  # pygls advertises the commands registered here.
    return server
