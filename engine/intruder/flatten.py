"""Turns a scenario that has no errors into the tables that the rules run on."""

from collections.abc import Sequence

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.expansion import build_triggers
from engine.core.measures import Measure
from engine.intruder.flatten_kinds import Profiles, combat_table, fill_kinds
from engine.intruder.measures import slots_of
from engine.intruder.rules import conditions, terms
from engine.intruder.rules.kinds import role_key, room_key
from engine.intruder.rules.position import placed
from engine.intruder.rules.setting_up import Opening
from engine.intruder.rules.tables import Link, Numbers, Passage, Room, Stage, Tables
from engine.intruder.scenario import roster, ship, wording
from engine.intruder.scenario.effects import LockLink
from engine.intruder.scenario.kinds import Differences
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.numbering import Numbering
from engine.intruder.scenario.objectives import BringCounter
from engine.intruder.scenario.people import role_unlocks


def _links(scenario: Scenario, numbers: Numbering) -> list[Link]:
    links = []
    for number, given in enumerate(scenario.links):
        one, other = given.between
        link = Link(number, numbers.rooms[one], numbers.rooms[other], terms.LINK_KINDS.index(given.kind))
        link.cost, link.start = ship.cost_of(scenario, given), terms.LINK_STATES.index(given.state)
        link.keys = sum(role_key(numbers.roles[role]) for role in set(given.unlocked_by or numbers.roles))
        links.append(link)
    return links


def _rooms(scenario: Scenario, numbers: Numbering, links: list[Link]) -> list[Room]:
    rules, number, titles = scenario.rules, numbers.rooms, {room.id: room.title for room in scenario.rooms}
    doors, linked = ship.graph(scenario, doors_only=True), ship.neighbours(scenario)
    ways, exits, locked = ship.ways_from(scenario), ship.ways_out(scenario), ship.locked_rooms(scenario)
    opened = {numbers.roles[role]: role_unlocks(rules, entry) for role, entry in rules.roles.items()}
    rooms = []
    for given in scenario.rooms:
        room = Room(given.id, given.title, terms.ROOM_KINDS.index(given.kind))
        if given.id in locked:
            room.locks = True
            room.keys = room_key(room.kind) | sum(role_key(role) for role in opened if given.kind in opened[role])
        crawls = [other for other, kind in linked[given.id].items() if kind == "crawlway"]
        room.doors = vec[i64]([number[other] for other in doors[given.id]])
        room.near = vec[i64]([number[other] for other in [*doors[given.id], *crawls]])
        room.linked = vec[i64]([number[other] for other in linked[given.id]])
        ordered = sorted(ways[given.id], key=lambda way: (titles[way.room].casefold(), way.kind == "shaft"))
        passages = {way: Passage(links[way.link], number[way.room]) for way in ordered}
        room.passages = vec[Passage](list(passages.values()))
        room.exit_passages = vec[Passage | None]([passages.get(way) for way in exits[given.id]])
        room.exits = vec[i64]([number[way.room] for way in exits[given.id]])
        room.by_duct = vec[bool]([way.by_duct for way in exits[given.id]])
        rooms.append(room)
    for link in links:
        if link.is_door or link.kind == terms.CRAWLWAY:
            rooms[link.one].crew_links.append(link)
            rooms[link.other].crew_links.append(link)
    return rooms


def _add_triggers(tables: Tables, scenario: Scenario, numbers: Numbering) -> None:
    triggers = tables.triggers = build_triggers(scenario, terms.MOMENTS, numbers)
    tables.has_triggers = bool(triggers.rules)
    tables.has_stages = bool(scenario.stages)
    for rule in triggers.rules:
        parts = conditions.parts_of(rule.test)
        if any(isinstance(part, conditions.Stowaway) for part in parts):
            tables.stowaway_rules.append(rule)
        if any(isinstance(part, conditions.DieRoll) for part in parts):  # or it would get a second roll in one moment
            triggers.retested = [[other for other in rules if other is not rule] for rules in triggers.retested]
        if conditions.names_the_drawn(rule.test):
            rule.test = conditions.Deduction(rule.test)


def _tables(scenario: Scenario, numbers: Numbering, measures: Sequence[Measure]) -> Tables:
    rules, effects, links = scenario.rules, roster.effects_of(scenario), _links(scenario, numbers)
    crew_action = combat_table(rules, numbers, rules.crew_action, lambda item: item.crew_action)
    self_defence = combat_table(rules, numbers, rules.self_defence, lambda item: item.self_defence)
    stages = [Stage(row) for _, row in sorted(rules.stages.items())]
    values = Numbers(rules, crew_action, self_defence)
    tables = Tables(_rooms(scenario, numbers, links), values, stages, slots_of(scenario, measures))
    fill_kinds(tables, rules, numbers)
    tables.links, tables.names, tables.turn_limit = links, list(numbers.names), scenario.turn_limit
    people = roster.everyone(scenario)
    tables.crew_ids = [person.id for person in people]
    tables.crew_titles = [wording.person_title(rules, person) for person in people]
    tables.secret_person = scenario.secret_person.name if scenario.secret_person else ""
    tables.panic_room = numbers.room(next((room.id for room in scenario.rooms if room.kind == "command"), None))
    brought = [effect for effect in effects if isinstance(effect, BringCounter)]
    tables.starting_rooms = vec[i64]([numbers.rooms[counter.room] for counter in scenario.counters or brought])
    may_change = len(tables.sealing_items) > 0 or any(isinstance(effect, LockLink) for effect in effects)
    tables.has_house_links = may_change or not all(map(ship.is_plain, scenario.links))
    tables.has_house_verbs = tables.has_house_links or len(tables.scanning_items) > 0 or values.choose_passengers
    _add_triggers(tables, scenario, numbers)
    return tables


def _add_crew(opening: Opening, scenario: Scenario, numbers: Numbering) -> None:
    profiles = Profiles(opening.tables, scenario.rules, numbers)
    opening.tables.role_profiles = [profiles.of(role, Differences()) for role in numbers.roles]
    for member in scenario.crew:
        items = [numbers.items[item] for item in member.items]
        opening.add_member(profiles.of(member.role, member.differs), numbers.rooms[member.room], items)
    for member in scenario.newcomers():
        opening.add_newcomer(profiles.of(member.role, member.differs))
    if secret := scenario.secret_person:
        among = secret.among or [member.id for member in scenario.crew]
        opening.position.suspects = vec[i64](sorted({numbers.people[person] for person in among}))


def flatten(scenario: Scenario, measures: Sequence[Measure]) -> Opening:
    numbers, pool = roster.numbering_of(scenario), scenario.pool
    opening = Opening(_tables(scenario, numbers, measures), pool.intruder, pool.animal, pool.dummy)
    _add_crew(opening, scenario, numbers)
    for item in scenario.items:
        opening.add_item(placed(numbers.rooms[item.room], numbers.items[item.kind]))
    for name in scenario.named_animals:
        opening.add_named_animal(numbers.names[name])
    for counter in scenario.counters:
        kind = terms.COUNTER_KINDS.index(counter.kind) if counter.kind else terms.UNKNOWN
        opening.add_counter(numbers.rooms[counter.room], kind, counter.face_up, numbers.name(counter.name))
    deck, known = ([numbers.powers[power] for power in powers] for powers in (scenario.powers, scenario.known_powers))
    opening.set_life(scenario.start_stage, deck, known)
    return opening
