"""Our copies of the editor's documents. A copy that may be wrong is dropped."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from foreword.editing.open_document import Edit, OpenDocument
from foreword.errors import ForewordError, Notify
from foreword.learning import Clipboard, EditLearner
from foreword.learning.fields import field_of
from foreword.learning.privacy import is_excluded, pattern_faults
from foreword.profile.profile import Profile
from foreword.settings import Settings
from foreword.text.document import Document
from foreword.text.markup import Markup

_MOST_CLOSED = 4


class Documents:
    def __init__(self, profile: Profile, notify: Notify, is_common: Callable[[str], bool]) -> None:
        self._is_common = is_common
        self._profile = profile
        self._notify = notify
        self._settings = Settings()
        self._open: dict[str, OpenDocument] = {}
        self._lost: dict[str, tuple[Markup, Path | None]] = {}
        self._closed: deque[OpenDocument] = deque(maxlen=_MOST_CLOSED)
        """Save As to a secret name must undo their learning, but may close them first."""
        self._clipboard = Clipboard()
        self._last_edited = ""

    def __iter__(self) -> Iterator[OpenDocument]:
        return iter(list(self._open.values()))

    def get(self, uri: str) -> OpenDocument | None:
        return self._open.get(uri)

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        for fault in pattern_faults(settings.learning.exclude):
            self._notify(fault)
        for document in self:
            was_excluded, document.excluded = document.excluded, self.is_excluded(document.uri)
            if document.excluded and not was_excluded:
                self._clipboard.keep_private(document.text.slice())

    def is_excluded(self, uri: str) -> bool:
        learning, field = self._settings.learning, field_of(uri)
        if field and (self.is_disabled(uri) or not field.may_teach(learning.applications)):
            return True
        return is_excluded(uri, learning.exclude)

    def is_disabled(self, uri: str) -> bool:
        field = field_of(uri) if self._settings.disabled_in else None
        return field is not None and field.may_be_among(self._settings.disabled_in)

    def open(self, uri: str, text: str, markup: Markup, path: Path | None) -> None:
        self.close(uri)
        self._start(uri, text, markup, path)

    def edit(self, uri: str, edits: Iterable[Edit], learning: bool) -> OpenDocument | None:
        document = self._open.get(uri)
        if document is None:
            return None
        if uri != self._last_edited and (left := self._open.get(self._last_edited)):
            left.settle()  # Its private words must be known before they are pasted here.
        self._last_edited = uri
        was_empty = not len(document.text)
        try:
            document.apply(edits, learning)
        except ForewordError as error:
            self.lose(uri, str(error))
            return None
        except Exception:
            self.lose(uri, "An edit could not be applied.")
            raise
        if was_empty:  # VS Code's Save As opens an empty file, and then fills it.
            self._protect_secrets(document)
        return document

    def saved(self, uri: str) -> None:
        if document := self._open.get(uri):
            if not document.composing:
                document.learner.saved()
            self._protect_secrets(document)

    def saved_as(self, uri: str, new_uri: str) -> None:
        if self.is_excluded(new_uri):
            self._unlearn(lambda document: document.uri == uri)

    def close(self, uri: str) -> None:
        self._lost.pop(uri, None)
        if document := self._open.pop(uri, None):
            document.learner.close()
            if document.learner.taught:
                self._closed.append(document)

    def lose(self, uri: str, reason: str) -> None:
        """Drops a copy that may differ from the editor's. What it has taught is kept."""
        if document := self._open.pop(uri, None):
            self._mark_lost(uri, document.text.markup, document.path, reason)
            document.learner.close()

    def recover(self, uri: str, text: str) -> None:
        """Opens a lost document again, given its whole text."""
        if uri in self._lost:
            self._start(uri, text, *self._lost[uri])

    def _start(self, uri: str, text: str, markup: Markup, path: Path | None) -> None:
        try:
            copy = Document(text, markup)
        except ForewordError as error:
            self._mark_lost(uri, markup, path, str(error))
        else:
            learner = partial(
                EditLearner,
                copy,
                self._profile,
                path,
                self._clipboard,
                self._is_common,
                reports_sending=field_of(uri) is not None,
            )
            self._open[uri] = OpenDocument(uri, path, copy, self.is_excluded(uri), learner)
            self._lost.pop(uri, None)
            self._protect_secrets(self._open[uri])

    def _protect_secrets(self, document: OpenDocument) -> None:
        """Keeps an excluded file's words unlearned, even if typed before it got that name."""
        if document.excluded and not document.field and (text := document.text.slice()).strip():
            self._clipboard.keep_private(text)
            self._unlearn(lambda other: other is not document and _has_same_words(other.text, text))

    def _unlearn(self, is_secret: Callable[[OpenDocument], bool]) -> None:
        for document in filter(is_secret, [*self, *self._closed]):
            document.learner.disown()
            self._clipboard.removals.clear()
            self._clipboard.keep_private(document.text.slice())

    def _mark_lost(self, uri: str, markup: Markup, path: Path | None, reason: str) -> None:
        if uri not in self._lost:
            name = path.name if path else uri
            self._notify(f"{reason} There are no suggestions in {name} until it is opened again.")
        self._lost[uri] = markup, path


def _has_same_words(document: Document, text: str) -> bool:
    """Whether both are the same but for white space, which saving may change."""
    return len(document) <= 2 * len(text) and document.slice().split() == text.split()
