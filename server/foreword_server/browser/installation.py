"""Puts the extension where a browser can load it, and lets it start the host."""

import base64
import hashlib
import json
import shutil
import zipfile
from importlib.metadata import files
from pathlib import Path

from foreword import paths
from foreword.errors import ForewordError
from foreword_server.browser.browsers import BROWSERS, HOST_NAME, Browser

BUILT = Path(__file__).with_name("extension")
HOST_PROGRAM = "foreword-browser-host"
REPAIR = "Run `foreword browser install` again."


def folder() -> Path:
    """Outside the Python package, so that a browser's path to it outlasts an upgrade."""
    return paths.data_folder() / "browser"


def extension_folder() -> Path:
    return folder() / "extension"


def firefox_package() -> Path:
    return folder() / "foreword.xpi"


def install() -> list[Browser]:
    """Returns the browsers that it found. It may be run again at any time."""
    browsers = [browser for browser in BROWSERS if browser.is_present()]
    if not browsers:
        names = ", ".join(browser.name for browser in BROWSERS)
        raise ForewordError(f"Found none of {names}. Start your browser once, and try again.")
    manifests = {browser.family: _host_manifest(browser) for browser in browsers}
    shutil.rmtree(extension_folder(), ignore_errors=True)
    extension_folder().mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(firefox_package(), "w") as package:
        for name, content in _contents(BUILT).items():
            (extension_folder() / name).write_bytes(content)
            package.writestr(name, content)
    for browser in browsers:
        manifest = folder() / f"{browser.family}-host.json"
        manifest.write_bytes(manifests[browser.family])
        browser.register(manifest)
    return browsers


def uninstall() -> list[Browser]:
    """Returns the browsers that were set up."""
    browsers = [browser for browser in BROWSERS if browser.registered()]
    for browser in browsers:
        browser.unregister()
    if folder().exists():
        shutil.rmtree(folder())
    return browsers


def check() -> str:
    """One line for `foreword doctor`. Raises ForewordError if the set-up is broken."""
    if not folder().exists():
        return "not set up. To write with Foreword in a browser, run `foreword browser install`."
    if _contents(extension_folder()) != _contents(BUILT):
        raise ForewordError(f"The extension in {extension_folder()} is out of date. {REPAIR}")
    ready = []
    for browser in BROWSERS:
        if manifest := browser.registered():
            if not manifest.exists() or manifest.read_bytes() != _host_manifest(browser):
                raise ForewordError(f"{browser.name} is not set up for this Foreword. {REPAIR}")
            ready.append(browser.name)
    if not ready:
        raise ForewordError(f"No browser is set up. {REPAIR}")
    return f"set up for {', '.join(ready)}; the extension is in {extension_folder()}"


def _contents(extension: Path) -> dict[str, bytes]:
    """Leaves out what file managers and browsers add, such as .DS_Store and _metadata."""
    return {path.name: path.read_bytes() for path in sorted(extension.glob("[!._]*"))}


def _host_manifest(browser: Browser) -> bytes:
    """Names the host's program, and the one extension that may start it."""
    extension = json.loads((BUILT / "manifest.json").read_bytes())
    if browser.family == "firefox":
        allowed = {"allowed_extensions": [extension["browser_specific_settings"]["gecko"]["id"]]}
    else:
        allowed = {"allowed_origins": [f"chrome-extension://{_chromium_id(extension['key'])}/"]}
    host = {"name": HOST_NAME, "description": "Foreword", "type": "stdio", "path": _host_program()}
    return json.dumps(host | allowed, indent=2).encode()


def _chromium_id(public_key: str) -> str:
    """The start of the key's hash, in the digits a to p."""
    digest = hashlib.sha256(base64.b64decode(public_key)).hexdigest()
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digest[:32])


def _host_program() -> str:
    """From the installer's own record, since the program need not be on PATH."""
    for file in files("foreword") or ():
        if file.stem == HOST_PROGRAM:
            return str(Path(file.locate()).resolve())
    raise ForewordError(f"The program {HOST_PROGRAM} is missing. Install Foreword again.")
