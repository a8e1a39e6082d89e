"""What IBus says about the field that has the focus, and whether Foreword may work there."""

import re
from dataclasses import dataclass
from urllib.parse import quote

FREE_FORM = 0  # The other purposes are passwords, terminals, addresses, numbers and the like.
PRIVATE_OR_HIDDEN = 1 << 11 | 1 << 12
SURROUNDING_TEXT = 1 << 5

_GTK_CLIENT = re.compile(r"gtk\d?-im:(.+)")
UNKNOWN = "unknown"
XIM = "xim"  # The one name of xterm and all else that uses X's own input method protocol.


def application_of(client: str) -> str:
    """The name by which the settings know one of IBus's clients."""
    if gtk := _GTK_CLIENT.fullmatch(client):
        return gtk[1].lower()
    return "qt" if client == "QIBusInputContext" else client.lower() or UNKNOWN


def uri_of(application: str, number: int = 0) -> str:
    return f"foreword-app://{quote(application, safe='')}/{number}"


@dataclass(frozen=True)
class Field:
    client: str = ""
    allowed: bool = False
    """Whether the application is in `learning.applications`."""
    purpose: int = FREE_FORM
    hints: int = 0
    capabilities: int = 0

    @property
    def application(self) -> str:
        return application_of(self.client)

    @property
    def shows_text(self) -> bool:
        return bool(self.capabilities & SURROUNDING_TEXT)

    @property
    def is_taken_on_trust(self) -> bool:
        """It cannot show that the keys appear as text, but the user has allowed its application.

        Only GTK names the program. Any other name is shared by many, terminals among them.
        """
        return self.allowed and not self.shows_text and bool(_GTK_CLIENT.fullmatch(self.client))

    @property
    def is_silent(self) -> bool:
        if self.purpose != FREE_FORM or self.hints & PRIVATE_OR_HIDDEN or self.client == XIM:
            return True
        # Qt does not mark its terminals, nor Firefox its private windows and card fields.
        if not self.allowed and (self.application == "qt" or "firefox" in self.application):
            return True
        return not (self.shows_text or self.is_taken_on_trust)
