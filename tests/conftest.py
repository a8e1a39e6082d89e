"""Keeps every test away from the real profile and settings, and pins the property tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A folder with this test's profile, settings and data. Only the cache is shared."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOREWORD_PROFILE", str(folder / "profile"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))
    return folder


@pytest.fixture
def cli():
    """Runs the installed command, and checks its exit status."""

    def run(*arguments, status=0, **options):
        command = ["foreword", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, result.stdout + result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def program():
    """Finds an editor or another outside program. Only CI insists that it is there."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH")
        return path

    return find
