"""A form for the system's Python. On Enter it prints what its fields hold, and ends.

Its title has the row of the field with the focus, and the length of its text.
"""

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

GLib.set_prgname("form")
message = Gtk.Entry()
hidden = Gtk.Entry(visibility=False)
revealed = Gtk.Entry(input_purpose=Gtk.InputPurpose.PASSWORD)
last = Gtk.Entry()
last.connect("activate", Gtk.main_quit)

window, column = Gtk.Window(title="Form"), Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
window.add(column)


def show_state(entry, *_):
    window.set_title(f"Form {column.get_children().index(entry)} {entry.get_text_length()}")


for entry in message, hidden, revealed, last:
    column.add(entry)
    entry.connect("changed", show_state)
    entry.connect_after("focus-in-event", show_state)
window.show_all()
Gtk.main()
for entry in message, hidden, revealed, last:
    print(entry.get_text())
