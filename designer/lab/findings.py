"""A report's findings, as a list of sentences to click."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from designer.base.icons import icon
from designer.base.theme import Theme, mixed
from designer.base.widgets import column, icon_button, label, plain_tip, row
from engine.analysis.findings.model import Finding


class FindingRow(QFrame):
    chosen = Signal(object)  # Finding
    games_asked = Signal(object, QPoint)  # Games, and where on the screen
    aim_asked = Signal(str)

    def __init__(self, finding: Finding) -> None:
        super().__init__()
        self.finding = finding
        self._sign, self.text = label(), label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setMinimumWidth(100)  # a long name must not widen the panel
        self.games_button = icon_button("mdi6.play-outline", "Watch such a game", self._ask_games)
        self.aim_button = icon_button("mdi6.lightbulb-on-outline", "Suggest edits for this", self._ask_aim)
        box = row(self._sign, self.text, column(self.games_button, self.aim_button, None, spacing=0), margin=4)
        box.setStretchFactor(self.text, 1)
        box.setAlignment(self._sign, Qt.AlignmentFlag.AlignTop)
        self.setLayout(box)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_finding(self, finding: Finding, basis: str, theme: Theme, *, stale: bool) -> None:
        self.finding = finding
        name = "map-marker-outline" if finding.places else "chart-box-outline"
        name = {"warning": "alert-outline", "good": "check-circle-outline"}.get(finding.tone, name)
        colour = {"warning": theme.warning, "good": theme.good}.get("" if stale else finding.tone, theme.muted)
        self._sign.setPixmap(icon(f"mdi6.{name}", colour).pixmap(16, 16))
        self.text.setText(finding.text)
        self.text.setEnabled(not stale)
        self.games_button.setVisible(bool(finding.games and finding.games.count))
        self.aim_button.setVisible(bool(finding.aim))
        self.setToolTip(plain_tip(f"{basis}\nClick to see it {'on the map' if finding.places else 'in its chart'}."))
        self.setAccessibleName(finding.text)

    def _ask_aim(self) -> None:
        self.aim_asked.emit(self.finding.aim)

    def _ask_games(self) -> None:
        self.games_asked.emit(self.finding.games, self.games_button.mapToGlobal(self.games_button.rect().topRight()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.finding)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit(self.finding)
        else:
            super().keyPressEvent(event)


class FindingList(QWidget):
    chosen = Signal(object)  # Finding
    games_asked = Signal(object, QPoint)  # Games, and where on the screen
    aim_asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[FindingRow] = []
        self._theme: Theme | None = None
        self._heading, self._box = label(role="heading"), column(spacing=0)
        self.setLayout(column(self._heading, self._box))

    def set_findings(self, findings: Sequence[Finding], basis: str, theme: Theme, *, stale: bool) -> None:
        if theme is not self._theme:
            self._theme, lit = theme, mixed(theme.panel, theme.text, 0.08)
            self.setStyleSheet(f"FindingRow:hover, FindingRow:focus {{ background: {lit}; border-radius: 5px; }}")
        self._heading.setText(("Findings (out of date)" if stale else "Findings") if findings else "")
        for finding in findings[len(self.rows) :]:
            added = FindingRow(finding)
            added.chosen.connect(self.chosen)
            added.games_asked.connect(self.games_asked)
            added.aim_asked.connect(self.aim_asked)
            self.rows.append(added)
            self._box.addWidget(added)
        for index, finding_row in enumerate(self.rows):
            if index < len(findings):
                finding_row.set_finding(findings[index], basis, theme, stale=stale)
            finding_row.setVisible(index < len(findings))
