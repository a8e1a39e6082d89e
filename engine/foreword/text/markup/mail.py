"""E-mail: plain text under headers, of which only the subject is prose."""

import re

from foreword.text.markup.plain import Plain
from foreword.text.masks import BREAK

_TECHNICAL = (
    "(?:in-)?reply-to|message-id|return-path|delivered-to|mime-version|user-agent"
    "|content-(?:type|transfer-encoding|disposition)"
)
_KNOWN_HEADER = re.compile(
    rf"(?i)[> ]*+(?:from|to|b?cc|date|sent|subject|references|received|x-[\w-]++|{_TECHNICAL}):"
)
# In a body, "Date: next Friday" is prose. These show that another message's headers begin.
_SURE_HEADER = re.compile(
    rf"(?i)[> ]*+(?:(?:{_TECHNICAL}):|(?:from|to|b?cc):.*@|sent:.*\d:\d\d)|from \S++@"
)
_FORWARD = re.compile(
    r"(?i)[> ]*+(?:-{2,}+ ?(?:forwarded|original) message|begin forwarded message:|_{20})"
)
_HEADER = re.compile(r"[> ]*+[\w-]++:|\s")
_SUBJECT = re.compile(r"(?i)[> ]*+subject:\s*+(?:(?:re|fwd?|aw):\s*+)*+")


class Mail(Plain):
    headers_may_follow: bool = True
    in_headers: bool = False
    in_subject: bool = False

    def open_line(self, line: str) -> str:
        if self.in_subject and line[0].isspace():
            return ""
        self.in_subject, self.in_headers = False, self._is_header(line)
        self.headers_may_follow = _FORWARD.match(line) is not None
        if self.in_headers and (subject := _SUBJECT.match(line)):
            super().end_paragraph()
            self.in_subject = True
            return BREAK * subject.end()
        if self.in_headers or self.headers_may_follow:
            return self.skip_line(line)
        return super().open_line(line)

    def _is_header(self, line: str) -> bool:
        if self.in_headers and _HEADER.match(line):
            return True
        is_expected = self.headers_may_follow or line[0] == ">"
        return bool((is_expected and _KNOWN_HEADER.match(line)) or _SURE_HEADER.match(line))

    def end_paragraph(self) -> None:
        super().end_paragraph()
        self.in_headers = self.in_subject = False
