"""Git commit messages: plain text without the comments, the trailers and the diff."""

import re

from foreword.text.markup.masker import BACKTICKS, STARS, UNDERSCORES, URL, Rules, until
from foreword.text.markup.plain import Plain
from foreword.text.masks import BREAK

_DIFF = re.compile(r"\S -{8,}+ >8 -{8}|diff --(?:git|cc) ")
_COMMENT_OR_TRAILER = re.compile(r"#|JJ:|(?:[A-Za-z]++-)++(?:[Bb]y|I[Dd]):|Cc:")
_THE_REST = until(r"(?!)", BREAK, "document")


class Gitcommit(Plain):
    rules = Rules(BACKTICKS, URL, STARS, UNDERSCORES)

    def open_line(self, line: str) -> str:
        if _DIFF.match(line):
            self.span = _THE_REST
            return ""
        if _COMMENT_OR_TRAILER.match(line):
            return self.skip_line(line)
        return super().open_line(line)
