"""Converts LSP's positions to the engine's offsets, and its suggestions to LSP's items.

Items are built as plain JSON: through lsprotocol's classes they took a fifth of a round trip.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from lsprotocol import types

from foreword import Phrase, Suggestion
from foreword.session import Document, Edit, Encoding, Offer, keys_saved, width_in
from foreword_server.lsp.names import ACCEPTED

Json = dict[str, object]

TEXT_KIND = types.CompletionItemKind.Text.value
CLOSING_MARKS = frozenset(",.;:!?)]”…")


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

    def items(
        self, offer: Offer[list[Suggestion]], document: Document, cursor: types.Position
    ) -> list[Json]:
        span = self._prefix_range(offer, document, cursor)
        if span is None:
            return []
        prefix, replaced, items = offer.context.prefix, _range(span), []
        for rank, suggestion in enumerate(offer.content):
            word, detail = suggestion.word, f"{suggestion.percentage} {suggestion.source}"
            item: Json = {
                "label": word,
                "kind": TEXT_KIND,
                "detail": detail,
                "sortText": f"{rank:03}",
                # With the same filter text, no editor reorders the items or drops a typo's fix.
                "filterText": prefix,
                "textEdit": {"range": replaced, "newText": word},
                "command": _accept_hint(offer, word),
            }
            if self.label_details:
                item["labelDetails"] = {"description": detail}
            if word in CLOSING_MARKS and not prefix and offer.context.place.lead.endswith(" "):
                # A separate edit, since editors re-rank an item whose range is wider.
                space = LineRange(span.line, span.start - 1, span.start)
                item["additionalTextEdits"] = [{"range": _range(space), "newText": ""}]
            items.append(item)
        return items

    def ghost_text(
        self, offer: Offer[Phrase], document: Document, cursor: types.Position
    ) -> list[Json]:
        span, text = self._prefix_range(offer, document, cursor), offer.content.text
        if span is None:
            return []
        return [{"insertText": text, "range": _range(span), "command": _accept_hint(offer, text)}]

    def _prefix_range(
        self, offer: Offer[Any], document: Document, cursor: types.Position
    ) -> LineRange | None:
        """What a suggestion replaces. None if the cursor's line is not in the document."""
        line, start = cursor.line, offer.context.place.start
        width = width_in(self.encoding, offer.context.prefix)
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
    arguments = [offer.number, keys_saved(text, len(offer.context.prefix))]
    return {"title": "Accepted", "command": ACCEPTED, "arguments": arguments}
