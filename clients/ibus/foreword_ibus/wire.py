"""IBus's objects, as they travel over D-Bus."""

import textwrap

from dbus_fast import Variant

LONGEST_LABEL = 60
LONGEST_PAGE = 16  # IBus's panel shows no more.
VERTICAL = 1
TOGGLE = 1


def text(string: str) -> Variant:
    return _object("IBusText", "sv", string, _object("IBusAttrList", "av", []))


def string_of(text: Variant) -> str:
    return str(text.value[2])


def lookup_table(labels: list[str], selected: int) -> Variant:
    rows = [text(_one_line(label)) for label in labels]
    # Without these the panel numbers the rows, though digits only type themselves.
    numbers = [text(" ")] * len(rows)
    page = min(len(rows), LONGEST_PAGE)
    return _object(
        "IBusLookupTable", "uubbiavav", page, selected, True, True, VERTICAL, rows, numbers
    )


def toggle(key: str, label: str, checked: bool) -> Variant:
    icon, tooltip, sensitive, visible, symbol = "", text(label), True, True, text("")
    fields = key, TOGGLE, text(label), icon, tooltip, sensitive, visible, int(checked), menu([])
    return _object("IBusProperty", "suvsvbbuvv", *fields, symbol)


def menu(items: list[Variant]) -> Variant:
    return _object("IBusPropList", "av", items)


def _one_line(label: str) -> str:
    return textwrap.shorten(label, LONGEST_LABEL, placeholder="…")


def _object(kind: str, signature: str, *fields: object) -> Variant:
    return Variant(f"(sa{{sv}}{signature})", [kind, {}, *fields])
