"""Large parts of the window are imported when first needed, to keep start-up short."""

import gc
import importlib
import sys
from types import ModuleType


def load(name: str) -> ModuleType:
    if name not in sys.modules:
        importlib.import_module(name)
        # What an import makes lives for ever, and collecting through it all would make a stroke stutter.
        gc.freeze()
    return sys.modules[name]
