"""One editor's use of the engine: its documents, the predictor and the profile."""

from concurrent.futures import ThreadPoolExecutor

from lsprotocol import types

from foreword import Predictor, paths
from foreword.documents import Documents
from foreword.errors import ForewordError, Notify
from foreword.profile.profile import Profile
from foreword.savings import Savings
from foreword.settings import Settings
from foreword.suggest.automatic import filter_automatic
from foreword.text.context import Context, Place, context_at
from foreword.text.document import Document
from foreword_server.lsp import convert
from foreword_server.lsp.convert import Dialect, Json, LineRange


class Session:
    def __init__(self, settings: Settings, dialect: Dialect, notify: Notify) -> None:
        self.settings = settings
        self.dialect = dialect
        self.profile = Profile(paths.profile_folder(), settings.personal, notify)
        self.documents = Documents(self.profile, dialect, notify, self._is_common)
        self.savings = Savings(self._count_keys)
        self.background = ThreadPoolExecutor(max_workers=1)
        """For rewrites of the profile, which take seconds if it is large."""
        self.predictor: Predictor | None = None
        self.unstored_keys = 0
        self._notify = notify
        self._place: Place | None = None
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self.settle()
        self.settings = settings
        self.documents.exclude(settings.learning.exclude)
        try:
            if self.predictor is None:
                self.predictor = Predictor(settings, profile=self.profile, notify=self._notify)
            else:
                self.predictor.configure(settings)
        except ForewordError as error:
            self._notify(str(error))

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        learning = self.profile.learning_state(self.settings) == "on"
        document = self.documents.change(params.text_document.uri, params.content_changes, learning)
        if document is None:
            return
        self.savings.edited(document.text)
        if self.predictor and not document.composing:
            self.predictor.anticipate(document.text, document.cursor)

    def complete(self, params: types.CompletionParams) -> list[Json]:
        found = self.locate(params.text_document.uri, params.position)
        if found is None or self.predictor is None:
            return []
        text, context, span = found
        suggestions = self.predictor.complete(text, context)
        if convert.is_automatic(params):
            suggestions = filter_automatic(suggestions, context, self.settings.open_threshold)
        words = [suggestion.word for suggestion in suggestions]
        offer = self._offer(params.text_document.uri, text, context, words)
        return self.dialect.items(suggestions, context, span, offer)

    def ghost_text(self, params: types.InlineCompletionParams) -> list[Json]:
        found = self.locate(params.text_document.uri, params.position)
        if found is None or self.predictor is None:
            return []
        text, context, span = found
        phrase = self.predictor.phrase(text, context)
        if phrase is None:
            return []
        offer = self._offer(params.text_document.uri, text, context, [phrase.text])
        return [convert.ghost_text(phrase, context.prefix, span, offer)]

    def locate(
        self, uri: str, cursor: types.Position
    ) -> tuple[Document, Context, LineRange] | None:
        """Where a request is, and the range that its suggestions replace; None for silence."""
        document = self.documents.get(uri)
        if document is None or document.composing or not self.settings.enabled:
            return None
        context = context_at(document.text, self.dialect.offset(document.text, cursor))
        if context is None:
            return None
        if context.place is not self._place:
            self._place = context.place
            self.settle()
        span = self.dialect.prefix_range(document.text, context, cursor)
        return None if span is None else (document.text, context, span)

    def settle(self) -> None:
        for document in self.documents:
            document.settle()

    def close(self) -> None:
        try:
            self.savings.conclude()
            for document in self.documents:
                self.documents.close(document.uri)
        finally:
            self.profile.close()  # First, since editors do not wait long.
            self.background.shutdown()
            if self.predictor:
                self.predictor.close()

    def _offer(self, uri: str, text: Document, context: Context, texts: list[str]) -> int:
        if document := self.documents.get(uri):
            document.learner.offered(context.place.start, texts)
        return self.savings.offered(text, context.place.start, len(context.prefix), texts)

    def _is_common(self, key: str) -> bool:
        return self.predictor is not None and self.predictor.model.id_of(key) is not None

    def _count_keys(self, keys: int) -> None:
        if self.settings.may_learn:
            self.profile.add_keys_saved(keys)
        else:
            self.unstored_keys += keys
