"""Copying and pasting. A copy is itself a small scenario."""

from engine.core.edits import Cut, Edited, Refused, unused_id, unused_name
from engine.core.references import references, with_references
from engine.core.stage_edits import with_objectives_of, with_pasted_stages
from engine.core.stages import mission_of
from engine.intruder.edits.limits import within_limits
from engine.intruder.edits.moving import clear_shift
from engine.intruder.edits.pieces import free_crew_id, piece_lists, with_enough_pool
from engine.intruder.edits.rooms import without_dead_exits
from engine.intruder.edits.selection import Selection
from engine.intruder.scenario.grid import CELL, Deck, Spot, snapped, tidy
from engine.intruder.scenario.layout import placed, positions
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import Trigger
from engine.intruder.scenario.roster import counter_names


def copy(scenario: Scenario, selection: Selection) -> Scenario:
    """Rooms come with all that they hold, the links among them and the objectives that name them."""
    rooms = selection.rooms
    pieces: dict[str, object] = {
        name: tuple(piece for index, piece in enumerate(held) if piece.room in rooms or index in selection.pieces[name])
        for name, held in piece_lists(scenario).items()
    }
    story = Scenario().replace(stages=scenario.stages, throughout=scenario.throughout)
    is_named = rooms.intersection(references(story, "room")) or 0 < len(rooms) == len(scenario.rooms)
    clip = Scenario().replace(
        rooms=tuple(room for room in placed(scenario).rooms if room.id in rooms),
        links=tuple(link for link in scenario.links if rooms.issuperset(link.between)),
        objectives=tuple(
            trigger
            for trigger in scenario.objectives
            if rooms.intersection(references(trigger, "room")) or 0 < len(rooms) == len(scenario.rooms)
        ),
        stages=scenario.stages if is_named else (),
        throughout=scenario.throughout if is_named else (),
        **pieces,
    )
    clip = clip.replace(rules=clip.rules.replace(**_kinds_in_use(clip, scenario)))
    return without_dead_exits(clip)


def _kinds_in_use(part: Scenario, source: Scenario) -> dict[str, object]:
    """The tables of items, roles and powers that `part` has, with those of `source` that it names and lacks."""
    tables: dict[str, object] = {}
    for table, ref in (("items", "item"), ("powers", "power"), ("roles", "role")):
        own, theirs = dict(part.rules)[table], dict(source.rules)[table]
        tables[table] = own | {key: theirs[key] for key in references(part, ref) if key in theirs and key not in own}
        part = part.replace(rules=part.rules.replace(**{table: tables[table]}))
    return tables


def paste(
    scenario: Scenario, part: Scenario, spot: Spot, room_id: str | None, cut: Cut[Scenario, Selection] | None = None
) -> Edited[Scenario, Selection]:
    """Rooms land about `spot`. Pieces that come without their room go into `room_id` or, with none, where they were."""
    own, there, mission = positions(part), positions(scenario), mission_of(scenario)
    ids: dict[str, str] = {}
    for old in own:
        ids[old] = unused_id(old, {*there, *ids.values()})
    objectives = _pasted_objectives(scenario, part.objectives, ids)
    names_here = {room: room for room in there}
    left, landed = (with_references(part, "room", names.get) for names in (names_here, names_here | ids))
    scenario = with_pasted_stages(scenario, part, landed, left)
    part = with_references(part, "room", lambda old: ids.get(old) or room_id or (old if old in there else None))
    if not (part.rooms or part.crew or part.items or part.counters):
        raise Refused("it holds no room, and there is no room under the mouse to put pieces in.")
    right, down = _landing(own, there, spot)
    names = {room.name for room in scenario.rooms}
    rooms = []
    for room in {room.id: room for room in part.rooms}.values():
        name = unused_name(room.name, names) if room.name else ""
        names.add(name)
        rooms.append(room.replace(id=ids[room.id], name=name, at=tidy(own[room.id][0] + right, own[room.id][1] + down)))
    crew = list(scenario.crew)
    for member in part.crew:
        taken = {other.id for other in crew}
        crew.append(member.replace(id=free_crew_id(taken)) if member.id in taken else member)
    taken_names = counter_names(scenario)
    whole = scenario.replace(
        rooms=(*placed(scenario, there).rooms, *rooms) if rooms else scenario.rooms,
        links=scenario.links + part.links,
        crew=tuple(crew),
        items=scenario.items + part.items,
        counters=scenario.counters
        + tuple(each.replace(name="") if each.name in taken_names else each for each in part.counters),
        objectives=objectives,
    )
    if cut and mission == mission_of(cut.after):
        people = {old.id: new.id for old, new in zip(part.crew, crew[len(scenario.crew) :], strict=True)}
        moved = with_references(cut.before, "room", lambda room: ids.get(room, room))
        whole = with_objectives_of(whole, with_references(moved, "person", lambda person: people.get(person, person)))
    whole = whole.replace(rules=whole.rules.replace(**_kinds_in_use(whole, part)))
    lists = zip(piece_lists(scenario).values(), piece_lists(whole).values(), strict=True)
    added = Selection.of((), (), *(range(len(old), len(new)) for old, new in lists))
    return Edited(with_enough_pool(within_limits(whole)), Selection.of(rooms=ids.values()) or added)


def _pasted_objectives(scenario: Scenario, copied: tuple[Trigger, ...], ids: dict[str, str]) -> tuple[Trigger, ...]:
    """One that is there already is not doubled, and gets back what a cut took from it."""
    there = {room.id: room.id for room in scenario.rooms}
    triggers = list(scenario.objectives)
    for trigger in copied:
        alone = Scenario().replace(objectives=(trigger,))
        cut, landed = (with_references(alone, "room", names.get).objectives for names in (there, there | ids))
        if trigger in scenario.objectives or not landed:
            continue
        if cut and cut[0] in triggers:
            triggers[triggers.index(cut[0])] = landed[0]
        else:
            triggers.append(landed[0].replace(name=unused_id(trigger.name, {other.name for other in triggers})))
    return tuple(triggers)


def _landing(own: dict[str, Spot], there: dict[str, Spot], spot: Spot) -> Spot:
    if not own:
        return 0, 0
    xs, ys = zip(*own.values(), strict=True)
    wanted = snapped((spot[0] - (min(xs) + max(xs)) / 2, spot[1] - (min(ys) + max(ys)) / 2))
    return clear_shift(Deck(there.values()), own.values(), wanted)


def duplicate(scenario: Scenario, selection: Selection) -> Edited[Scenario, Selection]:
    """Rooms land beside their originals, and pieces in the same rooms."""
    if selection == Selection(links=selection.links):
        raise Refused("A door or duct is duplicated with the two rooms that it joins.")
    spots = [spot for room, spot in positions(scenario).items() if room in selection.rooms] or [(0, 0)]
    xs, ys = zip(*spots, strict=True)
    beside = (max(xs) + CELL + (max(xs) - min(xs)) / 2, (min(ys) + max(ys)) / 2)
    return paste(scenario, copy(scenario, selection), beside, None)
