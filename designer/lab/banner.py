"""The top of an answer: its headline, what it rests on, the win shares, and any warning. Also its placeholder."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from designer.base.context import Context
from designer.base.icons import icon
from designer.base.theme import Theme
from designer.base.widgets import button, column, framed, label, row, set_role
from designer.lab.questions import Question
from designer.lab.shares import ShareBar


class Banner(QWidget):
    run_asked = Signal()

    def __init__(self, context: Context, *tools: QWidget) -> None:
        super().__init__()
        self.headline, self.basis = label(wrap=True), label(role="muted", wrap=True)
        self.headline.setMinimumWidth(200)
        font = self.headline.font()
        font.setPointSizeF(font.pointSizeF() * 1.35)
        font.setBold(True)
        self.headline.setFont(font)
        self._shares = ShareBar(context)
        self._shares.setFixedWidth(280)
        self.warning = label(wrap=True)
        self.warning.setMinimumWidth(200)
        self._again = button("Run again", self.run_asked.emit, "mdi6.refresh")
        strip = row(self.warning, self._again, margin=6)
        strip.setContentsMargins(12, 5, 8, 5)
        strip.setStretch(0, 1)
        self._strip = framed(strip, "banner")
        top = row(column(self.headline, self.basis, spacing=2), self._shares, *tools, spacing=16)
        top.setContentsMargins(12, 8, 12, 8)
        top.setStretch(0, 1)
        self.setLayout(column(self._strip, top, spacing=0))

    def show_question(self, question: Question, *, stale: bool) -> None:
        report, answer = question.report, question.answer
        idle = "Playing…" if question.is_running else question.title
        self.headline.setText(report.headline if report else idle)
        set_role(self.headline, "muted" if stale else report.tone if report and answer and answer.finished else "")
        basis = report.basis if report else ""
        if report and answer and not answer.finished:
            basis = f"{'So far' if question.is_running else 'Stopped early'}: {basis}"
        self.basis.setText(basis.replace("seed ", "seed\N{NO-BREAK SPACE}"))
        self._shares.setVisible(bool(report and report.shares))
        self._shares.set_summary(question.document.game, report.shares if report else None, stale=stale)
        changed = "Out of date: the scenario has changed since these games were played." if stale else ""
        self.warning.setText(question.fault or changed)
        self._again.setVisible(stale and not question.fault and not question.is_running)
        self._strip.setVisible(bool(question.fault or stale))


class Placeholder(QWidget):
    """Says what a question is for, until it has an answer."""

    def __init__(self) -> None:
        super().__init__()
        self._picture, self._blurb = label(), label(wrap=True)
        self._blurb.setFixedWidth(280)
        for part in (self._picture, self._blurb):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(None, self._picture, row(None, self._blurb, None), None, None, spacing=14))

    def describe(self, icon_name: str, blurb: str, theme: Theme) -> None:
        self._picture.setPixmap(icon(f"mdi6.{icon_name}", theme.seam).pixmap(72, 72))
        self._blurb.setText(blurb)
