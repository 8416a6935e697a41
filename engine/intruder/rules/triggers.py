"""Intruder's own conditions and effects as they run (I24). Conditions read only what lies open on the table."""

from typing import Final, cast, final

from mypy_extensions import i64

from engine.core.runtime.state import State
from engine.core.runtime.triggers import UNBOUNDED, Quantity, RuleEffect
from engine.intruder.rules import narration, terms
from engine.intruder.rules.counters import bring_known, bring_unseen, draw_from_box, new_stack, turn_up
from engine.intruder.rules.crew import put_down
from engine.intruder.rules.position import Member, Position, item_of, room_of
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import NOWHERE, OFF

ANY_ROLE: Final[i64] = terms.ANY_ROLE
# A trigger that never stops must not fill the memory.
_MOST_PIECES: Final[i64] = 1000


def _position(state: State) -> Position:
    return cast(GameState, state).position


def as_role(person: i64) -> i64:
    """Where a role is asked for, this stands for one person."""
    return terms.MOST_ROLES + person


def has_role(member: Member, role: i64) -> bool:
    return role == ANY_ROLE or member.role == role or as_role(member.number) == role


def _is_in(room: i64, wanted: i64) -> bool:
    """`NOWHERE` is wanted for anywhere aboard."""
    return room != NOWHERE and (wanted == NOWHERE or room == wanted)


def _room_ids(state: State, room: i64) -> list[str]:
    return [] if room == NOWHERE else [_position(state).tables.rooms[room].name]


def _rooms_of_kind(state: State, kind: i64) -> list[str]:
    return [room.name for room in _position(state).tables.rooms if room.kind == kind]


@final
class LifeStage(Quantity):
    def value(self, state: State) -> i64:
        return _position(state).stage


@final
class Deaths(Quantity):
    def value(self, state: State) -> i64:
        return _position(state).deaths


@final
class Escaped(Quantity):
    def value(self, state: State) -> i64:
        return _position(state).escaped

    def places(self, state: State) -> list[str]:
        return _rooms_of_kind(state, terms.SHUTTLE_ROOM)


@final
class Beaten(Quantity):
    def __init__(self, killed: bool, frozen: bool) -> None:
        super().__init__()
        self.killed = killed
        self.frozen = frozen

    def places(self, state: State) -> list[str]:
        return [] if self.killed else _rooms_of_kind(state, terms.FREEZER)

    def value(self, state: State) -> i64:
        position = _position(state)
        return (position.killed if self.killed else 0) + (position.frozen if self.frozen else 0)


@final
class IntrudersLeft(Quantity):
    def value(self, state: State) -> i64:
        return _position(state).intruders


@final
class Stowed(Quantity):
    def value(self, state: State) -> i64:
        return _position(state).stowed


@final
class Score(Quantity):
    def value(self, state: State) -> i64:
        return _position(state).score()


@final
class Countdown(Quantity):
    def value(self, state: State) -> i64:
        """Off is beyond every bound, so that no comparison holds."""
        countdown = _position(state).countdown
        return UNBOUNDED + 1 if countdown == OFF else countdown


@final
class CrewIn(Quantity):
    def __init__(self, room: i64, role: i64) -> None:
        super().__init__()
        self.room = room
        self.role = role

    def places(self, state: State) -> list[str]:
        return _room_ids(state, self.room)

    def value(self, state: State) -> i64:
        found: i64 = 0
        for member in _position(state).crew:
            if _is_in(member.room, self.room) and has_role(member, self.role):
                found += 1
        return found


@final
class ItemIn(Quantity):
    def __init__(self, room: i64, item: i64) -> None:
        super().__init__()
        self.room = room
        self.item = item

    def places(self, state: State) -> list[str]:
        return _room_ids(state, self.room)

    def value(self, state: State) -> i64:
        position = _position(state)
        found: i64 = 0
        for lying in position.lying:
            if item_of(lying) == self.item and _is_in(room_of(lying), self.room):
                found += 1
        for member in position.crew:
            if _is_in(member.room, self.room):
                found += member.count(self.item)
        return found


@final
class InSight(Quantity):
    def __init__(self, room: i64, controlled: bool) -> None:
        super().__init__()
        self.room = room
        self.controlled = controlled

    def value(self, state: State) -> i64:
        found: i64 = 0
        for counter in _position(state).counters:
            counts = counter.is_controlled() if self.controlled else counter.shows(terms.INTRUDER)
            if counts and _is_in(counter.room, self.room):
                found += 1
        return found


@final
class StartCountdown(RuleEffect):
    def __init__(self, box: i64) -> None:
        self.box = box

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        if game.position.countdown == OFF:
            game.position.countdown = self.box
            narration.announce(game, "The self-destruct starts by itself.")


@final
class BringCounter(RuleEffect):
    """A kind of `UNKNOWN` comes from the not-used box, if that holds any. A named one comes only once."""

    def __init__(self, room: i64, kind: i64, face_up: bool, name: i64) -> None:
        self.room = room
        self.kind = kind
        self.face_up = face_up
        self.name = name

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        if len(game.position.counters) >= _MOST_PIECES:
            return
        if self.name != terms.NO_NAME:
            if game.position.fates[self.name] != terms.NOT_YET:
                return
            game.position.set_fate(self.name, terms.AT_LARGE)
        if self.kind != terms.UNKNOWN:
            narration.appears(game, bring_known(game, self.room, self.kind, self.face_up, self.name))
        elif game.position.box > 0:
            counter = bring_unseen(game, self.room, draw_from_box(game), new_stack(game.position))
            narration.appears(game, counter)
            if self.face_up:
                turn_up(game, counter)


@final
class BringItem(RuleEffect):
    def __init__(self, room: i64, item: i64) -> None:
        self.room = room
        self.item = item

    def do(self, state: State) -> None:
        game = cast(GameState, state)
        if len(game.position.lying) < _MOST_PIECES and len(game.position.counters) < _MOST_PIECES:
            if self.item != terms.HELD_ANIMAL:  # which appears as a counter
                narration.item_appears(game, self.room, self.item)
            put_down(game, self.room, self.item)
