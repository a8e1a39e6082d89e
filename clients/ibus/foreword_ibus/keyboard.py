"""What keys mean, by libxkbcommon.

Applications leave dead keys and Compose to the input method, so it must compose them itself.
"""

import ctypes
import os
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from functools import cache

SPACE, BACKSPACE, TAB, ESCAPE, UP, DOWN = 0x20, 0xFF08, 0xFF09, 0xFF1B, 0xFF52, 0xFF54
DELETE, PAGE_UP, PAGE_DOWN = 0xFFFF, 0xFF55, 0xFF56
ENTER = {0xFF0D, 0xFF8D}
TO_OTHER_LINE = {UP, DOWN, PAGE_UP, PAGE_DOWN, *ENTER}
# Shift to Hyper, the keys that choose a level or a group (such as AltGr), and Num Lock.
MODIFIERS = {*range(0xFFE1, 0xFFEF), *range(0xFE01, 0xFE14), 0xFF7E, 0xFF7F}

SHIFT_MASK = 1 << 0
SHORTCUT_MASK = 1 << 2 | 1 << 3 | 1 << 6 | 1 << 26 | 1 << 27 | 1 << 28  # Control, Alt, Super...
RELEASE_MASK = 1 << 30

_COMPOSING, _COMPOSED, _CANCELLED = 1, 2, 3
_LONGEST_RESULT = 1024


@cache
def xkb() -> ctypes.CDLL:
    library = ctypes.CDLL("libxkbcommon.so.0")
    for name, result, *arguments in (
        ("xkb_keysym_to_utf32", c_uint32, c_uint32),
        ("xkb_context_new", c_void_p, c_int),
        ("xkb_compose_table_new_from_locale", c_void_p, c_void_p, c_char_p, c_int),
        ("xkb_compose_state_new", c_void_p, c_void_p, c_int),
        ("xkb_compose_state_feed", c_int, c_void_p, c_uint32),
        ("xkb_compose_state_reset", None, c_void_p),
        ("xkb_compose_state_get_status", c_int, c_void_p),
        ("xkb_compose_state_get_utf8", c_int, c_void_p, c_char_p, c_size_t),
    ):
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def character_of(keysym: int) -> str:
    """What the key writes. Empty for an arrow, Enter and the like."""
    code = xkb().xkb_keysym_to_utf32(keysym)
    return chr(code) if code >= 0x20 and not 0x7F <= code < 0xA0 else ""


def erases(keysym: int, state: int) -> bool:
    """Backspace, Delete, and the shortcuts for Undo and Cut."""
    is_shortcut = bool(state & SHORTCUT_MASK)
    return keysym in (BACKSPACE, DELETE) or (is_shortcut and character_of(keysym) in ("z", "x"))


class Composer:
    """Follows the locale's Compose table, or the user's own in ~/.XCompose."""

    def __init__(self) -> None:
        locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
        context = xkb().xkb_context_new(0)
        load = xkb().xkb_compose_table_new_from_locale
        # Some locales have no table, and those of other encodings cannot be read.
        table = locale.lower().endswith(("utf-8", "utf8")) and load(context, locale.encode(), 0)
        table = table or load(context, b"en_US.UTF-8", 0)
        if not table:
            raise OSError("No Compose table was found. Install libX11's locale data.")
        self._state = xkb().xkb_compose_state_new(table, 0)
        self._keys: list[int] = []

    def feed(self, keysym: int) -> str | None:
        """What to write instead of the key, which may be nothing yet. None for an ordinary key."""
        status = self._feed(keysym)
        if status == _COMPOSING:
            self._keys.append(keysym)
            return ""
        earlier, self._keys = self._keys, []
        if status == _COMPOSED:
            return self._result()
        if status != _CANCELLED:
            return None
        if keysym in (BACKSPACE, ESCAPE):
            return ""
        if character := character_of(keysym):
            return self._accent_alone(earlier) + character  # As in "don't", where ' is a dead key.
        return self.feed(keysym)

    def reset(self) -> None:
        xkb().xkb_compose_state_reset(self._state)
        self._keys = []

    def _accent_alone(self, keys: list[int]) -> str:
        for keysym in *keys, SPACE:
            self._feed(keysym)
        accent = self._result()
        self.reset()
        return accent

    def _feed(self, keysym: int) -> int:
        xkb().xkb_compose_state_feed(self._state, keysym)
        return int(xkb().xkb_compose_state_get_status(self._state))

    def _result(self) -> str:
        buffer = ctypes.create_string_buffer(_LONGEST_RESULT)
        xkb().xkb_compose_state_get_utf8(self._state, buffer, _LONGEST_RESULT)
        return buffer.value.decode(errors="ignore")
