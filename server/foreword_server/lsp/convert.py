"""The border between LSP's positions and items, and the engine's offsets and suggestions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from foreword import Phrase, Suggestion
from foreword.text.context import Context
from foreword.text.document import Document
from foreword.text.rope import Encoding
from foreword_server.lsp.names import ACCEPTED
from foreword_server.lsp.savings import keys_saved

Change = tuple[int, int, str]
CLOSING_MARKS = frozenset(",.;:!?)]”…")
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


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
    ) -> types.Range | None:
        """What a suggestion replaces. None if the cursor's line is not in the document."""
        line, start, width = cursor.line, context.place.start, self._width(context.prefix)
        column = cursor.character - width
        if column < 0 or document.offset(line, column, self.encoding) != start:
            # The cursor is past the end of its line, which means at the end.
            line_start = document.offset(line, 0, self.encoding)
            if line_start > start:
                return None
            column = self._width(document.slice(line_start, start))
        return types.Range(
            start=types.Position(line=line, character=column),
            end=types.Position(line=line, character=column + width),
        )

    def _width(self, text: str) -> int:
        codec, unit = CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // unit

    def items(
        self, suggestions: Sequence[Suggestion], context: Context, span: types.Range, offer: int
    ) -> list[types.CompletionItem]:
        prefix, items = context.prefix, []
        for rank, suggestion in enumerate(suggestions):
            word = suggestion.word
            detail = f"{_percent(suggestion.probability)} {suggestion.source}"
            item = types.CompletionItem(
                label=word,
                kind=types.CompletionItemKind.Text,
                detail=detail,
                sort_text=f"{rank:03}",
                # With the same filter text, no editor reorders the items or drops a typo's fix.
                filter_text=prefix,
                text_edit=types.TextEdit(range=span, new_text=word),
                command=_accept_hint(offer, word, prefix),
            )
            if self.label_details:
                item.label_details = types.CompletionItemLabelDetails(description=detail)
            if word in CLOSING_MARKS and not prefix and context.place.lead.endswith(" "):
                item.additional_text_edits = [_space_removal(span.start)]
            items.append(item)
        return items


def ghost_text(
    phrase: Phrase, prefix: str, span: types.Range, offer: int
) -> types.InlineCompletionItem:
    hint = _accept_hint(offer, phrase.text, prefix)
    return types.InlineCompletionItem(insert_text=phrase.text, range=span, command=hint)


def _space_removal(cursor: types.Position) -> types.TextEdit:
    """An edit of its own: an item with a wider range than the others would be ranked anew."""
    space = types.Position(line=cursor.line, character=cursor.character - 1)
    return types.TextEdit(range=types.Range(start=space, end=cursor), new_text="")


def _accept_hint(offer: int, text: str, prefix: str) -> types.Command:
    arguments = [offer, keys_saved(text, len(prefix))]
    return types.Command(title="Accepted", command=ACCEPTED, arguments=arguments)


def _percent(probability: float) -> str:
    return f"{probability:.1%}" if probability >= 0.001 else "<0.1%"
