"""Text without a file: a field on a web site, or the keys typed into an application."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

SITE, APPLICATION = KINDS = "site:", "app:"
UNNAMED = "unknown"

_URI = re.compile(r"foreword-(site|app)://([^/]*)")
_HOST = re.compile(r"(?:[a-z]+://)?(?:\*\.)?(\[[^\]]*\]|[^/:]*)")


class Field(NamedTuple):
    kind: str
    name: str
    """The site's host, or the application's name, in lower case."""

    def is_named(self, entry: str) -> bool:
        """Whether a setting's entry, such as `site:example.org`, covers this field."""
        entry = entry.strip().lower()
        name = entry.removeprefix(self.kind).strip()
        if entry.startswith(KINDS) and not entry.startswith(self.kind):
            return False
        if self.kind == APPLICATION:
            return name == self.name
        # A bare host and a pasted address count too: whoever wrote them meant that site.
        host = _host(name)
        return self.name == host or self.name.endswith(f".{host}")

    def is_among(self, entries: Iterable[str]) -> bool:
        return any(map(self.is_named, entries))

    def may_be_among(self, entries: Iterable[str]) -> bool:
        """An application that its client cannot name may be any of those listed."""
        if self == (APPLICATION, UNNAMED):
            return any(not entry.strip().lower().startswith(SITE) for entry in entries)
        return self.is_among(entries)

    def may_teach(self, applications: Iterable[str]) -> bool:
        """An input method cannot see every password prompt, so each application must be allowed."""
        return self.kind == SITE or self.is_among(applications)


def field_of(uri: str) -> Field | None:
    match = _URI.match(uri)
    if match is None:
        return None
    kind, name = f"{match[1]}:", unquote(match[2]).lower()
    return Field(kind, _host(name) if kind == SITE else name)


def _host(address: str) -> str:
    """Browsers give international names in their ASCII form."""
    match = _HOST.match(address)
    host = match[1].rstrip(".") if match else ""
    try:
        return host.encode("idna").decode()
    except UnicodeError:
        return host
