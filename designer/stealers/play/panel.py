"""How a game of Stealers stands: the map's top left corner, and the panel with the squad and the objectives."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem, QWidget

from designer.base.widgets import column, label, plain_tip
from designer.canvas.rulers import RULER_HEIGHT, RULER_WIDTH
from designer.canvas.tool import Overlay
from designer.playtest.table import Host
from designer.playtest.widgets.overlay import paint_plate
from designer.stealers.draw.counters import counter_icon, kind_title, marking_icon, paint_counter
from designer.stealers.play.figures import Figure, figures_of
from engine.analysis.findings.wording import counted
from engine.core.briefing import last_turn
from engine.core.text import capital
from engine.secrets import PLAYERS, known_to
from engine.stealers.rules.view import PieceLook, PieceView, StealersView
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.ruleset import BLIP

_FEWEST_ROWS, _MOST_ROWS = 3, 10
_ROW = 20


def _reinforcements(position: StealersView) -> str:
    if position["blips_to_place"]:
        return f"{counted(position['blips_to_place'], 'blip')} to place"
    if position["blips_to_come"] == 0:
        return "No more blips"
    left = "" if position["blips_to_come"] is None else f", {position['blips_to_come']} to come"
    return f"{counted(position['blips_per_turn'], 'blip')} a turn{left}"


class Corner(Overlay):
    """The turn, the command points and the reinforcements, with the blip that has been drawn."""

    def __init__(self, host: Host[StealersView], scenario: StealersScenario) -> None:
        self._host, self._scenario = host, scenario
        self._last_turn = last_turn(known_to(scenario, PLAYERS))

    def lines(self) -> list[str]:
        position, state = self._host.position, self._host.state
        turn = f"Turn {state.turn} of {self._last_turn}"
        cp = "CP secret" if position["cp"] is None else f"{position['cp']} CP left"
        if state.phase_name() == "setup":
            turn, cp = "Set-up", "CP not yet drawn"
        return [
            turn,
            cp + (f", {position['cp_spent']} spent" if position["cp_spent"] else ""),
            _reinforcements(position),
        ]

    def paint_on_glass(self, painter: QPainter, viewport: QRectF) -> None:
        theme, position, lines = self._host.context.theme, self._host.position, self.lines()
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        step = painter.fontMetrics().height() + 1
        width = max(map(painter.fontMetrics().horizontalAdvance, lines))
        plate = QRectF(
            RULER_WIDTH + 2, RULER_HEIGHT + 2, width + 20 + (46 if position["blips_to_place"] else 0), 3 * step + 12
        )
        paint_plate(painter, plate, theme)
        for number, (line, colour) in enumerate(zip(lines, (theme.text, *theme.sides[:2]), strict=True)):
            painter.setPen(QColor(colour))
            painter.drawText(
                QRectF(plate.left() + 10, plate.top() + 6 + number * step, width + 4, step),
                Qt.AlignmentFlag.AlignVCenter,
                line,
            )
        if position["blips_to_place"]:
            blip: PieceLook = {"kind": BLIP, "value": position["drawn_blip"]}
            rect = QRectF(plate.right() - 48, plate.center().y() - 20, 40, 40)
            paint_counter(painter, rect, blip, theme, self._scenario.rules)


def _condition(counter: PieceView) -> str:
    notes = [f"has {counter['carries']}"] if "carries" in counter else []
    notes += [word for word in ("overwatch", "guard", "jammed") if counter.get(word)]
    if "weapon" in counter:
        notes.append(counter["weapon"])
    if "psi" in counter:
        notes.append(f"{counter['psi']} psi")
    if counter.get("sustained"):
        notes.append(f"+{counter['sustained']} to hit")
    if "ammo" in counter:
        notes.append(counted(counter["ammo"], "shot"))
    return ", ".join(notes)


def _roster_line(counter: PieceView) -> tuple[str, str, str, str]:
    name = counter.get("name") or kind_title(counter["kind"])
    return name, counter.get("squad", ""), f"{counter['ap']} AP", _condition(counter)


class StatusPanel(QWidget):
    def __init__(self, host: Host[StealersView], scenario: StealersScenario, pick: Callable[[Figure], None]) -> None:
        super().__init__()
        self._host, self._scenario = host, scenario
        self._pick = pick
        self._marines: list[Figure] = []
        self._shown: object = None
        self._rows, self._room = 1, _MOST_ROWS
        self.score = label(wrap=True)
        self.squad = QTreeWidget(columnCount=4)
        self.squad.setHeaderHidden(True)
        self.squad.setRootIsDecorated(False)
        self.squad.setAccessibleName("The squad")
        self.squad.setFrameShape(QFrame.Shape.NoFrame)
        self.squad.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.squad.setIconSize(QSize(16, 16))
        self.squad.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.squad.header().setMinimumSectionSize(0)
        self.squad.setColumnHidden(1, not scenario.squads)
        for number, width in enumerate((88, 88, 42) if scenario.squads else (130, 0, 48)):
            self.squad.setColumnWidth(number, width)
        self.squad.clicked.connect(lambda index: self._click(index.row()))
        self.setLayout(column(self.squad, self.score, spacing=4))

    def _click(self, row: int) -> None:
        if row < len(self._marines):  # the rest have yet to be deployed
            self._pick(self._marines[row])

    def fit(self, spare: int) -> None:
        """In a low window the roster scrolls, rather than push the actions out of sight."""
        self._room = max(_FEWEST_ROWS, min(_MOST_ROWS, (self.squad.height() + spare) // _ROW))
        self.squad.setFixedHeight(_ROW * min(self._rows, self._room))
        self.squad.scrollTo(self.squad.currentIndex())

    def follow(self, selected: int | None) -> None:
        position, theme = self._host.position, self._host.context.theme
        marines = (figure for figure in figures_of(position) if figure.counter["side"] == "marines")
        ranks = {squad.name: rank for rank, squad in enumerate(self._scenario.squads)}
        self._marines = sorted(marines, key=lambda one: (ranks.get(one.counter.get("squad", ""), len(ranks)), one.id))
        lines = [_roster_line(marine.counter) for marine in self._marines]
        waiting = [(*_roster_line(counter)[:2], "", "to deploy") for counter in position["undeployed"]]
        if self._shown != (lines, waiting, theme):
            self._shown = (lines, waiting, theme)
            self.squad.clear()
            counters = [*(marine.counter for marine in self._marines), *position["undeployed"]]
            for number, (line, counter) in enumerate(zip([*lines, *waiting], counters, strict=True)):
                item = QTreeWidgetItem(self.squad, list(line))
                item.setDisabled(number >= len(lines))
                item.setIcon(0, counter_icon({"kind": counter["kind"]}, theme, self._scenario.rules))
                if marking := self._scenario.marking_of(counter.get("squad")):
                    item.setIcon(1, marking_icon(marking, theme))
                item.setToolTip(3, plain_tip(line[3]))
                item.setSizeHint(0, QSize(0, _ROW))
            # It never shrinks, so that the buttons under it stay where they are.
            self._rows = max(self._rows, len(counters))
            self.squad.setFixedHeight(_ROW * min(self._rows, self._room))
        row = next((index for index, marine in enumerate(self._marines) if marine.id == selected), -1)
        self.squad.setCurrentIndex(self.squad.model().index(row, 0))
        figures = [counted(position["kills"], "kill"), f"{counted(position['marines_dead'], 'Marine')} dead"]
        figures += [f"{position['exited']} out"] * bool(self._scenario.exits)
        figures += [f"{capital(name)} {value}" for name, value in position["counters"].items()]
        self.score.setText(" · ".join(figures))
