"""What a side sees, as JSON values. docs/rules-intruder.md explains the keys."""

from typing import NotRequired, TypedDict

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import terms
from engine.intruder.rules.conditions import room_of_named
from engine.intruder.rules.interaction import will_panic
from engine.intruder.rules.position import Counter, Member, Position, Tag, item_of, room_of
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import COUNTER_KINDS, NO_NAME, NO_ONE, NOWHERE, OFF


class MemberView(TypedDict):
    """Only one who is aboard has more than `status` and `role`. One whom a trigger has yet to bring is not listed."""

    status: str
    role: str
    room: NotRequired[str]
    points: NotRequired[int]
    items: NotRequired[dict[str, int]]
    acted: NotRequired[bool]
    boarded: NotRequired[bool]


class CounterView(TypedDict):
    kind: str | None
    room: str
    face_up: bool
    control: str | None
    asleep: bool
    prodder: str | None
    name: NotRequired[str]
    wounds: NotRequired[int]  # of a face-down counter: those that it has if it is the Intruder


class LinkView(TypedDict):
    link: int  # its place in the scenario's `links`
    between: list[str]
    state: str


class WornView(TypedDict):
    """A partly used item, which has a `holder` or lies in the `room`."""

    item: str
    uses: int
    room: str
    holder: str | None


class NamedView(TypedDict):
    """`state` is hidden, loose, held, caged, stowed, escaped or gone."""

    state: str
    room: str | None
    holder: str | None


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
    # Each of these is there only where a house rule gives it something to say.
    wounds_to_kill: NotRequired[int]
    links: NotRequired[list[LinkView]]  # those that are not open
    broken: NotRequired[list[str]]
    worn: NotRequired[list[WornView]]
    named: NotRequired[dict[str, NamedView]]
    secret_person: NotRequired[str | None]  # his id, once known


def _member(position: Position, member: Member) -> MemberView:
    shown: MemberView = {"status": terms.STATUSES[member.status], "role": position.tables.role_ids[member.role]}
    if member.status == terms.ABOARD:
        shown["room"] = position.tables.rooms[member.room].name
        shown["points"] = member.points
        items = position.tables.items
        shown["items"] = _above_zero({items[item].name: member.count(item) for item in range(len(items))})
        shown["acted"] = member.acted
        if member.has_boarded:
            shown["boarded"] = True
    return shown


def _counter(position: Position, counter: Counter) -> CounterView:
    prodder = None if counter.prodder == NO_ONE else position.tables.crew_ids[counter.prodder]
    shown: CounterView = {
        "kind": COUNTER_KINDS[counter.kind] if counter.face_up else None,
        "room": position.tables.rooms[counter.room].name,
        "face_up": counter.face_up,
        "control": "caged" if counter.caged else "asleep" if counter.asleep else "prodded" if prodder else None,
        "asleep": counter.asleep,
        "prodder": prodder,
    }
    if counter.face_up and counter.name != NO_NAME:
        shown["name"] = position.tables.names[counter.name]
    if position.wounds_of(counter) > 0 and position.intruder_chance(counter) > 0:
        shown["wounds"] = position.wounds_of(counter)
    return shown


def _named(position: Position, name: i64) -> NamedView:
    tables, room = position.tables, room_of_named(position, name, False)
    state = ("hidden" if room == NOWHERE else "loose", "stowed", "escaped", "gone")[position.fates[name]]
    holder: str | None = None
    for tag in position.tags:
        if tag.name == name:
            state = "caged" if tag.item == terms.CAGED_ANIMAL else "held"
            holder = None if tag.holder == NO_ONE else tables.crew_ids[tag.holder]
    return {"state": state, "room": None if room == NOWHERE else tables.rooms[room].name, "holder": holder}


def _worn(position: Position, tag: Tag) -> WornView:
    tables, item = position.tables, position.tables.items[tag.item]
    room = tag.room if tag.holder == NO_ONE else position.crew[tag.holder].room
    holder = None if tag.holder == NO_ONE else tables.crew_ids[tag.holder]
    return {"item": item.name, "uses": item.uses - tag.spent, "room": tables.rooms[room].name, "holder": holder}


def _add_house_rules(shown: IntruderView, position: Position, drawn: i64) -> None:
    tables, rooms = position.tables, position.tables.rooms
    if position.traits.wounds > 0:
        shown["wounds_to_kill"] = position.traits.wounds + 1
    if tables.has_house_links:
        shown["links"] = [
            {
                "link": link.number,
                "between": [rooms[link.one].name, rooms[link.other].name],
                "state": terms.LINK_STATES[position.links[link.number]],
            }
            for link in tables.links
            if position.links[link.number] != terms.OPEN
        ]
    if len(position.broken) > 0:
        shown["broken"] = [rooms[room].name for room in position.broken]
    if worn := [_worn(position, tag) for tag in position.tags if tag.spent > 0]:
        shown["worn"] = worn
    if aboard := [name for name in range(len(tables.names)) if position.fates[name] != terms.NOT_YET]:
        shown["named"] = {tables.names[name]: _named(position, name) for name in aboard}
    if tables.secret_person:
        shown["secret_person"] = None if drawn == NO_ONE else tables.crew_ids[drawn]


def _by_room(position: Position, things: vec[i64]) -> dict[str, dict[str, int]]:
    rooms: dict[str, dict[str, int]] = {}
    for thing in sorted([int(thing) for thing in things]):
        counts = rooms.setdefault(position.tables.rooms[room_of(thing)].name, {})
        item = position.tables.items[item_of(thing)].name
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
        "powers": {tables.powers[power].name: True for power in range(len(tables.powers)) if position.has_power(power)},
        "crew": {
            tables.crew_ids[member.number]: _member(position, member)
            for member in position.crew
            if member.status != terms.ABSENT
        },
        "counters": {f"k{counter.number}": _counter(position, counter) for counter in position.counters},
        "items": _by_room(position, position.lying),
        "unknown_powers": position.unknown_powers,
        "deck": _above_zero({tables.powers[power].name: position.deck[power] for power in range(len(position.deck))}),
        "locked": [room.name for number, room in enumerate(tables.rooms) if position.is_locked(number)],
        "defence": defence,
        "panic": will_panic(position),
        "work": _by_room(position, position.work),
        "built": _above_zero({tables.items[item].name: position.built[item] for item in tables.real_items}),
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
    _add_house_rules(shown, position, secrets.drawn if with_secrets else position.unmasked)
    if with_secrets:
        for counter in position.counters:
            shown["counters"][f"k{counter.number}"]["kind"] = COUNTER_KINDS[secrets.kinds[counter.number]]
            if secrets.name_of(counter) != NO_NAME:
                shown["counters"][f"k{counter.number}"]["name"] = tables.names[secrets.name_of(counter)]
        shown["box_holds"] = _above_zero({"animal": secrets.box.animals, "dummy": secrets.box.dummies})
    return shown
