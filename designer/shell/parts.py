"""Parts of the window that are not built yet."""

import importlib
from typing import Any


def _part(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as failure:
        if failure.name and name.startswith(failure.name):
            return None
        raise
