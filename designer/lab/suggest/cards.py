"""A card for each suggestion: what to change, what that does, and Apply."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QWidget

from designer.base.theme import Theme
from designer.base.widgets import button, column, label, row, scrolled, set_role
from engine.analysis.findings.suggestions import experts_text, result_text
from engine.analysis.studies.suggest.judge import MOST_OFFERED
from engine.analysis.studies.suggest.study import Suggestion, Suggestions

_NARROWEST = 330


class SuggestionCard(QFrame):
    chosen = Signal()
    apply_asked = Signal()

    def __init__(self, number: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.changes, self.result, self.experts = label("", "strong", wrap=True), label(wrap=True), label(wrap=True)
        for text in (self.changes, self.result, self.experts):
            text.setMinimumWidth(100)  # a long name must not widen the list
        self.apply_button = button("Apply", self.apply_asked.emit)
        words = column(self.changes, self.result, self.experts, spacing=1)
        box = row(column(label(str(number + 1), "strong"), None), words, column(self.apply_button, None), margin=7)
        box.setStretchFactor(words, 1)
        self.setLayout(box)

    def describe(self, answer: Suggestions, suggestion: Suggestion, *, running: bool) -> None:
        bullet = "• " * (len(suggestion.changes) > 1)  # or lines that wrap would run together
        self.changes.setText("\n".join(bullet + change for change in suggestion.changes))
        self.result.setText(result_text(answer, suggestion))
        is_waiting = running and suggestion.experts is None
        self.experts.setText("Experts play it last." if is_waiting else experts_text(answer, suggestion))
        set_role(self.experts, "warning" if suggestion.experts_object else "muted")
        self.setAccessibleName(f"{self.changes.text()} {self.result.text()}")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.chosen.emit()


class SuggestionList(QWidget):
    """`shown` is what the cards say, which may lag a little behind a search that is under way."""

    chosen = Signal(object)  # Suggestion
    apply_asked = Signal(object)  # Suggestion

    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[Suggestion, ...] = ()
        self.cards = [SuggestionCard(number) for number in range(MOST_OFFERED)]
        for number, card in enumerate(self.cards):
            card.chosen.connect(partial(self._tell, number, is_applying=False))
            card.apply_asked.connect(partial(self._tell, number, is_applying=True))
        self._stage = label(role="muted", wrap=True)
        page = QWidget()
        page.setLayout(column(*self.cards, self._stage, None, margin=8, spacing=6))
        self.setLayout(column(scrolled(page)))
        self.setMinimumWidth(_NARROWEST)

    def _tell(self, number: int, *, is_applying: bool) -> None:
        if number < len(self.shown):
            (self.apply_asked if is_applying else self.chosen).emit(self.shown[number])

    def set_answer(
        self, answer: Suggestions, chosen: int, applied: int | None, theme: Theme, *, running: bool, stale: bool
    ) -> None:
        self.shown = answer.suggestions
        self._stage.setText(f"{answer.stage}…" if running else "" if self.shown else "There is no edit to offer.")
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(self.shown))
            if number < len(self.shown):
                card.describe(answer, self.shown[number], running=running)
                card.setStyleSheet(f"SuggestionCard {{ border-color: {theme.accent}; }}" * (number == chosen))
                card.apply_button.setText("Applied" if number == applied else "Apply")
                card.apply_button.setEnabled(not stale)
