"""Playing Stealers with the mouse and the keys."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.canvas.renderer import Position
from designer.canvas.tool import Overlay, Pointer
from designer.playtest.table import Choice, Clock, Host, Prompt, Secret, Table
from designer.stealers.draw.renderer import StealersRenderer
from designer.stealers.play import motion
from designer.stealers.play.marks import Marks, Sight
from designer.stealers.play.orders import ARROWS, Figure, Order, Orders, figures_of
from designer.stealers.play.panel import Corner, StatusPanel
from designer.stealers.play.prompts import prompt_for
from designer.stealers.play.wording import describe_move, name_of, percent
from engine.analysis.findings.wording import capital
from engine.core.events import EVERYONE, Event
from engine.core.runtime.state import State
from engine.stealers import advice
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import Facing, lurking_place, square_of

_ACTING = ("act", "interrupt", "free-shot")
_ARROW_KEYS = {Qt.Key[f"Key_{name}"]: facing for facing, name in ARROWS.items()}


def _without_value(counter: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in counter.items() if key != "value"}


class StealersTable(Table[StealersScenario]):
    """`ready` pieces can act, `offered` places may be named at this decision, and `orders` are the selected piece's."""

    hint = (
        "Arrow keys turn and step; with Shift they sidestep. Right-click for more. Ctrl+wheel zooms, Space+drag pans."
    )
    secrets = (
        Secret("cp", 0, "CP", "M"),
        Secret("blips", 1, "blip values", "B"),
        Secret("drawn", 1, "reinforcements", "I"),
    )
    clock_title = "The Marines' clock"
    own_endings = ("The Stealers win when no Marine is left on the board.",)

    def __init__(self, host: Host, scenario: StealersScenario) -> None:
        super().__init__(host, scenario)
        self.ready: list[Figure] = []
        self.offered: list[str] = []
        self.orders: Orders | None = None
        self.pointer: Pointer | None = None
        self.deploying_on: str | None = None
        self.aiming = False
        self._selected: dict[str, int] = {}  # for each side, so that it outlasts an interrupt
        self._quiet_turn: int | None = None
        self._in_sights_at_outset: set[str] = set()
        self._panel = StatusPanel(host, scenario, self.pick)
        self._sight = Sight(host)

    @property
    def renderer(self) -> StealersRenderer:
        assert isinstance(self.host.view.renderer, StealersRenderer)
        return self.host.view.renderer

    @property
    def decision(self) -> Mapping[str, Any]:
        return self.host.position.get("decision") or {"kind": "", "side": ""}

    # What the mode asks for

    def panel(self) -> QWidget:
        return self._panel

    def overlays(self) -> Sequence[Overlay]:
        return self._sight, Marks(self), Corner(self.host, self.scenario)

    def commands(self) -> Sequence[Command]:
        tip, sight = "Shade the squares that the Marines see, where no blip may go", self._sight
        picture = "mdi6.flashlight"
        return [
            Command(
                "sight", "Sight of the Marines", sight.flip, "View", "overlays", "L", picture, tip, None, sight.is_on
            )
        ]

    def update(self) -> None:
        position, kind = self.host.position, self.decision["kind"]
        figures = figures_of(position)
        self.aiming, self.deploying_on = False, None
        self.ready, self.offered = [], []
        if self.host.legal and kind in _ACTING:
            actors = {move.split()[1] for move in self.host.legal if " " in move}
            self.ready = [figure for figure in figures if self._can_act(figure, actors)]
        elif self.host.legal and kind in ("deploy", "place", "reinforce"):
            named = dict.fromkeys(move.split()[1] for move in self.host.legal)
            self.offered = [lurking_place(name) if kind == "reinforce" else name for name in named]
        own = (figure for figure in figures if figure.counter["side"] == self.decision["side"])
        chosen = next((figure for figure in own if figure.id == self._selected.get(self.decision["side"])), None)
        if kind in _ACTING[1:] and self.ready:
            chosen = max(self.ready, key=lambda figure: (bool(self._orders_for(figure).targets), figure == chosen))
        self._select(chosen)
        self._sight.update()

    def _can_act(self, figure: Figure, actors: set[str]) -> bool:
        if self.host.position["cp"] is None and self.decision["side"] == figure.counter["side"] == "marines":
            # Who could act on hidden CP must not show, so this goes by the rules with CP to spare.
            probes = (f"turn {figure.handle} {facing}" for facing in "NS")
            has_shot = figure.handle == self.host.position["free_shot"]
            return has_shot or any(not advice.refusal(self.host.state, probe, advice.ANY_CP) for probe in probes)
        return figure.handle in actors

    def prompt(self) -> Prompt:
        return prompt_for(self)

    def actions(self) -> tuple[str, Sequence[Choice]]:
        if (orders := self.orders) is None:
            return "", ()
        figure, aim = orders.figure, None
        if orders.burns and orders.weapon:
            why_not = "" if orders.flammable else self._why_no_flame(orders)
            cost = f"{orders.weapon.ap} AP"
            aim = Choice("Flame…", self._aim, "F", "mdi6.fire", cost, "Then click the square to aim at", why_not)
        where = f"lurking at {figure.place[1:]}" if figure.lurks else f"at {figure.place}"
        is_finished = figure.counter.get("finished") and self.decision["kind"] == "act"
        points = "finished" if is_finished else f"{figure.counter['ap']} AP"
        return f"{capital(name_of(figure.counter))} {where} · {points}", orders.choices(aim)

    def _why_no_flame(self, orders: Orders) -> str:
        if not orders.figure.counter.get("ammo", 1):
            return "The weapon has no shot left (S27)."
        at, floor = orders.figure.handle, self.renderer.places()
        aimed = next((p for p in floor if square_of(p) and advice.price(self.host.state, f"flame {at} {p}")), None)
        return orders.fire_at(aimed).text if aimed else "No other section is in his sight, fire arc and range (S27)."

    def briefing(self, side: int) -> str:
        return self.scenario.briefing.stealers if side else self.scenario.briefing.marines

    def describe_move(self, move: str) -> tuple[str, tuple[str, ...]]:
        return describe_move(self.host.position, move)

    def standing_answer(self, state: State) -> str | None:
        is_quiet = state.turn == self._quiet_turn and state.view(0)["decision"]["kind"] == "interrupt"
        return "pass" if is_quiet else None

    def stop_asking(self) -> None:
        self._quiet_turn = self.host.state.turn
        self.host.play("pass")

    def rewound(self) -> None:
        self._quiet_turn = None

    def stops_walk(self, events: Sequence[Event]) -> bool:
        """Also when the Marines interrupt, and when a Marine's step brings a target into his sights."""
        walker = int(self.host.state.phase_name() == "stealers")
        public = (event for event in events if event.only_for == EVERYONE)
        if any(event.kind not in ("move", "action") or event.side != walker for event in public):
            return True
        return walker == 0 and not self._enemies_in_sights() <= self._in_sights_at_outset

    def _enemies_in_sights(self) -> set[str]:
        return set(self.orders.targets) if self.orders else set()

    def masked(self, position: Position) -> Position:
        shown = dict(position)
        if self.host.is_hidden("cp"):
            shown["cp"] = None
        if self.host.is_hidden("drawn"):
            shown["drawn_blip"] = None
        if self.host.is_hidden("blips"):
            shown["pieces"] = {place: _without_value(counter) for place, counter in position["pieces"].items()}
            shown["lurking"] = {entry: list(map(_without_value, queue)) for entry, queue in position["lurking"].items()}
        return shown

    def is_aside(self) -> bool:
        return self.decision["kind"] not in ("act", "reinforce")

    def clock(self) -> Clock | None:
        state = self.host.state
        if state.phase_name() != "marines" or self.decision["side"] != "marines":
            return None
        return Clock(f"turn {state.turn}", self.host.position["clock"], "end")

    def position_during(self, event: Event, before: Position, after: Position) -> Position:
        return motion.position_during(event, before, after)

    def paint_event(self, painter: QPainter, event: Event, progress: float, before: Position, after: Position) -> bool:
        return motion.paint_event(painter, self.renderer, event, progress, before, after)

    # Selecting

    def _orders_for(self, figure: Figure) -> Orders:
        return Orders(self.host, self.scenario, figure)

    def _select(self, figure: Figure | None) -> None:
        if figure is not None:
            self._selected[figure.counter["side"]] = figure.id
        may_act = figure is not None and self.host.legal and self.decision["kind"] in _ACTING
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
        if self.aiming or self.deploying_on:
            self.aiming, self.deploying_on = False, None
        elif self.orders is not None:
            self._selected.pop(self.decision["side"], None)
            self._select(None)
        else:
            return
        self.host.refresh()

    # The mouse and the keys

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

    def _carry_out(self, order: Order) -> None:
        if order.moves:
            self._in_sights_at_outset = self._enemies_in_sights()
            self.host.play(*order.moves)
        else:
            self.host.refuse(order.text)

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer

    def leave(self) -> None:
        self.pointer = None

    def double_click(self, pointer: Pointer) -> None:
        """Quick shots at one target are meant; the second half of any other double click is not."""
        if self.orders is not None and pointer.place in self.orders.targets:
            self.press(pointer)

    def press(self, pointer: Pointer) -> None:
        host, kind = self.host, self.decision["kind"]
        if not host.legal:
            return
        if square := self.turning_on:
            host.play(f"{f'deploy {square}' if kind == 'deploy' else 'face'} {self.facing_to(square, pointer.point)}")
        elif pointer.place is None:
            self.cancel()
        elif kind not in _ACTING:
            self._decide(kind, pointer.place)
        elif order := self.order_at(pointer):
            self._carry_out(order)
        elif figure := self._own_figure_at(pointer):
            self.pick(figure)
        else:
            host.refuse(f"First click one of your {'Marines' if self.decision['side'] == 'marines' else 'pieces'}.")

    def _decide(self, kind: str, place: str) -> None:
        host = self.host
        if kind == "reinforce":
            named = [e.id for e in self.scenario.entries if place == lurking_place(e.id) or square_of(place) == e.at]
            if named:
                host.play(f"reinforce {named[0]}")
            else:
                host.refuse("A new blip goes to an entry point (S14).")
        elif kind == "defend" or square_of(place) is None:
            host.refuse(host.state.refusal("end"))
        elif kind == "place":
            host.play(f"place {place}")
        elif place in self.offered:
            self.deploying_on = place
            host.refresh()
        else:
            host.refuse(host.state.refusal(f"deploy {place} N"))

    def key_press(self, event: QKeyEvent) -> bool:
        facing = next((way for key, way in _ARROW_KEYS.items() if key == event.key()), None)
        if facing is None or self.orders is None:
            return False
        self.host.play(
            self.orders.by_arrow(facing, sidestep=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        )
        return True

    def tip(self, pointer: Pointer) -> str | None:
        order = self.order_at(pointer)
        return order.text if order else None

    def menu_at(self, pointer: Pointer) -> Sequence[Choice]:
        place = pointer.place
        if self.decision["kind"] in _ACTING and (figure := self._own_figure_at(pointer)):
            self.pick(figure)
            return [choice for choice in self.actions()[1] if not choice.refusal]
        if (orders := self.orders) is None or place is None:
            return ()
        found = [orders.at(place), orders.attack(place)]
        if not orders.figure.lurks:
            found += [orders.step_to(place), orders.fire_at(place)]
        choices = [
            Choice(order.tag, partial(self._carry_out, order), detail=percent(order.odds) if order.odds else "")
            for order in {order.moves: order for order in found}.values()
            if order.moves
        ]
        if self.host.position["doors"].get(place) == "open" and not (door := orders.door_choice(place)).refusal:
            choices.append(replace(door, icon=""))
        return choices


PART = StealersTable
