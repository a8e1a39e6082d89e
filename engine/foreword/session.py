"""One writer's open documents. This is where predicting and learning meet."""

import warnings
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from foreword import paths
from foreword.documents import Documents, Edit
from foreword.errors import ForewordError, Notify
from foreword.explanation import CLOUD_WORDS, QUOTED_CHARACTERS, explanation_page
from foreword.files import DEFAULT_ENCODING, read_limited
from foreword.model.bundled import is_bundled
from foreword.predictor import Predictor
from foreword.profile.profile import Profile
from foreword.savings import Savings, keys_saved
from foreword.settings import Settings
from foreword.suggest.automatic import filter_automatic
from foreword.suggest.phrases import Phrase
from foreword.suggest.suggester import Suggestion
from foreword.text.context import Context, context_at
from foreword.text.document import LONGEST_DOCUMENT, Document
from foreword.text.document.rope import Encoding, width_in
from foreword.text.markup import markup_of

# With what a caller needs to convert an editor's positions, and to count keys.
__all__ = ["Document", "Edit", "Encoding", "Offer", "Session", "Status", "keys_saved", "width_in"]

T = TypeVar("T")

NOT_LEARNING = {
    "off": "Learning is switched off in the settings.",
    "paused": "Learning is paused. Resume it first.",
    "excluded": "This file is excluded from learning.",
}


class Offer(NamedTuple, Generic[T]):
    content: T
    """What may replace the context's prefix."""
    context: Context
    number: int
    """Identifies the offer to `Savings.accepted`."""


class Status(Struct, rename="camel"):
    enabled: bool
    learning: str
    keys_saved: int
    words_learned: int
    smoothing: str
    model: str
    neural: bool
    neural_installed: bool
    profile: str


class Session:
    """Documents are named by a URI, and offsets are `str` indices. Use one thread at a time.

    Edits teach the profile; `complete` and `phrase` never do. `profile` and `notify` are as for
    `Predictor`, except that `shutdown` closes the profile.
    """

    def __init__(
        self, settings: Settings, *, profile: Profile | None = None, notify: Notify | None = None
    ) -> None:
        self.settings = settings
        self.profile = profile or Profile(paths.profile_folder(), settings.personal, notify)
        self.documents = Documents(self.profile, notify or warnings.warn, self._is_common)
        self.savings = Savings(self._count_keys)
        self._background = ThreadPoolExecutor(max_workers=1)  # Compaction can take seconds.
        self._predictor: Predictor | None = None  # None while no model can be opened.
        self._unstored_keys = 0
        self._notify = notify
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self.settle()
        self.settings = settings
        self.documents.exclude(settings.learning.exclude)
        try:
            if self._predictor is None:
                self._predictor = Predictor(settings, profile=self.profile, notify=self._notify)
            else:
                self._predictor.configure(settings)
        except ForewordError as error:
            if self._notify is None:
                raise
            self._notify(str(error))

    def open(self, uri: str, text: str = "", language: str = "", path: Path | None = None) -> None:
        """`text` is not learned. `language` is a markup or an editor's language id.

        `path` is the document's file, by which a reload is told from typing.
        """
        self.documents.open(uri, text, markup_of(uri, language), path)

    def edit(self, uri: str, edits: Iterable[Edit]) -> None:
        """Applies edits that came together, each before the next is read."""
        document = self.documents.edit(uri, edits, self._learning_state() == "on")
        if document is None:
            return
        self.savings.edited(document.text)
        if self._predictor and not document.composing:
            self._predictor.anticipate(document.text, document.cursor)
        if not document.mid_word:
            document.settle()

    def complete(
        self, uri: str, offset: int, limit: int | None = None, *, automatic: bool = False
    ) -> Offer[list[Suggestion]] | None:
        """None outside prose. An `automatic` list, which the writer did not ask for, is shorter."""
        if not (self._predictor and (found := self._locate(uri, offset))):
            return None
        text, context = found
        suggestions = self._predictor.complete(text, context, limit)
        if automatic:
            suggestions = filter_automatic(suggestions, context, self.settings.open_threshold)
        words = [suggestion.word for suggestion in suggestions]
        return Offer(suggestions, context, self._note_offer(uri, context, words))

    def phrase(self, uri: str, offset: int) -> Offer[Phrase] | None:
        """Ghost text, if any is likely enough."""
        if not (self._predictor and (found := self._locate(uri, offset))):
            return None
        text, context = found
        if phrase := self._predictor.phrase(text, context):
            return Offer(phrase, context, self._note_offer(uri, context, [phrase.text]))
        return None

    def explain(self, uri: str, offset: int) -> str:
        """An HTML page that shows the list at this offset, and where each word comes from."""
        if not (self._predictor and (found := self._locate(uri, offset))):
            raise ForewordError("There are no suggestions at this place.")
        text, context = found
        listed = self.settings.max_suggestions
        suggestions = self._predictor.complete(text, context, max(CLOUD_WORDS, listed))
        before = text.slice(offset - QUOTED_CHARACTERS - 1, offset)
        return explanation_page(before, suggestions, listed)

    def close(self, uri: str) -> None:
        self.documents.close(uri)

    def settle(self) -> None:
        """Gives the profile all finished words that it does not have yet."""
        for document in self.documents:
            document.settle()

    def forget(self, word: str) -> Future[None]:
        """Hides the word at once. The future is done when no file of the profile holds it."""
        self.settle()
        return self._background.submit(self.profile.begin_forgetting(word))

    def pause(self) -> None:
        self.settle()
        self.profile.pause()

    def learn_file(self, uri: str, path: Path | None) -> Future[int]:
        """Learns the open document, or else the file. The result is the number of new words."""
        if refusal := NOT_LEARNING.get(self._learning_state(uri)):
            raise ForewordError(refusal)
        if document := self.documents.get(uri):
            document.learner.mark_learned()  # What was typed must not count twice.
            text, markup = document.text.slice(), document.text.markup
        elif path:
            text = "".join(read_limited(path, DEFAULT_ENCODING, LONGEST_DOCUMENT))
            markup = markup_of(uri)
        else:
            raise ForewordError(f"{uri} is neither an open document nor a file.")
        return self._background.submit(self.profile.begin_learning(text, markup))

    def status(self, uri: str | None = None) -> Status:
        self.profile.refresh()
        stats = self.profile.stats()
        # English is also the fallback for a model that cannot be used.
        is_english = not self._predictor or is_bundled(self._predictor.model)
        return Status(
            enabled=self.settings.enabled,
            learning=self._learning_state(uri),
            keys_saved=stats.keys_saved + self._unstored_keys + self.savings.pending,
            words_learned=stats.words_learned,
            smoothing=self.settings.smoothing,
            model="English" if is_english else self.settings.model or "English",
            neural=self._predictor is not None and self._predictor.uses_neural,
            neural_installed=paths.neural_record().exists(),
            profile=str(paths.profile_folder()),
        )

    def shutdown(self) -> None:
        """Closes all documents, and saves what they taught."""
        try:
            self.savings.conclude()
            for document in self.documents:
                self.close(document.uri)
        finally:
            self.profile.close()  # First, since editors do not wait long.
            self._background.shutdown()
            if self._predictor:
                self._predictor.close()

    def _locate(self, uri: str, offset: int) -> tuple[Document, Context] | None:
        document = self.documents.get(uri)
        if document is None or document.composing or not self.settings.enabled:
            return None
        context = context_at(document.text, offset)
        return (document.text, context) if context else None

    def _note_offer(self, uri: str, context: Context, texts: list[str]) -> int:
        """So that accepting one of the texts counts as keys saved, and not as a paste."""
        document, start = self.documents.get(uri), context.place.start
        assert document
        document.learner.offered(start, texts)
        return self.savings.offered(document.text, start, len(context.prefix), texts)

    def _learning_state(self, uri: str | None = None) -> str:
        state = self.profile.learning_state(self.settings)
        return "excluded" if state == "on" and uri and self.documents.is_excluded(uri) else state

    def _is_common(self, key: str) -> bool:
        return self._predictor is not None and self._predictor.model.id_of(key) is not None

    def _count_keys(self, keys: int) -> None:
        if self.settings.may_learn:
            self.profile.add_keys_saved(keys)
        else:
            self._unstored_keys += keys
