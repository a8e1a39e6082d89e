"""Tells IBus of the input method, without root.

IBus looks for engines in one system folder, unless IBUS_COMPONENT_PATH lists others. What it has
found stays in a cache until one of those folders changes. So the cache is written for the next
start of IBus, and the variable is set for the day when the cache is made again.
"""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from foreword_ibus import COMPONENT, ENGINE

VARIABLE = "IBUS_COMPONENT_PATH"
SYSTEM_CACHE = Path("/var/cache/ibus/bus/registry")
"""Where this exists, IBus reads it instead of the user's cache, and ignores the variable."""
SECONDS = 60


@dataclass(frozen=True)
class Registration:
    component: Path
    """The file that describes the engine. It is alone in its folder."""
    environment: Path
    """A file in `environment.d`, from which systemd sets variables at each login."""

    def install(self, command: Sequence[str], version: str) -> None:
        folder = str(self.component.parent)
        if set(folder) & set(':$"\\\n'):
            raise OSError(f'IBus cannot use {folder}: its name has one of : $ " \\ in it.')
        search_path = ":".join([folder, *self.other_folders()])
        for path, content in (
            (self.component, _component(command, version)),
            (self.environment, f'{VARIABLE}="{search_path}"\n'),
        ):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, encoding="utf-8")
        _ibus("write-cache", **{VARIABLE: search_path})

    def uninstall(self) -> bool:
        """False if it was not installed."""
        was_installed = self.component.exists() or self.environment.exists()
        self.component.unlink(missing_ok=True)
        self.environment.unlink(missing_ok=True)
        if was_installed and shutil.which("ibus"):
            _ibus("write-cache", **{VARIABLE: ":".join(self.other_folders())})
        return was_installed

    def program(self) -> Path:
        """What IBus will run."""
        try:
            return Path(shlex.split(ElementTree.parse(self.component).findtext("exec", ""))[0])
        except (ElementTree.ParseError, ValueError, IndexError):
            raise OSError(f"{self.component} is damaged. Run `foreword ibus install`.") from None

    def other_folders(self) -> list[str]:
        """Where IBus finds its other engines. The variable must list these too."""
        listed = os.environ.get(VARIABLE, "").split(":")
        others = [folder for folder in listed if folder and Path(folder) != self.component.parent]
        prefix = Path(shutil.which("ibus") or "/usr/bin/ibus").resolve().parents[1]
        return others or [str(prefix / "share/ibus/component")]


def is_listed() -> bool | None:
    """Whether the running IBus knows the engine. None if no IBus is running."""
    try:
        return ENGINE in _ibus("list-engine", "--name-only").split()
    except OSError:
        return None


def _ibus(*arguments: str, **variables: str) -> str:
    command, environment = ["ibus", *arguments], os.environ | variables
    try:
        done = subprocess.run(command, env=environment, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise OSError(f"`{shlex.join(command)}` gave no answer.") from None
    if done.returncode:
        raise OSError(f"`{shlex.join(command)}` failed: {done.stderr.decode(errors='replace')}")
    return done.stdout.decode(errors="replace")


def _component(command: Sequence[str], version: str) -> str:
    about = {"description": "Finishes your words", "license": "MIT", "author": "Foreword"}
    component = ElementTree.Element("component")
    _add(component, name=COMPONENT, exec=shlex.join(command), version=version, **about)
    _add(component, homepage="", textdomain="")
    engine = ElementTree.SubElement(ElementTree.SubElement(component, "engines"), "engine")
    _add(engine, name=ENGINE, longname="Foreword", language="en", symbol="Fw", **about)
    _add(engine, layout="default")  # The keyboard keeps the layout that it has.
    ElementTree.indent(component)
    return ElementTree.tostring(component, "unicode", short_empty_elements=False) + "\n"


def _add(parent: ElementTree.Element, **children: str) -> None:
    for tag, text in children.items():
        ElementTree.SubElement(parent, tag).text = text
