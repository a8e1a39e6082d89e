"""E-mail: plain text under headers, of which only the subject is prose."""

import re

from foreword.text.markup.plain import Plain
from foreword.text.masks import BREAK

# These are masked anywhere, because forwarded and quoted messages bring their own.
_KNOWN_HEADER = re.compile(
    r"[> ]*+(?:from|to|b?cc|date|sent|(?:in-)?reply-to|references|message-id|received|return-path"
    r"|delivered-to|mime-version|user-agent|(?:content|x)-[\w-]++):|from \S++@",
    re.IGNORECASE,
)
_HEADER = re.compile(r"[\w-]++:|\s")
_SUBJECT = re.compile(r"[> ]*+subject:\s*+(?:(?:re|fwd?|aw):\s*+)*+", re.IGNORECASE)


class Mail(Plain):
    in_headers: bool = False
    in_subject: bool = False

    def open_line(self, line: str) -> str:
        if subject := _SUBJECT.match(line):
            self.end_paragraph()
            self.in_headers = self.in_subject = True
            return BREAK * subject.end()
        if self.in_subject and line[0].isspace():
            return ""
        self.in_subject = False
        self.in_headers = bool(
            _KNOWN_HEADER.match(line) or (self.in_headers and _HEADER.match(line))
        )
        return self.skip_line(line) if self.in_headers else super().open_line(line)

    def end_paragraph(self) -> None:
        super().end_paragraph()
        self.in_headers = self.in_subject = False
