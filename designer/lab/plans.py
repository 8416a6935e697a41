"""What each side's bots are trying to do, so that the designer can see whether they read the objectives aright."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from designer.base.theme import Theme
from designer.base.widgets import column, label
from engine.analysis.findings.model import SidePlan


class PlanList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.titles = [label(role="heading") for _ in range(2)]
        self.texts = [label(wrap=True) for _ in range(2)]
        for text in self.texts:
            text.setMinimumWidth(100)  # a long name must not widen the panel
        sides = (column(title, text, spacing=2) for title, text in zip(self.titles, self.texts, strict=True))
        self.setLayout(column(*sides, spacing=8))
        self.hide()

    def set_plans(self, plans: Sequence[SidePlan], theme: Theme, *, stale: bool) -> None:
        self.setVisible(bool(plans))
        for plan in plans:
            title, text = self.titles[plan.side], self.texts[plan.side]
            title.setText(plan.title)
            title.setStyleSheet(f"color: {theme.muted if stale else theme.sides[plan.side]}")
            text.setText("\n".join(plan.sentences))
            text.setEnabled(not stale)
