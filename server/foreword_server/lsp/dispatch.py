"""Routes messages to features. Every request gets a reply, and no error quotes the writer."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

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
from pygls.protocol import JsonRPCRequestMessage, JsonRPCResponseMessage, LanguageServerProtocol

from foreword.errors import ForewordError, Notify
from foreword_server.lsp.parsing import dig, parse_json
from foreword_server.lsp.stdio import MAX_MESSAGE_BYTES, frame

Message = dict[str, Any]
TOO_LARGE = f"A message from the editor is larger than {MAX_MESSAGE_BYTES // 2**20} MiB."


class Dispatcher:
    """Calls the features that are registered with pygls.

    pygls itself handles `initialize`, and the editor's responses. Its handlers for the rest would
    keep a second copy of each document, and its error replies would quote the writer.
    """

    def __init__(
        self,
        protocol: LanguageServerProtocol,
        converter: Converter,
        tell: Notify,
        lose_documents: Callable[[str, str | None], None],
    ) -> None:
        self.exit_status: int | None = None
        self.has_shut_down = False
        self._initialized = False
        self._protocol = protocol
        self._tell = tell
        self._lose_documents = lose_documents
        self._converter = converter
        self._held: list[Message] | None = None
        self._logged: set[str] = set()

    def receive(self, body: bytes | None) -> None:
        """Takes one frame from the editor; None is one that was too large to read."""
        try:
            message = self._parse(body)
        except JsonRpcException as error:
            self._reply(None, error=self._failure(error))
            return
        if "method" not in message and ("result" in message or "error" in message):
            self._take_response(message)
        else:
            self._handle(message)

    def hold(self) -> None:
        """Keeps requests and notifications back, in order, until `release`."""
        self._held = self._held or []

    def release(self) -> None:
        held, self._held = self._held or [], None
        for message in held:
            self._handle(message)

    def _parse(self, body: bytes | None) -> Message:
        if body is None:
            self._lose_documents(TOO_LARGE, None)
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
        request: Any = message.get("id")
        response: Any = JsonRPCResponseMessage(request, "2.0", message.get("result"))
        if message.get("error"):
            refusal = types.ResponseError(types.LSPErrorCodes.RequestFailed, "Refused")
            response = types.ResponseErrorMessage(request, refusal)
        self._protocol.handle_message(response)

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
                self.report(error)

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
        if self._initialized:
            raise JsonRpcInvalidRequest("The server is already initialized.")
        params = self._params(types.INITIALIZE, message.get("params"))
        request = JsonRPCRequestMessage(message["id"], types.INITIALIZE, "2.0", params)
        self._initialized = True
        self._protocol.handle_message(request)

    def _call(self, message: Message) -> Any:
        method = message.get("method")
        if not isinstance(method, str):
            raise JsonRpcInvalidRequest("The message names no method.")
        if method == types.EXIT:
            self.exit_status = 0 if self.has_shut_down else 1
            return None
        if not self._initialized:
            raise JsonRpcServerNotInitialized("Send initialize first.")
        if self.has_shut_down:
            raise JsonRpcInvalidRequest("The server has shut down.")
        handler = self._protocol.fm.features.get(method)
        if handler is None or method == types.INITIALIZE:
            raise JsonRpcMethodNotFound.of(method)
        self.has_shut_down = method == types.SHUTDOWN
        return handler(self._params(method, message.get("params")))

    def _params(self, method: str, params: Any) -> Any:
        """lsprotocol's type for a standard method, and plain JSON for one of Foreword's."""
        kind: Any = types.METHOD_TO_TYPES[method][2] if method in types.METHOD_TO_TYPES else None
        if kind is None:
            return params
        try:
            return self._converter.structure({} if params is None else params, kind)
        except Exception:
            if method == types.TEXT_DOCUMENT_DID_CHANGE and dig(params, "contentChanges"):
                uri = dig(params, "textDocument", "uri")
                self._lose_documents("The editor sent an invalid edit.", str(uri))
            raise JsonRpcInvalidParams(f"Invalid params for {method}.") from None

    def _failure(self, error: Exception) -> Message:
        if isinstance(error, JsonRpcException):
            return {"code": error.code, "message": error.message}
        if isinstance(error, ForewordError):
            return {"code": types.LSPErrorCodes.RequestFailed, "message": str(error)}
        return {"code": JsonRpcInternalError.CODE, "message": self._log_bug(error)}

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Reports an error in work that has no request to reply to."""
        try:
            yield
        except Exception as error:
            self.report(error)

    def report(self, error: Exception) -> None:
        if isinstance(error, ForewordError):
            self._tell(str(error))
        elif not isinstance(error, JsonRpcException):
            self._log_bug(error)

    def _log_bug(self, error: Exception) -> str:
        """Logs a bug's kind and place, once. Its message is left out: it may quote the writer."""
        message = f"Foreword met an internal fault ({type(error).__name__}) and goes on."
        stack = "".join(traceback.format_tb(error.__traceback__))
        if stack not in self._logged:
            self._logged.add(stack)
            print(message, stack, sep="\n", file=sys.stderr)
        self._tell(f"{message} The server's log shows where.")
        return message

    def _reply(self, request: int | str | None, **outcome: Any) -> None:
        reply = json.dumps({"jsonrpc": "2.0", "id": request, **outcome})
        assert self._protocol.writer is not None
        self._protocol.writer.write(frame(reply))
