"""The border between LSP's positions and items, and the engine's offsets and suggestions.

Items are built as plain JSON: through lsprotocol's classes they took a fifth of a round trip.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import to_fs_path

from foreword import Phrase, Suggestion
from foreword.savings import keys_saved
from foreword.text.context import Context
from foreword.text.document import Document
from foreword.text.document.rope import Encoding, width_in
from foreword_server.lsp.names import ACCEPTED

Change = tuple[int, int, str]
Json = dict[str, object]

TEXT_KIND = types.CompletionItemKind.Text.value
CLOSING_MARKS = frozenset(",.;:!?)]”…")


class LineRange(NamedTuple):
    """Part of one line, in the editor's columns."""

    line: int
    start: int
    end: int


def path_of(uri: str) -> Path | None:
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return Path(path) if path else None


def is_automatic(params: types.CompletionParams) -> bool:
    """Whether the editor asks by itself, after a trigger character or to refresh its list."""
    context = params.context
    return context is not None and context.trigger_kind != types.CompletionTriggerKind.Invoked


@dataclass(frozen=True)
class Dialect:
    """Converts in the way that was agreed with this editor."""

    encoding: Encoding
    label_details: bool

    def offset(self, document: Document, position: types.Position) -> int:
        return document.offset(position.line, position.character, self.encoding)

    def changes(
        self, document: Document, events: Iterable[types.TextDocumentContentChangeEvent]
    ) -> Iterator[Change]:
        """Lazy, because each event's positions are in the text that the one before left."""
        for event in events:
            if isinstance(event, types.TextDocumentContentChangeWholeDocument):
                yield 0, len(document), event.text
            else:
                start = self.offset(document, event.range.start)
                end = self.offset(document, event.range.end)
                yield min(start, end), max(start, end), event.text

    def prefix_range(
        self, document: Document, context: Context, cursor: types.Position
    ) -> LineRange | None:
        """What a suggestion replaces. None if the cursor's line is not in the document."""
        line, start = cursor.line, context.place.start
        width = width_in(self.encoding, context.prefix)
        column = cursor.character - width
        if column < 0 or document.offset(line, column, self.encoding) != start:
            # The cursor is past the end of its line, which means at the end.
            line_start = document.offset(line, 0, self.encoding)
            if line_start > start:
                return None
            column = width_in(self.encoding, document.slice(line_start, start))
        return LineRange(line, column, column + width)

    def items(
        self, suggestions: Sequence[Suggestion], context: Context, span: LineRange, offer: int
    ) -> list[Json]:
        prefix, replaced, items = context.prefix, _range(span), []
        for rank, suggestion in enumerate(suggestions):
            word, detail = suggestion.word, f"{suggestion.percentage} {suggestion.source}"
            item: Json = {
                "label": word,
                "kind": TEXT_KIND,
                "detail": detail,
                "sortText": f"{rank:03}",
                # With the same filter text, no editor reorders the items or drops a typo's fix.
                "filterText": prefix,
                "textEdit": {"range": replaced, "newText": word},
                "command": _accept_hint(offer, word, prefix),
            }
            if self.label_details:
                item["labelDetails"] = {"description": detail}
            if word in CLOSING_MARKS and not prefix and context.place.lead.endswith(" "):
                # An edit of its own: editors would rank an item with a wider range anew.
                space = LineRange(span.line, span.start - 1, span.start)
                item["additionalTextEdits"] = [{"range": _range(space), "newText": ""}]
            items.append(item)
        return items


def ghost_text(phrase: Phrase, prefix: str, span: LineRange, offer: int) -> Json:
    hint = _accept_hint(offer, phrase.text, prefix)
    return {"insertText": phrase.text, "range": _range(span), "command": hint}


def _range(span: LineRange) -> Json:
    return {
        "start": {"line": span.line, "character": span.start},
        "end": {"line": span.line, "character": span.end},
    }


def _accept_hint(offer: int, text: str, prefix: str) -> Json:
    arguments = [offer, keys_saved(text, len(prefix))]
    return {"title": "Accepted", "command": ACCEPTED, "arguments": arguments}
