"""Which piece is selected, and what it is being told to do. The prompts and the marks on the map show this."""

from PySide6.QtCore import QPointF, QRectF

from designer.canvas.tool import Pointer
from designer.playtest.table import Host, Table
from designer.stealers.draw.renderer import StealersRenderer
from designer.stealers.play.figures import Figure, figures_of
from designer.stealers.play.orders import Order, Orders
from designer.stealers.play.panel import StatusPanel
from engine.core.runtime.state import State
from engine.stealers import previews
from engine.stealers.rules.interface import StealersState
from engine.stealers.rules.position import TO_INTERRUPT
from engine.stealers.rules.view import DecisionView, StealersView
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import Facing, lurking_place

ACTING = ("act", "interrupt", "free-shot")


class Selection(Table[StealersScenario, StealersView]):
    """`ready` pieces can act, `offered` places may be named at this decision, and `orders` are the selected piece's."""

    def __init__(self, host: Host[StealersView], scenario: StealersScenario) -> None:
        super().__init__(host, scenario)
        self.ready: list[Figure] = []
        self.offered: list[str] = []
        self.orders: Orders | None = None
        self.pointer: Pointer | None = None
        self.deploying_on: str | None = None
        self.aiming = False
        self._selected: dict[str, int] = {}  # for each side, so that it outlasts an interrupt
        self._quiet_turn: int | None = None
        self._panel = StatusPanel(host, scenario, self.pick)

    @property
    def renderer(self) -> StealersRenderer:
        assert isinstance(self.host.view.renderer, StealersRenderer)
        return self.host.view.renderer

    @property
    def decision(self) -> DecisionView:
        return self.host.position["decision"] or {"kind": "", "side": "", "square": None}

    @property
    def _drawn_square(self) -> str | None:
        """Of a Marine who is deployed at random, and has only his facing to be chosen."""
        return self.decision["square"] if self.decision["kind"] == "deploy" and self.host.legal else None

    def update(self) -> None:
        position, kind = self.host.position, self.decision["kind"]
        figures = figures_of(position)
        self.aiming, self.deploying_on = False, self._drawn_square
        self.ready, self.offered = [], []
        if self.host.legal and kind in ACTING:
            actors = {move.split()[1] for move in self.host.legal if " " in move}
            self.ready = [figure for figure in figures if self._can_act(figure, actors)]
        elif self.host.legal and kind in ("deploy", "place", "reinforce"):
            named = dict.fromkeys(move.split()[1] for move in self.host.legal)
            self.offered = [lurking_place(name) if kind == "reinforce" else name for name in named]
        own = (figure for figure in figures if figure.counter["side"] == self.decision["side"])
        chosen = next((figure for figure in own if figure.id == self._selected.get(self.decision["side"])), None)
        if kind in ACTING[1:] and self.ready:
            chosen = max(self.ready, key=lambda figure: (bool(self._orders_for(figure).targets), figure == chosen))
        self._select(chosen)

    def _can_act(self, figure: Figure, actors: set[str]) -> bool:
        if self.host.position["cp"] is None and self.decision["side"] == figure.counter["side"] == "marines":
            # Who could act on hidden CP must not show, so this goes by the rules with CP to spare.
            probes = (f"turn {figure.handle} {facing}" for facing in "NS")
            has_shot = figure.handle == self.host.position["free_shot"]
            return has_shot or any(not previews.refusal(self.host.state, probe, previews.ANY_CP) for probe in probes)
        return figure.handle in actors

    def standing_answer(self, state: State) -> str | None:
        assert isinstance(state, StealersState)
        return "pass" if state.turn == self._quiet_turn and state.position.decision == TO_INTERRUPT else None

    def stop_asking(self) -> None:
        self._quiet_turn = self.host.state.turn
        self.host.play("pass")

    def rewound(self) -> None:
        self._quiet_turn = None

    # Selecting

    def _orders_for(self, figure: Figure) -> Orders:
        return Orders(self.host, self.scenario, figure)

    def _select(self, figure: Figure | None) -> None:
        if figure is not None:
            self._selected[figure.counter["side"]] = figure.id
        may_act = figure is not None and self.host.legal and self.decision["kind"] in ACTING
        self.orders = self._orders_for(figure) if figure and may_act else None
        self.aiming = False
        self._panel.follow(self.orders.figure.id if self.orders else None)

    def pick(self, figure: Figure) -> None:
        self.host.view.keep_in_sight([figure.place])
        if figure.counter["side"] == self.decision["side"]:
            self.host.view.close_in(figure.place)
            self._select(figure)
            self.host.refresh()

    def select_next(self) -> None:
        """Those with AP left come first."""
        figures = sorted([figure for figure in self.ready if figure.counter["ap"]] or self.ready, key=lambda f: f.id)
        later = [figure for figure in figures if self.orders and figure.id > self.orders.figure.id]
        if figures:
            self.pick((later or figures)[0])

    def _aim(self) -> None:
        self.aiming = not self.aiming
        self.host.refresh()

    def cancel(self) -> None:
        if self.aiming or self.deploying_on != self._drawn_square:
            self.aiming, self.deploying_on = False, self._drawn_square
        elif self.orders is not None:
            self._selected.pop(self.decision["side"], None)
            self._select(None)
        else:
            return
        self.host.refresh()

    # What is under the mouse

    def rect_of(self, figure: Figure) -> QRectF:
        if not figure.lurks:
            return self.renderer.rect(figure.place)
        entry, rank = figure.handle.split("#")
        return self.renderer.lurker_rect(entry, int(rank) - 1, len(self.host.position["lurking"][entry]))

    def _own_figure_at(self, pointer: Pointer) -> Figure | None:
        """In a lurking area, the one nearest to the mouse."""
        figures = figures_of(self.host.position)
        there = (f for f in figures if f.place == pointer.place and f.counter["side"] == self.decision["side"])
        return min(there, key=lambda f: (self.rect_of(f).center() - pointer.point).manhattanLength(), default=None)

    @property
    def turning_on(self) -> str | None:
        """The square of the piece that is to be given a facing."""
        return self.deploying_on or (self.decision["square"] if self.decision["kind"] == "face" else None)

    def facing_to(self, square: str, point: QPointF) -> Facing:
        way = point - self.renderer.centre(square)
        if abs(way.x()) > abs(way.y()):
            return "E" if way.x() > 0 else "W"
        return "S" if way.y() > 0 else "N"

    def order_at(self, pointer: Pointer | None) -> Order | None:
        """What a click would have the selected piece do."""
        if self.orders is None or pointer is None or pointer.place is None:
            return None
        if self.aiming:
            return self.orders.fire_at(pointer.place)
        return None if self._own_figure_at(pointer) else self.orders.at(pointer.place)
