"""Small widgets in the window's look. All show their text as plain text."""

import html
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from designer.base.icons import icon
from designer.base.text import isolated

Role = Literal["", "title", "heading", "strong", "muted", "good", "warning", "error", "badge"]


def plain_tip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML; this leaves it no doubt."""
    return f"<qt>{html.escape(isolated(text)).replace(chr(10), '<br>')}</qt>" if text else ""


def no_mnemonic(text: str) -> str:
    """For users' text on a button, tab or menu, where & would underline a letter."""
    return isolated(text).replace("&", "&&")


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class _PlainLabel(QLabel):
    def __init__(self, text: str, role: Role) -> None:
        super().__init__(isolated(text), textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def setText(self, text: str) -> None:
        super().setText(isolated(text))


def label(text: str = "", role: Role = "", *, wrap: bool = False) -> QLabel:
    made = _PlainLabel(text, role)
    made.setWordWrap(wrap)
    return made


class ElidedLabel(_PlainLabel):
    """One line that gives way instead of widening the window."""

    def __init__(self, text: str = "", role: Role = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)


def button(text: str, run: Callable[[], object], icon_name: str = "", *, primary: bool = False) -> QPushButton:
    made = QPushButton(icon(icon_name, "#1a1200" if primary else None), no_mnemonic(text), autoDefault=False)
    made.setProperty("role", "primary" if primary else "")
    made.clicked.connect(lambda: run())
    return made


def icon_button(icon_name: str, tip: str, run: Callable[[], object]) -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setToolTip(plain_tip(tip))
    made.setAccessibleName(tip)
    made.setIcon(icon(icon_name))
    made.setIconSize(QSize(18, 18))
    made.clicked.connect(lambda: run())
    return made


def _filled(box: QBoxLayout, items: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """None stretches."""
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def framed(layout: QLayout, role: Literal["", "panel", "bar", "card", "banner", "nested"] = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def clear(layout: QLayout) -> None:
    """Delete all that a layout holds."""
    while (item := layout.takeAt(0)) is not None:
        if (inner := item.layout()) is not None:
            clear(inner)
            inner.deleteLater()
        elif (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def ignore_stray_wheel(field: QWidget) -> None:
    """Scrolling a page must not change the spin or combo box that passes under the mouse."""
    field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    field.installEventFilter(_WheelGuard(field))


def finish_typing() -> None:
    """Some boxes give up their text only when they are left, and a shortcut or a menu does not leave them."""
    box = QApplication.focusWidget()
    if isinstance(box, QAbstractSpinBox):
        box.interpretText()
    elif isinstance(box, QLineEdit) and box.isModified():
        box.editingFinished.emit()
