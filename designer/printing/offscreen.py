"""Qt for a command that draws without a window."""

import sys

from designer.base.qt_libraries import advice_on
from engine.core.errors import DeckplanError


def start_qt() -> None:
    """Call it before importing what draws. It needs no display."""
    try:
        from PySide6.QtCore import QLoggingCategory
        from PySide6.QtWidgets import QApplication
    except ImportError as failure:
        raise DeckplanError(f"nothing can be drawn: {advice_on(failure)}") from None
    if QApplication.instance() is None:
        QLoggingCategory.setFilterRules("qt.text.font.db=false")  # we name missing characters ourselves
        # Windows and macOS always have a screen, and only their own platforms find their fonts.
        QApplication(["deckplan", *([] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"])])
