"""Changes a list in `config.toml`, and keeps the rest of the file as its owner wrote it."""

import os
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from foreword import paths
from foreword.atomic import draft_of, publish
from foreword.configuration import LONGEST_FILE, SECTION, flatten, read_config_text
from foreword.errors import ForewordError, explained

_LOCK_SECONDS = 5


def change_list(name: str, drop: Callable[[str], bool], add: str | None = None) -> list[str]:
    """Removes some entries of the setting, then adds one. Returns those that were removed."""
    # It may be a link into the user's dotfiles. Unlike `resolve`, this lets a loop be reported.
    path = Path(os.path.realpath(paths.config_file()))
    with explained(f"Cannot change {path}"):
        for folder in path.parent, paths.data_folder():
            folder.mkdir(parents=True, exist_ok=True)
        with FileLock(paths.data_folder() / "config.lock", timeout=_LOCK_SECONDS):
            before = read_config_text()
            text, dropped = _changed(before, name, drop, add)
            if len(text) > LONGEST_FILE:
                raise ForewordError(f"{path} would pass its limit of {LONGEST_FILE:,} characters.")
            if dropped or add:
                line_end = "\r\n" if before and b"\r\n" in path.read_bytes() else "\n"
                with draft_of(path, path.stat().st_mode if before else 0o600) as draft:
                    draft.write_text(text, encoding="utf-8", newline=line_end)
                    publish(draft, path)
    return dropped


def _changed(
    text: str, name: str, drop: Callable[[str], bool], add: str | None
) -> tuple[str, list[str]]:
    """The file's new text, and the entries that were removed."""
    path = paths.config_file()
    try:
        document = tomlkit.parse(text)
    except TOMLKitError as error:
        raise ForewordError(f"{path} is not valid TOML: {error}.") from None
    others = flatten(document.unwrap())
    entries = _list_in(document, name)
    if not (isinstance(entries, list) and all(isinstance(entry, str) for entry in entries)):
        raise ForewordError(f"The setting {name} in {path} is not a list of texts.")
    dropped = [str(entry) for entry in entries if drop(entry) and entry != add]
    for entry in dropped:
        entries.remove(entry)
    if add and add not in entries:  # One that is there keeps its place, and its comment.
        entries.append(add)
    text = tomlkit.dumps(document)
    # tomlkit can misplace a key in a table that is written in several parts.
    with suppress(tomllib.TOMLDecodeError):
        if flatten(tomllib.loads(text)) == others | {name: list(entries)}:
            return text, dropped
    raise ForewordError(f"Cannot change {name} in {path} safely. Please edit the file.")


def _list_in(document: tomlkit.TOMLDocument, name: str) -> object:
    """The setting's value, wherever the file has it. An empty list is added if there is none."""
    for spelling in f"{SECTION}.{name}", name:
        if (found := _find(document, spelling)) is not None:
            return found
    section, _, last = name.rpartition(".")
    table = document.get(section, tomlkit.table()) if section else None
    if isinstance(table, Table) and not table.is_super_table():
        table[last] = []
        document.setdefault(section, table)
    else:
        document[name] = []  # One key at the top, in quotes if it has a dot, fits any layout.
    return _find(document, name)


def _find(table: Any, name: str) -> Any:
    """A dotted name may stand for tables within tables, or be one quoted key."""
    if not isinstance(table, dict):
        return None
    first, _, rest = name.partition(".")
    return table[name] if name in table else _find(table.get(first), rest)
