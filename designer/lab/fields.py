"""What the lab's input fields have in common."""

from typing import TypeVar

from PySide6.QtWidgets import QWidget

from designer.base.widgets import ignore_stray_wheel, plain_tip

W = TypeVar("W", bound=QWidget)


def field(widget: W, name: str, tip: str = "") -> W:
    """With a name for screen readers and a tooltip, and deaf to a wheel that only passes over it."""
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(tip))
    ignore_stray_wheel(widget)
    return widget
