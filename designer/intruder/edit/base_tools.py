"""What the tools on the plan share: a palette that the number keys choose from."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from designer.base.widgets import column, label
from designer.canvas.edit_tools import DragTool
from designer.canvas.palette import Swatch, TitledPalette
from designer.intruder.edit.map_editor import MapEditor
from engine.intruder.scenario.model import Scenario

T = TypeVar("T", bound=str)


class PlanTool(DragTool[MapEditor, Scenario]):
    group = "Ship"

    def key_press(self, event: QKeyEvent) -> bool:
        options = self.options()
        return super().key_press(event) or (
            isinstance(options, Options) and options.palette_grid.pick_number(event.key())
        )


class Options(QWidget, Generic[T]):
    """A tool's palette under a heading."""

    def __init__(
        self,
        editor: MapEditor,
        heading: str,
        swatches: Callable[[], Mapping[T, Swatch]],
        *more: QWidget,
        columns: int = 2,
    ) -> None:
        super().__init__()
        self.palette_grid = TitledPalette(editor, swatches, next(iter(swatches())), columns)
        self.setLayout(column(label(heading, "heading"), self.palette_grid, *more, spacing=4))

    @property
    def value(self) -> T:
        return self.palette_grid.value
