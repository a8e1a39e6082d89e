"""Installing the input method, as IBus's own tools then see it."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from foreword.errors import ForewordError
from foreword_server.cli import ibus


@pytest.fixture
def folder(program, tmp_path, monkeypatch):
    program("ibus")
    folder = tmp_path / "José & <co>"
    for kind in "CONFIG", "DATA", "CACHE":
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(folder / kind.lower()))
    for name in "IBUS_COMPONENT_PATH", "IBUS_ADDRESS", "IBUS_ADDRESS_FILE":
        monkeypatch.delenv(name, raising=False)
    return folder


def cached_engines():
    registry = subprocess.check_output(["ibus", "read-cache"], encoding="utf-8")
    return [name for name in ("foreword", "xkb:us::eng") if f"<name>{name}</name>" in registry]


def test_it_joins_the_other_engines_and_can_be_removed(cli, folder, monkeypatch):
    assert ibus.check().startswith("not installed")
    cli("ibus", "install")
    assert cached_engines() == ["foreword", "xkb:us::eng"]
    assert ibus.check().startswith("installed, but IBus is not running")

    # After the next login, the variable is there when IBus makes its cache again.
    [setting] = shlex.split((folder / "config/environment.d/60-foreword-ibus.conf").read_text())
    monkeypatch.setenv(*setting.split("=", 1))
    subprocess.run(["ibus", "write-cache"], check=True)
    assert cached_engines() == ["foreword", "xkb:us::eng"]

    assert "removed" in cli("ibus", "uninstall").stdout
    assert cached_engines() == ["xkb:us::eng"]
    assert not list(folder.rglob("*foreword*.*"))
    assert "not installed" in cli("ibus", "uninstall").stdout


def test_a_python_that_has_moved_is_a_fault(cli, folder):
    cli("ibus", "install")
    component = folder / "data/foreword/ibus/foreword.xml"
    component.write_text("<component><exec>/gone/python -c pass</exec></component>")
    with pytest.raises(ForewordError, match="/gone/python has gone"):
        ibus.check()


def test_what_is_missing_is_named(cli, folder):
    path = os.environ | {"PATH": str(Path(sys.executable).parent)}
    assert "IBus is not installed" in cli("ibus", "install", status=1, env=path).stderr

    def without_the_extra(*arguments):
        code = f"import sys; sys.modules['dbus_fast'] = None; {ibus.FOREWORD[-1]}"
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    assert "input method" in without_the_extra("--help").stdout
    assert "needs the extra `ibus`" in without_the_extra("ibus", "install").stderr
    assert not folder.exists()


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_other_systems_have_no_fault(system, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        assert "Linux only" in ibus.check()
