"""The edits of crew, items, counters and cards that Suggest may try, and the counts of them that Tune may vary."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from engine.core.changes import Change, Stock
from engine.core.text import in_words
from engine.intruder.edits import pieces
from engine.intruder.edits.change_kinds import CARD, COUNTER, CREW, ITEM, START
from engine.intruder.edits.map_changes import Changes, destinations
from engine.intruder.edits.pieces import PieceList
from engine.intruder.edits.removals import without_pieces
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.wording import item_noun, item_title, person_title, power_title, role_title


def _with_count(
    scenario: Scenario, among: PieceList, indexes: Sequence[int], add: Callable[[Scenario], Scenario], count: int
) -> Scenario:
    """The last go first."""
    for _ in range(count - len(indexes)):
        scenario = add(scenario)
    return without_pieces(scenario, among, indexes[count:])


def _one_more_counter(scenario: Scenario) -> Scenario:
    """In a room that has none, if there is one, so that the counters stay spread out."""
    taken = {piece.room for piece in scenario.crew} | {counter.room for counter in scenario.counters}
    taken |= ship.locked_rooms(scenario)
    return pieces.add_counter(scenario, min(reversed(scenario.rooms), key=lambda room: room.id in taken).id)


def stocks(scenario: Scenario) -> Iterator[Stock[Scenario]]:
    """More crew or items join the last of their kind."""
    for role, room in {member.role: member.room for member in scenario.crew}.items():
        indexes = [index for index, member in enumerate(scenario.crew) if member.role == role]
        change = partial(_with_count, scenario, "crew", indexes, partial(pieces.add_crew, room_id=room, role=role))
        yield Stock(f"crew.{role}", f"Crew › {role_title(scenario.rules, role)}", len(indexes), change)
    for kind, room in {item.kind: item.room for item in scenario.items}.items():
        indexes = [index for index, item in enumerate(scenario.items) if item.kind == kind]
        change = partial(_with_count, scenario, "items", indexes, partial(pieces.add_item, room_id=room, kind=kind))
        yield Stock(f"items.{kind}", f"Items in rooms › {item_title(scenario.rules, kind)}", len(indexes), change)
    if hidden := [index for index, counter in enumerate(scenario.counters) if counter.kind is None]:
        change = partial(_with_count, scenario, "counters", hidden, _one_more_counter)
        yield Stock("counters", "Hidden counters", len(hidden), change)
    for power in dict.fromkeys(scenario.powers):
        change = partial(pieces.set_power, scenario, "powers", power)
        yield Stock(
            f"powers.{power}",
            f"Power cards › {power_title(scenario.rules, power)}",
            scenario.powers.count(power),
            change,
        )


def _crew(scenario: Scenario, titles: dict[str, str]) -> Changes:
    last = {(member.role, member.room): index for index, member in enumerate(scenario.crew)}
    for (role, room), index in last.items():
        sentence = f"Add a crew member ({role_title(scenario.rules, role)}) in {titles[room]}."
        yield Change(CREW, sentence, partial(pieces.add_crew, scenario, room, role), new=(room,), favours=0)
        sentence = f"Remove {person_title(scenario.rules, scenario.crew[index])} from the crew."
        yield Change(CREW, sentence, partial(without_pieces, scenario, "crew", [index]), (room,), favours=1)
    doors = ship.graph(scenario, doors_only=True)
    for room in dict.fromkeys(member.room for member in scenario.crew):
        there = [index for index, member in enumerate(scenario.crew) if member.room == room]
        for to in doors[room]:
            make = partial(pieces.change, scenario, "crew", there, "room", to)
            yield Change(START, f"Start the crew of {titles[room]} in {titles[to]}.", make, (room,), (to,))


def _items(scenario: Scenario, titles: dict[str, str]) -> Changes:
    starts = list(dict.fromkeys(member.room for member in scenario.crew))
    for item, index in {item: index for index, item in enumerate(scenario.items)}.items():
        name, here = in_words(1, item_noun(scenario.rules, item.kind)), (item.room,)
        make = partial(without_pieces, scenario, "items", [index])
        yield Change(ITEM, f"Remove {name} from {titles[item.room]}.", make, here, favours=1)
        for room in dict.fromkeys([item.room, *starts]):
            make = partial(pieces.add_item, scenario, room, item.kind)
            yield Change(ITEM, f"Add {name} in {titles[room]}.", make, new=(room,), favours=0)
        for to in destinations(scenario):
            make = partial(pieces.change, scenario, "items", [index], "room", to.id)
            yield Change(ITEM, f"Move {name} from {titles[item.room]} to {to.title}.", make, here, (to.id,))


def _counters(scenario: Scenario, titles: dict[str, str]) -> Changes:
    taken = {member.room for member in scenario.crew} | {counter.room for counter in scenario.counters}
    free = [room for room in destinations(scenario) if room.id not in taken]
    for room in free:
        make = partial(pieces.add_counter, scenario, room.id)
        yield Change(COUNTER, f"Add a hidden counter in {room.title}.", make, new=(room.id,))
    for here, index in {counter.room: index for index, counter in enumerate(scenario.counters)}.items():
        make = partial(without_pieces, scenario, "counters", [index])
        yield Change(COUNTER, f"Remove a counter from {titles[here]}.", make, (here,))
        for to in free:
            make = partial(pieces.change, scenario, "counters", [index], "room", to.id)
            yield Change(COUNTER, f"Move a counter from {titles[here]} to {to.title}.", make, (here,), (to.id,))


def _cards(scenario: Scenario) -> Changes:
    for power in dict.fromkeys(scenario.powers):
        count, with_count = scenario.powers.count(power), partial(pieces.set_power, scenario, "powers", power)
        card = f"one “{power_title(scenario.rules, power)}” card"
        yield Change(CARD, f"Add {card} to the deck of powers.", partial(with_count, count + 1))
        yield Change(CARD, f"Remove {card} from the deck of powers.", partial(with_count, count - 1))


def piece_changes(scenario: Scenario) -> Changes:
    titles = {room.id: room.title for room in scenario.rooms}
    for changes in (_crew, _items, _counters):
        yield from changes(scenario, titles)
    yield from _cards(scenario)
