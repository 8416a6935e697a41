"""What the journeys on Intruder’s plan share."""

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from designer.intruder.draw.figures import STEP


def at(x, y):
    """In steps of the grid, and clear of a room's pieces."""
    return QPointF(x, y - 0.5) * STEP


def opened(user, scenario):
    user.window.open_scenario(scenario)
    QApplication.processEvents()
    user.view.look_at(QPointF(3, 2) * STEP, 0.7)
    return user
