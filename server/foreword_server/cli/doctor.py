"""`foreword doctor`: checks each part that an editor depends on, and says what to do next."""

import io
import json
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import click

from foreword import paths
from foreword.configuration import resolve_settings
from foreword.errors import ForewordError
from foreword.learning.privacy import pattern_faults
from foreword.model.building.languages import added_languages
from foreword.model.bundled import open_model
from foreword.neural import missing_runtime
from foreword.profile.profile import Profile
from foreword.profile.stored import StoredProfile
from foreword.settings import Settings
from foreword_server.browser import installation as browser
from foreword_server.cli import ibus
from foreword_server.lsp import stdio

SERVER = (sys.executable, "-P", "-c", "from foreword_server.cli.main import main; main()", "serve")
SERVER_SECONDS = 90
SAMPLE = "Thank you very "
NEXT_STEPS = """
Foreword works. Next:
  - Type with it here: `foreword try`
  - Add it to your editor. Foreword's README has a line for each."""


@click.command("doctor")
def command() -> None:
    """Check what is set up, and say what to do next."""
    settings, faults = resolve_settings()
    checks: dict[str, Callable[[], str]] = {
        "install": _install,
        "settings": lambda: _settings(faults + pattern_faults(settings.learning.exclude)),
        "model": lambda: _model(settings),
        "profile": lambda: _profile(settings),
        "neural": lambda: _neural(settings),
        "server": _server,
        "browser": browser.check,
        "ibus": ibus.check,
    }
    if not all([_report(name, check) for name, check in checks.items()]):  # noqa: C419 (run all)
        sys.exit(1)
    click.echo(NEXT_STEPS)


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        sound, finding = True, check()
    except (ForewordError, OSError) as error:
        sound, finding = False, str(error)
    mark = click.style("ok   ", fg="green") if sound else click.style("FAULT", fg="red")
    click.echo(f"{mark} {name:8} {finding}")
    return sound


def _install() -> str:
    folder = Path(sys.argv[0]).absolute().parent
    program = shutil.which("foreword") or f"for editors to find it, add {folder} to your PATH"
    return f"Foreword {version('foreword')} on Python {platform.python_version()}; {program}"


def _settings(faults: list[str]) -> str:
    if faults:
        raise ForewordError(" ".join(faults))
    path = paths.config_file()
    return str(path) if path.exists() else f"the defaults. To change one, create {path}"


def _model(settings: Settings) -> str:
    model = open_model(settings.model)
    finding = f"{settings.model or 'English'}: {len(model.words):,} words, order {model.order}"
    if added := added_languages():
        finding += f"; added languages: {', '.join(added)}"
    return finding


def _profile(settings: Settings) -> str:
    folder = paths.profile_folder().absolute()
    faults: list[str] = []
    profile = Profile(folder, settings.personal, faults.append)
    words, learning = profile.stats().words_learned, profile.learning_state(settings)
    profile.close()
    if not faults:
        StoredProfile(
            folder, settings.personal.max_entries, faults.append
        ).read()  # Finds any damage.
    existing = next(place for place in (folder, *folder.parents) if place.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        faults.append(f"{existing} is not a folder that you can write to.")
    if faults:
        raise ForewordError(" ".join(faults))
    finding = f"{folder}: {words:,} words learned, learning is {learning}"
    if learning == "paused":
        return f"{finding}. To go on, run `foreword profile resume`."
    if not words:
        return f"{finding}. To learn your earlier writing, run `foreword profile learn FOLDER`."
    return finding


def _neural(settings: Settings) -> str:
    if not settings.neural.enabled:
        return "off"
    is_installed = paths.neural_record().exists()
    if find_spec("onnxruntime") is None:
        if is_installed:
            raise ForewordError(missing_runtime())
        return f"n-grams alone. {missing_runtime()}"
    if not is_installed:
        return "not installed. For better suggestions, run `foreword neural install` (270 MB)."
    from foreword.neural.installed import installed_model

    return installed_model().name


def _server() -> str:
    """Asks a real server for a list, as an editor would."""
    document = {"uri": "untitled:doctor", "languageId": "plaintext", "version": 0, "text": SAMPLE}
    cursor = {"textDocument": document, "position": {"line": 0, "character": len(SAMPLE)}}
    options = {"enabled": True, "learning.enabled": False, "neural.enabled": False}
    messages: list[dict[str, object]] = [
        {"id": 1, "method": "initialize", "params": {"initializationOptions": options}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"id": 2, "method": "textDocument/completion", "params": cursor},
    ]
    sent = b"".join(stdio.frame(json.dumps({"jsonrpc": "2.0"} | each)) for each in messages)
    try:
        run = subprocess.run(SERVER, input=sent, capture_output=True, timeout=SERVER_SECONDS)
    except subprocess.TimeoutExpired:
        raise ForewordError(f"It gave no answer in {SERVER_SECONDS} seconds.") from None
    replies = [json.loads(body) for body in stdio.bodies(io.BytesIO(run.stdout)) if body]
    if not any(reply.get("id") == 2 and reply.get("result", {}).get("items") for reply in replies):
        raise ForewordError(f"It offered no words. {run.stderr.decode(errors='replace')}".strip())
    return "it starts and offers words"
