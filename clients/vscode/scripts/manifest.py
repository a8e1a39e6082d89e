"""Writes the generated parts of package.json: settings, languages and key bindings.

Run it after a change to `foreword.settings`, to `markups.json` or to this file.
"""

import json
from pathlib import Path
from typing import Any

import msgspec

from foreword.configuration import schema
from foreword.text.markup import NAMINGS

MANIFEST = Path(__file__).parents[1] / "package.json"

# "machine" keeps a setting from workspaces: these two send the profile elsewhere, or cut it down.
# "resource" lets each folder of a workspace tighten privacy.
SCOPES = {
    "personal.syncFolder": "machine",
    "personal.maxEntries": "machine",
    "learning.enabled": "resource",
    "learning.exclude": "resource",
}

PROSE_DEFAULTS = {
    "editor.quickSuggestions": {"other": "on", "comments": "off", "strings": "off"},
    "editor.wordBasedSuggestions": "off",
}

# Conditions for keys. src/typing/list.ts explains `foreword.list`.
IN_PROSE = "textInputFocus && editorLangId in foreword.languages"
OURS = "suggestWidgetVisible && foreword.list =~ /fresh|stale|browsed/"
UNTOUCHED = "suggestWidgetVisible && foreword.list =~ /fresh|stale/"
FRESH = "suggestWidgetVisible && foreword.list == fresh"
STALE = "suggestWidgetVisible && foreword.list == stale"
GHOST = "inlineSuggestionVisible && config.foreword.display =~ /ghostText|both/"
NOTHING = "!suggestWidgetVisible && !inlineSuggestionVisible"
IN_SNIPPET = "inSnippetMode && hasNextTabstop"

HIDE = "hideSuggestWidget"
NEXT_FIELD = "jumpToNextSnippetPlaceholder"
NEW_LINE = {"command": "type", "args": {"text": "\n"}}
BROWSED = {"command": "_setContext", "args": ["foreword.list", "browsed"]}


def bind(key: str, when: str, *commands: object, mac: str = "") -> dict[str, Any]:
    binding: dict[str, Any] = {"key": key, "mac": mac} if mac else {"key": key}
    binding["when"] = f"{IN_PROSE} && {when}"
    if len(commands) == 1:
        return binding | {"command": commands[0]}
    return binding | {"command": "runCommands", "args": {"commands": list(commands)}}


def chord(number: int) -> dict[str, Any]:
    """On macOS, Option and a digit types a character."""
    when = (
        "suggestWidgetVisible && foreword.list =~ /fresh|browsed/ && !editorHasMultipleSelections"
        f" && foreword.items >= {number}"
    )
    moves = ["selectFirstSuggestion", *["selectNextSuggestion"] * (number - 1)]
    return bind(f"alt+{number}", when, *moves, "acceptSelectedSuggestion", mac=f"ctrl+{number}")


def key_bindings() -> list[dict[str, Any]]:
    """Of two bindings whose conditions hold, the later wins."""
    return [
        bind("tab", f"{FRESH} && {GHOST}", "editor.action.inlineSuggest.commit"),
        bind("tab", STALE, HIDE),
        bind("tab", f"{NOTHING} && foreword.awaiting", "noop"),
        bind("tab", f"{OURS} && editorHasMultipleSelections", HIDE),
        bind("tab", f"{UNTOUCHED} && {IN_SNIPPET}", HIDE, NEXT_FIELD),
        bind("tab", f"!suggestWidgetVisible && {IN_SNIPPET} && {GHOST}", NEXT_FIELD),
        bind("tab", f"{NOTHING} && foreword.awaiting && {IN_SNIPPET}", NEXT_FIELD),
        bind("shift+tab", OURS, HIDE, "outdent"),
        bind("shift+tab", f"{OURS} && inSnippetMode", HIDE, "jumpToPrevSnippetPlaceholder"),
        bind("enter", OURS, HIDE, NEW_LINE),
        bind("shift+enter", OURS, HIDE, NEW_LINE),
        bind(
            "shift+enter",
            f"{OURS} && notebookEditorFocused",
            HIDE,
            "notebook.cell.executeAndSelectBelow",
        ),
        bind("down", FRESH, "selectNextSuggestion", BROWSED),
        bind("up", UNTOUCHED, HIDE, "cursorUp"),
        bind("left", OURS, HIDE, "cursorLeft"),
        bind(
            "ctrl+right",
            f"{GHOST} && !accessibilityModeEnabled",
            "foreword.takeWord",
            mac="cmd+right",
        ),
        *map(chord, range(1, 10)),
    ]


def language_ids(*left_out: str) -> list[str]:
    return [
        language
        for markup, naming in NAMINGS.items()
        if markup not in left_out
        for language in naming.language_ids
    ]


def language_defaults() -> dict[str, Any]:
    """HTML is code too, and keeps its own."""
    return {
        "".join(f"[{language}]" for language in language_ids("html")): PROSE_DEFAULTS,
        # VS Code's own defaults for Markdown would outrank those for a group of languages.
        "[markdown]": PROSE_DEFAULTS | {"editor.snippetSuggestions": "none"},
    }


def server_section() -> dict[str, Any]:
    properties = {}
    for order, (name, field) in enumerate(schema().items()):
        # Choices come without a type, and would then get no drop-down list.
        entry = {"type": "string", **msgspec.json.schema(field.type), "order": order}
        default = field.default_factory() if entry["type"] == "object" else field.default
        entry["default"] = list(default) if entry["type"] == "array" else default
        entry["markdownDescription"] = entry.pop("description")
        if name in SCOPES:
            entry["scope"] = SCOPES[name]
        properties[f"foreword.{name}"] = entry
    return {"id": "server", "title": "Suggestions", "properties": properties}


def current_manifest() -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(MANIFEST.read_bytes())
    manifest["activationEvents"] = [f"onLanguage:{language}" for language in language_ids()]
    manifest["contributes"]["keybindings"] = key_bindings()
    manifest["contributes"]["configurationDefaults"] = language_defaults()
    manifest["contributes"]["configuration"][1:] = [server_section()]
    return manifest


if __name__ == "__main__":
    MANIFEST.write_text(json.dumps(current_manifest(), indent=2) + "\n", newline="\n")
