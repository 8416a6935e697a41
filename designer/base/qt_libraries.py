"""What to tell a user on whose system Qt does not load. No Qt is imported until it is asked for."""

import ctypes
import os
import re
import shutil
import sys
from pathlib import Path

DEBIAN_COMMAND = (
    "sudo apt-get install libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 fonts-dejavu-core"
)
_ADVICE = {
    "win32": "Qt needs a 64-bit Windows 10 or later, with the Microsoft Visual C++ Redistributable. Install that, and "
    "then Deckplan again.",
    "darwin": "Qt needs macOS 14 or later. If you have that, install Deckplan again.",
}


def advice_on(failure: ImportError | OSError) -> str:
    """The cause, and the cure on this system."""
    cause = str(failure).rstrip(".")
    if isinstance(failure, ModuleNotFoundError):
        return f"{cause}. Install Deckplan again."
    missing = re.search(r"(lib[\w.+-]+): cannot open shared object", cause)
    if missing is None:
        return f"{cause}. {_ADVICE.get(sys.platform, 'Qt does not load on this system.')}"
    if shutil.which("apt-get"):
        return f"the library {missing[1]} is missing. This installs all that Qt needs:\n{DEBIAN_COMMAND}"
    return f"the library {missing[1]} is missing. Install the package that provides it."


def load_x11_plugin() -> None:
    """Raises OSError, which names the library that it lacks. Left to itself, Qt would abort without naming it."""
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if sys.platform == "linux" and platform == "xcb":
        from PySide6.QtCore import QLibraryInfo

        plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
        if plugin.exists():
            ctypes.CDLL(str(plugin))
