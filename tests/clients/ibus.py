"""A desktop of our own: IBus on a private bus, with Foreword installed as a user would."""

import asyncio
import os
import re
import signal
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from tests.conftest import variables_for
from tests.processes import PATIENCE, servers_under, until

IBUS = "org.freedesktop.IBus"
PANEL, CONTEXT = f"{IBUS}.Panel", f"{IBUS}.InputContext"
FOCUS, SURROUNDING_TEXT = 8, 32
KEYS = {
    "BackSpace": 0xFF08,
    "Tab": 0xFF09,
    "Return": 0xFF0D,
    "Escape": 0xFF1B,
    "Compose": 0xFF20,
    "Left": 0xFF51,
    "Up": 0xFF52,
    "Down": 0xFF54,
    "Shift": 0xFFE1,
    "dead_acute": 0xFE51,
    "Delete": 0xFFFF,
}


class Desktop(ExitStack):
    """It is IBus's panel too, so `candidates` and `menu` are what a user would see."""

    def __init__(self, home, *, screen=False):
        super().__init__()
        self.home, self._has_screen = home, screen
        self.env = variables_for(home) | {"HOME": str(home), "LANG": "C.UTF-8"}
        self.env |= {name: os.getenv(name, "") for name in ("PATH", "FOREWORD_CACHE")}
        self.env |= {"GTK_IM_MODULE": "ibus", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "keyfile"}
        self.fields, self.on_list = {}, lambda: None
        self._candidates, self._menu, self._menus_sent = [], {}, 0
        self.uses_foreword, self._new_menu = False, asyncio.Event()

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.push(self)
            sockets = self.enter_context(tempfile.TemporaryDirectory())  # They need a short path.
            self.env["XDG_RUNTIME_DIR"] = sockets
            self.env["DBUS_SESSION_BUS_ADDRESS"] = self._first_line(
                "dbus-daemon", "--session", "--print-address", f"--address=unix:path={sockets}/bus"
            )
            if self._has_screen:
                display = self._first_line(
                    "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"
                )
                self.env["DISPLAY"] = f":{display}"
            self.run("foreword", "ibus", "install")
            self._start_ibus()
            on_failure.pop_all()
        return self

    def _start_ibus(self):
        socket = Path(self.env["XDG_RUNTIME_DIR"], "ibus")
        self.daemon = self.start(
            "ibus-daemon",
            f"--address=unix:path={socket}",
            "--verbose",
            "--timeout=120000",
            *(f"--{part}=disable" for part in ("panel", "config", "emoji-extension")),
        )
        until(lambda: self.run("ibus", "address").startswith("unix:"))
        self.loop = asyncio.new_event_loop()
        self.callback(self.loop.close)
        self.bus = self.loop.run_until_complete(self._connect(f"unix:path={socket}"))
        self.callback(self.bus.disconnect)

    async def _connect(self, address):
        bus = await MessageBus(address).connect()
        bus.add_message_handler(self._receive)
        await bus.request_name(PANEL)
        return bus

    def choose_foreword(self):
        self.call("SetGlobalEngine", "s", "foreword")
        self.uses_foreword = True

    def start(self, *command, **options):
        options.setdefault("stderr", self.enter_context((self.home / "log").open("ab")))
        process = subprocess.Popen(command, env=self.env, start_new_session=True, **options)
        self.callback(stop, process)
        return process

    def _first_line(self, *command):
        process = self.start(*command, stdout=subprocess.PIPE, text=True)
        return self.enter_context(process.stdout).readline().strip()

    def run(self, *command):
        return subprocess.check_output(command, env=self.env, encoding="utf-8", timeout=PATIENCE)

    def configure(self, text):
        path = self.home / "config/foreword/config.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def server(self):
        return until(lambda: servers_under(psutil.Process(self.daemon.pid)))[0]

    def files_with(self, *texts):
        """Among all that Foreword and IBus have written, their log included."""
        wanted = re.compile("|".join(texts).encode(), re.IGNORECASE)
        while True:
            with suppress(FileNotFoundError):  # The profile is being rewritten.
                paths = [path for path in self.home.rglob("*") if not path.is_dir()]
                return [path for path in paths if wanted.search(path.read_bytes())]

    def call(self, member, signature="", *body, path="/org/freedesktop/IBus", interface=IBUS):
        message = Message(IBUS, path, interface, member, signature=signature, body=list(body))
        reply = self.loop.run_until_complete(self.bus.call(message))
        assert reply.message_type == MessageType.METHOD_RETURN, reply.body
        return reply.body[0] if reply.body else None

    def catch_up(self):
        self.call("Ping", "v", Variant("s", ""))

    def candidates(self):
        self.catch_up()
        return self._candidates

    def menu(self):
        self.catch_up()
        return {label: checked for label, (_, checked) in self._menu.items()}

    def toggle(self, label):
        checked = until(self.menu, lambda menu: label in menu)[label]
        self._signal("PropertyActivate", "su", self._menu[label][0], int(not checked))
        until(lambda: self.menu().get(label) == (not checked))  # A change of focus empties it.

    def settle(self):
        """Waits until the server has answered all that it was asked, and returns the list.

        It answers in order, and the menu is sent again after its answer to a tick in the menu.
        """
        for _ in range(2):  # A request for a list may be waiting for the one before it.
            menus = self._menus_sent
            self._signal("PropertyActivate", "su", "foreword.enableIn nowhere", 1)
            self._await_menu(lambda menus=menus: self._menus_sent > menus)
        return self.candidates()

    def drain_menus(self):
        """Each change of focus brings a menu, which `settle` must not take for its answer."""
        name = f"between{len(self.fields)}"
        path = self.call("CreateInputContext", "s", name)
        self.call("SetCapabilities", "u", FOCUS, path=path, interface=CONTEXT)
        self.call("FocusIn", path=path, interface=CONTEXT)
        self.await_menu_of(name)

    def await_menu_of(self, application):
        self._await_menu(lambda: f"Suggest in {application}" in self._menu)

    def _await_menu(self, has_come):
        while not has_come():
            self._new_menu.clear()
            self.loop.run_until_complete(asyncio.wait_for(self._new_menu.wait(), PATIENCE))

    def click(self, row):
        self._signal("CandidateClicked", "uuu", row, 1, 0)

    def _signal(self, member, signature, *body):
        path = "/org/freedesktop/IBus/Panel"
        self.bus.send(Message.new_signal(path, PANEL, member, signature, list(body)))
        self.catch_up()

    def _receive(self, message):
        if message.interface == CONTEXT and message.path in self.fields:
            self.fields[message.path].receive(message.member, *message.body)
        if message.interface != PANEL or message.message_type != MessageType.METHOD_CALL:
            return None
        if message.member == "UpdateLookupTable" and message.body[1]:
            self._candidates = [row.value[2] for row in message.body[0].value[7]]
            self.on_list()
        elif message.member in ("UpdateLookupTable", "HideLookupTable", "FocusOut"):
            self._candidates = []
        elif message.member == "RegisterProperties":
            self._menus_sent += 1
            self._new_menu.set()
            items = [item.value for item in message.body[0].value[2]]
            self._menu = {item[4].value[2]: (item[2], bool(item[9])) for item in items}
        return True  # IBus waits for no reply, and dbus-fast fails on a burst of hundreds.


class Field:
    """A bare input context that behaves as a text field does. It takes the focus.

    `shows` turns its text into what it tells IBus. With None it cannot tell.
    """

    def __init__(self, desktop, client="gtk3-im:notes", text="", shows=str, content=(0, 0)):
        self.desktop, self.text, self.after, self._shows = desktop, text, "", shows
        self._reported = None
        if desktop.uses_foreword:
            desktop.drain_menus()
        self._path = desktop.call("CreateInputContext", "s", client)
        desktop.fields[self._path] = self
        self.call("SetCapabilities", "u", FOCUS | (SURROUNDING_TEXT if shows else 0))
        content_type = CONTEXT, "ContentType", Variant("(uu)", list(content))
        properties = "org.freedesktop.DBus.Properties"
        desktop.call("Set", "ssv", *content_type, path=self._path, interface=properties)
        self.call("FocusIn")

    def call(self, member, *arguments):
        return self.desktop.call(member, *arguments, path=self._path, interface=CONTEXT)

    def type(self, text):
        for character in text:
            self.press(character)

    def press(self, key, state=0):
        """Whether the input method took the key."""
        self.report()
        keysym = KEYS.get(key) or (ord(key) if ord(key) < 0x100 else 0x1000000 + ord(key))
        taken = self.call("ProcessKeyEvent", "uuu", keysym, 0, state)
        if not (taken or state):
            if key == "BackSpace":
                self.text = self.text[:-1]
                self.call("Reset")  # As GTK does.
            else:
                self.text += {"Tab": "\t", "Return": "\n"}.get(key, "" if key in KEYS else key)
        self.report()
        return taken

    def click(self, line):
        """Puts the cursor at the `|` of a line, which the field is taken to have."""
        self.call("Reset")
        self.show(line)

    def show(self, line):
        self.text, self.after = line.split("|")
        self.report()

    def offer(self, text, word):
        """Types, and waits until the list for the last key has the word. Returns its row."""
        self.type(text)
        self.desktop.settle()
        return until(self.desktop.candidates, lambda words: word in words).index(word)

    def report(self):
        if self._shows and self._reported != (self.text, self.after):
            self._reported = self.text, self.after
            before = self._shows(self.text.rpartition("\n")[2])
            attributes = Variant("(sa{sv}av)", ["IBusAttrList", {}, []])
            text = Variant("(sa{sv}sv)", ["IBusText", {}, before + self.after, attributes])
            self.call("SetSurroundingText", "vuu", text, len(before), len(before))

    def receive(self, member, *body):
        if member == "CommitText":
            self.text += body[0].value[2]
        elif member == "DeleteSurroundingText" and self._shows:
            assert body[0] == -body[1]
            self.text = self.text[: body[0]]


def stop(process):
    """Ends a program that we started, and waits for what it has started in turn."""
    if process.poll() is None:
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE)
        until(lambda: not any(map(_is_alive, children)))


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
