"""One writer's open documents. This is where predicting and learning meet."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from foreword import own_words, paths, switches
from foreword.editing.documents import Documents
from foreword.editing.offers import Offer, Spot, spare_space, spot_at
from foreword.editing.open_document import Edit, OpenDocument
from foreword.editing.savings import Savings, keys_saved
from foreword.errors import ForewordError, Notify
from foreword.explanation import CLOUD_WORDS, QUOTED_CHARACTERS, explanation_page
from foreword.model.bundled import is_bundled
from foreword.predictor import Predictor
from foreword.profile.forgotten import single_word
from foreword.profile.profile import Profile
from foreword.project.project import Project
from foreword.settings import Settings
from foreword.suggest.completer import SHORTCUT
from foreword.suggest.phrases import Phrase
from foreword.suggest.popup import Popup, filter_automatic
from foreword.suggest.terms import TermList
from foreword.text.document import Document
from foreword.text.document.rope import Encoding, width_in
from foreword.text.markup import markup_of

# With what a caller needs to convert an editor's positions, and to count keys.
__all__ = [
    "SHORTCUT",
    "Document",
    "Edit",
    "Encoding",
    "Offer",
    "Popup",
    "Session",
    "Status",
    "keys_saved",
    "width_in",
]

T = TypeVar("T")

NOT_LEARNING = {
    "off": "Learning is switched off in the settings.",
    "paused": "Learning is paused. Resume it first.",
    "excluded": "This file is excluded from learning.",
}


class Status(Struct, rename="camel"):
    enabled: bool
    learning: str
    keys_saved: int
    words_learned: int
    smoothing: str
    model: str
    neural: bool
    neural_installed: bool
    neural_available: bool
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
        self.project = Project()
        self._background = ThreadPoolExecutor(max_workers=1)  # Compaction can take seconds.
        self._predictor: Predictor | None = None  # None while no model can be opened.
        self._unstored_keys = 0
        self._last_offered_in: OpenDocument | None = None
        self._has_runtime = find_spec("onnxruntime") is not None
        self._notify = notify
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self.settle()
        self.settings = settings
        self.documents.configure(settings)
        try:
            if self._predictor is None:
                self._predictor = Predictor(settings, profile=self.profile, notify=self._notify)
            else:
                self._predictor.configure(settings)
        except ForewordError as error:
            if self._notify is None:
                raise
            self._notify(str(error))
        self.project.configure(settings, self._predictor.model if self._predictor else None)

    def open(self, uri: str, text: str = "", language: str = "", path: Path | None = None) -> None:
        """`text` is not learned. `language` is a markup or an editor's language id.

        `path` is the document's file, by which a reload is told from typing.
        """
        self.documents.open(uri, text, markup_of(uri, language), path)
        self.project.refresh()

    def edit(self, uri: str, edits: Iterable[Edit]) -> None:
        """Applies edits that came together, each before the next is read."""
        document = self.documents.edit(uri, edits, self._learning_state() == "on")
        if document is None:
            return
        self.project.edited(document)
        if taken := self.savings.edited(document.text):
            document.accepted = [taken]
        if self._predictor and not document.composing:
            self._predictor.anticipate(document.text, document.cursor)
        if not document.mid_word:
            document.settle()

    def complete(
        self, uri: str, offset: int, limit: int | None = None, *, automatic: bool = False
    ) -> Offer[Popup] | None:
        """None outside prose. An `automatic` list, which the writer did not ask for, is shorter."""

        def listed(predictor: Predictor, spot: Spot, terms: Sequence[TermList]) -> Popup | None:
            found = predictor.popup(spot.text, spot.context, limit, terms)
            if found and automatic:
                threshold = 0 if spot.is_chained else self.settings.open_threshold
                return found._replace(items=filter_automatic(found, spot.context, threshold))
            return found

        offer = self._offer(uri, offset, listed, lambda found: [each.word for each in found.items])
        if offer and (document := self.documents.get(uri)):
            shortcuts = [item.word for item in offer.content.items if item.source == SHORTCUT]
            if shortcuts:
                document.shortcuts.append((offer.spot.start, shortcuts))
        return offer

    def phrase(self, uri: str, offset: int) -> Offer[Phrase] | None:
        """Ghost text, if any is likely enough."""

        def ghost(predictor: Predictor, spot: Spot, terms: Sequence[TermList]) -> Phrase | None:
            return predictor.phrase(spot.text, spot.context, terms, always=spot.is_chained)

        return self._offer(uri, offset, ghost, lambda phrase: [phrase.text])

    def accepted(self, number: int, keys: int) -> None:
        """The editor says that an item of this offer was taken, and saved so many keys."""
        self.savings.accepted(number, keys)
        if document := self._last_offered_in:
            document.accepted = [text for _, texts in document.learner.offers for text in texts]

    def spare_space(self, uri: str, offset: int, key: str) -> int | None:
        """The space that `autoSpace` added, if the key just typed at `offset` takes it back."""
        document = self.documents.get(uri)
        return spare_space(document, offset, key) if document and self.settings.auto_space else None

    def explain(self, uri: str, offset: int) -> str:
        """An HTML page that shows the list at this offset, and where each word comes from."""
        longer, listed = self.complete(uri, offset, CLOUD_WORDS), self.complete(uri, offset)
        if not (longer and listed):
            raise ForewordError("There are no suggestions at this place.")
        before = listed.spot.text.slice(offset - QUOTED_CHARACTERS - 1, offset)
        return explanation_page(before, listed.content.items, longer.content.items)

    def close(self, uri: str) -> None:
        self.documents.close(uri)
        self.project.refresh()

    def settle(self) -> None:
        """Gives the profile all finished words that it does not have yet."""
        for document in self.documents:
            document.settle()

    def forget(self, word: str) -> Future[bool]:
        """Hides the word at once. The future is done when no file of the profile holds it.

        Its result tells whether the profile or the model knew the word.
        """
        self.settle()
        key = single_word(word)
        was_known = bool(self.profile.uses(key)) or self._is_common(key)
        erase = self.profile.begin_forgetting(word)
        return self._background.submit(lambda: erase() or was_known)

    def add_word(self, word: str) -> None:
        own_words.add_word(word, self.profile)

    remove_word = staticmethod(own_words.remove_word)
    enable_in = staticmethod(switches.enable_in)
    learn_in = staticmethod(switches.learn_in)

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
            from foreword.readers.reader import prose_in  # Slow to import, and seldom needed.

            text, markup = prose_in(path), "plain"
        else:
            raise ForewordError(f"{uri} is neither an open document nor a file.")
        return self._background.submit(self.profile.begin_learning(text, markup))

    def status(self, uri: str | None = None) -> Status:
        self.profile.refresh()
        stats = self.profile.stats()
        # English is also the fallback for a model that cannot be used.
        is_english = not self._predictor or is_bundled(self._predictor.model)
        return Status(
            enabled=self.settings.enabled and not self.documents.is_disabled(uri or ""),
            learning=self._learning_state(uri),
            keys_saved=stats.keys_saved + self._unstored_keys + self.savings.pending,
            words_learned=stats.words_learned,
            smoothing=self.settings.smoothing,
            model="English" if is_english else self.settings.model or "English",
            neural=self._predictor is not None and self._predictor.uses_neural,
            neural_installed=paths.neural_record().exists(),
            neural_available=self._has_runtime,
            profile=str(paths.profile_folder()),
        )

    def shutdown(self) -> None:
        """Closes all documents, and saves what they taught."""
        try:
            self.project.close()
            self.savings.conclude()
            for document in self.documents:
                self.documents.close(document.uri)
        finally:
            self.profile.close()  # First, since editors do not wait long.
            self._background.shutdown()
            if self._predictor:
                self._predictor.close()

    def _offer(
        self,
        uri: str,
        offset: int,
        predict: Callable[[Predictor, Spot, Sequence[TermList]], T | None],
        texts_of: Callable[[T], list[str]],
    ) -> Offer[T] | None:
        document = self.documents.get(uri)
        if not (document and self._predictor) or document.composing:
            return None
        if self.documents.is_disabled(uri):
            return None
        terms = self.project.terms_for(document, self.documents)
        with spot_at(document, offset, self.settings.auto_space) as spot:
            content = spot and predict(self._predictor, spot, terms)
        if not (spot and content):
            return None
        # So that accepting one of the texts counts as keys saved, and not as a paste.
        texts = list(map(spot.insertion, texts_of(content)))
        document.learner.offers.append((spot.start, texts))
        self._last_offered_in = document
        number = self.savings.offered(document.text, spot.start, len(spot.context.prefix), texts)
        return Offer(content, spot, number)

    def _learning_state(self, uri: str | None = None) -> str:
        state = self.profile.learning_state(self.settings)
        return "excluded" if state == "on" and uri and self.documents.is_excluded(uri) else state

    def _is_common(self, key: str) -> bool:
        return self._predictor is not None and self._predictor.knows(key)

    def _count_keys(self, keys: int) -> None:
        if self.settings.may_learn:
            self.profile.add_keys_saved(keys)
        else:
            self._unstored_keys += keys
