"""What the Stealers editor's journeys share."""

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from designer.stealers.draw.art import UNIT


def at(x, y):
    """The middle of any square, wall or floor."""
    return QPointF((x + 0.5) * UNIT, (y + 0.5) * UNIT)


def edit(user, scenario, centre=(6, 3), zoom=0.6):
    user.window.open_scenario(scenario)
    QApplication.processEvents()
    user.view.look_at(at(*centre), zoom)
    return user


def field(user, name):
    QApplication.processEvents()
    return [w for w in user.window.findChildren(QWidget) if w.isVisible() and w.accessibleName() == name][-1]


def type_in(user, text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    user.keys("Return")


def said(user):
    """Collects what the status line is told from now on."""
    lines = []
    user.window.context.said.connect(lines.append)
    return lines


def steps(user):
    return user.document.undo_stack.index()
