"""The modes and each game's parts are imported when first needed, to keep start-up short."""

import gc
import importlib
import sys
from typing import TypeVar

T = TypeVar("T")


def load_part(module: str, base: type[T]) -> type[T]:
    """The subclass of `base` that a module offers as its `PART`."""
    if module not in sys.modules:
        importlib.import_module(module)
        # What an import makes lives for ever, and collecting through it all would make a stroke stutter.
        gc.freeze()
    part: type[T] = sys.modules[module].PART
    assert issubclass(part, base)
    return part
