"""Playing Stealers with the mouse and the keys."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.canvas.tool import Overlay, Pointer
from designer.playtest.table import Choice, Clock, Host, Prompt, Secret
from designer.stealers.play import motion
from designer.stealers.play.marks import Marks, Sight
from designer.stealers.play.orders import ARROWS, Order, Orders
from designer.stealers.play.panel import Corner
from designer.stealers.play.prompts import prompt_for
from designer.stealers.play.selection import ACTING, Selection
from designer.stealers.play.wording import describe_move, name_of, percent
from engine.core.events import EVERYONE, Event
from engine.core.text import capital
from engine.stealers import previews
from engine.stealers.rules.view import PieceView, StealersView
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import lurking_place, square_of

_ARROW_KEYS = {Qt.Key[f"Key_{name}"]: facing for facing, name in ARROWS.items()}


def _without_value(counter: PieceView) -> PieceView:
    shown = counter.copy()
    shown.pop("value", None)
    return shown


class StealersTable(Selection):
    hint = (
        "Arrow keys turn and step; with Shift they sidestep. Right-click for more. Ctrl+wheel zooms, Space+drag pans."
    )
    secrets = (
        Secret("cp", 0, "CP", "M"),
        Secret("blips", 1, "blip values", "B"),
        Secret("drawn", 1, "reinforcements", "I"),
    )
    clock_title = "The Marines' clock"

    def __init__(self, host: Host[StealersView], scenario: StealersScenario) -> None:
        super().__init__(host, scenario)
        self._in_sights_at_outset: set[str] = set()
        self._sight = Sight(host)

    # What the mode asks for

    def update(self) -> None:
        super().update()
        self._sight.update()

    def panel(self) -> QWidget:
        return self._panel

    def fit_panel(self, spare: int) -> None:
        self._panel.fit(spare)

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
        aimed = next((p for p in floor if square_of(p) and previews.price(self.host.state, f"flame {at} {p}")), None)
        return orders.fire_at(aimed).text if aimed else "No other section is in his sight, fire arc and range (S27)."

    def briefing(self, side: int) -> str:
        return self.scenario.briefing.stealers if side else self.scenario.briefing.marines

    def describe_move(self, move: str) -> tuple[str, tuple[str, ...]]:
        return describe_move(self.host.position, move)

    def stops_walk(self, events: Sequence[Event]) -> bool:
        """Also when the Marines interrupt, and when a Marine's step brings a target into his sights."""
        walker = int(self.host.state.phase_name() == "stealers")
        public = (event for event in events if event.only_for == EVERYONE)
        if any(event.kind not in ("move", "action") or event.side != walker for event in public):
            return True
        return walker == 0 and not self._enemies_in_sights() <= self._in_sights_at_outset

    def _enemies_in_sights(self) -> set[str]:
        return set(self.orders.targets) if self.orders else set()

    def masked(self, position: StealersView) -> StealersView:
        shown = position.copy()
        if self.host.is_hidden("cp"):
            shown["cp"] = None
        if self.host.is_hidden("drawn"):
            shown["drawn_blip"] = None
        if self.host.is_hidden("blips"):
            shown["pieces"] = {place: _without_value(counter) for place, counter in position["pieces"].items()}
            shown["lurking"] = {entry: list(map(_without_value, queue)) for entry, queue in position["lurking"].items()}
        return shown

    def is_aside(self) -> bool:
        return self.decision["kind"] not in ("act", "reinforce", "redraw")

    def clock(self) -> Clock | None:
        state = self.host.state
        if state.phase_name() != "marines" or self.decision["side"] != "marines":
            return None
        return Clock(f"turn {state.turn}", self.host.position["clock"], "end")

    def position_during(self, event: Event, before: StealersView, after: StealersView) -> StealersView:
        return motion.position_during(event, before, after)

    def paint_event(
        self, painter: QPainter, event: Event, progress: float, before: StealersView, after: StealersView
    ) -> bool:
        return motion.paint_event(painter, self.renderer, event, progress, before, after)

    # The mouse and the keys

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
        elif kind not in ACTING:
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
        elif kind in ("defend", "psi", "redraw") or square_of(place) is None:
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
        if self.decision["kind"] in ACTING and (figure := self._own_figure_at(pointer)):
            self.pick(figure)
            return [choice for choice in self.actions()[1] if not choice.refusal]
        if (orders := self.orders) is None or place is None:
            return ()
        found = [orders.at(place), orders.walk_to(place), orders.attack(place)]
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
