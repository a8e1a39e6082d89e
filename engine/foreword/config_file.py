"""Changes a list in `config.toml`, and keeps the rest of the file as its owner wrote it."""

from collections.abc import Callable
from typing import Any

import tomlkit
from filelock import FileLock
from tomlkit.exceptions import TOMLKitError

from foreword import paths
from foreword.atomic import draft_of, publish
from foreword.configuration import LONGEST_FILE, SECTION, read_config_text
from foreword.errors import ForewordError, explained

_LOCK_SECONDS = 5


def change_list(name: str, drop: Callable[[str], bool], add: str | None = None) -> list[str]:
    """Removes some entries of the setting, then adds one. Returns those that were removed."""
    path = paths.config_file().resolve()  # It may be a link into the user's dotfiles.
    with explained(f"Cannot change {path}"):
        for folder in path.parent, paths.data_folder():
            folder.mkdir(parents=True, exist_ok=True)
        with FileLock(paths.data_folder() / "config.lock", timeout=_LOCK_SECONDS):
            before = read_config_text()
            try:
                document = tomlkit.parse(before)
            except TOMLKitError as error:
                raise ForewordError(f"{path} is not valid TOML: {error}.") from None
            entries = _list_in(document, name)
            dropped = [str(entry) for entry in entries if drop(entry)]
            for entry in dropped:
                entries.remove(entry)
            if add:
                entries.append(add)
            text = tomlkit.dumps(document)
            if len(text) > LONGEST_FILE:
                raise ForewordError(f"{path} would pass its limit of {LONGEST_FILE:,} characters.")
            if dropped or add:
                with draft_of(path, path.stat().st_mode if before else 0o600) as draft:
                    draft.write_text(text, encoding="utf-8")
                    publish(draft, path)
    return dropped


def _list_in(document: tomlkit.TOMLDocument, name: str) -> list[str]:
    """The setting's list, wherever the file has it. An empty one is made if there is none."""
    found = _find(document, name)
    if found is None:
        found = _find(document, f"{SECTION}.{name}")
    if found is None:
        table: Any = document.get(SECTION, document)
        *sections, last = name.split(".")
        for section in sections:
            table = table.setdefault(section, {})
        if isinstance(table, dict):
            table[last] = []
            found = table[last]
    if not (isinstance(found, list) and all(isinstance(entry, str) for entry in found)):
        raise ForewordError(f"The setting {name} in {paths.config_file()} is not a list of texts.")
    return found


def _find(table: Any, name: str) -> Any:
    """A dotted name may stand for tables within tables, or be one quoted key."""
    if not isinstance(table, dict):
        return None
    first, _, rest = name.partition(".")
    return table[name] if name in table else _find(table.get(first), rest)
