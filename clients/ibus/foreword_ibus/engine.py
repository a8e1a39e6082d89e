"""The engine's side of IBus's D-Bus protocol, and its life as a process."""

import asyncio
import signal
import subprocess
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Annotated, Any

from dbus_fast import Message, PropertyAccess
from dbus_fast.aio import MessageBus
from dbus_fast.annotations import (
    DBusBool,
    DBusObjectPath,
    DBusSignature,
    DBusStr,
    DBusUInt32,
    DBusVariant,
)
from dbus_fast.service import ServiceInterface, dbus_method, dbus_property

from foreword_ibus import COMPONENT, wire
from foreword_ibus.field import UNKNOWN, XIM, application_of, uri_of
from foreword_ibus.keyboard import Composer
from foreword_ibus.server import Server
from foreword_ibus.typist import Typist

Allowed = Callable[[], Collection[str]]
"""Gives the applications in which the user has allowed learning, in lower case."""
ContentType = Annotated[Sequence[int], DBusSignature("(uu)")]

ENABLE_IN, LEARN_IN = "foreword.enableIn", "foreword.learnIn"
NO_FIELD = "fake"  # IBus's client while no field has the focus, as when the menu is open.


class Engine(ServiceInterface):
    def __init__(
        self, bus: MessageBus, path: str, server: Server, composer: Composer, allowed: Allowed
    ) -> None:
        super().__init__("org.freedesktop.IBus.Engine")
        self._bus, self._path, self._server, self._allowed = bus, path, server, allowed
        self.typist = Typist(server, composer, self)
        self._menu_application = UNKNOWN

    def commit(self, text: str) -> None:
        self._emit("CommitText", "v", wire.text(text))

    def delete_before_cursor(self, characters: int) -> None:
        self._emit("DeleteSurroundingText", "iu", -characters, characters)

    def show_list(self, labels: list[str], selected: int) -> None:
        self._emit("UpdateLookupTable", "vb", wire.lookup_table(labels, selected), True)

    def hide_list(self) -> None:
        self._emit("HideLookupTable")

    @dbus_method("ProcessKeyEvent")
    def process_key(self, keysym: DBusUInt32, _code: DBusUInt32, state: DBusUInt32) -> DBusBool:
        return self.typist.press(keysym, state)

    @dbus_method("SetSurroundingText")
    def set_text(self, text: DBusVariant, cursor: DBusUInt32, _anchor: DBusUInt32) -> None:
        string = wire.string_of(text)
        self.typist.see_text(string[:cursor], string[cursor:])

    @dbus_method("SetCapabilities")
    def set_capabilities(self, capabilities: DBusUInt32) -> None:
        self._change_field(capabilities=capabilities)

    @dbus_property(PropertyAccess.WRITE, "ContentType")
    def content_type(self) -> ContentType:
        return self.typist.field.purpose, self.typist.field.hints

    @content_type.setter  # type: ignore[no-redef]
    def content_type(self, value: ContentType) -> None:
        self._change_field(purpose=value[0], hints=value[1])

    @dbus_property(PropertyAccess.READ, "FocusId")
    def wants_client_names(self) -> DBusBool:
        return True

    @dbus_property(PropertyAccess.READ, "ActiveSurroundingText")
    def wants_surrounding_text(self) -> DBusBool:
        return True

    @dbus_method("FocusInId")
    def focus_in_named(self, _context: DBusStr, client: DBusStr) -> None:
        self._enter(client)

    @dbus_method("FocusIn")
    def focus_in(self) -> None:
        self._enter("")

    @dbus_method("FocusOutId")
    def focus_out_named(self, _context: DBusStr) -> None:
        self.typist.leave()

    @dbus_method("FocusOut")
    def focus_out(self) -> None:
        self.typist.leave()

    @dbus_method("Disable")
    def disable(self) -> None:
        self.typist.leave()

    @dbus_method("Reset")
    def reset(self) -> None:
        self.typist.reset()

    @dbus_method("CandidateClicked")
    def click(self, index: DBusUInt32, _button: DBusUInt32, _state: DBusUInt32) -> None:
        self.typist.accept(self.typist.selected // wire.LONGEST_PAGE * wire.LONGEST_PAGE + index)

    @dbus_method("CursorUp")
    def select_previous(self) -> None:
        self.typist.select(-1)

    @dbus_method("CursorDown")
    def select_next(self) -> None:
        self.typist.select(1)

    @dbus_method("PageUp")
    def click_up_arrow(self) -> None:
        self.typist.select(-1)

    @dbus_method("PageDown")
    def click_down_arrow(self) -> None:
        self.typist.select(1)

    @dbus_method("PropertyActivate")
    def use_menu(self, key: DBusStr, checked: DBusUInt32) -> None:
        command, _, application = key.partition(" ")
        if command in (ENABLE_IN, LEARN_IN):
            uri = uri_of(application)
            self._server.execute(command, uri, bool(checked), then=lambda _: self._read_settings())

    def _enter(self, client: str) -> None:
        self.typist.leave()
        self._change_field(client=client)
        if client != NO_FIELD:
            self._menu_application = application_of(client)
        self._emit("RequireSurroundingText")
        self._read_settings()

    def _read_settings(self) -> None:
        allowed, name = self._allowed(), self._menu_application
        self._change_field(allowed=self.typist.field.application in allowed)

        def show_menu(status: Any) -> None:
            if status and name == self._menu_application:
                suggest = wire.toggle(
                    f"{ENABLE_IN} {name}", f"Suggest in {name}", status["enabled"]
                )
                learn = wire.toggle(f"{LEARN_IN} {name}", f"Learn in {name}", name in allowed)
                items = [] if name in (UNKNOWN, XIM) else [suggest, learn]
                self._emit("RegisterProperties", "v", wire.menu(items))

        self._server.execute("foreword.status", uri_of(name), then=show_menu)

    def _change_field(self, **changes: Any) -> None:
        self.typist.move_to(replace(self.typist.field, **changes))

    def _emit(self, name: str, signature: str = "", *body: object) -> None:
        if self._bus.connected:
            self._bus.send(Message.new_signal(self._path, self.name, name, signature, list(body)))


class Service(ServiceInterface):
    """Lets IBus say that it has done with an engine."""

    def __init__(self, destroy: Callable[[], None]) -> None:
        super().__init__("org.freedesktop.IBus.Service")
        self._destroy = destroy

    @dbus_method("Destroy")
    def destroy(self) -> None:
        self._destroy()


class Factory(ServiceInterface):
    def __init__(self, bus: MessageBus, server: Server, allowed: Allowed) -> None:
        super().__init__("org.freedesktop.IBus.Factory")
        self._bus, self._server, self._allowed = bus, server, allowed
        self._composer = Composer()
        self._numbers = count(1)

    @dbus_method("CreateEngine")
    def create_engine(self, _name: DBusStr) -> DBusObjectPath:
        path = f"/org/freedesktop/IBus/Engine/{next(self._numbers)}"
        engine = Engine(self._bus, path, self._server, self._composer, self._allowed)

        def destroy() -> None:
            engine.typist.close()
            self._bus.unexport(path)

        self._bus.export(path, engine)
        self._bus.export(path, Service(destroy))
        return path


async def run(server_command: Sequence[str], allowed: Allowed) -> None:
    """Serves IBus until it ends."""
    address = subprocess.check_output(["ibus", "address"], text=True).strip()
    bus = await MessageBus(address).connect()
    server = Server(server_command)
    bus.export("/org/freedesktop/IBus/Factory", Factory(bus, server, allowed))
    await bus.request_name(COMPONENT)
    for stop in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
        asyncio.get_running_loop().add_signal_handler(stop, bus.disconnect)
    with suppress(EOFError, OSError):
        await bus.wait_for_disconnect()  # type: ignore[no-untyped-call]
    await server.close()
