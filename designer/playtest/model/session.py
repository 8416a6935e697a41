"""One playtest, without Qt: a line of moves, a place on it, the seats and the notes."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from engine.core.errors import DeckplanError, IllegalMove, ImpossibleDraw, MalformedMove
from engine.core.events import Event
from engine.core.game import BotSpec
from engine.core.recording import DamagedRecording, Note, Recording, Redeal, dealt_again, replay, scripts_of
from engine.core.runtime.chance import scripted
from engine.core.runtime.state import NOBODY, State
from engine.games import game_of

PERSON = "person"

# A state carries its whole log, so keeping every one would grow with the square of the game's length.
_KEEP_EVERY = 32


@dataclass(frozen=True)
class Step:
    """A move that `side` made in `turn` and `phase`, after which the log had `events` lines.

    An `offer` is a decision of which the other side must not learn that it was there to make.
    """

    move: str
    side: int
    turn: int
    phase: str
    events: int
    offer: bool
    automatic: bool


def log_of(state: State) -> list[Event]:
    assert state.log is not None
    return state.log


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _seat(text: str) -> str:
    """A seat that names no known bot is read as a person."""
    try:
        return str(BotSpec.parse(text))
    except DeckplanError:
        return PERSON


class Session:
    """`state` is the game after `at` of the `steps`. Those beyond can be redone, until another move is made.

    A recording that cannot be played to its end is played as far as it goes, and `fault` says why.
    Raises DeckplanError if the game cannot even start.
    """

    def __init__(self, recording: Recording) -> None:
        self.id = uuid.uuid4().hex
        self.scenario = recording.scenario
        self.game = game_of(self.scenario)
        self.setup = self.game.prepare(self.scenario)
        self.seed = recording.seed
        self.played = recording.played or _now()
        self.seats = [_seat(recording.seats.get(side.id, PERSON)) for side in self.game.sides]
        self.notes = list(recording.notes)
        self.redeals = recording.redeals
        self.fault: DeckplanError | None = None
        self.steps: list[Step] = []
        self._dice = list(recording.dice)
        self._draws = [] if self._seed_gives_draws(recording) else list(recording.draws)
        self._begin()
        for move in recording.moves:
            try:
                self._advance(move, automatic=False)
            except (IllegalMove, MalformedMove, ImpossibleDraw) as failure:
                self.fault = type(failure)(f"move {self.at + 1}, “{move}”: {failure}")
                return
        if isinstance(recording, DamagedRecording):
            self.fault = MalformedMove(f"move {self.at + 1}: {recording.cause}")

    def _seed_gives_draws(self, recording: Recording) -> bool:
        """If so the draws are not forced, so that a branch cannot meet a draw that was recorded for another line."""
        if not recording.draws:
            return True
        unforced = replay(recording.replace(draws=()), self.setup)
        return unforced.fault is None and tuple(scripts_of(unforced.state)[1].so_far()) == recording.draws

    def _start(self, dice: list[int]) -> State:
        return self.setup.start(scripted(self.seed, dice, self._draws), logged=True)

    def _begin(self) -> None:
        self.at = 0
        self.state = self.tip = self._start(self._dice)
        self._kept = [self.state]
        self._opening_events = len(log_of(self.state))

    def _clone(self, state: State) -> State:
        """States are never changed once made. The clone is given the dice and draws that are forced by now."""
        clone = state.clone()
        for script, forced in zip(scripts_of(clone), (self._dice, self._draws), strict=True):
            script.force(forced[script.used :])
        return clone

    # Playing

    def _advance(self, move: str, *, automatic: bool) -> None:
        before = dealt_again(self.state, self.redeals, self.at)
        after = self._clone(before)
        after.play(move)
        side = before.to_move()
        offer = before.as_seen_by(1 - side) is not before
        step = Step(
            " ".join(move.split()), side, before.turn, before.phase_name(), len(log_of(after)), offer, automatic
        )
        self.steps[self.at :] = [step]
        del self._kept[self.at // _KEEP_EVERY + 1 :]
        self.at += 1
        self.state = self.tip = after
        if self.at % _KEEP_EVERY == 0:
            self._kept.append(after)

    def play(self, move: str, *, dice: Sequence[int] = (), automatic: bool = False) -> list[Event]:
        """Make a move here, with these `dice` first, and give what happened. Raises IllegalMove or MalformedMove."""
        known, line, forced = len(log_of(self.state)), self.at, self._dice
        branches, redeals = self.at < len(self.steps), self.redeals
        self.redeals = self._redeals_before(self.at)
        if dice:
            self._dice = [*scripts_of(self.state)[0].so_far(), *dice]
        try:
            self._advance(move, automatic=automatic)
        except ImpossibleDraw:  # it was forced for a line of play that has been left
            self._draws = scripts_of(self.state)[1].so_far()
            self._advance(move, automatic=automatic)
        except DeckplanError:
            self._dice, self.redeals = forced, redeals
            raise
        if branches:
            self.notes = [note.replace(move=min(note.move, line)) for note in self.notes]
        return log_of(self.state)[known:]

    def _redeals_before(self, index: int) -> tuple[Redeal, ...]:
        return tuple(redeal for redeal in self.redeals if redeal.move < index)

    def forget_rest(self) -> None:
        """Drop the moves that could be redone. Their notes move to the present move."""
        del self.steps[self.at :]
        self.redeals = self._redeals_before(self.at)
        self.notes = [note.replace(move=min(note.move, self.at)) for note in self.notes]
        self.tip = self.state

    def fork(self) -> None:
        """Take a new id, so that the game so far is stored as a separate playtest."""
        self.id = uuid.uuid4().hex
        self.played = _now()
        self.notes = [note for note in self.notes if note.move <= self.at]

    def begin_with(self, dice: Sequence[int]) -> None:
        """Start again, with these for the dice that are rolled before the first decision."""
        self._dice = list(dice)
        self.steps.clear()
        self.redeals = ()
        self._begin()

    def next_roll(self, move: str | None, dice: Sequence[int]) -> tuple[Event | None, int] | None:
        """None if `dice` are all that the legal `move` needs (None: the start of the game).

        Otherwise the event that the next die is for, if the log shows it, and how many of its dice are still to come.
        """
        if move is None:
            trial, used, known = self._start(list(dice)), 0, 0
        else:
            trial, known = self.state.clone(), len(log_of(self.state))
            script, draws = scripts_of(trial)
            used = script.used
            script.force(list(dice))
            draws.force(self._draws[draws.used :])
            try:
                trial.play(move)
            except ImpossibleDraw:
                self._draws = scripts_of(self.state)[1].so_far()
                return self.next_roll(move, dice)
        if scripts_of(trial)[0].used - used <= len(dice):
            return None
        counted = 0
        for event in log_of(trial)[known:]:
            counted += len(event.dice)
            if counted > len(dice):
                return event, counted - len(dice)
        return None, 1

    # The timeline

    def state_at(self, index: int) -> State:
        if index == len(self.steps):
            return self.tip
        kept = index // _KEEP_EVERY
        state = self._clone(self._kept[kept])
        for made in range(kept * _KEEP_EVERY, index):
            state = dealt_again(state, self.redeals, made)
            state.play(self.steps[made].move)
        return state

    def go_to(self, index: int) -> None:
        self.at = max(0, min(index, len(self.steps)))
        self.state = self.state_at(self.at)

    def events_at(self, index: int) -> int:
        """How many lines the log had after `index` moves."""
        return self.steps[index - 1].events if index else self._opening_events

    def stops(self, viewer: int) -> list[int]:
        """The points of the timeline that `viewer` may know of."""
        open_to_all = (i for i, step in enumerate(self.steps) if not step.offer or viewer in (NOBODY, step.side))
        return [*open_to_all, len(self.steps)]

    def decisions(self) -> list[int]:
        """The points between which take back and redo go: where a person chose or, among bots, every one."""
        if not self.people():
            return list(range(len(self.steps) + 1))
        chosen = (i for i, step in enumerate(self.steps) if self.seats[step.side] == PERSON and not step.automatic)
        return [*chosen, len(self.steps)]

    def people(self) -> list[int]:
        return [n for n, side in enumerate(self.game.sides) if side.decides and self.seats[n] == PERSON]

    def pin(self, text: str, place: str | None) -> None:
        self.notes.append(Note(text=text, move=self.at, turn=self.state.turn, place=place))
        self.notes.sort(key=lambda note: note.move)

    # As a recording

    def _dice_to_keep(self, state: State) -> list[int]:
        """The dice rolled so far, then any typed in ahead that differ from the seed's."""
        rolled = scripts_of(state)[0].so_far()
        chance = scripted(self.seed, [], [])
        typed = [index for index, die in enumerate(self._dice) if die != chance.roll()]
        return rolled + self._dice[len(rolled) : max(typed, default=-1) + 1]

    def recording(self, *, here: bool = False) -> Recording:
        """The whole line, or only as far as `here`."""
        state, count = (self.state, self.at) if here else (self.tip, len(self.steps))
        drawn = scripts_of(state)[1].so_far()
        return Recording(
            scenario=self.scenario,
            seed=self.seed,
            dice=tuple(self._dice_to_keep(state)),
            draws=(*drawn, *self._draws[len(drawn) :]),
            moves=tuple(step.move for step in self.steps[:count]),
            played=self.played,
            seats={side.id: seat for side, seat in zip(self.game.sides, self.seats, strict=True) if side.decides},
            notes=tuple(note for note in self.notes if not here or note.move <= count),
            redeals=self._redeals_before(count),
        )
