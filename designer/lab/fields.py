"""What the lab's input fields have in common."""

from typing import TypeVar

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from designer.base.widgets import ignore_stray_wheel, plain_tip

W = TypeVar("W", bound=QWidget)


def field(widget: W, name: str, tip: str = "") -> W:
    """Give a field a name for screen readers and a tooltip. It ignores the wheel unless it has the focus."""
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(tip))
    ignore_stray_wheel(widget)
    return widget


def target_fields() -> tuple[QSpinBox, QCheckBox]:
    """The share of wins to aim at, and whether it leaves out draws."""
    ignores_draws = QCheckBox("Not counting draws")
    ignores_draws.setChecked(True)
    ignores_draws.setToolTip("The verdict leaves them out too, so 50% is then an even game")
    return field(QSpinBox(suffix="% of games", maximum=100, value=50, singleStep=5), "Target"), ignores_draws
