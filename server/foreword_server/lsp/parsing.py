"""Turns incoming JSON into lsprotocol's types, and allows for the known quirks of editors."""

import json
from pathlib import Path
from typing import Any

from cattrs import Converter
from lsprotocol import types
from lsprotocol.validators import UINTEGER_MAX_VALUE
from pygls.protocol import default_converter
from pygls.uris import to_fs_path


def parse_json(body: bytes) -> Any:
    try:
        text = body.decode()
    except UnicodeDecodeError:
        # Vim sends a buffer's invalid bytes as they are. One "?" for each keeps every column right.
        text = body.decode(errors="surrogateescape").encode(errors="replace").decode()
    return json.loads(text)


def make_converter() -> Converter:
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook(types.Position, _position)
    converter.register_structure_hook(types.DidChangeTextDocumentParams, _did_change)
    converter.register_structure_hook(types.InitializeParams, _initialize)
    return converter


def _text(value: object, _: object = None) -> str:
    """cattrs would turn null into "None"."""
    if not isinstance(value, str):
        raise TypeError("not a string")
    return value


def _position(data: Any, _: object = None) -> types.Position:
    """Some clients say "to the end" with a number past the protocol's range."""
    return types.Position(
        line=min(data["line"], UINTEGER_MAX_VALUE),
        character=min(data["character"], UINTEGER_MAX_VALUE),
    )


def _did_change(data: Any, _: object) -> types.DidChangeTextDocumentParams:
    """Takes `version: null` and `range: null`, for which pygls would drop the edit."""
    document = data["textDocument"]
    return types.DidChangeTextDocumentParams(
        text_document=types.VersionedTextDocumentIdentifier(uri=document["uri"], version=0),
        content_changes=[_change(change) for change in data["contentChanges"]],
    )


def _change(data: Any) -> types.TextDocumentContentChangeEvent:
    text, span = _text(data["text"]), data.get("range")
    if span is None:
        return types.TextDocumentContentChangeWholeDocument(text=text)
    start, end = _position(span["start"]), _position(span["end"])
    return types.TextDocumentContentChangePartial(range=types.Range(start, end), text=text)


def _initialize(data: Any, _: object) -> types.InitializeParams:
    """Reads only what we use: the rest is slow to check, and newer editors have newer values."""
    offered = data.get("capabilities")
    encodings = dig(offered, "general", "positionEncodings")
    label_details = dig(
        offered, "textDocument", "completion", "completionItem", "labelDetailsSupport"
    )
    item = types.ClientCompletionItemOptions(label_details_support=label_details is True)
    can_ask = dig(offered, "window", "showMessage") is not None
    questions = types.ShowMessageRequestClientCapabilities()
    folders = [dig(each, "uri") for each in data.get("workspaceFolders") or ()]
    return types.InitializeParams(
        workspace_folders=[
            types.WorkspaceFolder(uri, name="")
            for uri in folders or [data.get("rootUri")]
            if isinstance(uri, str)
        ],
        process_id=data.get("processId"),
        initialization_options=data.get("initializationOptions"),
        capabilities=types.ClientCapabilities(
            general=types.GeneralClientCapabilities(
                position_encodings=[_text(encoding) for encoding in encodings or ["utf-16"]]
            ),
            workspace=types.WorkspaceClientCapabilities(
                configuration=dig(offered, "workspace", "configuration") is True
            ),
            text_document=types.TextDocumentClientCapabilities(
                completion=types.CompletionClientCapabilities(completion_item=item)
            ),
            window=types.WindowClientCapabilities(show_message=questions if can_ask else None),
            experimental=dig(offered, "experimental"),
        ),
    )


def path_of(uri: str) -> Path | None:
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return Path(path) if path else None


def dig(data: Any, *keys: str) -> Any:
    """The value at this path through JSON objects, or None."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
