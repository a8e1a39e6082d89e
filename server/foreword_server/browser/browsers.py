"""The browsers that Foreword knows, and where each looks for a native messaging host."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

HOST_NAME = "foreword"


class Browser(NamedTuple):
    name: str
    programs: tuple[str, ...]
    linux: str
    """Its folder under ~/.config."""
    macos: str
    """Its folder under ~/Library/Application Support."""
    windows: str
    """Its folder under %LOCALAPPDATA%, and its key under HKEY_CURRENT_USER\\Software."""

    @property
    def family(self) -> str:
        return "firefox" if self.name == "Firefox" else "chromium"

    def is_present(self) -> bool:
        if self is FIREFOX and sys.platform == "darwin":
            folders = [self._folder().with_name("Firefox")]
        else:
            folders = [self._folder(), self._host_folder().parent]
        return any(map(Path.is_dir, folders)) or any(map(shutil.which, self.programs))

    def register(self, manifest: Path) -> None:
        """Tells the browser of the host that `manifest` describes."""
        if sys.platform == "win32":
            import winreg

            winreg.SetValue(winreg.HKEY_CURRENT_USER, self._key(), winreg.REG_SZ, str(manifest))
        else:
            self._host_folder().mkdir(parents=True, exist_ok=True)
            shutil.copyfile(manifest, self._manifest())

    def registered(self) -> Path | None:
        """The manifest that the browser would read."""
        if sys.platform == "win32":
            import winreg

            with suppress(FileNotFoundError):
                return Path(winreg.QueryValue(winreg.HKEY_CURRENT_USER, self._key()))
            return None
        return self._manifest() if self._manifest().exists() else None

    def unregister(self) -> None:
        with suppress(FileNotFoundError):
            if sys.platform == "win32":
                import winreg

                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, self._key())
            else:
                self._manifest().unlink()

    def _folder(self) -> Path:
        # Not platformdirs: on macOS that follows the XDG variables, and browsers do not.
        if sys.platform == "win32":
            return Path(os.environ["LOCALAPPDATA"], self.windows)
        if sys.platform == "darwin":
            return Path.home() / "Library" / "Application Support" / self.macos
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", self.linux)

    def _host_folder(self) -> Path:
        if self is FIREFOX and sys.platform not in ("darwin", "win32"):
            # Also when its profiles are under ~/.config.
            return Path.home() / ".mozilla" / "native-messaging-hosts"
        return self._folder() / "NativeMessagingHosts"

    def _manifest(self) -> Path:
        return self._host_folder() / f"{HOST_NAME}.json"

    def _key(self) -> str:
        return rf"Software\{self.windows}\NativeMessagingHosts\{HOST_NAME}"


FIREFOX = Browser("Firefox", ("firefox", "firefox-esr"), "mozilla", "Mozilla", "Mozilla")
BROWSERS = (
    Browser("Chrome", ("google-chrome",), "google-chrome", "Google/Chrome", r"Google\Chrome"),
    Browser("Chromium", ("chromium", "chromium-browser"), "chromium", "Chromium", "Chromium"),
    Browser("Edge", ("microsoft-edge",), "microsoft-edge", "Microsoft Edge", r"Microsoft\Edge"),
    FIREFOX,
)
