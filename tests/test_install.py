"""Foreword as a user gets it: installed outside the checkout, with no download or training step."""

import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], check=True)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """Of a copy, so that uncommitted work is tested too."""
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Copy"]):
        subprocess.run(["git", *step], cwd=folder, check=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_predicts(source, tmp_path):
    environment = tmp_path / "énv with spaces"
    uv("venv", "--python", sys.executable, environment)
    pins = "-c", ROOT / "constraints.txt"
    origin = source(tmp_path / "source")
    uv("pip", "install", "--python", environment, *pins, origin)
    command = [environment / "bin" / "foreword", "predict", "I am looking forward ", "--json"]
    fresh = os.environ | {"FOREWORD_CACHE": str(tmp_path / "cache")}
    assert json.loads(subprocess.check_output(command, cwd=tmp_path, env=fresh))[0]["word"] == "to"
    installed = {path.name for path in environment.glob("lib/*/site-packages/*")}
    assert not {"engine", "server", "recipes"} & installed
    assert {"onnxruntime", "tokenizers"} <= installed

    refusal = subprocess.run([command[0], "language", "add", "de"], capture_output=True, text=True)
    address = origin.as_uri() if source is wheel else origin
    assert f'"foreword[languages] @ {address}"' in refusal.stderr


@pytest.mark.parametrize(("system", "python"), [("darwin", "3.14"), ("linux", "3.15")])
def test_onnx_runtime_is_not_asked_for_where_it_has_no_wheel(system, python):
    wanted = map(Requirement, requires("foreword"))
    platform = {"sys_platform": system, "extra": ""}
    there = platform | {"platform_machine": "x86_64", "python_version": python}
    names = {each.name for each in wanted if not each.marker or each.marker.evaluate(there)}
    assert "numpy" in names
    assert not {"onnx", "onnxruntime", "tokenizers"} & names
