"""What triggers must do before play can make an atom true: open the ways to its rooms, say, or bring its people."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, at_least
from engine.core.runtime.triggers import AllHold, AnyHolds, Test
from engine.intruder.bots.goals.facts import Arrived, InReach, NamedFact, PersonFact, WayOpen
from engine.intruder.bots.goals.fluent import ShipFluent
from engine.intruder.bots.goals.growth import growth_before
from engine.intruder.bots.goals.hunt import Beaten, HuntFluent, IntrudersLeft
from engine.intruder.bots.goals.landings import rides_to
from engine.intruder.bots.goals.places import CrewIn, ItemIn, is_animal
from engine.intruder.bots.goals.tallies import Countdown, Escaped, Stowed
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules import conditions, terms
from engine.intruder.rules.position import item_of, room_of
from engine.intruder.rules.terms import ANY_ROLE, NOWHERE, THE_DRAWN
from engine.intruder.rules.triggers import as_role, has_role


def enablers_of(ship: ShipKnowledge, atom: Atom) -> list[Test]:
    if not atom.fluent.is_played():
        return []
    needs = [way for rooms in rooms_needed(ship, atom) for way in _way_to_any(ship, rooms)]
    needs += _way_to_quarry(ship, atom) + growth_before(ship, atom)
    return needs + _arrivals(ship, atom) + _landings(ship, atom)


def _landings(ship: ShipKnowledge, atom: Atom) -> list[Test]:
    fluent = atom.fluent
    role, count = (fluent.role, atom.low) if isinstance(fluent, CrewIn) else (ANY_ROLE, i64(1))
    count = atom.low if isinstance(fluent, Escaped) else count
    if isinstance(fluent, PersonFact) and fluent.test.person != THE_DRAWN:
        role = as_role(fluent.test.person)
    for rooms in rooms_needed(ship, atom):
        rides = [rides_to(ship, room, role, count) for room in rooms]
        if rides and all(rides):
            return [AnyHolds([ride for each in rides for ride in each])]
    return []


def _way_to(ship: ShipKnowledge, room: i64) -> list[Test]:
    """The links that triggers must open, or leave open."""
    links = ship.bars_before(room) + [[link] for link in ship.bridges_to(room)]
    return [AnyHolds([at_least(WayOpen(ship, link), 1) for link in any_of]) for any_of in links]


def _way_to_any(ship: ShipKnowledge, rooms: list[int]) -> list[Test]:
    """Empty if one of them needs no trigger."""
    ways: list[Test] = []
    for room in rooms:
        way = _way_to(ship, room)
        if not way:
            return []
        ways.append(AllHold(way))
    return [AnyHolds(ways)] if ways else []


def is_an_escape(ship: ShipKnowledge, atom: Atom) -> bool:
    fluent = atom.fluent
    if isinstance(fluent, PersonFact):
        return fluent.test.status == terms.ESCAPED
    if isinstance(fluent, NamedFact):
        wanted = fluent.test.wanted
        return wanted == conditions.ESCAPED or (wanted == conditions.RESCUED and not ship.walkable(terms.LAB))
    return isinstance(fluent, Escaped)


def rooms_needed(ship: ShipKnowledge, atom: Atom) -> list[list[int]]:
    """Someone must get to one room of each list."""
    fluent = atom.fluent
    consoles = [] if ship.starts_countdown else ship.consoles
    if isinstance(fluent, Countdown):
        return [consoles if atom.has_floor() else ship.consoles]
    if atom.low <= 0:
        return []
    if is_an_escape(ship, atom):
        return [ship.walkable(terms.SHUTTLE_ROOM), consoles]
    if isinstance(fluent, Stowed) or (isinstance(fluent, NamedFact) and fluent.test.wanted == conditions.STOWED):
        return [ship.walkable(terms.LAB)]
    if isinstance(fluent, NamedFact) and fluent.test.wanted == conditions.RESCUED:
        return [ship.walkable(terms.LAB) + ship.walkable(terms.SHUTTLE_ROOM)]
    if isinstance(fluent, NamedFact) and fluent.test.room != NOWHERE:
        return [[int(fluent.test.room)]]
    if isinstance(fluent, Beaten) and not fluent.killed:
        return [[int(door) for room in ship.routes.of_kind[terms.FREEZER] for door in ship.tables.rooms[room].near]]
    rooms = [[int(fluent.room)]] if isinstance(fluent, ShipFluent) and fluent.room != NOWHERE else []
    return [*rooms, _sources(ship, fluent.item, atom.low)] if isinstance(fluent, ItemIn) else rooms


def _sources(ship: ShipKnowledge, item: i64, amount: i64) -> list[int]:
    """The rooms behind bars in which it lies or is built, if there are too few elsewhere."""
    if is_animal(item) or any(effect.item == item for effect in ship.brought_items):
        return []
    rooms = [int(room_of(each)) for each in ship.opening.items if item_of(each) == item]
    rooms += ship.walkable(terms.WORKSHOP) * ship.buildable(ship.start, item)
    barred = [room for room in rooms if ship.bars_before(room)]
    held: i64 = sum([int(member.count(item)) for member in ship.start.crew])
    return barred if held + len(rooms) - len(barred) < amount else []


def _way_to_quarry(ship: ShipKnowledge, atom: Atom) -> list[Test]:
    """A hunt needs no trigger for as long as there is something to hunt on this side of bars and lifts."""
    fluent = atom.fluent
    if not isinstance(fluent, HuntFluent) or not (
        atom.has_ceiling() if isinstance(fluent, IntrudersLeft) else atom.low > 0
    ):
        return []
    lairs = {int(each.room) for each in ship.opening.placings if each.kind in (terms.UNKNOWN, terms.INTRUDER)}
    lairs |= {int(each.room) for each in ship.brought_counters}
    ways = [way for room in sorted(lairs) if ship.bars_before(room) for way in _way_to(ship, room)]
    rides = [ride for room in sorted(lairs) for ride in rides_to(ship, room, ANY_ROLE, 1)]
    ways += [AnyHolds(rides)] if rides else []
    return [AnyHolds([at_least(InReach(ship), 1), AllHold(ways)])] if ways else []


def _arrivals(ship: ShipKnowledge, atom: Atom) -> list[Test]:
    fluent, role = atom.fluent, ANY_ROLE
    if isinstance(fluent, CrewIn):
        role = fluent.role
    elif isinstance(fluent, PersonFact) and fluent.test.person != THE_DRAWN:
        role = as_role(fluent.test.person)
    elif not isinstance(fluent, Escaped):
        return []
    fitting = [member for member in ship.start.crew if has_role(member, role)]
    absent = [member for member in fitting if member.status == terms.ABSENT]
    missing = atom.low - (len(fitting) - len(absent))
    arrivals: list[Test] = [at_least(Arrived(ship, member.number), 1) for member in absent]
    return [] if missing <= 0 else [AllHold(arrivals) if missing >= len(absent) else AnyHolds(arrivals)]
