"""`foreword try`: type in the terminal with live suggestions, then see how they did."""

import sys
from collections.abc import Iterator

import click
import msgspec
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document as Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from foreword import paths
from foreword.configuration import flatten
from foreword.errors import ForewordError
from foreword.evaluation.sample import word_spans
from foreword.predictor import Predictor
from foreword.profile.profile import Profile
from foreword.text.context import context_at
from foreword.text.document import Document
from foreword.text.tokens import key
from foreword_server.cli.options import chosen_settings, settings_options, warn
from foreword_server.cli.tables import print_table

HELP = "Tab accepts, the arrows choose, Ctrl-D ends. Nothing is learned here."
UNRELATED_SETTINGS = (
    "enabled",
    "openThreshold",
    "learning",
    "phrases",
    "personal.max",
    "personal.sync",
)


class Suggestions(Completer):
    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor

    def get_completions(self, document: Buffer, _: CompleteEvent) -> Iterator[Completion]:
        text = Document(document.text)
        if context := context_at(text, document.cursor_position):
            for each in self._predictor.complete(text, context):
                detail = f"{each.percentage} {each.source}"
                yield Completion(each.word, -len(context.prefix), display_meta=detail)


@click.command("try")
@settings_options
def command(model: str | None, assignments: tuple[str, ...]) -> None:
    """Type with live suggestions. On leaving, see each word's rank before its first letter."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise ForewordError("`foreword try` needs a terminal. In a script, use `foreword predict`.")
    settings = chosen_settings(model, assignments, patient=False)
    profile = Profile(paths.profile_folder(), settings.personal, warn)
    with Predictor(settings, profile=profile) as predictor:
        text = _let_writer_type(predictor)
        ranks = [
            (text[start:end], _rank(predictor, text, start, end)) for start, end in word_spans(text)
        ]
    values = flatten(msgspec.to_builtins(settings))
    shown = [name for name in values if not name.startswith(UNRELATED_SETTINGS)]
    print_table(
        ("Setting", "Value"), [(n, msgspec.json.encode(values[n]).decode()) for n in shown], (0, 1)
    )
    click.echo()
    print_table(("Word", "Rank"), ranks)


def _let_writer_type(predictor: Predictor) -> str:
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

    session: PromptSession[str] = PromptSession(
        multiline=True,
        completer=Suggestions(predictor),
        complete_while_typing=True,
        key_bindings=keys,
        bottom_toolbar=HELP,
    )
    return session.prompt()


def _rank(predictor: Predictor, text: str, start: int, end: int) -> str:
    listed = [key(suggestion.word) for suggestion in predictor.suggest(text[:start])]
    word = key(text[start:end])
    return str(listed.index(word) + 1) if word in listed else "not listed"
