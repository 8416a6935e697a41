"""Opens the window, for `deckplan` and for `deckplanw`, which on Windows has no console."""

import ctypes
import os
import sys

from designer.base.qt_libraries import advice_on, load_x11_plugin
from designer.cli.common import complain, expanded
from engine.core.errors import DeckplanError

_ERROR_ICON = 0x10


def open_window(files: list[str]) -> int:
    has_screens = sys.platform in ("win32", "darwin")
    if not has_screens and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise DeckplanError("there is no display to open the window on; the commands in `deckplan --help` need none")
    try:
        from designer.app.application import run

        load_x11_plugin()
    except (ImportError, OSError) as failure:
        raise DeckplanError(f"the window cannot start: {advice_on(failure)}") from None
    return run(files)


def main() -> int:
    has_console = sys.stderr is not None
    if not has_console:  # whatever prints must have somewhere to write
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    try:
        return open_window(expanded(sys.argv[1:]))
    except DeckplanError as failure:
        complain(failure)
        if sys.platform == "win32" and not has_console:
            ctypes.windll.user32.MessageBoxW(None, str(failure), "Deckplan", _ERROR_ICON)
        return 2
