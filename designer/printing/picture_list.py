"""A list of captioned pictures, each drawn only when it scrolls into view."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QListView

from designer.base.widgets import plain_tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class _Pictures(QAbstractListModel):
    def __init__(self, view: "PictureList") -> None:
        super().__init__(view)
        self._view = view
        self.captions: Sequence[str] = ()
        self.draw: Callable[[int, QSize], QImage] = lambda _row, _size: QImage()
        self.drawn: dict[int, QIcon] = {}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.captions)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row = index.row()
        if role == _Role.DecorationRole:
            if row not in self.drawn:
                ratio = self._view.devicePixelRatioF()
                picture = QPixmap.fromImage(self.draw(row, self._view.iconSize() * ratio))
                picture.setDevicePixelRatio(ratio)
                self.drawn[row] = QIcon(picture)
                self.drawn[row].addPixmap(picture, QIcon.Mode.Selected)  # or it would be tinted
            return self.drawn[row]
        if role == _Role.SizeHintRole:
            return self._view.gridSize() - QSize(6, 6)
        if role == _Role.ToolTipRole:
            return plain_tip(self.captions[row])
        return self.captions[row] if role == _Role.DisplayRole else None


class PictureList(QListView):
    chosen = Signal(int)

    def __init__(self, picture: QSize, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(picture)
        self.setViewportMargins(0, 8, 0, 0)
        self.setGridSize(picture + QSize(22, self.fontMetrics().height() + 22))
        self._pictures = _Pictures(self)
        self.setModel(self._pictures)
        self.selectionModel().currentChanged.connect(
            lambda index: self.chosen.emit(index.row()) if index.isValid() else None
        )

    def fill(self, captions: Sequence[str], draw: Callable[[int, QSize], QImage], current: int = 0) -> None:
        self._pictures.beginResetModel()
        self._pictures.captions, self._pictures.draw, self._pictures.drawn = captions, draw, {}
        self._pictures.endResetModel()
        self.setCurrentIndex(self._pictures.index(min(current, len(captions) - 1)))

    @property
    def current(self) -> int:
        return max(self.currentIndex().row(), 0)
