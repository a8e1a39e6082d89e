"""Writes the server's settings into package.json. Run it after a change to `foreword.settings`."""

import json
from pathlib import Path
from typing import Any

import msgspec

from foreword.configuration import schema

MANIFEST = Path(__file__).parents[1] / "package.json"

# "machine" keeps a setting from workspaces: these two send the profile elsewhere, or cut it down.
# "resource" lets each folder of a workspace tighten privacy.
SCOPES = {
    "personal.syncFolder": "machine",
    "personal.maxEntries": "machine",
    "learning.enabled": "resource",
    "learning.exclude": "resource",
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
    manifest["contributes"]["configuration"][1:] = [server_section()]
    return manifest


if __name__ == "__main__":
    MANIFEST.write_text(json.dumps(current_manifest(), indent=2) + "\n", newline="\n")
