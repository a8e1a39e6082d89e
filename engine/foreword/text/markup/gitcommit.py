"""Git commit messages: plain text without the comments, the trailers and the diff."""

import re

from foreword.text.markup.masker import BACKTICKS, NEVER, STARS, UNDERSCORES, URL, Rules, until
from foreword.text.markup.plain import Plain
from foreword.text.masks import BREAK

_DIFF = re.compile(r"\S -{8,}+ >8 -{8}|diff --(?:git|cc) ")
_SURE_TRAILER = re.compile(r"(?:[A-Za-z]++-)++(?:[Bb]y|I[Dd]):|Cc:")
_COMMON_TRAILER = re.compile(
    r"(?:Fix(?:e[sd])?|Closes?|Resolves?|Refs?|References|Related|Reverts|Links?|Bugs?|Issues?"
    r"|Ticket|Task|Jira|PR|CC|Changelog|Reviewers?|Differential Revision):"
    r"|\(cherry picked from "
)
_HYPHENATED_KEY = re.compile(r"(?!BREAKING)[A-Z][A-Za-z]*+(?:-[A-Za-z]++)++:")
_KEY_OR_FOLD = re.compile(r"(?!BREAKING)[\w-]++:|\s")
_THE_REST = until(NEVER, BREAK, "document")


class Gitcommit(Plain):
    rules = Rules(BACKTICKS, URL, STARS, UNDERSCORES)

    has_subject: bool = False
    in_trailers: bool = False

    def open_line(self, line: str) -> str:
        if _DIFF.match(line):
            self.span = _THE_REST
            return ""
        if line.startswith(("#", "JJ:")):
            return self.skip_line(line)
        self.in_trailers, self.has_subject = self._is_trailer(line), True
        return self.skip_line(line) if self.in_trailers else super().open_line(line)

    def _is_trailer(self, line: str) -> bool:
        """Git takes any last paragraph of "Key: value" lines, but "Note: …" is mostly prose."""
        if not self.has_subject:
            return _SURE_TRAILER.match(line) is not None
        if self.in_trailers and not self.after_blank and _KEY_OR_FOLD.match(line):
            return True
        opens_block = self.after_blank and _HYPHENATED_KEY.match(line)
        return bool(opens_block or _SURE_TRAILER.match(line) or _COMMON_TRAILER.match(line))
