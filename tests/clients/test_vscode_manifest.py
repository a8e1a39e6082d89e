"""The extension's package.json agrees with the server."""

import json
import runpy
from pathlib import Path

from foreword_server.lsp.commands import COMMANDS

EXTENSION = Path(__file__).parents[2] / "clients" / "vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_bytes())


def test_the_settings_page_is_the_servers_schema():
    script = EXTENSION / "scripts" / "settings_page.py"
    current = runpy.run_path(str(script))["current_manifest"]()
    assert current == MANIFEST, f"Run: python {script}"


def test_no_command_takes_a_name_that_the_client_library_registers_for_the_server():
    names = {command["command"] for command in MANIFEST["contributes"]["commands"]}
    assert names
    assert names.isdisjoint(COMMANDS)
