"""The extension's package.json agrees with the server."""

import json
import re
import runpy
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from foreword_server.lsp.commands import COMMANDS

EXTENSION = Path(__file__).parents[2] / "clients" / "vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_bytes())


def test_the_settings_and_languages_are_the_servers():
    script = EXTENSION / "scripts" / "manifest.py"
    current = runpy.run_path(str(script))["current_manifest"]()
    assert current == MANIFEST, f"Run: python {script}"


@pytest.mark.parametrize(("system", "choice"), [("darwin", 1), ("linux", 2)])
def test_set_up_prefers_the_pythons_that_get_onnx_runtime(system, choice):
    source = (EXTENSION / "src" / "python.ts").read_text(encoding="utf-8")
    newest = int(re.search(r"NEWEST_WITH_ONNX = .* (\d+) : (\d+);", source)[choice])
    project = tomllib.loads((EXTENSION.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    requirements = map(Requirement, project["project"]["dependencies"])
    [marker] = [each.marker for each in requirements if each.name == "onnxruntime"]
    machine = {"sys_platform": system, "platform_machine": "x86_64"}
    assert marker.evaluate(machine | {"python_version": f"3.{newest}"})
    assert not marker.evaluate(machine | {"python_version": f"3.{newest + 1}"})


def test_no_command_takes_a_name_that_the_client_library_registers_for_the_server():
    names = {command["command"] for command in MANIFEST["contributes"]["commands"]}
    assert names
    assert names.isdisjoint(COMMANDS)
