"""Keeps every test away from the real profile, settings and cache, and pins the property tests."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from foreword.profile.writer import JournalWriter

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
os.environ.pop("PYTHONUNBUFFERED", None)  # Containers often set it, and users do not.


def variables_for(home):
    """What moves Foreword's profile, settings and data into `home`, on every system."""
    return {
        "FOREWORD_PROFILE": str(home / "profile"),
        "XDG_CONFIG_HOME": str(home / "config"),
        "XDG_DATA_HOME": str(home / "data"),
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(home / "config"),  # Read by platformdirs.
    }


def pytest_configure(config):
    """Covers the code that runs outside any test's `home`: imports, and shared fixtures."""
    folder = Path(tempfile.mkdtemp(prefix="foreword-tests-"))
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    # Unpacking English takes seconds, so the copy is kept between runs, in pytest's own cache.
    cache = config.cache.mkdir("foreword") if hasattr(config, "cache") else folder / "cache"
    os.environ.update(variables_for(folder), FOREWORD_CACHE=str(cache))


def pytest_collection_modifyitems(items):
    """Editors, browsers and desktops have races of their own, so their tests get a second try."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).with_name("clients")):
            item.add_marker(pytest.mark.flaky(reruns=1))


def pytest_runtest_setup(item):
    for mark in item.iter_markers("posix"):
        [reason] = mark.args
        if sys.platform == "win32":
            pytest.skip(reason)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A folder with this test's profile, settings and data. Only the cache is shared."""
    folder = tmp_path_factory.mktemp("home")
    for name, value in variables_for(folder).items():
        monkeypatch.setenv(name, value)
    return folder


@pytest.fixture(autouse=True)
def profiles_closed():
    """The thread of a profile that is left open would wake in a later test, and meet its mocks."""
    writers, create = [], JournalWriter.__init__

    def noted(writer, *arguments):
        create(writer, *arguments)
        writers.append(writer)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(JournalWriter, "__init__", noted)
        yield
    for writer in writers:
        writer.close()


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
