"""The server: its handshake, settings and clock. The engine is loaded only after the handshake."""

from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import psutil
from lsprotocol import types
from pygls.lsp.server import LanguageServer

import foreword
from foreword.configuration import SECTION
from foreword_server.lsp import names
from foreword_server.lsp.dispatch import Dispatcher
from foreword_server.lsp.editor_settings import EditorSettings
from foreword_server.lsp.parsing import dig, make_converter, path_of
from foreword_server.lsp.plugin import mark_plugin, plugin_markers

if TYPE_CHECKING:
    from foreword.session import Document, Session
    from foreword_server.lsp.convert import Converter

SETTINGS_TIMEOUT_TICKS, TYPING_A_PATH_TICKS = 2, 5
ANSWER_FOR_SETTINGS = "workspace.configuration"
ASK_THE_USER = "window.show_message"
SYNC = "Sync there"
HOW_TO_CONFIRM = (
    "personal.syncFolder is not used until you confirm it. "
    "Run `foreword profile sync DIR` once, with that folder as DIR."
)
SHOW_LABEL_DETAILS = "text_document.completion.completion_item.label_details_support"


class Server(LanguageServer):
    settings: EditorSettings

    def __init__(self) -> None:
        parser = make_converter()
        super().__init__("foreword", version("foreword"), converter_factory=lambda: parser)
        self.dispatcher = Dispatcher(self.protocol, parser, self.tell, self.lose_documents)
        self._editor: psutil.Process | None = None
        self._session: Session | None = None
        self._told: set[str] = set()
        self._ticks_to_wait = 0
        self._status: object = None
        self.folders: list[str] = []
        """The workspace's, as URIs."""
        self._is_changing_model = False
        self._model_fault_ticks = 0
        self._held_fault: str | None = None

    def initialize(self, params: types.InitializeParams) -> None:
        self.folders = [folder.uri for folder in params.workspace_folders or ()]
        with suppress(psutil.Error, ValueError):  # From a container, the editor cannot be seen.
            self._editor = psutil.Process(params.process_id) if params.process_id else None
        markers = []
        if self._editor and self._can_extra(names.PLUGIN_CAPABILITY):
            mark_plugin(self._editor)
        elif self._editor:
            markers = plugin_markers(self._editor)
        self.settings = EditorSettings(params.initialization_options, self.show, markers)
        if self._can(ANSWER_FOR_SETTINGS):
            self.settings.mark_unknown()

    @property
    def session(self) -> "Session":
        """The engine, with the current settings. The first use imports and loads it."""
        settings = self.settings.current()
        if self._session is None:
            self._session = foreword.Session(settings, notify=self._tell_of_engine)
            self.set_folders(self.folders)
        elif self._session.settings is not settings:
            self._is_changing_model = settings.model != self._session.settings.model
            self._held_fault = None if self._is_changing_model else self._held_fault
            self._session.configure(settings)
            self._is_changing_model = False
        return self._session

    def set_folders(self, uris: list[str]) -> None:
        self.folders = uris
        self.session.project.set_folders(filter(None, map(path_of, uris)))

    def _tell_of_engine(self, message: str) -> None:
        """A settings page sends `model` as it is typed, so only the first and last faults show."""
        if self._is_changing_model and self._model_fault_ticks:
            self._held_fault = message
        else:
            self.tell(message)
        if self._is_changing_model:
            self._model_fault_ticks = TYPING_A_PATH_TICKS

    @cached_property
    def converter(self) -> "Converter":
        from foreword_server.lsp.convert import Converter  # It imports the engine.

        encoding = types.PositionEncodingKind(self.server_capabilities.position_encoding)
        return Converter(encoding.value, self._can(SHOW_LABEL_DETAILS))

    def text_of(self, uri: str) -> "Document | None":
        document = self.session.documents.get(uri)
        return document.text if document else None

    def status(self, uri: str | None = None) -> object:
        return msgspec.to_builtins(self.session.status(uri))

    def editor_has_died(self) -> bool:
        """Stdin alone does not tell: another process may keep it open."""
        if self._editor is None:
            return False
        try:
            return not self._editor.is_running() or self._editor.status() == psutil.STATUS_ZOMBIE
        except psutil.Error as error:
            return isinstance(error, psutil.NoSuchProcess)

    def refresh_settings(self) -> None:
        """Asks the editor, if it can answer. Messages wait: its answer may forbid learning."""
        if not self._can(ANSWER_FOR_SETTINGS):
            self.publish_status()
            return
        self.dispatcher.hold()
        self._ticks_to_wait = SETTINGS_TIMEOUT_TICKS
        params = types.ConfigurationParams(items=[types.ConfigurationItem(section=SECTION)])
        self.workspace_configuration(params).add_done_callback(self._take_settings)

    def _take_settings(self, answer: Future[Any]) -> None:
        if answer.exception():
            self.settings.mark_unknown()
            self.tell("The editor refused to send its settings. Learning is off until it does.")
        else:
            sections = answer.result()
            self.settings.take_answer(sections[0] if sections and type(sections) is list else None)
        self._ticks_to_wait = 0
        self.dispatcher.release()
        if not self._ticks_to_wait and not self.dispatcher.has_shut_down:
            with self.dispatcher.reporting():
                self.publish_status()

    def publish_status(self) -> None:
        """Brings the engine up to date, and tells a client that shows the status of any change."""
        self._accept_known_sync_folder()
        if self._can_extra(names.STATUS_CAPABILITY) and (current := self.status()) != self._status:
            self._status = current
            self.protocol.notify(names.STATUS_CHANGED, current)

    def tick(self) -> None:
        """Runs about once a second."""
        self._model_fault_ticks = max(self._model_fault_ticks - 1, 0)
        if self._held_fault and not self._model_fault_ticks:
            self.tell(self._held_fault)
        if self._ticks_to_wait:
            self._ticks_to_wait -= 1
            if not self._ticks_to_wait:
                self.settings.mark_unknown()
                self.dispatcher.release()
        elif self._session:
            self.session.profile.refresh()  # Closes an old store, so that it can be erased.
            self.session.settle()
            self.publish_status()
            if folder := self.settings.sync_consent.due_question():
                self._ask_about_sync_folder(folder)

    def _accept_known_sync_folder(self) -> None:
        profile = self.session.profile
        folder = self.settings.sync_consent.withheld
        with suppress(RuntimeError, ValueError, OSError):  # A half-typed "~Dro" is no path.
            if folder and profile.has_synced_with(Path(folder)):
                self.settings.confirm_sync_folder(folder)

    def _ask_about_sync_folder(self, folder: str) -> None:
        if not self._can(ASK_THE_USER):
            self.tell(HOW_TO_CONFIRM)
            return

        def take_answer(answer: Future[Any]) -> None:
            self.settings.sync_consent.is_asking = False
            if answer.exception():
                self.tell(HOW_TO_CONFIRM)
            elif dig(answer.result(), "title") == SYNC:
                self.settings.confirm_sync_folder(folder)

        question = types.ShowMessageRequestParams(
            type=types.MessageType.Warning,
            message=f"Foreword: keep a readable copy of your profile in “{folder}”, to sync it?",
            actions=[types.MessageActionItem(title=title) for title in (SYNC, "Not now")],
        )
        self.settings.sync_consent.is_asking = True
        self.window_show_message_request(question).add_done_callback(take_answer)

    def lose_documents(self, reason: str, uri: str | None = None) -> None:
        """Drops one document, or all of them, after an edit that could not be read."""
        if self._session:
            documents = self._session.documents
            for each in [uri] if uri else [document.uri for document in documents]:
                documents.lose(each, reason)

    def close(self) -> None:
        """Saves everything."""
        session, self._session = self._session, None
        if session:
            session.shutdown()
            self.settings.current()  # Notes a sync folder that was half typed in the last second.

    def tell(self, message: str) -> None:
        """Shows a message, unless it has been shown before."""
        if message not in self._told:
            self._told.add(message)
            self.show(message)

    def show(self, message: str) -> None:
        text = message if message.startswith("Foreword") else f"Foreword: {message}"
        self.window_show_message(
            types.ShowMessageParams(type=types.MessageType.Warning, message=text)
        )

    def _can(self, capability: str) -> bool:
        return bool(attrgetter(capability)(self.client_capabilities))

    def _can_extra(self, capability: str) -> bool:
        return bool(dig(self.client_capabilities.experimental, capability))
