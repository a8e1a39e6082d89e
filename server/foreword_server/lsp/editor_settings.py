"""The settings in force: the editor's, over `config.toml`, kept up to date."""

import os
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from foreword import paths
from foreword.configuration import ADDED_UP, SECTION, flatten, is_ours, resolve_settings
from foreword.errors import Notify
from foreword.settings import Settings
from foreword_server.lsp.sync_consent import SyncConsent

Layer = dict[str, object]


class EditorSettings:
    def __init__(
        self, initialization_options: object, notify: Notify, plugin_markers: list[Path]
    ) -> None:
        self._plugin_markers = plugin_markers
        self._notify = notify
        self._initial = _section(initialization_options)
        self._latest: Layer = {}
        self._unknown = False
        self._faults: list[str] = []
        self._config_file = paths.config_file()
        self._config_stamp: object = None
        self._settings: Settings | None = None
        self.sync_consent = SyncConsent(resolve_settings(self._initial)[0].personal.sync_folder)

    def current(self) -> Settings:
        """The same object until something changes. Cheap enough for every key."""
        stamp = self._stamp(), self._plugin_learns()
        if self._settings is None or stamp != self._config_stamp:
            self._config_stamp = stamp
            self._settings = self._resolve()
        return self._settings

    def take_push(self, pushed: object) -> bool:
        """Takes Foreword's settings from a didChangeConfiguration. False if it holds none."""
        if not isinstance(pushed, Mapping):
            return False
        if pushed.get(SECTION) is not None:
            self.take_answer(pushed[SECTION])
            return True
        # Without our section's name, these may be another tool's settings, or a mix.
        named = [key for key in pushed if key.startswith(f"{SECTION}.")]
        ours = {key: pushed[key] for key in named or filter(is_ours, pushed)}
        if ours:
            self.take_answer(ours)
        return bool(ours)

    def take_answer(self, section: object) -> None:
        """Replaces the settings that the editor last sent. None keeps the previous ones."""
        if section is not None:
            self._latest = _section(section)
        self._unknown, self._settings = False, None

    def mark_unknown(self) -> None:
        """Turns learning and syncing off until the editor's settings arrive."""
        self._unknown, self._settings = True, None

    def confirm_sync_folder(self, folder: str) -> None:
        self.sync_consent.confirm(folder)
        self._settings = None

    def _plugin_learns(self) -> bool:
        return any(os.access(marker, os.F_OK) for marker in self._plugin_markers)

    def _stamp(self) -> object:
        try:
            status = self._config_file.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def _resolve(self) -> Settings:
        # A value that the editor has since corrected is no longer a fault.
        initial = {
            name: value
            for name, value in self._initial.items()
            if name in ADDED_UP or name not in self._latest
        }
        settings, faults = resolve_settings(initial, self._latest)
        for fault in faults:
            if fault not in self._faults:
                self._notify(fault)
        self._faults = faults
        if self._unknown or not self.sync_consent.allows(settings.personal.sync_folder):
            settings = replace(settings, personal=replace(settings.personal, sync_folder=""))
        if self._unknown or self._plugin_learns():
            settings = replace(settings, learning=replace(settings.learning, enabled=False))
        return replace(settings, project_words=False) if self._unknown else settings


def _section(settings: object) -> Layer:
    """Our settings, whether they come bare or under our name."""
    if isinstance(settings, Mapping) and settings.get(SECTION) is not None:
        settings = settings[SECTION]
    return flatten({SECTION: settings})
