"""The player's aid: the phase track, the Intruder's stage and powers, the countdown, the box, and the crew."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QApplication, QGridLayout, QSizePolicy, QToolTip, QWidget

from designer.base.theme import DARK, Theme, mixed
from designer.base.widgets import column, label, plain_tip, row
from designer.canvas.renderer import SMOOTH
from designer.intruder.draw import names
from designer.intruder.draw.art import Look, font, paint_glyph, paint_piece, square_at
from designer.intruder.draw.heat import percent
from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.ruleset import Stage

_CENTRE = Qt.AlignmentFlag.AlignCenter
_PHASES = {
    "counters": ("Wander", "Each counter rolls a die and takes that exit (I11)."),
    "first-interaction": ("Meet", "Counters that share a room with crew are turned up. Then each may act (I15)."),
    "crew": ("Move", "The crew spend their points (I12)."),
    "metamorphosis": ("Grow", "The Intruder may grow a stage, which ends all control (I13)."),
    "second-interaction": ("Meet", "As the first, and the ship’s controls can be used too (I15, I17)."),
    "self-destruct": ("Count", "A running countdown moves on, and the rooms lock again (I14)."),
}
_MOST_BOXES = 12


class Track(QWidget):
    """A row of boxes, each with its words and a tip, of which one may be marked."""

    def __init__(self, name: str, height: int = 18) -> None:
        super().__init__()
        self.boxes: Sequence[tuple[str, str]] = ()
        self.marked: int | None = None
        self._theme, self._colour = DARK, DARK.accent
        self.setAccessibleName(name)
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def display(self, boxes: Sequence[tuple[str, str]], marked: int | None, colour: str, theme: Theme) -> None:
        self.boxes, self.marked, self._colour, self._theme = boxes, marked, colour, theme
        self.setAccessibleDescription("" if marked is None else boxes[marked][1])
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width = self._theme, (self.width() + 2) / max(1, len(self.boxes))
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            for index, (text, _) in enumerate(self.boxes):
                box = QRectF(index * width, 0, width - 2, self.height())
                is_marked, is_past = index == self.marked, self.marked is not None and index < self.marked
                painter.setPen(Qt.PenStyle.NoPen)
                dim = mixed(theme.panel, self._colour if is_past else theme.text, 0.22 if is_past else 0.08)
                painter.setBrush(QColor(self._colour if is_marked else dim))
                painter.drawRoundedRect(box, 3, 3)
                painter.setPen(QColor(theme.field if is_marked else theme.muted))
                painter.setFont(font(11) if is_marked else font(11, self.font().weight()))
                painter.drawText(box, _CENTRE, text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.boxes:
            index = min(len(self.boxes) - 1, event.pos().x() * len(self.boxes) // self.width())
            QToolTip.showText(event.globalPos(), plain_tip(self.boxes[index][1]), self)
            return True
        return super().event(event)


class CrewCard(QAbstractButton):
    """His counter, his name, his points or his action, and his items."""

    def __init__(self, member: CrewMember, full_points: int) -> None:
        super().__init__()
        self.member = member
        self.points = 0
        self.items: list[str] = []
        self.status = "aboard"
        self._full_points, self._theme = full_points, DARK
        self._is_chosen = self._is_ready = self._moves = False
        self.setText(names.crew_title(member.id, member.name, member.role))
        self.setShortcut("")
        self.setObjectName(f"crew-{member.id}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(96, 40)

    def display(self, position: IntruderView, where: str, theme: Theme, *, chosen: bool, ready: bool) -> None:
        seen = position["crew"][self.member.id]
        self.status, self.points = seen["status"], seen.get("points", 0)
        self.items = [kind for kind, number in seen.get("items", {}).items() for _ in range(number)]
        self._theme, self._is_chosen, self._is_ready, self._moves = theme, chosen, ready, position["phase"] == "crew"
        facts = [where, f"{names.counted(self.points, 'point')} left", names.item_list(self.items) or "empty hands"]
        facts += ["has acted"] * seen.get("acted", False)
        told = "\n".join(facts) if self.status == "aboard" else self.status
        self.setToolTip(plain_tip(f"{self.text()}\n{told}"))
        self.setAccessibleDescription(told)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, member = self._theme, self.member
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setPen(QPen(QColor(theme.accent if self._is_chosen or self.hasFocus() else theme.border), 1))
            painter.setBrush(QColor(mixed(theme.panel, theme.door, 0.22) if self._is_chosen else theme.field))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setOpacity(0.3 if self.status != "aboard" else 1 if self._is_ready else 0.6)
            look = Look("crew", member.role, mark=names.crew_mark(member.id))
            paint_piece(painter, square_at(16, 15, 26), look, theme, small=True)
            painter.setFont(font(11, self.font().weight()))
            painter.setPen(QColor(theme.text))
            width = self.width() - 34
            name = painter.fontMetrics().elidedText(
                member.name or names.ROLES[member.role], Qt.TextElideMode.ElideRight, width
            )
            painter.drawText(QRectF(32, 2, width + 2, 15), Qt.AlignmentFlag.AlignVCenter, name)
            painter.setOpacity(1)
            if self.status == "aboard":
                self._paint_means(painter)
            else:
                painter.setPen(QColor(theme.error if self.status == "dead" else theme.good))
                painter.drawText(QRectF(32, 19, width, 17), Qt.AlignmentFlag.AlignVCenter, self.status)

    def _paint_means(self, painter: QPainter) -> None:
        theme = self._theme
        pitch = min(19.0, (self.width() - 36) / max(1, len(self.items)))
        for index, kind in enumerate(self.items):
            paint_glyph(painter, square_at(41 + index * pitch, 28, 17), kind, theme.accent)
        painter.setPen(QPen(QColor(theme.sides[0] if self._moves else theme.border), 1))
        if self._full_points > 3:
            painter.drawText(QRectF(1, 26, 30, 14), _CENTRE, str(self.points))
            return
        for index in range(self._full_points):
            painter.setBrush(QColor(theme.sides[0]) if index < self.points else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(16 + (index - (self._full_points - 1) / 2) * 8.5, 33.5), 3, 3)


def _stage_tip(number: str, stage: Stage) -> str:
    rolls = (
        ("attacks", stage.attacks_on),
        ("kills", stage.kills_on),
        ("grows", stage.grows_on),
        ("is prodded", stage.prodded_on),
        ("is caged asleep", stage.caged_asleep_on),
        ("is caged awake", stage.caged_awake_on),
    )
    return "\n".join([f"At stage {number} it", *(f"{what} on {on} ({percent(on / 6)})" for what, on in rolls if on)])


class Panel(QWidget):
    # A crew member's id, and whether he joins those already chosen.
    picked = Signal(str, bool)

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.scenario = scenario
        self.phases, self.stages, self.countdown = Track("Phase", 20), Track("Life stage"), Track("Countdown")
        self.turn, self.score = label("", "strong"), label("", "muted")
        self.powers, self.box = label(wrap=True), label()
        self.cards = {member.id: CrewCard(member, scenario.rules.costs.points) for member in scenario.crew}
        self._rooms = {room.id: room.title for room in scenario.rooms}
        facts, roster = QGridLayout(), QGridLayout()
        facts.setVerticalSpacing(3)
        facts.setColumnStretch(1, 1)
        lines = (
            ("Life stage", self.stages),
            ("Countdown", self.countdown),
            ("Not used", self.box),
            ("Powers", self.powers),
        )
        for line, (title, widget) in enumerate(lines):
            facts.addWidget(label(title, "muted"), line, 0, Qt.AlignmentFlag.AlignTop)
            facts.addWidget(widget, line, 1)
        roster.setSpacing(3)
        for index, card in enumerate(self.cards.values()):
            card.clicked.connect(self._card_clicked)
            roster.addWidget(card, *divmod(index, 3))
        for index in range(3):
            roster.setColumnStretch(index, 1)
        self.setLayout(column(row(self.turn, None, self.score), self.phases, facts, roster, spacing=5))

    def _card_clicked(self) -> None:
        if isinstance(card := self.sender(), CrewCard):
            adding = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
            self.picked.emit(card.member.id, bool(QApplication.keyboardModifiers() & adding))

    def display(self, position: IntruderView, theme: Theme, chosen: Collection[str], ready: Collection[str]) -> None:
        self.turn.setText(f"Turn {position['turn']} of {self.scenario.turn_limit}")
        self.score.setText(f"Score {position['score']}")
        phases = [(short, f"{names.PHASES[phase].capitalize()}\n{tip}") for phase, (short, tip) in _PHASES.items()]
        self.phases.display(phases, list(_PHASES).index(position["phase"]), theme.sides[0], theme)
        stages = [(number, _stage_tip(number, stage)) for number, stage in sorted(self.scenario.rules.stages.items())]
        self.stages.display(stages, position["stage"] - 1, theme.sides[1], theme)
        self._display_countdown(position["countdown"], theme)
        powers = [names.POWERS[power].lower() for power in position["powers"]]
        powers += [f"{position['unknown_powers']} unknown"] * bool(position["unknown_powers"])
        self.powers.setText(", ".join(powers).capitalize() or "None")
        self.box.setText(f"{names.counted(position['box'], 'counter')} in the box")
        for crew_id, card in self.cards.items():
            where = self._rooms.get(position["crew"][crew_id].get("room", ""), "")
            card.display(position, where, theme, chosen=crew_id in chosen, ready=crew_id in ready)

    def _display_countdown(self, box: int | None, theme: Theme) -> None:
        rules = self.scenario.rules.self_destruct
        first = max(0, min((box or 0) - _MOST_BOXES // 2, rules.explodes_at + 1 - _MOST_BOXES))
        numbers = range(first, min(first + _MOST_BOXES, rules.explodes_at + 1))
        tip = f"Shuttles launch past box {rules.launch_past}, and the ship explodes at box {rules.explodes_at}."
        tip = f"The countdown is {'off' if box is None else f'at box {box}'}. {tip}"
        marked = None if box is None else min(box, rules.explodes_at) - first
        self.countdown.display([(str(number), tip) for number in numbers], marked, theme.error, theme)
