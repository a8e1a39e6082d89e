"""The Markdown masker against markdown-it-py: both must find the same words in random documents."""

import random
import re
from itertools import product

import pytest
from markdown_it import MarkdownIt

from foreword.text.markup import prose_of
from foreword.text.tokens import tokenize

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
WORD = re.compile(r"\bw[a-z]{4}\b")
# Each @ becomes a word that stands nowhere else.
INLINES = [
    *("@", "@ @", "@,", "*@*", "**@ @**", "_@_", "***@***", "~~@~~", "`@`", "`` @ ` @ ``", "(@)"),
    *("[@](@)", '[@ *@*](@ "@ @")', "[@](<@ @>)", "[`@` @](@(@))", "![@](@)", "[![@](@)](@)"),
    *("<https://@.example>", '<b title="@ > @">@</b>', "@ <!-- @ --> @", "\\*@\\*", "@ &amp; @"),
]
LEAVES = [
    *(
        "¶",
        "¶",
        "¶\n¶",
        "¶  \n¶",
        "¶\n      ¶",
        "¶ `@\n@` @",
        "# ¶",
        "### ¶ ##",
        "¶\n===",
        "¶\n---",
    ),
    *("***", "    @ @", "    @\n\n      - @", "```@\n@\n\n> @\n```", "~~~\n```\n@\n~~~~"),
    *("  ````\n@\n```\n@\n ````", "```\n@\n    ```\n@\n```", "¶\n```\n@\n```\n¶"),
    *("[@]: @", '[@]: @ "@"', '[@]: @\n  "@ @"', "[@]:\n  @\n  (@)", "[@]: @\n¶"),
    *("<!-- @\n\n@ -->", "<pre>\n@\n\n@\n</pre>", "| ¶ | ¶ |\n|---|:-:|\n| ¶ | ¶ |"),
]
MARKERS = ["- ", "* ", "+   ", "1. ", "12) ", " - "]


def blocks(chance, depth):
    return "\n\n".join(block(chance, depth) for _ in range(chance.randint(1, 3)))


def block(chance, depth):
    kind = chance.choice(["leaf", "leaf", "quote", "list"]) if depth else "leaf"
    if kind == "leaf":
        return chance.choice(LEAVES)
    if kind == "quote":
        return "\n".join(f"> {line}" for line in blocks(chance, depth - 1).split("\n"))
    marker = chance.choice(MARKERS)
    items = (f"¶\n\n{blocks(chance, depth - 1)}" for _ in range(chance.randint(1, 2)))
    listed = "\n".join(marker + item.replace("\n", "\n" + " " * len(marker)) for item in items)
    return f"{listed}\n\n¶"  # Else the next block would be read at another indent than it has.


def document(seed):
    chance = random.Random(seed)
    words = ("w" + "".join(letters) for letters in product("aeiou", "bdglmnprt", repeat=2))
    text = blocks(chance, 3)
    text = re.sub("¶", lambda _: " ".join(chance.choices(INLINES, k=chance.randint(1, 2))), text)
    text = re.sub("@", lambda _: next(words), text)
    return re.sub("(?m)^    ", "\t", text) if chance.random() < 0.3 else text


def text_of(tokens):
    for token in tokens:
        if token.type == "text" and "://" not in token.content:
            yield token.content
        yield from text_of(token.children or [])


@pytest.mark.parametrize("first_seed", [0, 200])
def test_the_same_words_are_prose(first_seed):
    for seed in range(first_seed, first_seed + 200):
        text = document(seed)
        found = list(filter(WORD.fullmatch, tokenize(prose_of(text, "markdown"))))
        assert found == WORD.findall(" ".join(text_of(PARSER.parse(text)))), f"{seed}:\n{text}"
