"""JSON-RPC on top of pygls: every request gets a reply, and no reply or log quotes the writer."""

import json
import sys
import traceback
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol

from foreword.errors import ForewordError
from foreword_server.lsp.parsing import dig, parse_json
from foreword_server.lsp.stdio import MAX_MESSAGE_BYTES, frame

if TYPE_CHECKING:
    from foreword_server.lsp.server import Server

Message = dict[str, Any]
TOO_LARGE = f"A message from the editor is larger than {MAX_MESSAGE_BYTES // 2**20} MiB."


class Protocol(LanguageServerProtocol):
    """Calls the registered features directly.

    Of pygls' built-in handlers only `initialize` runs. The others keep a second copy of each
    document, and cost more for each key than the prediction does.
    """

    _server: "Server"

    def __init__(self, server: "Server", converter: Converter) -> None:
        super().__init__(server, converter)
        self.exit_status: int | None = None
        self._held: list[Message] | None = None
        self._logged: set[str] = set()
        self._encoder = json.JSONEncoder(
            default=self._serialize_message, separators=(",", ":"), check_circular=False
        )

    def receive(self, body: bytes | None) -> None:
        """Takes one frame from the editor; None is one that was too large to read."""
        try:
            message = self._parse(body)
        except JsonRpcException as error:
            self._reply(None, error=error.to_response_error())
            return
        if "method" not in message and ("result" in message or "error" in message):
            self._take_response(message)
        else:
            self._handle(message)

    @property
    def has_shut_down(self) -> bool:
        return self._shutdown

    def hold(self) -> None:
        """Keeps requests and notifications back, in order, until `release`."""
        self._held = self._held or []

    def release(self) -> None:
        held, self._held = self._held or [], None
        for message in held:
            self._handle(message)

    def _parse(self, body: bytes | None) -> Message:
        if body is None:
            self._server.lose_documents(TOO_LARGE)
            raise JsonRpcInvalidRequest(TOO_LARGE)
        try:
            message = parse_json(body)
        except (ValueError, RecursionError):
            raise JsonRpcParseError("The message is not valid JSON.") from None
        except MemoryError:
            return self._parse(None)
        if not isinstance(message, dict) or not isinstance(message.get("id"), int | str | None):
            raise JsonRpcInvalidRequest("A message is one object, whose id is a number or text.")
        return message

    def _take_response(self, message: Message) -> None:
        refusal = types.ResponseError(code=types.LSPErrorCodes.RequestFailed, message="Refused")
        error = refusal if message.get("error") else None
        self._handle_response(message.get("id", ""), message.get("result"), error)

    def _handle(self, message: Message) -> None:
        if self._held is not None:
            self._held.append(message)
            return
        is_request = "id" in message or "method" not in message
        try:
            if message.get("method") == types.INITIALIZE and is_request:
                self._initialize(message)
            elif is_request:
                self._answer(message.get("id"), self._call(message))
            else:
                self._call(message)
        except Exception as error:
            if is_request:
                self._reply(message.get("id"), error=self._failure(error))
            else:
                self.tell_of(error)

    def _answer(self, request: int | str | None, result: object) -> None:
        """A future is answered when it is done, and other requests go on meanwhile."""
        if not isinstance(result, Future):
            self._reply(request, result=result)
        elif not result.done():
            result.add_done_callback(lambda done: self._answer(request, done))
        elif isinstance(error := result.exception(), Exception):
            self._reply(request, error=self._failure(error))
        else:
            self._reply(request, result=result.result())

    def _initialize(self, message: Message) -> None:
        if self._workspace is not None:
            raise JsonRpcInvalidRequest("The server is already initialized.")
        params = self._params(types.INITIALIZE, message.get("params"))
        self._handle_request(message["id"], types.INITIALIZE, params)

    def _call(self, message: Message) -> Any:
        method = message.get("method")
        if not isinstance(method, str):
            raise JsonRpcInvalidRequest("The message names no method.")
        if method == types.EXIT:
            self.exit_status = 0 if self._shutdown else 1
            return None
        if self._workspace is None:
            raise JsonRpcServerNotInitialized("Send initialize first.")
        if self._shutdown:
            raise JsonRpcInvalidRequest("The server has shut down.")
        handler = self.fm.features.get(method)
        if handler is None or method == types.INITIALIZE:
            raise JsonRpcMethodNotFound.of(method)
        self._shutdown = method == types.SHUTDOWN
        return handler(self._params(method, message.get("params")))

    def _params(self, method: str, params: Any) -> Any:
        """Typed for LSP's own methods, and as they came for ours."""
        kind: Any = types.METHOD_TO_TYPES[method][2] if method in types.METHOD_TO_TYPES else None
        if kind is None:
            return params
        try:
            return self._converter.structure({} if params is None else params, kind)
        except Exception:
            if method == types.TEXT_DOCUMENT_DID_CHANGE and dig(params, "contentChanges"):
                uri = dig(params, "textDocument", "uri")
                self._server.lose_documents("The editor sent an invalid edit.", str(uri))
            raise JsonRpcInvalidParams(f"Invalid params for {method}.") from None

    def _failure(self, error: Exception) -> types.ResponseError:
        if isinstance(error, JsonRpcException):
            return error.to_response_error()
        if isinstance(error, ForewordError):
            return types.ResponseError(code=types.LSPErrorCodes.RequestFailed, message=str(error))
        return types.ResponseError(code=JsonRpcInternalError.CODE, message=self._report(error))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """For work that answers no message."""
        try:
            yield
        except Exception as error:
            self.tell_of(error)

    def tell_of(self, error: Exception) -> None:
        if isinstance(error, ForewordError):
            self._server.tell(str(error))
        elif not isinstance(error, JsonRpcException):
            self._report(error)

    def _report(self, error: Exception) -> str:
        """Logs a bug's kind and place, once. Its message is left out: it may quote the writer."""
        message = f"Foreword met an internal fault ({type(error).__name__}) and goes on."
        stack = "".join(traceback.format_tb(error.__traceback__))
        if stack not in self._logged:
            self._logged.add(stack)
            print(message, stack, sep="\n", file=sys.stderr)
        self._server.tell(f"{message} The server's log shows where.")
        return message

    def _reply(self, request: int | str | None, **outcome: Any) -> None:
        # pygls' own reply leaves out a null id, and swallows a result that JSON cannot hold.
        reply = {"jsonrpc": self.VERSION, "id": request, **outcome}
        assert self.writer is not None
        self.writer.write(frame(self._encoder.encode(reply)))
