"""Intruder's table in Playtest mode."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.keys import native
from designer.canvas.edit_tools import ARROW_KEYS
from designer.canvas.tool import Overlay, Pointer
from designer.intruder.draw import names
from designer.intruder.draw.renderer import ShipRenderer
from designer.intruder.play import motion
from designer.intruder.play.action_keys import ActionKeys
from designer.intruder.play.marks import paint_options
from designer.intruder.play.orders import Offers
from designer.intruder.play.panel import Panel
from designer.intruder.play.party import Party
from designer.intruder.play.prompts import choices_for, defence_prompt, defences, phase_prompt, why_not_walk
from designer.intruder.play.recap import Recap
from designer.intruder.play.suspicion import Suspicion
from designer.playtest.table import Choice, Host, Prompt, Table
from engine.core.events import Event
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.terms import CREW_SIDE
from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario

_WALKING = "Click one of the crew (1 to 9; Shift adds another), then a room. Click an item in his room to take it."
_ACTING = "Click one of the crew (1 to 9), then an action on the right, or right-click his room. Enter goes on."
_SKIPS, _SUSPECTS = "intruder/skip-quiet", "intruder/suspicion"


class ShipTable(Table[Scenario, IntruderView]):
    offers: Offers

    def __init__(self, host: Host[IntruderView], scenario: Scenario) -> None:
        super().__init__(host, scenario)
        self.party = Party(scenario)
        self.suspicion = Suspicion(host.view, host.context.setting(_SUSPECTS, False))
        self.aid = Panel(scenario)
        self.recap = Recap()
        self.aid.picked.connect(self._pick_from_roster)
        self._pointer: Pointer | None = None
        self._pressed: Pointer | None = None
        self._reach: dict[str, int] = {}
        self._ready: list[str] = []
        self._keys = ActionKeys()
        self._skipped_in_turn: int | None = None

    @property
    def plan(self) -> ShipRenderer:
        assert isinstance(self.host.view.renderer, ShipRenderer)
        return self.host.view.renderer

    @property
    def _is_movement(self) -> bool:
        return self.host.position["phase"] == "crew"

    def _room_of(self, crew_id: str) -> str:
        return self.host.position["crew"][crew_id]["room"]

    # Following the game

    def panel(self) -> QWidget:
        return self.aid

    def footer(self) -> QWidget:
        return self.recap

    def overlays(self) -> Sequence[Overlay]:
        return [self.suspicion]

    def briefing(self, side: int) -> str:
        return self.scenario.briefing.crew if side == CREW_SIDE else ""

    def update(self) -> None:
        host, party = self.host, self.party
        assert isinstance(host.state, IntruderState)
        self.offers = Offers(self.scenario, host.state, host.position)
        self.suspicion.chances = host.state.intruder_chances()
        self.hint = _WALKING if self._is_movement else _ACTING
        self.recap.display(host.events, host.position["turn"])
        party.follow(host.position)
        self._ready = self._who_can_act()
        if defence := host.position["defence"]:
            party.choose(defence["victim"])
        elif self._ready and not any(member in self._ready for member in party.members):
            party.choose(self._next_after(party.leader))
        self._show_party()

    def _who_can_act(self) -> list[str]:
        """Those with points left, or with an action that is worth a thought."""
        crew = self.host.position["crew"]
        moves = [move.split() for move in self.host.legal if move != "end" and not self.offers.is_pointless(move)]
        able = {words[1] for words in moves if not self._is_movement or crew[words[1]]["points"]}
        return [crew_id for crew_id in crew if crew_id in able]

    def _next_after(self, crew_id: str | None) -> str:
        order: list[str] = list(self.host.position["crew"])
        start = order.index(crew_id) + 1 if crew_id else 0
        return next(other for other in order[start:] + order[:start] if other in self._ready)

    def _show_party(self) -> None:
        host = self.host
        self._reach = self.party.within_reach() if host.legal and self._is_movement else {}
        chosen, ready = (self.party.members, self._ready) if host.legal else ([], list(host.position["crew"]))
        self.aid.display(host.position, host.context.theme, chosen, ready)

    def _party_changed(self) -> None:
        self._show_party()
        self.host.refresh()
        self.host.view.refresh()

    def automatic_move(self) -> str | None:
        """Closes an interaction that asks nothing of the crew.

        One in which they have done something stays open, or the Enter that was meant for it would end the next phase.
        """
        if self._is_movement or self._ready or not self.host.context.setting(_SKIPS, True):
            return None
        rooms = {member["room"] for member in self.host.position["crew"].values() if "room" in member}
        is_met = any(self.offers.counters_in(room, "intruder") for room in rooms)
        if is_met or self._crew_have_acted():
            return None
        if self.host.position["phase"] == "first-interaction":
            self._skipped_in_turn = self.host.position["turn"]
        return "end"

    def _crew_have_acted(self) -> bool:
        this_phase = takewhile(lambda event: event.kind != "phase", reversed(self.host.events))
        return any(event.side == CREW_SIDE for event in this_phase)

    def _ignores_enter(self) -> bool:
        """Until somebody moves, an Enter may have been meant for the interaction that has just closed itself."""
        follows_skip = self._is_movement and self._skipped_in_turn == self.host.position["turn"]
        return follows_skip and bool(self._ready) and not self._crew_have_acted()

    def commands(self) -> Sequence[Command]:
        context = self.host.context

        def flip_suspicion() -> None:
            self.suspicion.visible = not self.suspicion.visible
            context.settings.setValue(_SUSPECTS, self.suspicion.visible)
            self.host.view.refresh()

        return [
            Command(
                "suspicion",
                "Suspects",
                flip_suspicion,
                "View",
                "overlays",
                "O",
                "mdi6.help-box-outline",
                "Each face-down counter’s chance of being an Intruder, from what the crew have seen",
                checked=lambda: self.suspicion.visible,
            ),
            Command(
                "skip-quiet",
                "Skip quiet interactions",
                lambda: context.settings.setValue(_SKIPS, not context.setting(_SKIPS, True)),
                "Game",
                "options",
                tip="Close an interaction unasked when nobody has anything to do in it",
                checked=lambda: context.setting(_SKIPS, True),
            ),
        ]

    # Choosing crew

    def select(self, *members: str) -> None:
        if not self.host.position["defence"]:
            self.party.choose(*members)
            self.host.view.keep_in_sight([self._room_of(crew_id) for crew_id in members])
        self._party_changed()

    def _pick(self, crew_id: str, adding: bool) -> None:
        if self.host.position["crew"][crew_id]["status"] != "aboard":
            self.host.refuse(f"{self.offers.titles[crew_id]} is no longer aboard.")
        elif adding and self._is_movement:
            self.party.toggle(crew_id)
            self._party_changed()
        else:
            self.select(crew_id)

    def _pick_from_roster(self, crew_id: str, adding: bool) -> None:
        self._pick(crew_id, adding)
        self.host.view.setFocus()

    def _lift(self, load: str | None) -> None:
        self.party.load = load
        self._party_changed()

    # Prompts and actions

    def prompt(self) -> Prompt:
        host, party = self.host, self.party
        if host.position["defence"]:
            return defence_prompt(host, self.offers)
        if party.load:
            cancel = Choice("Cancel", partial(self._lift, None), "Esc")
            return Prompt(
                "Carry the Intruder", "Click a room next door. A freezer on the way is unlocked first.", [cancel]
            )
        if not self._ready:
            text = "All their points are spent." if self._is_movement else "Nobody has anything left to do."
        elif self._is_movement:
            text = f"Click a room to walk there. {len(self._ready)} of the crew can still move."
        else:
            text = f"One action each, for {', '.join(self.offers.titles[crew_id] for crew_id in self._ready[:9])}."
        others = [crew_id for crew_id in self._ready if crew_id not in party.members]
        extra = (
            [Choice("Next", partial(self.select, self._next_after(party.leader)), "E", tip="The next who can act")]
            if others
            else []
        )
        return phase_prompt(host, self.offers, text, extra, "Ctrl+Return" if self._ignores_enter() else "Return")

    def actions(self) -> tuple[str, Sequence[Choice]]:
        party, offers, leader = self.party, self.offers, self.party.leader
        if leader is None:
            return "", ()
        if self.host.position["defence"]:
            return f"{offers.titles[leader]} must defend himself", defences(self.host, offers)
        room = self._room_of(leader)
        choices = [self._carrying(leader, load, index) for index, load in enumerate(party.loads())]
        choices += choices_for(self.host, offers, party.members, self._keys)
        company = [crew_id for crew_id in offers.crew_in(room) if crew_id != leader and crew_id in self._ready]
        if self._is_movement and not set(company) <= set(party.members):
            together = partial(self.select, leader, *company)
            choices.append(Choice("Move together", together, "G", "mdi6.account-group", tip="Select all who are here"))
        more = f" and {len(party.members) - 1} more" if len(party.members) > 1 else ""
        return f"{offers.titles[leader]}{more}, in {offers.rooms[room].title}", choices

    def _carrying(self, leader: str, load: str, index: int) -> Choice:
        counter, cost = self.host.position["counters"][load], self.scenario.rules.costs.carry
        may = counter["control"] != "prodded" or counter["prodder"] == leader
        may = may and "carry" in self.offers.can(leader).abilities
        can = may and self.host.position["crew"][leader]["points"] >= cost
        refusal = "" if can else self.host.state.refusal(f"carry {leader} {load} {counter['room']}")
        text = f"Carry the Intruder ({load})…" if len(self.party.loads()) > 1 else "Carry the Intruder…"
        run = partial(self._lift, load)
        return Choice(
            text, run, "" if index else "C", "mdi6.weight-lifter", names.counted(cost, "point"), refusal=refusal
        )

    def menu_at(self, pointer: Pointer) -> Sequence[Choice]:
        if self.host.position["defence"]:
            return self.prompt().choices
        if crew := self._crew_at(pointer):
            self.select(crew[0])
        room, leader = pointer.place, self.party.leader
        if leader is None or room is None:
            return ()
        choices = self.actions()[1]
        if room == self._room_of(leader):
            return choices
        walk = Choice(f"Go to {self.offers.rooms[room].title}", partial(self.walk_to, room), icon="mdi6.walk")
        return [walk] * self._is_movement + [choice for choice in choices if room in choice.places]

    def describe_move(self, move: str) -> tuple[str, tuple[str, ...]]:
        if move == "end":
            return f"end the {names.PHASES[self.host.position['phase']]}", ()
        offer = self.offers.offer(move)
        return f"{self.offers.titles[move.split()[1]]}, {offer.text[0].lower()}{offer.text[1:]}", offer.places

    # The mouse and the keys

    def _crew_at(self, pointer: Pointer) -> list[str]:
        piece = self.plan.piece_at(pointer.point, self.host.position)
        return [str(key) for key in piece.keys] if piece and piece.look.family == "crew" else []

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer if self.host.legal else None
        if self._pressed and (crew := self._crew_at(pointer)) and not self.party.load:
            turn = crew.index(self.party.leader) + 1 if self.party.leader in crew else 0
            if pointer.shift or pointer.ctrl or len(crew) > 1 or crew[0] not in self.party.members:
                self._pick(crew[turn % len(crew)], pointer.shift or pointer.ctrl)

    def double_click(self, pointer: Pointer) -> None:
        """The first click may have changed who is selected, so a second must not walk him too."""
        if self.host.legal and self._is_movement and pointer.place and (crew := self._crew_at(pointer)):
            self.select(*dict.fromkeys([*crew, *self.offers.crew_in(pointer.place)]))

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def release(self, pointer: Pointer) -> None:
        pressed, self._pressed = self._pressed, None
        room, leader = pointer.place, self.party.leader
        if pressed is None or room is None or not self.host.legal:
            return
        if (crew := self._crew_at(pressed)) and not self.party.load:
            if room != pressed.place:  # he was dragged
                self.walk_to(room)
            elif len(crew) == 1 and not (pressed.shift or pressed.ctrl):
                self.select(crew[0])
        elif room != pressed.place:
            return
        elif leader and room == self._room_of(leader) and self.plan.piece_at(pointer.point, self.host.position):
            self._use(leader, pointer)
        elif (here := self.offers.crew_in(room)) and not (leader and self._is_movement):
            self.select(next((crew_id for crew_id in here if crew_id in self._ready), here[0]))
        else:
            self.walk_to(room)

    def _use(self, leader: str, pointer: Pointer) -> None:
        """A click on an item or a counter in his own room does the one thing that can be done with it."""
        piece = self.plan.piece_at(pointer.point, self.host.position)
        key = str(piece.keys[0]) if piece else ""
        if piece and piece.look.family == "item":
            self.host.play(f"take {leader} {key}")
        elif key in self.party.loads():
            carry = self._carrying(leader, key, 0)
            if carry.refusal:
                self.host.refuse(carry.refusal)
            else:
                carry.run()
        elif piece and piece.look.family == "counter":
            moves = [move for move in self.offers.at_hand(leader) if key in move.split()[2:3]]
            allowed = [move for move in moves if move in self.host.legal]
            if len(allowed) > 1:
                self.host.refuse("There are several ways to deal with it. Right-click, or choose one on the right.")
            elif moves:
                self.host.play((allowed or moves)[0])
            else:
                self.host.refuse("Counters are turned up and dealt with in the interactions (I15).")

    def walk_to(self, room: str) -> None:
        leader = self.party.leader
        if leader is None:
            self.host.refuse("Click one of the crew first.")
        elif self._is_movement and (moves := self.party.moves_to(room)):
            self.host.play(*moves)
        elif room != self._room_of(leader):
            self.host.refuse(why_not_walk(self.host, self.offers, leader, room, self.party.walks(leader).to(room)))

    def key_press(self, event: QKeyEvent) -> bool:
        crew, leader = list(self.host.position["crew"]), self.party.leader
        if not self.host.legal:
            return False
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat()
        if Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_9 and event.key() - Qt.Key.Key_1 < len(crew):
            self._pick(crew[event.key() - Qt.Key.Key_1], adding=False)
        elif event.key() in ARROW_KEYS and leader:
            self._step(self._room_of(leader), complex(*ARROW_KEYS[event.key()]))
        elif is_enter and event.modifiers() & Qt.KeyboardModifier.ControlModifier and "end" in self.host.legal:
            self.host.play("end")
        elif is_enter and self._ignores_enter():
            self.host.refuse(native("Nobody has moved yet. Ctrl+Enter ends the movement all the same."))
        elif event.key() == Qt.Key.Key_Escape and leader:
            self.select()
        else:
            return False
        return True

    def _step(self, room: str, heading: complex) -> None:
        """Through the door that lies most nearly that way."""
        centres = self.plan.centres
        doors = [
            other for other, kind in ship.neighbours(self.scenario)[room].items() if kind in (*ship.DOORS, "crawlway")
        ]
        ways = {other: (complex(*centres[other]) - complex(*centres[room])) / heading for other in doors}
        ahead = [other for other, way in ways.items() if way.real >= abs(way.imag)]
        if ahead:
            self.walk_to(min(ahead, key=lambda other: abs(ways[other].imag) / ways[other].real))
        else:
            self.host.refuse("No door leads that way (I1).")

    def leave(self) -> None:
        self._pointer = None

    def cancel(self) -> None:
        self._pressed = None

    # Painting

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        host, plan = self.host, self.plan
        if not host.legal or host.is_moving:
            return
        paint_options(painter, plan, host.position, self.party, self._reach, self._heading_for())

    def _heading_for(self) -> str | None:
        """The room that a click would walk to."""
        pointer = self._pointer
        if pointer is None or not self._is_movement:
            return None
        return None if self._crew_at(pointer) and not pointer.held and not self.party.load else pointer.place

    def tip(self, pointer: Pointer) -> str | None:
        leader = self.party.leader
        if not (self.host.legal and self._is_movement and leader and pointer.place):
            return None
        way = self.party.walks(leader).to(pointer.place)
        return f"{names.counted(way[-1].cost, 'point')} away for {self.offers.titles[leader]}" if way else None

    def position_during(self, event: Event, before: IntruderView, after: IntruderView) -> IntruderView:
        return motion.wound_back(event, self.host.events, before, self.host.position)

    def paint_event(
        self, painter: QPainter, event: Event, progress: float, before: IntruderView, after: IntruderView
    ) -> bool:
        return event.kind == "move" and motion.paint_move(painter, self.plan, event, progress, before, after)


PART = ShipTable
