"""The table as JSON values. docs/rules-intruder.md lists the keys."""

from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import terms
from engine.intruder.rules.board import Board, Counter, Member
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.interaction import will_panic
from engine.intruder.rules.terms import COUNTER_KINDS, ITEM_KINDS, ITEMS, NO_ONE, OFF, POWERS


def _member(board: Board, member: Member) -> dict[str, Any]:
    shown: dict[str, Any] = {"status": terms.STATUSES[member.status], "role": terms.ROLES[member.role]}
    if member.status == terms.ABOARD:
        shown["room"] = board.tables.rooms[member.room].name
        shown["points"] = member.points
        shown["items"] = {ITEMS[item]: member.count(item) for item in range(ITEM_KINDS) if member.holds(item)}
        shown["acted"] = member.acted
    return shown


def _counter(board: Board, counter: Counter) -> dict[str, Any]:
    prodder = None if counter.prodder == NO_ONE else board.tables.crew_ids[counter.prodder]
    return {
        "kind": COUNTER_KINDS[counter.kind] if counter.face_up else None,
        "room": board.tables.rooms[counter.room].name,
        "face_up": counter.face_up,
        "control": "caged" if counter.caged else "asleep" if counter.asleep else "prodded" if prodder else None,
        "asleep": counter.asleep,
        "prodder": prodder,
    }


def _by_room(board: Board, things: vec[i64]) -> dict[str, dict[str, int]]:
    rooms: dict[str, dict[str, int]] = {}
    for thing in sorted([int(thing) for thing in things]):
        counts = rooms.setdefault(board.tables.rooms[thing // ITEM_KINDS].name, {})
        item = ITEMS[thing % ITEM_KINDS]
        counts[item] = counts.get(item, 0) + 1
    return rooms


def _above_zero(counts: dict[str, int]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if count > 0}


def _open_table(board: Board) -> dict[str, Any]:
    tables = board.tables
    defence = None
    if board.victim != NO_ONE:
        room = tables.rooms[board.meeting_room].name
        defence = {"victim": tables.crew_ids[board.victim], "attacker": f"k{board.met}", "room": room}
    dummies = board.inventoried - board.inventoried_animals
    return {
        "stage": board.stage,
        "countdown": None if board.countdown == OFF else board.countdown,
        "box": board.box,
        "stowed": board.stowed,
        "score": board.score(),
        "powers": {POWERS[power]: True for power in range(terms.NO_POWER) if board.has_power(power)},
        "crew": {tables.crew_ids[member.number]: _member(board, member) for member in board.crew},
        "counters": {f"k{counter.number}": _counter(board, counter) for counter in board.counters},
        "items": _by_room(board, board.lying),
        "unknown_powers": board.unknown_powers,
        "deck": _above_zero({POWERS[power]: board.deck[power] for power in range(len(board.deck))}),
        "locked": [room.name for number, room in enumerate(tables.rooms) if board.is_locked(number)],
        "defence": defence,
        "panic": will_panic(board),
        "work": _by_room(board, board.work),
        "built": _above_zero({ITEMS[item]: board.built[item] for item in range(ITEM_KINDS)}),
        "launched": [tables.rooms[room].name for room in board.launched],
        "inventoried": _above_zero({"animal": board.inventoried_animals, "dummy": dummies}),
        "killed": board.killed,
        "frozen": board.frozen,
        "deaths": board.deaths,
        "escaped": board.escaped,
    }


def view(hunt: Hunt, with_secrets: bool) -> dict[str, Any]:
    board, secrets = hunt.board, hunt.secrets
    shown = _open_table(board)
    shown["turn"] = hunt.turn
    shown["phase"] = terms.PHASES[board.phase]
    shown["trigger_counters"] = board.tables.triggers.counter_values(hunt)
    if with_secrets:
        for counter in board.counters:
            shown["counters"][f"k{counter.number}"]["kind"] = COUNTER_KINDS[secrets.kinds[counter.number]]
        shown["box_holds"] = _above_zero({"animal": secrets.box.animals, "dummy": secrets.box.dummies})
    return shown
