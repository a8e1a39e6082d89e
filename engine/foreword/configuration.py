"""Layers of settings (defaults, `config.toml`, the editor's) become one checked `Settings`."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import FieldInfo, fields

from foreword import paths
from foreword.errors import ForewordError
from foreword.settings import Section, Settings

SECTION = "foreword"
LEARNING, EXCLUDE = "learning.enabled", "learning.exclude"
SHORTCUTS = "shortcuts"
ADDED_UP = EXCLUDE, "disabledIn", "words"
"""Lists to which each layer adds."""
LONGEST_FILE, DEEPEST_TABLE = 100_000, 8
STOPPED = " Learning is off until this is put right."


@cache
def schema(section: type[Section] = Settings) -> dict[str, FieldInfo]:
    """Every setting, by its dotted name."""
    found: dict[str, FieldInfo] = {}
    for field in fields(section):
        if isinstance(field.default, Section):
            inner = schema(type(field.default))
            found |= {f"{field.encode_name}.{name}": leaf for name, leaf in inner.items()}
        else:
            found[field.encode_name] = field
    return found


def resolve_settings(*layers: Mapping[str, object]) -> tuple[Settings, list[str]]:
    """The defaults, then `config.toml`, then each layer; and a message for each bad value.

    A bad value is left out. One that was meant to limit learning turns learning off.
    """
    values: dict[str, Any] = {}
    faults: list[str] = []
    try:
        sources = [(f" in {paths.config_file()}", _read_config_file())]
    except ForewordError as error:
        sources = []
        faults.append(f"{error}{STOPPED}")
    for where, layer in [*sources, *(("", layer) for layer in layers)]:
        for name, value in flatten(layer).items():
            try:
                checked = _checked(name, value)
            except ForewordError as error:
                outcome = STOPPED if _guards_privacy(name) else ""
                faults.append(f"The setting {name}{where} {error}{outcome}")
            else:
                values[name] = values.get(name, ()) + checked if name in ADDED_UP else checked
    if any(fault.endswith(STOPPED) for fault in faults):
        values[LEARNING] = values["projectWords"] = False  # We cannot tell what is excluded.
    return msgspec.convert(_nested(values), Settings), list(dict.fromkeys(faults))


def checked_settings(settings: Settings) -> Settings:
    """Validates settings that a program has made, since their constructor checks nothing."""
    values = flatten(msgspec.to_builtins(settings, enc_hook=_builtin))
    for name, value in values.items():
        try:
            values[name] = _checked(name, value)
        except ForewordError as error:
            raise ForewordError(f"The setting {name} {error}") from None
    return msgspec.convert(_nested(values), Settings)


def _builtin(value: Any) -> object:
    """Turns a numpy number into Python's, and a path into text."""
    return value.item() if hasattr(value, "item") else str(value)


def parse_assignments(pairs: Iterable[str]) -> dict[str, object]:
    """A layer from `KEY=VALUE` pairs. Values are JSON, except that text needs no quotes."""
    layer: dict[str, object] = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not (name and equals):
            raise ForewordError(f"{pair!r} is not KEY=VALUE, as in smoothing=katz.")
        takes_text = name in schema() and isinstance(schema()[name].default, str)
        try:
            layer[name] = text if takes_text else msgspec.json.decode(text)
        except (ValueError, RecursionError):
            layer[name] = text
    return layer


def flatten(layer: Mapping[str, object]) -> dict[str, object]:
    """What a layer sets, by dotted name, without `foreword.` in front."""
    named: dict[str, object] = {}
    for path, value in _leaves(layer, ""):
        name = path.removeprefix(f"{SECTION}.")
        earlier = named.get(name)  # A name can be spelled in several ways, in one layer.
        adds_up = name in ADDED_UP and isinstance(earlier, list) and isinstance(value, list)
        named[name] = earlier + value if adds_up else value  # type: ignore[operator]
    # Lua sends an empty table as a list.
    return {name: value for name, value in named.items() if value != [] or _takes_list(name)}


def _takes_list(name: str) -> bool:
    return name in schema() and name != SHORTCUTS


def is_ours(key: str) -> bool:
    """Whether a top-level key belongs to our settings, or is a likely typo of one that does."""
    tops = {name.partition(".")[0] for name in schema()}
    return _nearest(key.partition(".")[0], tops) is not None


def _nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name, known, n=1, cutoff=0.8)), None)


def _leaves(table: Mapping[str, object], path: str) -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, Mapping) and path.count(".") < DEEPEST_TABLE:
            yield from _leaves(value, f"{path}{key}.")
        elif value is not None:
            yield f"{path}{key}", value


def _nested(values: Mapping[str, object]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for name, value in values.items():
        section, _, key = name.partition(".") if "." in name else ("", "", name)
        (nested.setdefault(section, {}) if section else nested)[key] = value
    return nested


def read_config_text() -> str:
    path = paths.config_file()
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LONGEST_FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise ForewordError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise ForewordError(f"Cannot read {path}: save it as UTF-8.") from error
    if len(text) > LONGEST_FILE:
        raise ForewordError(f"{path} is over the limit of {LONGEST_FILE:,} characters.")
    return text


def _read_config_file() -> Mapping[str, object]:
    try:
        table: dict[str, object] = msgspec.toml.decode(read_config_text())
    except (ValueError, RecursionError) as error:
        raise ForewordError(f"{paths.config_file()} is not valid TOML: {error}.") from error
    return table


def _checked(name: str, value: object) -> Any:
    """The value in the setting's own type. The error finishes a sentence about the setting."""
    if name.startswith(f"{SHORTCUTS}."):
        if not name.partition(".")[2].isalpha():
            raise ForewordError("needs a name that has only letters.")
        if not (isinstance(value, str) and value.strip()):
            raise ForewordError("must be text.")
        return value
    field = schema().get(name)
    if field is None:
        inside = (setting for setting in schema() if setting.startswith(f"{name}."))
        meant = next(inside, None) or _nearest(name, schema())
        raise ForewordError(f"is unknown. Did you mean {meant}?" if meant else "is unknown.")
    if isinstance(field.default, bool) and type(value) is int and value in (0, 1):
        return bool(value)  # Vim script's usual booleans
    try:
        return msgspec.convert(value, field.type)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ForewordError(f"cannot be {reprlib.repr(value)}: use {_allowed(field)}.") from error


def _allowed(field: FieldInfo) -> str:
    rules = msgspec.json.schema(field.type)
    if "enum" in rules:
        return f"one of {', '.join(rules['enum'])}"
    kinds = {
        "boolean": "true or false",
        "integer": "a whole number",
        "number": "a number",
        "string": "text",
        "array": "a list of texts",
        "object": "a table of texts",
    }
    bounds = {
        "minimum": "from",
        "maximum": "to",
        "exclusiveMinimum": "above",
        "exclusiveMaximum": "and below",
    }
    limits = [f"{word} {rules[rule]}" for rule, word in bounds.items() if rule in rules]
    return " ".join([kinds[rules["type"]], *limits])


def _guards_privacy(name: str) -> bool:
    """Whether the name is that of a privacy setting, even if misspelt or in the wrong table."""
    return any(
        part.startswith(("learn", "exclu", "disabledin"))
        or _nearest(part, ("learning", "exclude", "learningenabled"))
        for part in name.lower().split(".")
    )
