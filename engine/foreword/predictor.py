"""The library's front door."""

import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar, get_args

from foreword import paths
from foreword.configuration import checked_settings, resolve_settings
from foreword.errors import ForewordError, Notify
from foreword.languages import Languages
from foreword.model.bundled import model_folder, open_model
from foreword.model.folder import store_name
from foreword.model.store import Model
from foreword.profile.profile import Profile
from foreword.settings import Settings
from foreword.suggest.completer import Completer
from foreword.suggest.estimator import Stage
from foreword.suggest.lexicon import is_whole_word
from foreword.suggest.mlp import fitted_mlp
from foreword.suggest.phrases import Phrase, ghost_text
from foreword.suggest.popup import Popup, popup
from foreword.suggest.request import Request
from foreword.suggest.suggester import Suggestion
from foreword.suggest.terms import TermList
from foreword.text.context import Context, Place, context_at
from foreword.text.document import Document, difference
from foreword.text.markup import Markup

if TYPE_CHECKING:
    from foreword.suggest.sources.neural import NeuralSource

T = TypeVar("T")


class Predictor:
    """Suggests words from the model, the writer's profile and the text itself.

    It reads the profile and never adds to it. Use one object from one thread at a time.

    Without `settings`, those of `config.toml` apply. Without `profile`, the user's is opened.
    A model that cannot be used raises ForewordError; but given `notify`, the predictor reports
    the fault there and goes on with the English model.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        profile: Profile | None = None,
        notify: Notify | None = None,
    ) -> None:
        self._falls_back = notify is not None
        self._notify = notify or _warn
        if settings is None:
            settings, faults = resolve_settings()
            for fault in faults:
                self._notify(fault)
        self.settings = settings = checked_settings(settings)
        self._owns_profile = profile is None
        self.profile = profile or Profile(paths.profile_folder(), settings.personal, self._notify)
        self._neural: NeuralSource | None = None
        self._neural_record = paths.neural_record()
        self._neural_install: int | None = None
        self._use(self._open(settings.model))
        self._text, self._document = "", Document()

    @property
    def model(self) -> Model:
        """The one that the setting `model` names. Added languages stand beside English."""
        return self._completer.model

    @property
    def uses_neural(self) -> bool:
        """Whether a neural model is installed, switched on, and not known to be broken."""
        self._link_neural()
        return self._neural is not None and not self._neural.network.has_failed

    def configure(self, settings: Settings) -> None:
        """Takes effect with the next call."""
        settings = checked_settings(settings)
        model = self._open(settings.model) if settings.model != self.settings.model else None
        self.settings = settings
        if model:
            self._use(model)
        self.profile.configure(settings.personal)
        self._link_neural()

    def suggest(
        self, text_before_cursor: str, limit: int | None = None, *, markup: Markup = "markdown"
    ) -> list[Suggestion]:
        """The best words to finish the text with, or to follow it if it ends in a space."""
        if markup != self._document.markup:
            if markup not in get_args(Markup):
                raise ForewordError(f"The markup must be one of {', '.join(get_args(Markup))}.")
            self._text, self._document = "", Document("", markup)
        self._document.replace(*difference(self._text, text_before_cursor))
        self._text = text_before_cursor
        context = context_at(self._document, len(text_before_cursor))
        return self.complete(self._document, context, limit) if context else []

    def complete(
        self, document: Document, context: Context, limit: int | None = None
    ) -> list[Suggestion]:
        """As `suggest`, anywhere in a document. Each word replaces the context's prefix."""
        question = partial(Completer.complete, limit=self._length(limit))
        return self._ask(document, context, question) or []

    def popup(
        self, document: Document, context: Context, limit: int | None, terms: Sequence[TermList]
    ) -> Popup | None:
        """As `complete`, with a likely phrase and the words of a project."""
        return self._ask(document, context, partial(popup, limit=self._length(limit)), terms)

    def phrase(
        self,
        document: Document,
        context: Context,
        terms: Sequence[TermList] = (),
        *,
        always: bool = False,
    ) -> Phrase | None:
        """Ghost text for the cursor, if anything is likely enough or it is `always` wanted."""
        question = partial(ghost_text, always=always)
        return None if context.suffix else self._ask(document, context, question, terms)

    def anticipate(self, document: Document, offset: int) -> None:
        """Tells of an edit that left the cursor at `offset`, so that slow work can start."""
        if self._neural and self.settings.enabled:
            context = context_at(document, offset)
            if context and self._choose(context)[0] is self._completer:
                self._neural.anticipate(document, context)

    def knows(self, key: str) -> bool:
        """Whether it is a word of any model in use, and not likelier to be the start of one."""
        models = self._languages.models if self._languages else [self.model]
        return any(is_whole_word(model, key) for model in models)

    def close(self) -> None:
        """A profile that the caller gave stays open."""
        self._unlink_neural()
        if self._owns_profile:
            self.profile.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _length(self, limit: int | None) -> int:
        if limit is not None and limit < 0:
            raise ForewordError(f"The limit cannot be {limit}: ask for 0 suggestions or more.")
        return self.settings.max_suggestions if limit is None else limit

    def _ask(
        self,
        document: Document,
        context: Context,
        question: Callable[[Completer, Request], T],
        terms: Sequence[TermList] = (),
    ) -> T | None:
        if not self.settings.enabled:
            return None
        self.profile.refresh()
        if not context.prefix:
            if _store_of(self.settings.model) not in (self._store, None):
                self._use(self._open(self.settings.model))
            self._link_neural()
        if self._languages:
            self._languages.refresh()
        completer, place = self._choose(context)
        deadline = time.monotonic() + self.settings.neural.budget_ms / 1000
        request = Request(document, place, context.prefix, self.settings, deadline, terms)
        try:
            return question(completer, request)
        except ForewordError as damage:
            english = self._english_after(damage)
            if self._languages and completer is not self._completer:
                self._languages.drop(completer)
            else:
                self._use(english)
            return question(self._completer, request)

    def _choose(self, context: Context) -> tuple[Completer, Place]:
        if self._languages:
            return self._languages.choose(context)
        return self._completer, context.place

    def _open(self, name: str) -> Model:
        store = _store_of(name)
        try:
            model = open_model(name)
        except ForewordError as error:
            model = self._english_after(error)
        self._store = store
        """What the folder held, usable or not. A build that changes it is taken up."""
        return model

    def _english_after(self, error: ForewordError) -> Model:
        if not self._falls_back:
            raise error
        english = open_model("")
        self._notify(f"{error} The English model is used instead.")
        return english

    def _use(self, model: Model) -> None:
        self._unlink_neural()
        self._completer = Completer(model, self.profile)
        is_pinned = bool(self.settings.model)
        self._languages = (
            None if is_pinned else Languages(self._completer, self.profile, self._notify)
        )
        self._link_neural()

    def _link_neural(self) -> None:
        """Takes up a model as soon as it is installed, and drops one that is switched off."""
        install = _installed_at(self._neural_record) if self.settings.neural.enabled else None
        if install != self._neural_install:
            self._unlink_neural()
            if install:
                from foreword.suggest.sources.neural import NeuralSource, network_suits

                if network_suits(self.model):
                    self._neural = NeuralSource(self._completer.suggester.lexicon, self._notify)
                    stage = Stage([self._neural], fitted_mlp("neural-blend"))
                    self._completer.suggester.estimator.letter_stages = [stage]
        self._neural_install = install

    def _unlink_neural(self) -> None:
        self._neural_install = None
        if self._neural:
            self._neural.close()
            self._neural, self._completer.suggester.estimator.letter_stages = None, []


def _store_of(model: str) -> str | None:
    folder = model_folder(model)
    return store_name(folder) if folder else None


def _installed_at(record: Path) -> int | None:
    """When the neural model was installed, if one is."""
    try:
        return record.stat().st_mtime_ns
    except OSError:
        return None


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=2)
