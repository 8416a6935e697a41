"""Turns a scenario that has no errors into the tables that the rules run on."""

from collections.abc import Mapping, Sequence

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.expansion import build_triggers, triggers_of
from engine.core.fields import walk
from engine.core.measures import Measure
from engine.intruder.measures import slots_of
from engine.intruder.rules import terms
from engine.intruder.rules.combat import cell_of
from engine.intruder.rules.position import placed
from engine.intruder.rules.setting_up import Opening
from engine.intruder.rules.tables import Numbers, Room, Stage, Tables
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import BringCounter
from engine.intruder.scenario.ruleset import CombatRow, Face

_RESULTS = {"-": 0, "IK": terms.KILLED, "IS": terms.ASLEEP, "IC": terms.COWERS, "CK": terms.CREW_KILLED}


def room_numbers(scenario: Scenario) -> dict[str, int]:
    return {room.id: number for number, room in enumerate(scenario.rooms)}


def _rooms(scenario: Scenario) -> list[Room]:
    number, doors, exits = room_numbers(scenario), ship.graph(scenario, doors_only=True), ship.ways_out(scenario)
    rooms = []
    for given in scenario.rooms:
        room = Room(given.id, given.title, terms.ROOM_KINDS.index(given.kind))
        if (lock := scenario.rules.locks.get(given.kind)) and lock.locked:
            room.locks = True
            room.keys = sum(lock.opens_for(role) << bit for bit, role in enumerate(terms.ROLES))
        room.doors = vec[i64]([number[other] for other in doors[given.id]])
        room.exits = vec[i64]([number[way.room] for way in exits[given.id]])
        room.by_duct = vec[bool]([way.by_duct for way in exits[given.id]])
        rooms.append(room)
    return rooms


def _combat(rows: Mapping[Face, CombatRow]) -> vec[i64]:
    cells = [0] * (terms.COLUMNS * ship.FACES)
    for die, row in rows.items():
        for weapon, result in row:
            column = terms.BLASTER_RESISTED if weapon == "blaster_resistant" else terms.ITEMS.index(weapon)
            cells[cell_of(column, int(die))] = sum(_RESULTS[part] for part in result.split("+"))
    return vec[i64](cells)


def _tables(scenario: Scenario, measures: Sequence[Measure]) -> Tables:
    rules, number = scenario.rules, room_numbers(scenario)
    numbers = Numbers(rules, _combat(rules.crew_action), _combat(rules.self_defence))
    stages = [Stage(row) for _, row in sorted(rules.stages.items())]
    tables = Tables(_rooms(scenario), numbers, stages, slots_of(scenario, measures))
    tables.crew_ids = [member.id for member in scenario.crew]
    tables.crew_titles = [member.name or f"{member.role.capitalize()} {member.id}" for member in scenario.crew]
    tables.turn_limit = scenario.turn_limit
    tables.panic_room = next((number[room.id] for room in scenario.rooms if room.kind == "command"), terms.NOWHERE)
    brought = [part for _, part in walk(triggers_of(scenario)) if isinstance(part, BringCounter)]
    tables.starting_rooms = vec[i64]([number[counter.room] for counter in scenario.counters or brought])
    tables.triggers = build_triggers(scenario, terms.MOMENTS, number)
    tables.has_triggers = bool(tables.triggers.rules)
    tables.has_stages = bool(scenario.stages)
    return tables


def flatten(scenario: Scenario, measures: Sequence[Measure]) -> Opening:
    number, pool = room_numbers(scenario), scenario.pool
    opening = Opening(_tables(scenario, measures), pool.intruder, pool.animal, pool.dummy)
    for member in scenario.crew:
        opening.add_member(
            terms.ROLES.index(member.role), number[member.room], list(map(terms.ITEMS.index, member.items))
        )
    for item in scenario.items:
        opening.add_item(placed(number[item.room], terms.ITEMS.index(item.kind)))
    for counter in scenario.counters:
        kind = terms.COUNTER_KINDS.index(counter.kind) if counter.kind else terms.UNKNOWN
        opening.add_counter(number[counter.room], kind, counter.face_up)
    deck, known = (list(map(terms.POWERS.index, powers)) for powers in (scenario.powers, scenario.known_powers))
    opening.set_life(scenario.start_stage, deck, known)
    return opening
