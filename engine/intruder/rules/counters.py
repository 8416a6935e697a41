"""Counters: bringing them on, turning them up and hiding them (I22)."""

from librt.vecs import append
from mypy_extensions import i64

from engine.intruder.rules import narration
from engine.intruder.rules.position import NO_STACK, Counter, Position
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import GONE, INTRUDER, NO_NAME, UNKNOWN


def _add(state: GameState, room: i64, kind: i64) -> Counter:
    position = state.position
    counter = Counter(position.next_number, room)
    position.next_number += 1
    position.counters.append(counter)
    state.secrets.kinds = append(state.secrets.kinds, kind)
    return counter


def bring_known(state: GameState, room: i64, kind: i64, face_up: bool, name: i64 = NO_NAME) -> Counter:
    counter = _add(state, room, kind)
    counter.name = name
    counter.kind = kind
    counter.face_up = face_up
    if kind == INTRUDER:
        state.position.intruders += 1
    return counter


def new_stack(position: Position) -> i64:
    position.stack_sizes = append(position.stack_sizes, 0)
    position.stack_intruders = append(position.stack_intruders, 0)
    return len(position.stack_sizes) - 1


def bring_unseen(state: GameState, room: i64, kind: i64, stack: i64, name: i64 = NO_NAME) -> Counter:
    counter = _add(state, room, kind)
    if name != NO_NAME:
        state.secrets.bearers[name] = counter.number
    counter.stack = stack
    state.position.stack_sizes[stack] += 1
    if kind == INTRUDER:
        state.position.stack_intruders[stack] += 1
        state.position.intruders += 1
    return counter


def draw_from_box(state: GameState) -> i64:
    state.position.box -= 1
    return state.secrets.box.draw(state.chance)


def turn_up(state: GameState, counter: Counter) -> None:
    if counter.face_up:
        return
    counter.face_up = True
    if counter.kind == UNKNOWN:
        kind = state.secrets.kinds[counter.number]
        counter.wounds = state.position.wounds_of(counter) if kind == INTRUDER else 0
        counter.kind, counter.name = kind, state.secrets.name_of(counter)
        if counter.name != NO_NAME:
            state.secrets.bearers[counter.name] = 0
        state.position.stack_sizes[counter.stack] -= 1
        if counter.kind == INTRUDER:
            state.position.stack_intruders[counter.stack] -= 1
        counter.stack = NO_STACK
    narration.turned_up(state, counter)


def take_off(position: Position, counter: Counter) -> None:
    """Only a face-up counter ever leaves the map."""
    position.counters.remove(counter)
    position.set_fate(counter.name, GONE)
    if counter.kind == INTRUDER:
        position.intruders -= 1


def counters_in(position: Position, room: i64) -> list[Counter]:
    return [counter for counter in position.counters if counter.room == room]


def hide(state: GameState, intruder: Counter) -> None:
    """I22: counters from the not-used box join it in its room, and they are shuffled face down."""
    position = state.position
    stack = new_stack(position)
    position.stack_sizes[stack] = 1
    position.stack_intruders[stack] = 1
    intruder.stack = stack
    intruder.kind = UNKNOWN
    intruder.face_up = False
    while intruder.wounds > 0 and len(position.stack_wounds) <= stack:
        is_last = len(position.stack_wounds) == stack
        position.stack_wounds = append(position.stack_wounds[:], intruder.wounds if is_last else 0)
    name, intruder.name, intruder.wounds = intruder.name, NO_NAME, 0
    joining = min(position.numbers.hides_among, position.box)
    for _ in range(joining):
        bring_unseen(state, intruder.room, draw_from_box(state), stack)
    # Those that joined came in no order, so one swap is a full shuffle.
    swap = state.chance.between(0, joining)
    if swap > 0:
        kinds = state.secrets.kinds
        kinds[intruder.number] = kinds[position.next_number - swap]
        kinds[position.next_number - swap] = INTRUDER
    if name != NO_NAME:
        state.secrets.bearers[name] = position.next_number - swap if swap > 0 else intruder.number
    narration.hides(state, intruder)
