"""Tools and overlays: small objects that the map view feeds and paints."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget


@dataclass(frozen=True)
class Pointer:
    """The mouse, in scene units. `place` is the renderer's place under it; `held` is the left button."""

    point: QPointF
    place: str | None
    held: bool = False
    shift: bool = False
    ctrl: bool = False
    alt: bool = False


class Overlay:
    """Painted over the map, in scene units."""

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        pass

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        """What stays put while the map moves, such as a legend, in pixels."""

    def tip(self, pointer: Pointer) -> str | None:
        """Plain text to add to the tooltip."""
        return None


class Tool(Overlay):
    """Gets the left button and the keys. The view repaints after each call.

    `icon` is a QtAwesome name or an icon. Tools of one `group` stand together. `hint` fills the status line.
    """

    id = ""
    title = ""
    icon: str | QIcon = ""
    key = ""
    hint = ""
    group = ""
    cursor = Qt.CursorShape.ArrowCursor

    def press(self, pointer: Pointer) -> None:
        pass

    def move(self, pointer: Pointer) -> None:
        """With or without the button held."""

    def release(self, pointer: Pointer) -> None:
        pass

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def leave(self) -> None:
        """The mouse has left the view."""

    def cancel(self) -> None:
        """Drop whatever is half done: on Escape, a right click during a drag, or a change of tool."""

    def key_press(self, event: QKeyEvent) -> bool:
        """True if the key was used."""
        return False

    def options(self) -> QWidget | None:
        """A panel, such as a palette, shown above the inspector while this tool is chosen. Asked for once."""
        return None
