"""Where Foreword keeps things on this machine."""

import os
from pathlib import Path

import platformdirs

APP = "foreword"


def config_file() -> Path:
    """The settings that every editor shares."""
    return platformdirs.user_config_path(APP, appauthor=False) / "config.toml"


def data_folder() -> Path:
    """Local, never roaming: LMDB must not sit on a network drive."""
    return platformdirs.user_data_path(APP, appauthor=False, roaming=False)


def profile_folder() -> Path:
    return _chosen("FOREWORD_PROFILE") or data_folder() / "profile"


def models_folder() -> Path:
    """Models that the `model` setting can choose by name."""
    return data_folder() / "models"


def neural_record() -> Path:
    """Names the installed neural model, which lies beside it."""
    return data_folder() / "neural" / "installed.json"


def cache_folder() -> Path:
    """What can be made again, such as the unpacked English model."""
    return _chosen("FOREWORD_CACHE") or platformdirs.user_cache_path(APP, appauthor=False)


def _chosen(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(folder).expanduser() if folder else None
