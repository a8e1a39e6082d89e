"""The terms of the other open documents, and of the workspace's files."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

from foreword.editing.open_document import OpenDocument
from foreword.model.store import Model
from foreword.project.terms import TermFinder, Uses
from foreword.project.workspace import Workspace
from foreword.settings import Settings
from foreword.suggest.terms import TermList

MOST_DOCUMENTS, CHARACTERS_READ = 20, 100_000
REFRESH_SECONDS = 30


class Project:
    def __init__(self) -> None:
        self._folders: list[Path] = []
        self._basis: tuple[Sequence[str], Model] | None = None
        """The excluded files and the model. None while the project's words are off."""
        self._workspace: Workspace | None = None
        self._next_refresh = 0.0
        self._finder: TermFinder | None = None
        self._counts: WeakKeyDictionary[OpenDocument, tuple[int, Uses]] = WeakKeyDictionary()
        """Each open document's version when it was last read, and its counts of terms."""
        self._current: OpenDocument | None = None
        self._open_terms: TermList | None = None

    def configure(self, settings: Settings, model: Model | None) -> None:
        is_on = settings.enabled and settings.project_words
        basis = (settings.learning.exclude, model) if is_on and model else None
        if basis != self._basis:
            self._basis = basis
            self._restart()

    def set_folders(self, folders: Iterable[Path]) -> None:
        """An editor that was started in the home folder, or above it, has no project."""
        home = Path.home().resolve()
        self._folders = [each for each in folders if not home.is_relative_to(each.resolve())]
        self._restart()

    def refresh(self) -> None:
        """Call it when a document is opened or closed."""
        self._current = None
        if self._workspace and time.monotonic() > self._next_refresh:
            self._next_refresh = time.monotonic() + REFRESH_SECONDS
            self._workspace.refresh()

    def edited(self, document: OpenDocument) -> None:
        if document is not self._current:
            self._current = None

    def terms_for(self, current: OpenDocument, documents: Iterable[OpenDocument]) -> list[TermList]:
        if self._basis is None or current.field:
            return []
        if current is not self._current:
            others = [d for d in documents if not (d is current or d.excluded or d.field)]
            self._current, self._open_terms = current, self._terms_of(others, self._basis[1])
        lists = self._open_terms, self._workspace and self._workspace.terms
        return [each for each in lists if each]

    def close(self) -> None:
        if self._workspace:
            self._workspace.close()

    def _restart(self) -> None:
        self.close()
        self._workspace = None
        if self._basis and self._folders:
            self._workspace = Workspace(self._folders, *self._basis)
        self._finder, self._next_refresh = None, 0
        self._counts.clear()
        self.refresh()

    def _terms_of(self, documents: list[OpenDocument], model: Model) -> TermList | None:
        if not (documents := documents[-MOST_DOCUMENTS:]):
            return None
        finder = self._finder = self._finder or TermFinder(model)
        for document in documents:
            if self._counts.get(document, (None,))[0] != document.version:
                start = max(document.cursor - CHARACTERS_READ // 2, 0)
                prose = document.text.prose(start, start + CHARACTERS_READ)
                self._counts[document] = document.version, finder.count(prose)
        return finder.term_list(self._counts[document][1] for document in documents)
