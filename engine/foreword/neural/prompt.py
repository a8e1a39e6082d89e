"""The text that the network reads: prose only, so that it can never spell out a secret."""

import re

from foreword.text.document import Document
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN, UNKNOWN
from foreword.text.tokens.runs import RunCache

# The text's left edge moves in steps, so that the network's cache stays good between them.
STEP = 2000
PLACEHOLDER = "X"

_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (f"[{BREAK}{HEADING} ]+\n", "\n"),
        (f"^ *{HEADING}+", "# "),
        (f"^ *{BREAK}+", "- "),
        (f" *[{BREAK}{HEADING}]+ *", "\n"),
        (f"{GAP}+(?: {GAP}+)*", PLACEHOLDER),
        ("\n{3,}", "\n\n"),
        # The network goes on in the style that it reads, and the lexicon's apostrophe is straight.
        (r"(?<=\w)’(?=\w)", "'"),
    ]
]
_RUN = re.compile(r"\S+")
_TOKENS = RunCache(2000)


def prompt_before(document: Document, offset: int) -> str:
    start = max(0, offset // STEP - 1) * STEP
    text = document.prose(start, offset).replace(HIDDEN, "")
    if start:
        text = text.partition(" ")[2]  # Half a secret may look like a word.
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _RUN.sub(lambda run: _shown(run[0]), text).lstrip("\n")


def _shown(run: str) -> str:
    if UNKNOWN not in _TOKENS[run]:
        return run
    return PLACEHOLDER + run[len(run.rstrip(".,;:!?")) :]
