"""A self-contained page that shows the suggestions at a place: a table, bars and a word cloud."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from foreword.suggest.completer import SHORTCUT
from foreword.suggest.popup import PHRASE
from foreword.suggest.suggester import Suggestion

CLOUD_WORDS = 50
QUOTED_CHARACTERS = 300
TEMPLATE = Path(__file__).parent / "data" / "explanation.html"


def explanation_page(
    text_before_cursor: str, listed: Sequence[Suggestion], longer_list: Sequence[Suggestion]
) -> str:
    """`listed` makes the table and its bars, and the words of `longer_list` make the cloud."""
    cut = "…" * (len(text_before_cursor) > QUOTED_CHARACTERS)
    words = [each for each in longer_list if each.source not in (PHRASE, SHORTCUT)][:CLOUD_WORDS]
    return Template(TEMPLATE.read_text(encoding="utf-8")).substitute(
        text=escape(cut + text_before_cursor[-QUOTED_CHARACTERS:]),
        state="some" if listed else "none",
        rows="\n".join(_row(suggestion, _top(listed)) for suggestion in listed),
        cloud="\n".join(_cloud(words, _top(words))),
    )


def _top(suggestions: Sequence[Suggestion]) -> float:
    return max((suggestion.probability for suggestion in suggestions), default=1)


def _row(suggestion: Suggestion, top: float) -> str:
    word, probability, source = suggestion
    bar = f'<div class="bar {_kind(source)}" style="width:{probability / top:.1%}"></div>'
    cells = escape(word), escape(suggestion.percentage), escape(source), bar
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _cloud(suggestions: Sequence[Suggestion], top: float) -> list[str]:
    """A word's area follows its probability, and the best words stand in the middle."""
    words = [
        f'<span class="{_kind(source)}" title="{probability:.2%}, {escape(source)}" '
        f'style="font-size:{0.8 + 2.8 * (probability / top) ** 0.5:.2f}em">{escape(word)}</span>'
        for word, probability, source in suggestions
    ]
    return words[1::2][::-1] + words[::2]


def _kind(source: str) -> str:
    return source if source in ("profile", "document") else "model"
