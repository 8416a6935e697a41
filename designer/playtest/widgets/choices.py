"""The widgets that offer choices: the prompt over the map, the pad of actions, and the card beside the map."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy, QWidget

from designer.base.icons import icon
from designer.base.keys import native
from designer.base.widgets import ElidedLabel, clear, column, label, no_mnemonic, plain_tip, row, scrolled, set_role
from designer.playtest.table import Choice, Prompt

_CARD_MARGIN = 10
_CARD_SHARE = 0.36  # of the window's height, at most, for its text


def key_name(key: str) -> str:
    names = {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Backspace": "⌫"}
    return native("+".join(names.get(part, part) for part in key.split("+")))


def choice_for(event: QKeyEvent, choices: Sequence[Choice]) -> Choice | None:
    key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else event.key()
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    if event.text().isdigit():  # some keyboards need Shift for a digit
        held &= ~Qt.KeyboardModifier.ShiftModifier
    pressed = QKeySequence(int(key) | held.value)
    return next((choice for choice in choices if choice.key and QKeySequence(choice.key) == pressed), None)


class _Button(QPushButton):
    """A refused choice looks disabled, but can be pressed to learn why."""

    def __init__(self, choice: Choice, *, wide: bool) -> None:
        super().__init__(no_mnemonic(choice.text), autoDefault=False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.choice = choice
        self._wide = wide
        set_role(self, "primary" if choice.primary and not choice.refusal else "")
        keys = f"Key: {key_name(choice.key)}" if choice.key else ""
        self.setToolTip(plain_tip("\n".join(filter(None, [choice.text, choice.refusal or choice.tip, keys]))))
        self.setAccessibleName(choice.text)
        if wide:
            self.setText("")
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        else:
            self.setIcon(icon(choice.icon, "#1a1200" if choice.primary else None))
            said = choice.key and key_name(choice.key) != choice.text
            aside = " · ".join(filter(None, [choice.detail, key_name(choice.key) if said else ""]))
            self.setText(no_mnemonic(choice.text + (f"  ({aside})" if aside else "")))

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 25 if self._wide else 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._wide:
            return
        choice, palette, metrics = self.choice, self.palette(), self.fontMetrics()
        muted = palette.placeholderText().color()
        area = self.rect().adjusted(7, 0, -7, 0)
        with QPainter(self) as painter:
            painter.setOpacity(0.45 if choice.refusal else 1)
            if choice.icon:
                icon(choice.icon).paint(painter, area.left(), area.center().y() - 7, 16, 16)
                area.adjust(22, 0, 0, 0)
            painter.setPen(muted)
            if choice.key:
                cap = area.adjusted(area.width() - metrics.horizontalAdvance(key_name(choice.key)) - 9, 4, 0, -5)
                painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key_name(choice.key))
                painter.setPen(QColor(muted.red(), muted.green(), muted.blue(), 110))
                painter.drawRoundedRect(cap, 3, 3)
                painter.setPen(muted)
                area.setRight(cap.left() - 6)
            painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, choice.detail)
            area.adjust(0, 0, -metrics.horizontalAdvance(choice.detail) - 4, 0)
            painter.setPen(palette.text().color())
            text = metrics.elidedText(choice.text, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


class Buttons(QWidget):
    """Choices in a row or, if `wide`, one under another."""

    chosen = Signal(object)  # Choice
    hovered = Signal(object)  # its places

    def __init__(self, *, wide: bool = False) -> None:
        super().__init__()
        self.choices: Sequence[Choice] = ()
        self.buttons: list[_Button] = []
        self._wide = wide
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2 if wide else 6)

    def offer(self, choices: Sequence[Choice]) -> None:
        """Buttons that would look the same are kept, so that nothing flickers."""
        self.choices = choices
        if [replace(made.choice, run=print) for made in self.buttons] == [replace(c, run=print) for c in choices]:
            for made, choice in zip(self.buttons, choices, strict=True):
                made.choice = choice
            return
        clear(self._grid)
        self.hovered.emit(())
        self.buttons = [_Button(choice, wide=self._wide) for choice in choices]
        for index, made in enumerate(self.buttons):
            made.clicked.connect(self._clicked)
            made.installEventFilter(self)
            self._grid.addWidget(made, *((index, 0) if self._wide else (0, index)))
            made.show()

    def _clicked(self) -> None:
        if isinstance(made := self.sender(), _Button):
            self.chosen.emit(made.choice)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, _Button) and event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.hovered.emit(watched.choice.places if event.type() == QEvent.Type.Enter else ())
        return False


class PromptStrip(QFrame):
    """Keeps its height whatever it says, so that the map never shifts."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.prompt = Prompt("")
        self._mark = QFrame()
        self._mark.setAutoFillBackground(True)
        self._mark.setFixedWidth(5)
        self._heading = ElidedLabel(role="strong")
        self._text = ElidedLabel(role="muted")
        self.clock = label(role="title")
        self.buttons = Buttons()
        words = column(None, self._heading, self._text, None, spacing=1)
        line = row(self._mark, words, self.clock, self.buttons, spacing=10)
        line.setStretch(1, 1)
        line.setContentsMargins(0, 0, 8, 0)
        line.setSizeConstraint(line.SizeConstraint.SetNoConstraint)
        self.setLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(2 * self.fontMetrics().height() + 14)

    def ask(self, prompt: Prompt, colour: str) -> None:
        self.prompt = prompt
        self._heading.setText(prompt.heading)
        self._text.setText(prompt.text)
        self.setToolTip(plain_tip(f"{prompt.heading}\n{prompt.text}"))
        if self._mark.styleSheet() != (sheet := f"background: {colour};"):
            self._mark.setStyleSheet(sheet)
        self.buttons.offer(prompt.choices)


class Card(QFrame):
    """Words that are too many for the prompt. It stands beside the map, and scrolls rather than take all the room."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.prompt: Prompt | None = None
        self._heading = label(role="title", wrap=True)
        self._text = label(wrap=True)
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scroll = scrolled(self._text)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.buttons = Buttons()
        words = column(self._heading, self._scroll, row(None, self.buttons), margin=_CARD_MARGIN, spacing=8)
        self.setLayout(words)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.hide()

    def tell(self, prompt: Prompt | None) -> None:
        self.prompt = prompt
        self.buttons.offer(prompt.choices if prompt else ())
        if prompt is not None:
            self._heading.setText(prompt.heading[:120])
            self._text.setText(prompt.text)
            self._fit()
        self.setVisible(prompt is not None)

    def _fit(self) -> None:
        self.ensurePolished()
        wanted = self._text.heightForWidth(self.width() - 2 * _CARD_MARGIN - 2)
        self._scroll.setFixedHeight(min(wanted + 2, round(self.window().height() * _CARD_SHARE)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
