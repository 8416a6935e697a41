"""Reads the settings file, which may be damaged or edited by hand."""

import json
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings

V = TypeVar("V", bool, int, float, str, list[str], QByteArray)


def read_setting(settings: QSettings, key: str, default: V, fits: Callable[[V], bool] | None = None) -> V:
    """A value of the type of `default`, for which `fits` holds. A missing or bad setting is its default."""
    try:
        stored = settings.value(key)
        if isinstance(default, list):
            stored = [stored] if isinstance(stored, str) else list(map(str, stored))  # Qt writes a list of one as text
        elif isinstance(default, int | float) and isinstance(stored, str):
            stored = json.loads(stored.lower())
        if isinstance(default, float) and type(stored) is int:
            stored = float(stored)
    except Exception:  # PySide raises whatever unpacking a garbled value happens to
        return default
    return stored if type(stored) is type(default) and (fits is None or fits(stored)) else default
