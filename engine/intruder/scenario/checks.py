"""What is wrong with a scenario: errors, which stop a game from running, and then the design's weaknesses."""

from collections.abc import Iterator, Sequence

from engine.core.data import unknown
from engine.core.expansion import traced, triggers_of
from engine.core.fields import walk
from engine.core.problems import Problem, error
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import MAX_PIECES, CrewMember, Room, Scenario
from engine.intruder.scenario.weaknesses import weaknesses

_LARGE = ("cage", "flamethrower", "caged-animal")
# Finding the nearest name is slow, and a few hints are as good as a thousand.
_HINTS = 10


def check(scenario: Scenario) -> list[Problem]:
    return traced([*errors(scenario), *weaknesses(scenario)], scenario)


def errors(scenario: Scenario) -> Iterator[Problem]:
    yield from _doubled_ids("rooms", "room", scenario.rooms)
    yield from _doubled_ids("crew", "crew member", scenario.crew)
    yield from _missing_rooms(scenario)
    yield from _bad_links(scenario)
    yield from _bad_exits(scenario)
    yield from _overloaded_crew(scenario)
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


def _missing_rooms(scenario: Scenario) -> Iterator[Problem]:
    rooms = dict.fromkeys(room.id for room in scenario.rooms)
    missing = [named for named in _named_rooms(scenario) if named[1] not in rooms]
    for count, (path, room, near) in enumerate(missing):
        cause = unknown("room", room, rooms if count < _HINTS else ())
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
                message = f"Exit {face + 1} of {room.title} leads to “{title}”, but no door or duct does."
                yield error(f"rooms.{index}.exits.{face}", message, room.id)


def _overloaded_crew(scenario: Scenario) -> Iterator[Problem]:
    limits = scenario.rules.carrying
    for index, member in enumerate(scenario.crew):
        large = sum(item in _LARGE for item in member.items)
        if large > limits.large or len(member.items) - large > (limits.small_with_large if large else limits.small):
            yield error(
                f"crew.{index}.items",
                f"{member.name or member.id} holds too much: the most is {limits.small} small items, "
                f"or {limits.small_with_large} small and {limits.large} large (I4).",
                member.room,
            )


def _bad_pool(scenario: Scenario) -> Iterator[Problem]:
    pool = scenario.pool
    dealt = [counter.room for counter in scenario.counters if counter.kind is None]
    total = pool.intruder + pool.animal + pool.dummy
    if pool.intruder > len(dealt):
        advice = (
            f"Each of the pool’s {pool.intruder} Intruders must be dealt to a hidden counter (I5). "
            f"Place {pool.intruder - len(dealt)} more, or take Intruders out of the pool."
            if pool.intruder > 1
            else "The Intruder has nowhere to hide: it must be dealt to a hidden counter (I5). Place at least one."
        )
        yield error("pool.intruder", advice)
    if total < len(dealt):
        message = f"The pool holds {total} counters, too few for the {len(dealt)} placed without a kind (I5)."
        yield error("pool", message, *dict.fromkeys(dealt))


def _bad_stages(scenario: Scenario) -> Iterator[Problem]:
    stages = sorted(map(int, scenario.rules.stages))
    if stages != list(range(1, len(stages) + 1)):
        yield error("rules.stages", "The life stages must be numbered from 1, with no gap.")
    elif scenario.start_stage > len(stages):
        yield error("start_stage", f"It starts at stage {scenario.start_stage}, but the last stage is {len(stages)}.")
