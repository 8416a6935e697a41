"""A session on the screen: it takes people's moves, asks the bots for theirs, and paces both."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from designer.base.context import Context
from designer.canvas.view import MapView
from designer.playtest.model.animation import Animator
from designer.playtest.model.bot_runner import BotRunner
from designer.playtest.model.session import Session, log_of
from designer.playtest.model.viewpoint import Viewpoint
from designer.playtest.table import Table, table_of
from engine.core.errors import DeckplanError
from engine.core.events import Event
from engine.core.runtime.state import NOBODY, State, View

# A longer walk, such as a whole crew's, is shown faster.
_UNHURRIED_STEPS = 4


@dataclass(frozen=True)
class DiceWanted:
    """`move` (None: the start of the game) waits for dice from a real table. `event` needs `left` more."""

    move: str | None
    automatic: bool
    typed: tuple[int, ...]
    event: Event | None
    left: int


@dataclass(frozen=True)
class Hint:
    bot: str
    move: str | None = None


class GameController(QObject):
    """The `Host` of a table.

    While `running`, bots move and the clock runs or, at an earlier point, the game is replayed.
    """

    changed = Signal()
    # A move has been made or replayed: the events that the viewer saw, and whether a person chose it.
    moved = Signal(list, bool)
    jumped = Signal()
    # The session is about to lose what could be redone.
    branching = Signal()
    # The session has changed in a way that is worth keeping.
    edited = Signal()
    refused = Signal(str)

    def __init__(self, context: Context, view: MapView, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.context, self.view, self.session = context, view, session
        self.game, self.setup = session.game, session.setup
        self.viewer = NOBODY
        self.state = session.state
        self.position: View = {}
        self.events: Sequence[Event] = ()
        self.legal: Sequence[str] = ()
        self.running = True
        self.hands_over = False
        self.table_dice = False
        self.dice_wanted: DiceWanted | None = None
        self.hint: Hint | None = None
        self._awake = False
        self._walk: list[str] = []
        self.table: Table[Any] = table_of(self.game.id)(self, session.scenario)
        self.viewpoint = Viewpoint(session, self.table.secrets)
        self.animator = Animator(context, view, self.table, self)
        self.animator.finished.connect(self._settle)
        self._bot_runner = BotRunner(context, session, self)
        self._bot_runner.failed.connect(self._bot_failed)
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(self._proceed)

    # What a table may ask

    @property
    def is_moving(self) -> bool:
        return self.animator.is_running or bool(self._walk)

    def play(self, *moves: str) -> None:
        if self.legal and self._walk:  # an order that is given during a walk waits for its end
            self._walk += moves
        elif self.legal and moves:
            self._walk = list(moves)
            self.running = True
            if self._person_decides():
                self._bot_runner.cancel()
                self._make(self._walk.pop(0))
            else:  # a bot has a secret decision to make first
                self._next.start()

    def refuse(self, reason: str) -> None:
        self.refused.emit(reason)

    def refresh(self) -> None:
        self.changed.emit()

    def is_hidden(self, secret: str) -> bool:
        return secret in self.viewpoint.hidden

    # Showing the game

    @property
    def in_past(self) -> bool:
        return self.session.at < len(self.session.steps)

    @property
    def is_replaying(self) -> bool:
        return self.running and self.in_past

    @property
    def is_idle(self) -> bool:
        """Nothing more will happen until somebody does something."""
        return not (self.animator.is_running or self._next.isActive() or self._bot_runner.is_busy)

    def _person_decides(self) -> bool:
        return self.session.state.to_move() in self.session.people()

    def look(self) -> None:
        """Show the session as it stands."""
        self.viewpoint.follow()
        self.viewer = self.viewpoint.side
        self.state = self.session.state if self.viewer == NOBODY else self.session.state.as_seen_by(self.viewer)
        self.position = self.table.masked(self.state.view(self.viewer))
        self.events = self.viewpoint.visible(log_of(self.session.state))
        self.hands_over = self.viewpoint.must_change_places and not self.table.is_aside()
        side = self.state.to_move()
        waits = self.hands_over or self.dice_wanted is not None or self.is_replaying
        may_act = side in self.session.people() and self.viewer in (NOBODY, side) and not waits
        self.legal = self.state.legal_texts() if may_act else ()
        self.view.set_position(self.position)
        self.table.update()
        self.changed.emit()
        self._next.start()

    def refresh_view(self) -> None:
        """Stop any animation and show the session again, after the viewer or the visible secrets have changed."""
        self.animator.stop()
        self.look()

    def _show_move(self, before: State, events: list[Event], by_person: bool) -> None:
        self.hint = None
        self.animator.stop()
        self.look()
        seen = self.viewpoint.visible(events)
        if self._walk and (self.table.stops_walk(seen) or self.session.state.is_over()):
            self._walk.clear()
        haste = max(1, len(self._walk) / _UNHURRIED_STEPS)
        self.animator.start(seen, self.table.masked(before.view(self.viewer)), self.position, haste)
        self.moved.emit(seen, by_person)

    def _settle(self) -> None:
        self.view.set_position(self.position)
        self._next.start()

    # Moving on

    def wake(self, awake: bool) -> None:
        """A game stands still while its mode is not in front."""
        self._awake = awake
        if not awake:
            self._interrupt()
        self.refresh_view()

    def _interrupt(self) -> None:
        self._bot_runner.cancel()
        self._walk.clear()
        self.hint = None

    def _proceed(self) -> None:
        session = self.session
        if not self._awake or self.animator.is_running or self._bot_runner.is_busy or self.dice_wanted:
            return
        if self.is_replaying and not self._walk:
            self._replay_step()
        elif session.state.is_over():
            return
        elif not self._person_decides():
            if self.running:
                self._bot_runner.ask(session.seats[session.state.to_move()], self._make)
        elif not self.legal:
            self._walk.clear()
        elif not self.in_past and (answer := self.table.automatic_move()):
            self._make(answer, automatic=True)
        elif self._walk:
            self._make(self._walk.pop(0))
        elif self.hint and self.hint.move is None:
            self._bot_runner.ask(self.hint.bot, self._hinted)

    def _make(self, move: str, *, automatic: bool = False, dice: tuple[int, ...] | None = None) -> None:
        session, before = self.session, self.session.state
        is_legal = move in before.legal_texts()
        if self.table_dice and dice is None and is_legal and self._want_dice(move, automatic, ()):
            return
        if self.in_past and is_legal:
            self.branching.emit()
        by_person = self._person_decides() and not automatic
        try:
            events = session.play(move, dice=dice or (), automatic=automatic)
        except DeckplanError as failure:
            self._walk.clear()
            self.running = self.running and not self.in_past
            self.refuse(str(failure))
            return
        while self._person_decides() and (answer := self.table.standing_answer(session.state)):
            events += session.play(answer, automatic=True)
        self._show_move(before, events, by_person)
        self.edited.emit()

    def _replay_step(self) -> None:
        before = self.session.state
        self.session.go_to(self.session.at + 1)
        self.running = self.in_past or bool(self.session.people())
        self._show_move(before, log_of(self.session.state)[len(log_of(before)) :], by_person=False)

    def _bot_failed(self, cause: str) -> None:
        self.set_running(False)
        self.refuse(f"The bot could not choose a move: {cause}")

    def set_running(self, running: bool) -> None:
        self._interrupt()
        self.running = running
        self.look()

    def play_on(self) -> None:
        """Give up what came after this point, and let the game go on from here."""
        self.branching.emit()
        self.session.forget_rest()
        self.edited.emit()
        self.set_running(True)

    def set_seats(self, seats: Sequence[str]) -> None:
        self._interrupt()
        self.session.seats = list(seats)
        # While a person changes sides both seats are briefly bots', so the game pauses.
        self.running = bool(self.session.people()) and not self.in_past
        self.refresh_view()
        self.edited.emit()

    def sit_down(self) -> None:
        self.viewpoint.sit_down()
        self.refresh_view()

    # The timeline

    def go_to(self, index: int) -> None:
        self._interrupt()
        self.dice_wanted = None
        self.session.go_to(index)
        self.running = not self.in_past and bool(self.session.people())
        self.table.rewound()
        self.refresh_view()
        self.jumped.emit()

    def neighbour(self, points: Sequence[int], step: int) -> int | None:
        """The nearest of `points` before (-1) or after (1) the present one."""
        ahead = [point for point in points if (point - self.session.at) * step > 0]
        return min(ahead, key=lambda point: point * step, default=None)

    # Hints

    def ask_hint(self, bot: str) -> None:
        if self._person_decides():
            self._bot_runner.cancel()
        self.hint = Hint(bot)
        self.look()

    def _hinted(self, move: str) -> None:
        if self.hint is not None:
            self.hint = Hint(self.hint.bot, move)
            self.changed.emit()

    def drop_hint(self) -> None:
        self._interrupt()
        self.look()

    # Dice from a real table

    def use_table_dice(self, used: bool) -> None:
        self.table_dice = used
        if not used and self.dice_wanted:
            self.roll_the_rest()
        elif used and len(self.session.decisions()) == 1:  # nobody has chosen a move yet
            self._want_dice(None, False, ())

    def _want_dice(self, move: str | None, automatic: bool, typed: tuple[int, ...]) -> bool:
        roll = self.session.next_roll(move, typed)
        if roll is not None:
            self.dice_wanted = DiceWanted(move, automatic, typed, *roll)
            self.look()
        return roll is not None

    def type_dice(self, typed: tuple[int, ...]) -> None:
        """These are the dice so far of the move that waits."""
        wanted = self.dice_wanted
        if wanted is not None and not self._want_dice(wanted.move, wanted.automatic, typed):
            self._roll(wanted, typed)

    def roll_the_rest(self) -> None:
        if self.dice_wanted is not None:
            self._roll(self.dice_wanted, self.dice_wanted.typed)

    def _roll(self, wanted: DiceWanted, typed: tuple[int, ...]) -> None:
        self.dice_wanted = None
        if wanted.move is None:
            self.session.begin_with(typed)
            self.go_to(0)
        else:
            self._make(wanted.move, automatic=wanted.automatic, dice=typed)

    def drop_dice(self) -> None:
        """The move that waits is not made after all."""
        self.dice_wanted = None
        self.set_running(self._person_decides() and not self.in_past)
