"""A form for the system's Python. On Enter it prints what its fields hold, and ends."""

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
for entry in message, hidden, revealed, last:
    column.add(entry)
window.show_all()
Gtk.main()
for entry in message, hidden, revealed, last:
    print(entry.get_text())
