"""What a side sees, as JSON values. docs/rules-intruder.md explains the keys."""

from typing import NotRequired, TypedDict

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import terms
from engine.intruder.rules.interaction import will_panic
from engine.intruder.rules.position import Counter, Member, Position, item_of, room_of
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import COUNTER_KINDS, ITEM_KINDS, ITEMS, NO_ONE, OFF, POWERS


class MemberView(TypedDict):
    """Only one who is aboard has the last four keys."""

    status: str
    role: str
    room: NotRequired[str]
    points: NotRequired[int]
    items: NotRequired[dict[str, int]]
    acted: NotRequired[bool]


class CounterView(TypedDict):
    kind: str | None
    room: str
    face_up: bool
    control: str | None
    asleep: bool
    prodder: str | None


class DefenceView(TypedDict):
    victim: str
    attacker: str
    room: str


class IntruderView(TypedDict):
    stage: int
    countdown: int | None
    box: int
    stowed: int
    score: int
    powers: dict[str, bool]
    crew: dict[str, MemberView]
    counters: dict[str, CounterView]
    items: dict[str, dict[str, int]]
    unknown_powers: int
    deck: dict[str, int]
    locked: list[str]
    defence: DefenceView | None
    panic: bool
    work: dict[str, dict[str, int]]
    built: dict[str, int]
    launched: list[str]
    inventoried: dict[str, int]
    killed: int
    frozen: int
    deaths: int
    escaped: int
    turn: int
    phase: str
    trigger_counters: dict[str, int]
    box_holds: NotRequired[dict[str, int]]


def _member(position: Position, member: Member) -> MemberView:
    shown: MemberView = {"status": terms.STATUSES[member.status], "role": terms.ROLES[member.role]}
    if member.status == terms.ABOARD:
        shown["room"] = position.tables.rooms[member.room].name
        shown["points"] = member.points
        shown["items"] = {ITEMS[item]: member.count(item) for item in range(ITEM_KINDS) if member.holds(item)}
        shown["acted"] = member.acted
    return shown


def _counter(position: Position, counter: Counter) -> CounterView:
    prodder = None if counter.prodder == NO_ONE else position.tables.crew_ids[counter.prodder]
    return {
        "kind": COUNTER_KINDS[counter.kind] if counter.face_up else None,
        "room": position.tables.rooms[counter.room].name,
        "face_up": counter.face_up,
        "control": "caged" if counter.caged else "asleep" if counter.asleep else "prodded" if prodder else None,
        "asleep": counter.asleep,
        "prodder": prodder,
    }


def _by_room(position: Position, things: vec[i64]) -> dict[str, dict[str, int]]:
    rooms: dict[str, dict[str, int]] = {}
    for thing in sorted([int(thing) for thing in things]):
        counts = rooms.setdefault(position.tables.rooms[room_of(thing)].name, {})
        item = ITEMS[item_of(thing)]
        counts[item] = counts.get(item, 0) + 1
    return rooms


def _above_zero(counts: dict[str, int]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if count > 0}


def view_of(state: GameState, with_secrets: bool) -> IntruderView:
    position, secrets, tables = state.position, state.secrets, state.position.tables
    defence: DefenceView | None = None
    if position.victim != NO_ONE:
        room = tables.rooms[position.meeting_room].name
        defence = {"victim": tables.crew_ids[position.victim], "attacker": f"k{position.met}", "room": room}
    dummies = position.inventoried - position.inventoried_animals
    shown: IntruderView = {
        "stage": position.stage,
        "countdown": None if position.countdown == OFF else position.countdown,
        "box": position.box,
        "stowed": position.stowed,
        "score": position.score(),
        "powers": {POWERS[power]: True for power in range(terms.NO_POWER) if position.has_power(power)},
        "crew": {tables.crew_ids[member.number]: _member(position, member) for member in position.crew},
        "counters": {f"k{counter.number}": _counter(position, counter) for counter in position.counters},
        "items": _by_room(position, position.lying),
        "unknown_powers": position.unknown_powers,
        "deck": _above_zero({POWERS[power]: position.deck[power] for power in range(len(position.deck))}),
        "locked": [room.name for number, room in enumerate(tables.rooms) if position.is_locked(number)],
        "defence": defence,
        "panic": will_panic(position),
        "work": _by_room(position, position.work),
        "built": _above_zero({ITEMS[item]: position.built[item] for item in range(ITEM_KINDS)}),
        "launched": [tables.rooms[room].name for room in position.launched],
        "inventoried": _above_zero({"animal": position.inventoried_animals, "dummy": dummies}),
        "killed": position.killed,
        "frozen": position.frozen,
        "deaths": position.deaths,
        "escaped": position.escaped,
        "turn": state.turn,
        "phase": terms.PHASES[position.phase],
        "trigger_counters": tables.triggers.counter_values(state, with_secrets),
    }
    if with_secrets:
        for counter in position.counters:
            shown["counters"][f"k{counter.number}"]["kind"] = COUNTER_KINDS[secrets.kinds[counter.number]]
        shown["box_holds"] = _above_zero({"animal": secrets.box.animals, "dummy": secrets.box.dummies})
    return shown
