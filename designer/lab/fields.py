"""What the lab's input fields have in common."""

from typing import TypeVar

from PySide6.QtWidgets import QWidget

from designer.base.widgets import ignore_stray_wheel, plain_tip

W = TypeVar("W", bound=QWidget)


def field(widget: W, name: str, tip: str = "") -> W:
    """Give a field a name for screen readers and a tooltip. It ignores the wheel unless it has the focus."""
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(tip))
    ignore_stray_wheel(widget)
    return widget
