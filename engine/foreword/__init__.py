"""Foreword: next-word and prefix suggestions for prose.

>>> import foreword
>>> foreword.Predictor().suggest("I am looking forward ", 1)[0].word
'to'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foreword.errors import ForewordError
    from foreword.predictor import Predictor
    from foreword.session import Session
    from foreword.settings import Settings
    from foreword.suggest.phrases import Phrase
    from foreword.suggest.suggester import Suggestion

__all__ = ["ForewordError", "Phrase", "Predictor", "Session", "Settings", "Suggestion"]

# Imported on first use, so that a command which needs no numpy does not wait for it.
_MODULES = {
    "ForewordError": "errors",
    "Phrase": "suggest.phrases",
    "Predictor": "predictor",
    "Session": "session",
    "Settings": "settings",
    "Suggestion": "suggest.suggester",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
