"""The player's aid: the phase track, the Intruder's stage and powers, the countdown, the box, and the crew."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QApplication, QGridLayout, QSizePolicy, QToolTip, QWidget

from designer.base.theme import DARK, Theme, mixed
from designer.base.widgets import column, label, plain_tip, row
from designer.canvas.renderer import SMOOTH
from designer.intruder.draw import names, pieces
from designer.intruder.draw.art import font, item_look, paint_glyph, paint_piece, role_look, square_at
from designer.intruder.draw.heat import percent
from engine.core.briefing import last_turn
from engine.core.text import capital
from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario import wording
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import CrewMember, capabilities
from engine.intruder.scenario.ruleset import Rules, Stage
from engine.secrets import PLAYERS, known_to

_CENTRE = Qt.AlignmentFlag.AlignCenter
_PHASES = {
    "counters": ("Wander", "Each counter rolls a die and takes that exit (I11)."),
    "first-interaction": ("Meet", "Counters that share a room with crew are turned up. Then each may act (I15)."),
    "crew": ("Move", "The crew spend their points (I12)."),
    "metamorphosis": ("Grow", "The Intruder may grow a stage, which ends all control (I13)."),
    "second-interaction": ("Meet", "As the first, and the ship’s controls can be used too (I15, I17)."),
    "self-destruct": ("Count", "A running countdown moves on, and the rooms lock again (I14)."),
}
_MOST_BOXES, _MOST_NAMED = 12, 6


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

    def __init__(self, member: CrewMember, rules: Rules) -> None:
        super().__init__()
        self.member = member
        self.points = 0
        self.items: list[str] = []
        self.status = "aboard"
        self._rules, self._theme, self._is_unmasked = rules, DARK, False
        self._full_points = capabilities(rules, member.role, member.differs).points
        self._is_chosen = self._is_ready = self._moves = False
        self.setText(wording.person_title(rules, member))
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
        self._is_unmasked = position.get("secret_person") == self.member.id
        rules, member = self._rules, self.member
        facts = [
            where,
            f"{names.counted(self.points, 'point')} left",
            names.item_list(rules, self.items) or "empty hands",
        ]
        facts += pieces.belongings(rules, position, seen.get("room", ""), member.id)
        facts += ["has a seat in the shuttle"] * seen.get("boarded", False)
        facts += ["has acted"] * seen.get("acted", False)
        told = "\n".join(facts) if self.status == "aboard" else self.status
        role = f"{wording.role_title(rules, member.role)}: {names.role_use(rules, member.role)}"
        own = names.person_use(rules, member.role, member.differs)
        self.setToolTip(plain_tip(f"{self.text()}\n{told}\n{role}\n{own}".strip()))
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
            look = role_look(self._rules, member.role)._replace(mark=names.crew_mark(member.id))
            paint_piece(painter, square_at(16, 15, 26), look, theme, small=True)
            if self._is_unmasked:
                paint_glyph(painter, square_at(self.width() - 12, 30, 16), "mask", theme.error)
            painter.setFont(font(11, self.font().weight()))
            painter.setPen(QColor(theme.text))
            width = self.width() - 34
            name = member.name or wording.role_title(self._rules, member.role)
            if member.name and painter.fontMetrics().horizontalAdvance(name) > width:
                name = name.strip().rpartition(" ")[2]  # "Oyelaran" tells more than "Captain…"
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, width)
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
            paint_glyph(painter, square_at(41 + index * pitch, 28, 17), item_look(self._rules, kind).kind, theme.accent)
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
        self._last_turn = last_turn(known_to(scenario, PLAYERS))
        self.phases, self.stages, self.countdown = Track("Phase", 20), Track("Life stage"), Track("Countdown")
        self.turn, self.score = label("", "strong"), label("", "muted")
        self.powers, self.box = label(wrap=True), label()
        self.cards: dict[str, CrewCard] = {}
        self.story = label(wrap=True)
        self._rooms = {room.id: room.title for room in scenario.rooms}
        facts, roster = QGridLayout(), QGridLayout()
        self._roster = roster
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
        for member in scenario.crew:
            self._add_card(member)
        for index in range(3):
            roster.setColumnStretch(index, 1)
        self.setLayout(column(row(self.turn, None, self.score), self.phases, facts, self.story, roster, spacing=5))

    def _add_card(self, member: CrewMember) -> None:
        card = CrewCard(member, self.scenario.rules)
        card.clicked.connect(self._card_clicked)
        self._roster.addWidget(card, *divmod(len(self.cards), 3))
        self.cards[member.id] = card

    def _card_clicked(self) -> None:
        if isinstance(card := self.sender(), CrewCard):
            adding = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
            self.picked.emit(card.member.id, bool(QApplication.keyboardModifiers() & adding))

    def display(self, position: IntruderView, theme: Theme, chosen: Collection[str], ready: Collection[str]) -> None:
        self.turn.setText(f"Turn {position['turn']} of {self._last_turn}")
        self.score.setText(f"Score {position['score']}")
        phases = [(short, f"{names.PHASES[phase].capitalize()}\n{tip}") for phase, (short, tip) in _PHASES.items()]
        self.phases.display(phases, list(_PHASES).index(position["phase"]), theme.sides[0], theme)
        stages = [(number, _stage_tip(number, stage)) for number, stage in sorted(self.scenario.rules.stages.items())]
        self.stages.display(stages, position["stage"] - 1, theme.sides[1], theme)
        self._display_countdown(position["countdown"], theme)
        self._display_powers(position)
        self.box.setText(f"{names.counted(position['box'], 'counter')} in the box")
        people = pieces.people(self.scenario, position)
        self.story.setText(" ".join(self._story(position, people)))
        self.story.setVisible(bool(self.story.text()))
        for crew_id, member in people.items():
            if crew_id not in self.cards:  # a trigger may bring one at any time
                self._add_card(member)
            where = self._rooms.get(position["crew"][crew_id].get("room", ""), "")
            self.cards[crew_id].display(position, where, theme, chosen=crew_id in chosen, ready=crew_id in ready)
        for crew_id, card in self.cards.items():
            card.setVisible(crew_id in people)

    def _display_powers(self, position: IntruderView) -> None:
        rules = self.scenario.rules
        titles = {power: wording.power_title(rules, power) for power in position["powers"]}
        words = [*titles.values(), *[f"{position['unknown_powers']} unknown"] * bool(position["unknown_powers"])]
        hits = f" · {position['wounds_to_kill']} hits kill" if "wounds_to_kill" in position else ""
        self.powers.setText((", ".join(words) or "None") + hits)
        self.powers.setToolTip(plain_tip("\n".join(f"{titles[one]}: {names.power_use(rules, one)}" for one in titles)))

    def _story(self, position: IntruderView, people: Mapping[str, CrewMember]) -> Iterator[str]:
        """What is known of the named counters and the secret person."""
        titles = {crew_id: wording.person_title(self.scenario.rules, one) for crew_id, one in people.items()}
        for name, seen in list(position.get("named", {}).items())[:_MOST_NAMED]:
            where = f" in {self._rooms[seen['room']]}" if seen["room"] else ""
            where = f" by {titles[seen['holder']]}" if seen["holder"] else where
            yield f"{capital(name)}: {seen['state']}{where}."
        if secret := self.scenario.secret_person:
            yield f"{capital(secret.name)}: {titles.get(position.get('secret_person') or '', 'unknown')}."

    def _display_countdown(self, box: int | None, theme: Theme) -> None:
        rules = self.scenario.rules.self_destruct
        first = max(0, min((box or 0) - _MOST_BOXES // 2, rules.explodes_at + 1 - _MOST_BOXES))
        numbers = range(first, min(first + _MOST_BOXES, rules.explodes_at + 1))
        tip = f"Shuttles launch past box {rules.launch_past}, and the ship explodes at box {rules.explodes_at}."
        tip = f"The countdown is {'off' if box is None else f'at box {box}'}. {tip}"
        marked = None if box is None else min(box, rules.explodes_at) - first
        self.countdown.display([(str(number), tip) for number in numbers], marked, theme.error, theme)
