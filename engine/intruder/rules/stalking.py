"""Counter movement: by the die (I11), by stalking (I28), and slipping away (I29).

On paper nobody knows which face-down counter is the Intruder, so each of them moves as an Intruder would.
"""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules import house_narration, narration, terms
from engine.intruder.rules.counters import counters_in, hide, take_off, turn_up
from engine.intruder.rules.links import can_be_broken, is_shut
from engine.intruder.rules.position import Counter, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.tables import Passage
from engine.intruder.rules.terms import DUMMY, INTRUDER, NO_ONE, NOWHERE, SHAFT


def may_be_intruder(counter: Counter) -> bool:
    return not counter.face_up or counter.kind == INTRUDER


def _proves_intruder(state: GameState, counter: Counter) -> bool:
    """Where only an Intruder could pass, a face-down counter is turned up. A dummy then leaves the game."""
    turn_up(state, counter)
    if counter.kind == DUMMY:
        take_off(state.position, counter)
    return counter.kind == INTRUDER


def _breaks_through(state: GameState, counter: Counter, passage: Passage) -> bool:
    """I27: what it breaks stays open."""
    position = state.position
    die = state.chance.roll()
    breaks = die <= position.traits.breaks_locks_on
    house_narration.batters(state, counter, passage.to, die, breaks)
    if not breaks or not _proves_intruder(state, counter):
        return False
    position.set_link(passage.link.number, terms.OPEN)
    if passage.link.is_door and position.is_locked(passage.to):
        position.broken = append(position.broken[:], passage.to)
        position.unlocked = append(position.unlocked, passage.to)
    house_narration.breaks_in(state, counter, passage.to)
    return True


def _take(state: GameState, counter: Counter, passage: Passage, die: i64, is_stalking: bool) -> None:
    """It stays before a lock (I3), unless it breaks it, and before a shaft, unless it is an Intruder (I30)."""
    position = state.position
    if is_shut(position, passage):
        if not may_be_intruder(counter) or not can_be_broken(position, passage):
            narration.is_stopped(state, counter, passage, die)
            return
        house_narration.heads_for(state, counter, passage.to, die)
        die = 0  # it has been told
        if not _breaks_through(state, counter, passage):
            return
    elif passage.link.kind == SHAFT and not counter.shows(INTRUDER):
        house_narration.heads_for(state, counter, passage.to, die)
        die = 0
        if not _proves_intruder(state, counter):
            return
    narration.counter_moves(state, counter, passage.to, die, is_stalking)
    counter.room = passage.to


def wander(state: GameState, counter: Counter, step: i64) -> None:
    """It rolls one die and takes that exit. `step` counts its moves in this phase."""
    position, die = state.position, state.roll_to_wander(counter, 2 * step)
    room = position.tables.rooms[counter.room]
    if state.log is None and not position.tables.has_house_links and position.traits.breaks_locks_on == 0:
        heading = room.exits[die - 1]  # a short cut for batches: only a room's lock can stop it
        if room.by_duct[die - 1] or not position.is_locked(heading):
            counter.room = heading
        return
    passage = room.exit_passages[die - 1]
    if passage is None:
        narration.counter_moves(state, counter, counter.room, die, False)
    else:
        _take(state, counter, passage, die, False)


def _first_in_roster(position: Position, room: i64) -> i64:
    for member in position.crew:
        if member.room == room:
            return member.number
    return NO_ONE


def _is_better_prey(position: Position, room: i64, steps: i64, other: i64, other_steps: i64) -> bool:
    """Nearest first or loneliest first, then the other, then the earliest in the roster."""
    more, farther = position.crowd[room] - position.crowd[other], steps - other_steps
    first, second = (more, farther) if position.numbers.prey == terms.LONELIEST else (farther, more)
    if first != 0 or second != 0:
        return first < 0 or (first == 0 and second < 0)
    return _first_in_roster(position, room) < _first_in_roster(position, other)


@final
class Trail:
    """The room with a stalker's prey, and the first passage on the way there: None if it is there already."""

    def __init__(self, prey: i64, first: Passage | None) -> None:
        self.prey = prey
        self.first = first


def trail_from(position: Position, start: i64) -> Trail | None:
    """I28, by breadth-first search. Of equally short ways it takes the one whose first room comes first in the
    alphabet, which is the order of `passages`. None if it senses no crew."""
    rooms, senses = position.tables.rooms, position.numbers.senses
    steps, first = vec[i64]([-1] * len(rooms)), vec[i64]([-1] * len(rooms))
    steps[start] = 0
    queue = vec[i64]([start])
    prey = NOWHERE
    done: i64 = 0
    while done < len(queue):
        room = queue[done]
        done += 1
        if position.crowd[room] > 0 and (
            prey == NOWHERE or _is_better_prey(position, room, steps[room], prey, steps[prey])
        ):
            prey = room
        is_nearest_found = prey != NOWHERE and position.numbers.prey == terms.NEAREST
        if is_nearest_found or (senses > 0 and steps[room] == senses):
            continue
        passages = rooms[room].passages
        for index in range(len(passages)):
            passage = passages[index]
            if steps[passage.to] < 0 and (not is_shut(position, passage) or can_be_broken(position, passage)):
                steps[passage.to] = steps[room] + 1
                first[passage.to] = index if room == start else first[room]
                queue = append(queue, passage.to)
    if prey == NOWHERE:
        return None
    return Trail(prey, None if prey == start else _easiest(position, start, rooms[start].passages[first[prey]]))


def _easiest(position: Position, start: i64, passage: Passage) -> Passage:
    """It breaks nothing where an open way leads to the same room."""
    for other in position.tables.rooms[start].passages:
        if other.to == passage.to and not is_shut(position, other):
            return other
    return passage


def _stalk(state: GameState, counter: Counter, step: i64) -> None:
    """I28: on its number it moves one room towards its prey. Otherwise, or with no prey, it moves by the die."""
    position = state.position
    trail = trail_from(position, counter.room)
    if trail is not None:
        die = state.roll_to_wander(counter, 2 * step + 1)
        if die <= position.numbers.stalks_on:
            passage = trail.first
            if passage is None:
                narration.counter_moves(state, counter, counter.room, die, True)
            else:
                _take(state, counter, passage, die, True)
            return
        house_narration.loses_the_scent(state, counter, die)
    wander(state, counter, step)


def _move(state: GameState, counter: Counter) -> None:
    """With extra moves (I27), it stops as soon as a move ends in a room with crew."""
    position = state.position
    for step in range(1 + position.traits.extra_moves):
        if position.numbers.prey != terms.NO_PREY and may_be_intruder(counter):
            _stalk(state, counter, step)
        else:
            wander(state, counter, step)
        if not may_be_intruder(counter) or position.crowd[counter.room] > 0:
            return


def move_counters(state: GameState) -> None:
    """I11: a caged or prodded Intruder does not roll, and a sleeping one rolls to wake instead."""
    position = state.position
    wakes_on = position.numbers.wakes_on
    is_plain = position.numbers.prey == terms.NO_PREY and position.traits.extra_moves == 0
    may_leave = position.tables.has_house_links or position.traits.breaks_locks_on > 0  # a dummy that is turned up
    for counter in position.counters[:] if may_leave else position.counters:
        if counter.caged or counter.prodder != NO_ONE:
            continue
        if counter.asleep:
            die = state.roll_for(wakes_on)
            counter.asleep = die > wakes_on
            narration.stirs(state, counter, die)
            continue
        if is_plain:
            wander(state, counter, 0)
        else:
            _move(state, counter)
        if state.tally is not None and state.secrets.kinds[counter.number] == INTRUDER:
            state.count(state.slots.prowling + counter.room, 1)


def slip_away(state: GameState, intruder: Counter) -> None:
    """I29: on its number it is hidden (I22), and it and the counters that joined it move by the die."""
    numbers = state.position.numbers
    die = state.chance.roll()
    house_narration.slips(state, intruder, die, die <= numbers.slips_away_on)
    if die > numbers.slips_away_on:
        return
    hide(state, intruder)
    for counter in [each for each in counters_in(state.position, intruder.room) if each.stack == intruder.stack]:
        for step in range(numbers.slip_moves):
            if not counter.face_up:
                wander(state, counter, step)
