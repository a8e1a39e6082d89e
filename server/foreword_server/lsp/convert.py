"""Converts LSP's positions to the engine's offsets, and its suggestions to LSP's items.

Items are built as plain JSON: through lsprotocol's classes they took a fifth of a round trip.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from lsprotocol import types

from foreword import Phrase
from foreword.session import SHORTCUT, Document, Edit, Encoding, Offer, Popup, keys_saved, width_in
from foreword.settings import CLOSING_MARKS
from foreword_server.lsp.names import ACCEPTED

Json = dict[str, object]

TEXT_KIND = types.CompletionItemKind.Text.value
AS_IS = types.InsertTextMode.AsIs.value


class LineRange(NamedTuple):
    """Part of one line, in the editor's columns."""

    line: int
    start: int
    end: int


@dataclass(frozen=True)
class Converter:
    """Converts for one editor, by the capabilities that it gave in `initialize`."""

    encoding: Encoding
    label_details: bool

    def offset(self, document: Document, position: types.Position) -> int:
        return document.offset(position.line, position.character, self.encoding)

    def edits(
        self, document: Document, events: Iterable[types.TextDocumentContentChangeEvent]
    ) -> Iterator[Edit]:
        """Lazy, because each event's positions are in the text that the one before left."""
        for event in events:
            if isinstance(event, types.TextDocumentContentChangeWholeDocument):
                yield 0, len(document), event.text
            else:
                start = self.offset(document, event.range.start)
                end = self.offset(document, event.range.end)
                yield min(start, end), max(start, end), event.text

    def items(self, offer: Offer[Popup], document: Document, cursor: types.Position) -> list[Json]:
        span, spot = self._prefix_range(offer, document, cursor), offer.spot
        if span is None:
            return []
        prefix, replaced, items = spot.context.prefix, _range(span), []
        follows_space = not (prefix or spot.space_before) and spot.context.place.lead.endswith(" ")
        for rank, suggestion in enumerate(offer.content.items):
            word, text, detail = suggestion.word, spot.insertion(suggestion.word), suggestion.source
            if detail != SHORTCUT:
                detail = f"{suggestion.percentage} {detail}"
            item: Json = {
                "label": word,
                "kind": TEXT_KIND,
                "detail": detail,
                "sortText": f"{rank:03}",
                # With the same filter text, no editor reorders the items or drops a typo's fix.
                "filterText": prefix,
                "textEdit": {"range": replaced, "newText": text},
                "command": _accept_hint(offer, text),
            }
            if self.label_details:
                item["labelDetails"] = {"description": detail}
            if "\n" in text:
                item["insertTextMode"] = AS_IS
            if follows_space and word in CLOSING_MARKS:
                # A separate edit, since editors re-rank an item whose range is wider.
                space = LineRange(span.line, span.start - 1, span.start)
                item["additionalTextEdits"] = [{"range": _range(space), "newText": ""}]
            items.append(item)
        return items

    def ghost_text(
        self, offer: Offer[Phrase], document: Document, cursor: types.Position
    ) -> list[Json]:
        span = self._prefix_range(offer, document, cursor)
        text = offer.spot.insertion(offer.content.text)
        if span is None:
            return []
        return [{"insertText": text, "range": _range(span), "command": _accept_hint(offer, text)}]

    def removal(self, document: Document, offset: int, cursor: types.Position) -> Json:
        """Deletes one character, on the cursor's line or the one above."""
        line = cursor.line - (document.offset(cursor.line, 0, self.encoding) > offset)
        before = document.slice(document.offset(line, 0, self.encoding), offset)
        column = width_in(self.encoding, before)
        return {"range": _range(LineRange(line, column, column + 1)), "newText": ""}

    def _prefix_range(
        self, offer: Offer[Any], document: Document, cursor: types.Position
    ) -> LineRange | None:
        """What a suggestion replaces. None if the cursor's line is not in the document."""
        line, start = cursor.line, offer.spot.start
        width = width_in(self.encoding, offer.spot.context.prefix)
        column = cursor.character - width
        if column < 0 or document.offset(line, column, self.encoding) != start:
            # In LSP, a column past the end of a line means the end of that line.
            line_start = document.offset(line, 0, self.encoding)
            if line_start > start:
                return None
            column = width_in(self.encoding, document.slice(line_start, start))
        return LineRange(line, column, column + width)


def _range(span: LineRange) -> Json:
    return {
        "start": {"line": span.line, "character": span.start},
        "end": {"line": span.line, "character": span.end},
    }


def _accept_hint(offer: Offer[Any], text: str) -> Json:
    arguments = [offer.number, keys_saved(text, len(offer.spot.context.prefix))]
    return {"title": "Accepted", "command": ACCEPTED, "arguments": arguments}
