"""One question to the suggester: all that its answer may depend on, besides the profile."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from foreword.settings import Settings
from foreword.suggest.terms import TermList
from foreword.text.context import Place
from foreword.text.document import Document
from foreword.text.tokens import tokenize


class Request(Struct, frozen=True):
    document: Document
    place: Place
    prefix: str
    """The letters of the word that are typed."""
    settings: Settings
    deadline: float = 0.0
    """The `time.monotonic()` after which a slow source is not waited for. 0: do not ask it."""
    terms: Sequence[TermList] = ()
    """The words of the project."""
    supposed: str = ""
    """Text that is taken to stand between the place and the word: ghost text so far, or "well-"."""

    def after(self, supposed: str, prefix: str = "") -> "Request":
        return replace(self, supposed=supposed, prefix=prefix)

    def supposed_place(self) -> Place:
        if not self.supposed:
            return self.place
        recent = (*self.place.recent, *tokenize(self.supposed.removesuffix("-"))[1:])
        return replace(self.place, recent=recent, lead=self.place.lead + self.supposed)
