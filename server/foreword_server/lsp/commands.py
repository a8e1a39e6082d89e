"""What `workspace/executeCommand` can do."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Annotated, Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from foreword import paths
from foreword.errors import ForewordError
from foreword.files import DEFAULT_ENCODING, read_limited
from foreword.model.bundled import is_bundled
from foreword.savings import LONGEST_ACCEPT
from foreword.session import Session
from foreword.text.document import LONGEST_DOCUMENT
from foreword.text.markup import markup_of
from foreword_server.lsp import names
from foreword_server.lsp.convert import path_of

NOT_LEARNING = {
    "off": "Learning is switched off in the settings.",
    "paused": "Learning is paused. Resume it first.",
    "excluded": "This file is excluded from learning.",
}


def forget(session: Session, word: str) -> Future[None]:
    session.settle()
    return session.background.submit(session.profile.begin_forgetting(word))


def allow(session: Session, word: str) -> None:
    session.profile.allow(word)


def pause(session: Session) -> None:
    session.settle()
    session.profile.pause()


def resume(session: Session) -> None:
    session.profile.resume()


def learn_file(session: Session, uri: str) -> Future[int]:
    """Learns the editor's text if the file is open, else the saved one. Returns the words."""
    if refusal := NOT_LEARNING.get(_learning(session, uri)):
        raise ForewordError(refusal)
    if document := session.documents.get(uri):
        return session.background.submit(document.begin_learning())
    if path := path_of(uri):
        text = "".join(read_limited(path, DEFAULT_ENCODING, LONGEST_DOCUMENT))
        return session.background.submit(session.profile.begin_learning(text, markup_of(uri)))
    raise ForewordError(f"{uri} is neither an open document nor a file.")


def status(session: Session, uri: str | None = None) -> dict[str, object]:
    session.profile.refresh()
    settings, stats = session.settings, session.profile.stats()
    return {
        "enabled": settings.enabled,
        "learning": _learning(session, uri),
        "keysSaved": stats.keys_saved + session.unstored_keys + session.savings.pending,
        "wordsLearned": stats.words_learned,
        "smoothing": settings.smoothing,
        "model": _model_name(session),
        "neural": settings.neural.enabled,
        "profile": str(paths.profile_folder()),
    }


def explain(session: Session, uri: str, cursor: "Cursor") -> str:
    """A page that shows the list at this place, and where each word comes from."""
    from foreword.explanation import CLOUD_WORDS, QUOTED_CHARACTERS, explanation_page

    found = session.locate(uri, types.Position(line=cursor.line, character=cursor.character))
    if found is None or session.predictor is None:
        raise ForewordError("There are no suggestions at this place.")
    text, context, _ = found
    end = context.place.start + len(context.prefix)
    before = text.slice(max(0, end - QUOTED_CHARACTERS - 1), end)
    listed = session.settings.max_suggestions
    suggestions = session.predictor.complete(text, context, max(CLOUD_WORDS, listed))
    return explanation_page(before, suggestions, listed)


def accepted(session: Session, offer: int, keys: int) -> None:
    session.savings.hinted(offer, keys)


def _model_name(session: Session) -> str:
    """English also stands in for a model that cannot be used."""
    name, predictor = session.settings.model, session.predictor
    return name if name and predictor and not is_bundled(predictor.model) else "English"


def _learning(session: Session, uri: str | None) -> str:
    state = session.profile.learning_state(session.settings)
    return "excluded" if state == "on" and uri and session.documents.is_excluded(uri) else state


Index = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]
Keys = Annotated[int, msgspec.Meta(ge=0, le=LONGEST_ACCEPT)]


class Cursor(msgspec.Struct):
    line: Index
    character: Index


# Each command's function, and the types of its arguments.
COMMANDS: dict[str, tuple[Callable[..., object], Any]] = {
    names.FORGET: (forget, tuple[str]),
    names.ALLOW: (allow, tuple[str]),
    names.PAUSE: (pause, tuple[()]),
    names.RESUME: (resume, tuple[()]),
    names.LEARN_FILE: (learn_file, tuple[str]),
    names.STATUS: (status, Annotated[list[str | None], msgspec.Meta(max_length=1)]),
    names.EXPLAIN: (explain, tuple[str, Cursor]),
    names.ACCEPTED: (accepted, tuple[int, Keys]),
}


def run(session: Session, name: str, arguments: Sequence[object] | None) -> object:
    if name not in COMMANDS:
        raise JsonRpcInvalidParams(f"There is no command {name}.")
    function, signature = COMMANDS[name]
    try:
        checked = msgspec.convert(arguments or (), signature)
    except msgspec.ValidationError as error:
        raise JsonRpcInvalidParams(f"Wrong arguments for {name}: {error}.") from None
    return function(session, *checked)
