"""What `workspace/executeCommand` can do."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from foreword_server.lsp import names
from foreword_server.lsp.parsing import path_of
from foreword_server.lsp.server import Server

Index = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]
Keys = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
OptionalUri = Annotated[list[str | None], msgspec.Meta(max_length=1)]


class Cursor(msgspec.Struct):
    line: Index
    character: Index


def explain(ls: Server, uri: str, cursor: Cursor) -> str:
    text, position = ls.text_of(uri), types.Position(cursor.line, cursor.character)
    return ls.session.explain(uri, ls.converter.offset(text, position) if text else 0)


# Each command's function, and the types of its arguments.
COMMANDS: dict[str, tuple[Callable[..., object], Any]] = {
    names.FORGET: (lambda ls, word: ls.session.forget(word), tuple[str]),
    names.ALLOW: (lambda ls, word: ls.session.profile.allow(word), tuple[str]),
    names.ADD_WORD: (lambda ls, word: ls.session.add_word(word), tuple[str]),
    names.REMOVE_WORD: (lambda ls, word: ls.session.remove_word(word), tuple[str]),
    names.ENABLE_IN: (lambda ls, *switch: ls.session.enable_in(*switch), tuple[str, bool]),
    names.LEARN_IN: (lambda ls, *switch: ls.session.learn_in(*switch), tuple[str, bool]),
    names.PAUSE: (lambda ls: ls.session.pause(), tuple[()]),
    names.RESUME: (lambda ls: ls.session.profile.resume(), tuple[()]),
    names.LEARN_FILE: (lambda ls, uri: ls.session.learn_file(uri, path_of(uri)), tuple[str]),
    names.STATUS: (Server.status, OptionalUri),
    names.EXPLAIN: (explain, tuple[str, Cursor]),
    names.ACCEPTED: (lambda ls, *hint: ls.session.accepted(*hint), tuple[int, Keys]),
}


def run(ls: Server, name: str, arguments: Sequence[object] | None) -> object:
    if name not in COMMANDS:
        raise JsonRpcInvalidParams(f"There is no command {name}.")
    function, signature = COMMANDS[name]
    try:
        checked = msgspec.convert(arguments or (), signature)
    except msgspec.ValidationError as error:
        raise JsonRpcInvalidParams(f"Wrong arguments for {name}: {error}.") from None
    return function(ls, *checked)
