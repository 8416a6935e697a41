"""The strip of tools, and which one is chosen."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from designer.base.commands import Actions, Command
from designer.base.keys import native
from designer.base.widgets import column, label
from designer.canvas.tool import Tool

_COLUMNS = 2


class ToolBox(QFrame):
    chosen = Signal()

    def __init__(self, tools: Sequence[Tool], actions: Actions, enabled: Callable[[], bool]) -> None:
        super().__init__()
        self.tools = {tool.id: tool for tool in tools}
        self.tool = tools[0]
        self._options: dict[str, QWidget | None] = {}
        self.options_panel = QWidget()
        self._options_box = column()
        self.options_panel.setLayout(self._options_box)
        actions.add(self._command(tool, enabled) for tool in tools)
        strip = column(margin=6, spacing=3)
        for group, members in groupby(tools, lambda tool: tool.group):
            grid = QGridLayout()
            grid.setSpacing(2)
            for index, tool in enumerate(members):
                made = actions.button(f"tool-{tool.id}")
                made.setIconSize(QSize(24, 24))
                grid.addWidget(made, *divmod(index, _COLUMNS), Qt.AlignmentFlag.AlignLeft)
            if group:
                strip.addWidget(label(group, "heading"))
            strip.addLayout(grid)
            strip.addSpacing(3)
        strip.addStretch(1)
        self.setProperty("role", "panel")
        self.setLayout(strip)

    def _command(self, tool: Tool, enabled: Callable[[], bool]) -> Command:
        run = partial(self.choose, tool.id)
        return Command(
            f"tool-{tool.id}",
            tool.title,
            run,
            "Tools",
            tool.group,
            tool.key,
            tool.icon,
            native(tool.hint),
            enabled,
            lambda: self.tool is tool,
        )

    def choose(self, tool_id: str) -> None:
        self.tool = self.tools[tool_id]
        if tool_id not in self._options:
            self._options[tool_id] = options = self.tool.options()
            if options is not None:
                self._options_box.addWidget(options)
        current = self._options[tool_id]
        for options in self._options.values():  # tools may share one panel
            if options is not None:
                options.setVisible(options is current)
        self.options_panel.setVisible(current is not None)
        self.chosen.emit()
