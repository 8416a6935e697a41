"""What is wrong with a scenario: errors, which stop a game from running, and then the design's weaknesses."""

from collections.abc import Iterator, Sequence

from engine.core.data import unknown
from engine.core.expansion import traced, triggers_of
from engine.core.fields import walk
from engine.core.problems import Problem, error
from engine.intruder.scenario import ship
from engine.intruder.scenario.effects import MoveCrew
from engine.intruder.scenario.house_checks import HINTS, house_errors, house_weaknesses
from engine.intruder.scenario.model import MAX_PIECES, Room, Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.weaknesses import weaknesses


def check(scenario: Scenario) -> list[Problem]:
    return traced([*errors(scenario), *weaknesses(scenario), *house_weaknesses(scenario)], scenario)


def errors(scenario: Scenario) -> Iterator[Problem]:
    yield from _doubled_ids("rooms", "room", scenario.rooms)
    yield from _doubled_ids("crew", "crew member", scenario.crew)
    yield from _missing_rooms(scenario)
    yield from _bad_links(scenario)
    yield from _bad_exits(scenario)
    yield from house_errors(scenario)
    yield from _bad_pool(scenario)
    yield from _bad_stages(scenario)
    pieces = len(scenario.crew) + len(scenario.items) + len(scenario.counters)
    if pieces > MAX_PIECES:
        yield error("counters", f"There are {pieces:,} crew, items and counters, and the limit is {MAX_PIECES:,}.")


def _doubled_ids(key: str, what: str, things: Sequence[Room | CrewMember]) -> Iterator[Problem]:
    seen = set()
    for index, thing in enumerate(things):
        if thing.id in seen:
            place = thing.id if isinstance(thing, Room) else thing.room
            yield error(f"{key}.{index}.id", f"Another {what} already has the id “{thing.id}”.", place)
        seen.add(thing.id)


def _named_rooms(scenario: Scenario) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each place that names a room: its path, the name, and the rooms that may show it on the map."""
    for index, link in enumerate(scenario.links):
        for end, room in enumerate(link.between):
            yield f"links.{index}.between.{end}", room, link.between
    for key, pieces in (("crew", scenario.crew), ("items", scenario.items), ("counters", scenario.counters)):
        for index, room in enumerate([piece.room for piece in pieces]):
            yield f"{key}.{index}.room", room, ()
    for path, part in walk(triggers_of(scenario), "objectives"):
        if named := getattr(part, "room", None):
            yield f"{path}.room", named, ()
        if isinstance(part, MoveCrew):
            yield f"{path}.to", part.to, ()


def _missing_rooms(scenario: Scenario) -> Iterator[Problem]:
    rooms = dict.fromkeys(room.id for room in scenario.rooms)
    missing = [named for named in _named_rooms(scenario) if named[1] not in rooms]
    for count, (path, room, near) in enumerate(missing):
        cause = unknown("room", room, rooms if count < HINTS else ())
        yield error(path, f"This names an {cause}.", *(place for place in near if place in rooms))


def _bad_links(scenario: Scenario) -> Iterator[Problem]:
    for index, link in enumerate(scenario.links):
        one, other = link.between
        if one == other:
            yield error(f"links.{index}", f"This {link.kind} joins {ship.room_title(scenario, one)} to itself.", one)


def _bad_exits(scenario: Scenario) -> Iterator[Problem]:
    linked = ship.links_by_room(scenario)
    for index, room in enumerate(scenario.rooms):
        if room.exits is None:
            continue
        if len(room.exits) != ship.FACES:
            message = f"{room.title} lists {len(room.exits)} exits, but needs one for each of the six die faces."
            yield error(f"rooms.{index}.exits", message, room.id)
        for face, other in enumerate(room.exits[: ship.FACES]):
            if other is not None and other not in linked[room.id]:
                title = ship.room_title(scenario, other)
                message = f"Exit {face + 1} of {room.title} leads to “{title}”, but no door or duct leads that way."
                yield error(f"rooms.{index}.exits.{face}", message, room.id)


def _bad_pool(scenario: Scenario) -> Iterator[Problem]:
    pool = scenario.pool
    dealt = [counter.room for counter in scenario.counters if counter.kind is None]
    total = scenario.pool_size()
    if pool.intruder > len(dealt):
        advice = (
            f"Each of the pool’s {pool.intruder} Intruders must be dealt to a hidden counter (I5). "
            f"Place {pool.intruder - len(dealt)} more, or take Intruders out of the pool."
            if pool.intruder > 1
            else "The Intruder has nowhere to hide: it must be dealt to a hidden counter (I5). Place at least one."
        )
        yield error("pool.intruder", advice)
    elif pool.intruder + len(scenario.named_animals) > len(dealt):
        message = "Each named animal of the pool must be dealt to a hidden counter, as each Intruder is (I31)."
        yield error("named_animals", f"{message} Place more.")
    if total < len(dealt):
        message = f"The pool holds {total} counters, too few for the {len(dealt)} placed without a kind (I5)."
        yield error("pool", message, *dict.fromkeys(dealt))


def _bad_stages(scenario: Scenario) -> Iterator[Problem]:
    stages = sorted(map(int, scenario.rules.stages))
    if stages != list(range(1, len(stages) + 1)):
        yield error("rules.stages", "The life stages must be numbered from 1, with no gap.")
    elif scenario.start_stage > len(stages):
        yield error("start_stage", f"It starts at stage {scenario.start_stage}, but the last stage is {len(stages)}.")
