"""Counters: bringing them on, turning them up, hiding them (I22), and their wandering (I3, I11)."""

from librt.vecs import append
from mypy_extensions import i64

from engine.intruder.rules import story
from engine.intruder.rules.board import NO_STACK, Board, Counter
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.terms import INTRUDER, NO_ONE, UNKNOWN


def _add(hunt: Hunt, room: i64, kind: i64) -> Counter:
    board = hunt.board
    counter = Counter(board.next_number, room)
    board.next_number += 1
    board.counters.append(counter)
    hunt.secrets.kinds = append(hunt.secrets.kinds, kind)
    return counter


def bring_known(hunt: Hunt, room: i64, kind: i64, face_up: bool) -> Counter:
    counter = _add(hunt, room, kind)
    counter.kind = kind
    counter.face_up = face_up
    if kind == INTRUDER:
        hunt.board.intruders += 1
    return counter


def new_stack(board: Board) -> i64:
    board.stack_sizes = append(board.stack_sizes, 0)
    board.stack_intruders = append(board.stack_intruders, 0)
    return len(board.stack_sizes) - 1


def bring_unseen(hunt: Hunt, room: i64, kind: i64, stack: i64) -> Counter:
    counter = _add(hunt, room, kind)
    counter.stack = stack
    hunt.board.stack_sizes[stack] += 1
    if kind == INTRUDER:
        hunt.board.stack_intruders[stack] += 1
        hunt.board.intruders += 1
    return counter


def draw_from_box(hunt: Hunt) -> i64:
    hunt.board.box -= 1
    return hunt.secrets.box.draw(hunt.chance)


def turn_up(hunt: Hunt, counter: Counter) -> None:
    if counter.face_up:
        return
    counter.face_up = True
    if counter.kind == UNKNOWN:
        counter.kind = hunt.secrets.kinds[counter.number]
        hunt.board.stack_sizes[counter.stack] -= 1
        if counter.kind == INTRUDER:
            hunt.board.stack_intruders[counter.stack] -= 1
        counter.stack = NO_STACK
    story.turned_up(hunt, counter)


def take_off(board: Board, counter: Counter) -> None:
    """Only a face-up counter ever leaves the map."""
    board.counters.remove(counter)
    if counter.kind == INTRUDER:
        board.intruders -= 1


def counters_in(board: Board, room: i64) -> list[Counter]:
    return [counter for counter in board.counters if counter.room == room]


def hide(hunt: Hunt, intruder: Counter) -> None:
    """I22: counters from the not-used box join it in its room, and they are shuffled face down."""
    board = hunt.board
    stack = new_stack(board)
    board.stack_sizes[stack] = 1
    board.stack_intruders[stack] = 1
    intruder.stack = stack
    intruder.kind = UNKNOWN
    intruder.face_up = False
    joining = min(board.numbers.hides_among, board.box)
    for _ in range(joining):
        bring_unseen(hunt, intruder.room, draw_from_box(hunt), stack)
    # Those that joined came in no order, so one swap is a full shuffle.
    swap = hunt.chance.between(0, joining)
    if swap > 0:
        kinds = hunt.secrets.kinds
        kinds[intruder.number] = kinds[board.next_number - swap]
        kinds[board.next_number - swap] = INTRUDER
    story.hides(hunt, intruder)


def wander(hunt: Hunt, counter: Counter) -> None:
    """It rolls one die and takes that exit, but stays if that is a door into a locked room (I3)."""
    board = hunt.board
    room = board.tables.rooms[counter.room]
    die = hunt.roll_to_wander(counter)
    heading = room.exits[die - 1]
    barred = heading != counter.room and not room.by_duct[die - 1] and board.is_locked(heading)
    story.wanders(hunt, counter, heading, die, barred)
    if not barred:
        counter.room = heading


def move_counters(hunt: Hunt) -> None:
    """I11: a caged or prodded Intruder does not roll, and a sleeping one rolls to wake instead."""
    wakes_on = hunt.board.numbers.wakes_on
    for counter in hunt.board.counters:
        if counter.caged or counter.prodder != NO_ONE:
            continue
        if counter.asleep:
            die = hunt.roll_for(wakes_on)
            counter.asleep = die > wakes_on
            story.stirs(hunt, counter, die)
            continue
        wander(hunt, counter)
        if hunt.tally is not None and hunt.secrets.kinds[counter.number] == INTRUDER:
            hunt.count(hunt.slots.prowling + counter.room, 1)
