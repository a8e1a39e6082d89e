"""`foreword try`: type in the terminal with live suggestions, then see how they did."""

import sys
from collections.abc import Iterator

import click
import msgspec
from msgspec.structs import replace
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from foreword import paths
from foreword.configuration import flatten
from foreword.errors import ForewordError
from foreword.evaluation.sample import word_spans
from foreword.profile.profile import Profile
from foreword.session import Session
from foreword.settings import Learning
from foreword.text.tokens import key
from foreword_server.cli.options import chosen_settings, settings_options, warn
from foreword_server.cli.tables import print_table

URI = "untitled:try"
HELP = "Tab accepts, the arrows choose, Ctrl-D ends. Nothing is learned here."
UNRELATED_SETTINGS = (
    "enabled",
    "disabledIn",
    "autoSpace",
    "words",
    "shortcuts",
    "projectWords",
    "openThreshold",
    "learning",
    "phrases",
    "personal.max",
    "personal.sync",
)


class Suggestions(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        self._session.open(URI, document.text, "markdown")
        if offer := self._session.complete(URI, document.cursor_position):
            for each in offer.content.items:
                detail = f"{each.percentage} {each.source}"
                yield Completion(each.word, -len(offer.spot.context.prefix), display_meta=detail)


@click.command("try")
@settings_options
def command(model: str | None, assignments: tuple[str, ...]) -> None:
    """Type with live suggestions. On leaving, see each word's rank before its first letter."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise ForewordError("`foreword try` needs a terminal. In a script, use `foreword predict`.")
    settings = chosen_settings(model, assignments, patient=False)
    profile = Profile(paths.profile_folder(), settings.personal, warn)
    session = Session(replace(settings, learning=Learning(enabled=False)), profile=profile)
    try:
        text = _let_writer_type(session)
        ranks = [
            (text[start:end], _rank(session, text, start, end)) for start, end in word_spans(text)
        ]
    finally:
        session.shutdown()
    values = flatten(msgspec.to_builtins(settings))
    shown = [name for name in values if not name.startswith(UNRELATED_SETTINGS)]
    print_table(
        ("Setting", "Value"), [(n, msgspec.json.encode(values[n]).decode()) for n in shown], (0, 1)
    )
    click.echo()
    print_table(("Word", "Rank"), ranks)


def _let_writer_type(session: Session) -> str:
    keys = KeyBindings()

    @keys.add("tab")
    def accept(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if (state := buffer.complete_state) and state.current_completion:
            buffer.complete_state = None
        elif first := next(
            iter(buffer.completer.get_completions(buffer.document, CompleteEvent())), None
        ):
            buffer.apply_completion(first)

    @keys.add("c-c")
    @keys.add("c-d")
    def leave(event: KeyPressEvent) -> None:
        event.app.exit(result=event.current_buffer.text)

    prompt: PromptSession[str] = PromptSession(
        multiline=True,
        completer=Suggestions(session),
        complete_while_typing=True,
        key_bindings=keys,
        bottom_toolbar=HELP,
    )
    return prompt.prompt()


def _rank(session: Session, text: str, start: int, end: int) -> str:
    session.open(URI, text[:start], "markdown")
    offer = session.complete(URI, start)
    listed = [key(suggestion.word) for suggestion in offer.content.items] if offer else []
    word = key(text[start:end])
    return str(listed.index(word) + 1) if word in listed else "not listed"
