"""The scenario's problems, kept up to date under the map."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QSizePolicy

from designer.base.context import Context
from designer.base.document import Document
from designer.base.icons import icon
from designer.base.keys import native
from designer.base.text import in_english
from designer.base.widgets import ElidedLabel, button, column, framed, icon_button, label, plain_tip, row, set_role
from engine.analysis.findings.wording import counted
from engine.core.problems import Problem, errors_in
from engine.core.text import capital

_MOST_LISTED = 300
_ROWS = 3


class ProblemList(QFrame):
    chosen = Signal(object)  # Problem

    def __init__(self, context: Context, document: Document[Any]) -> None:
        super().__init__()
        self.context = context
        self.document = document
        self._problems: list[Problem] = []
        self._folded = False
        self.summary = label()
        self.fold = icon_button("mdi6.chevron-down", "Hide or show the list", self._flip)
        self.fold.setStyleSheet("padding: 0")
        self.list = QListWidget()
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setAccessibleName("Problems")
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListWidget { background: transparent; }")
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.setProperty("role", "panel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(row(self.summary, None, self.fold), self.list, margin=6, spacing=2))
        document.checked.connect(self.refresh)
        context.theme_changed.connect(self.refresh)
        self.refresh()

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(self._problems[self.list.row(item)])

    def _offer_fix(self, item: QListWidgetItem, problem: Problem, title: str) -> None:
        """The message moves into a label, so that it gives way to the button in a narrow window."""
        mend = button(title, partial(self._fix, problem))
        mend.setStyleSheet("padding: 0 8px; min-height: 0")
        mend.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        message = ElidedLabel(item.text())
        message.setContentsMargins(3, 0, 0, 0)  # as the list indents its own text
        item.setData(Qt.ItemDataRole.AccessibleTextRole, item.text())
        item.setText("")
        line = row(message, mend)
        line.setStretch(0, 1)
        self.list.setItemWidget(item, framed(line))

    def _fix(self, problem: Problem) -> None:
        # The list lags a moment behind the edits, so the problem may be gone.
        if problem.fix and problem in self.document.problems:
            self.document.edit(problem.fix.apply(self.document.scenario), problem.fix.title)

    def _flip(self) -> None:
        self._folded = not self._folded
        self.refresh()

    def refresh(self) -> None:
        game = self.document.game
        blank = game.new_scenario()
        is_blank = self.document.scenario in (blank, *(edition.apply(blank) for edition in game.editions()))
        self._problems = [] if is_blank else sorted(self.document.problems, key=lambda problem: problem.severity)
        errors = len(errors_in(self._problems))
        counts = ", ".join(
            counted(n, kind) for n, kind in ((errors, "error"), (len(self._problems) - errors, "warning")) if n
        )
        verdict = "It cannot be played until the errors are mended." if errors else "Click one to see its place."
        self.summary.setText(
            f"Problems: {counts}. {verdict}" if counts else native("No problems. Press F5 to play it.")
        )
        set_role(self.summary, "error" if errors else "warning" if counts else "good")
        if is_blank:
            self.summary.setText("Problems will be listed here as you draw.")
            set_role(self.summary, "muted")
        self.fold.setIcon(icon("mdi6.chevron-up" if self._folded else "mdi6.chevron-down"))
        self.fold.setVisible(bool(self._problems))
        self.list.clear()
        self.list.setVisible(bool(self._problems) and not self._folded)
        theme = self.context.theme
        icons = {"error": icon("mdi6.close-octagon", theme.error), "warning": icon("mdi6.alert", theme.warning)}
        for problem in self._problems[:_MOST_LISTED]:
            item = QListWidgetItem(icons[problem.severity], in_english(capital(problem.message)), self.list)
            item.setToolTip(plain_tip(f"{problem.message}\n({problem.where})"))
            if problem.fix:
                self._offer_fix(item, problem, problem.fix.title)
        self.list.setFixedHeight(self.list.sizeHintForRow(0) * min(self.list.count(), _ROWS) + 2)
