"""Copying and pasting. A copy is itself a small scenario."""

from engine.core.edits import Cut, Refused, checked, unused_id, unused_name
from engine.stealers.edits.board import Edited, fitted
from engine.stealers.edits.copied_objectives import (
    copied_objectives,
    pasted_objectives,
    pasted_stages,
    with_copied_stages,
    with_cut_undone,
)
from engine.stealers.edits.entries_and_exits import unused_entry_id
from engine.stealers.edits.floor import sections_without
from engine.stealers.edits.geometry import Motion, box_of
from engine.stealers.edits.moving import check_landing, displaced_by
from engine.stealers.edits.relocation import carried, in_order, named_by_objectives
from engine.stealers.edits.rows import BLANK, rows_of, tiles_of
from engine.stealers.edits.selection import AREA_KINDS, AreaKind, Selection, Thing, areas_in, things_in, way_thing
from engine.stealers.edits.squads import with_members_squads
from engine.stealers.scenario.model import Object, Region, StealersScenario
from engine.stealers.scenario.ruleset import Rules
from engine.stealers.scenario.squares import FLOOR, MAX_SIDE, Square


def _kinds_in(clip: StealersScenario) -> set[str]:
    return {*(piece.kind for piece in clip.pieces), *named_by_objectives(clip, "kind")}


def _rules_for(scenario: StealersScenario, kinds: set[str], onto: Rules) -> Rules:
    """`onto`, with those of these kinds, and of their weapons, that it lacks."""
    new = {name: kind for name, kind in scenario.rules.kinds.items() if name in kinds and name not in onto.kinds}
    wielded = {weapon for kind in new.values() for weapon in (kind.weapon, kind.second_weapon)} - onto.weapons.keys()
    weapons = {name: weapon for name, weapon in scenario.rules.weapons.items() if name in wielded}
    return checked(onto, kinds=onto.kinds | new, weapons=onto.weapons | weapons) if new else onto


def _copied_objects(scenario: StealersScenario, selection: Selection) -> tuple[Object, ...]:
    """A Marine takes along what he carries, and the whole floor the objects that are yet to come."""
    takes_all = bool(selection.floor) and selection.floor >= set(scenario.floor())
    copied = []
    for thing in scenario.objects:
        is_borne = thing.at is not None and thing.carried and selection.holds(Thing("piece", thing.at))
        if takes_all or is_borne or (thing.at is not None and selection.holds(Thing("object", thing.at))):
            copied.append(thing.replace(carried=is_borne))
    return tuple(copied)


def _pasted_objects(old: tuple[Object, ...], new: tuple[Object, ...]) -> tuple[tuple[Object, ...], dict[str, str]]:
    """All the objects, and the id that each new one got."""
    objects, ids = list(old), {}
    for thing in new:
        if thing.at is None and thing in objects:
            ids[thing.id] = thing.id
        else:
            ids[thing.id] = unused_id(thing.id, {other.id for other in objects})
            objects.append(thing.replace(id=ids[thing.id]))
    return tuple(objects), ids


def copy(scenario: StealersScenario, selection: Selection) -> StealersScenario:
    """With the lurkers of its entry points, the Marines of each zone that is in it whole, and its objectives."""

    def parts(kind: AreaKind) -> tuple[Region, ...]:
        cut = (
            area
            if (kind, area.name) in selection.areas
            else area.replace(squares=in_order(selection.floor.intersection(area.squares)))
            for area in areas_in(scenario, kind)
        )
        return tuple(area for area in cut if area.squares)

    entries, zones = tuple(entry for entry in scenario.entries if selection.holds(way_thing(entry))), parts("zone")
    sizes = {zone.name: len(set(zone.squares)) for zone in scenario.zones}
    whole = {zone.name for zone in zones if len(zone.squares) >= sizes[zone.name]}
    pieces = tuple(
        piece if piece.at is None else piece.replace(entry=None, zone=None)
        for piece in scenario.pieces
        if (
            selection.holds(Thing("piece", piece.at))
            if piece.at is not None
            else piece.entry in {entry.id for entry in entries} or (not piece.entry and piece.zone in whole)
        )
    )
    doors = {thing.at for thing in selection.things if thing.kind == "door"}
    tiles = {at: tile for at, tile in tiles_of(scenario).items() if at in selection.floor or at in doors}
    clip = BLANK.replace(
        title=scenario.title,
        rows=rows_of(tiles),
        sections=tuple(filter(None, (in_order(selection.floor.intersection(part)) for part in scenario.sections))),
        entries=entries,
        exits=tuple(way for way in scenario.exits if selection.holds(way_thing(way))),
        regions=parts("region"),
        zones=zones,
        labels=tuple(label for label in scenario.labels if selection.holds(Thing("label", label.at))),
        pieces=pieces,
        objects=_copied_objects(scenario, selection),
        ladders=tuple(ends for ends in scenario.ladders if all(selection.holds(Thing("ladder", at)) for at in ends)),
        locked_doors=tuple(door for door in scenario.locked_doors if door in tiles),
    )
    clip = with_members_squads(
        with_copied_stages(scenario, clip).replace(objectives=copied_objectives(scenario, clip, selection)),
        scenario.squads,
    )
    return clip.replace(rules=_rules_for(scenario, _kinds_in(clip), BLANK.rules))


def footprint(clip: StealersScenario) -> set[Square]:
    marked = (square for area in (*clip.regions, *clip.zones) for square in area.squares)
    return {*clip.floor(), *(thing.at for thing in things_in(clip)), *marked}


def _pasted_areas(old: tuple[Region, ...], new: tuple[Region, ...]) -> tuple[tuple[Region, ...], dict[str, str]]:
    """All the areas, and the name that each new one got. One that was cut out fills the place that it left."""
    areas, names = list(old), {}
    for area in new:
        if (emptied := area.replace(squares=())) in areas:
            areas[areas.index(emptied)], names[area.name] = area, area.name
        else:
            names[area.name] = unused_name(area.name, (other.name for other in areas))
            areas.append(area.replace(name=names[area.name]))
    return tuple(areas), names


def paste(
    scenario: StealersScenario,
    clip: StealersScenario,
    motion: Motion,
    *,
    stamp: bool = False,
    cut: Cut[StealersScenario, Selection] | None = None,
) -> Edited:
    """Names that are taken are changed. A `stamp` leaves the doors under its plain floor alone."""
    laid, old_tiles = {motion(at): tile for at, tile in tiles_of(clip).items()}, tiles_of(scenario)
    if stamp:
        laid = {at: old_tiles.get(at, tile) if tile == FLOOR else tile for at, tile in laid.items()}
    arriving = {thing.moved(motion) for thing in things_in(clip) if thing.kind != "door"}
    copied, clip = clip, carried(clip, None, motion)
    after = carried(scenario, displaced_by(scenario, arriving, laid, Selection()), None)

    entries, entry_names = list(after.entries), {}
    for entry in clip.entries:
        taken = [other.id for other in entries]
        entry_names[entry.id] = unused_entry_id(taken) if entry.id in taken else entry.id
        entries.append(entry.replace(id=entry_names[entry.id]))
    regions, region_names = _pasted_areas(after.regions, clip.regions)
    zones, zone_names = _pasted_areas(after.zones, clip.zones)
    pieces = [
        piece.replace(entry=entry_names.get(piece.entry or ""), zone=zone_names.get(piece.zone or ""))
        for piece in clip.pieces
    ]
    objects, object_ids = _pasted_objects(after.objects, clip.objects)
    kept = sections_without(after.sections, {square for section in clip.sections for square in section})
    same_sections = set(clip.sections) <= set(after.sections)
    after = after.replace(
        sections=after.sections if same_sections else (*kept, *clip.sections),
        entries=tuple(entries),
        exits=after.exits + clip.exits,
        regions=regions,
        zones=zones,
        labels=after.labels + clip.labels,
        objects=objects,
        ladders=after.ladders + clip.ladders,
        locked_doors=in_order(after.locked_doors + clip.locked_doors),
        pieces=(*after.pieces, *pieces),
        rules=_rules_for(clip, _kinds_in(clip), after.rules),
    )
    new_names = {"region": region_names, "entry": entry_names, "object": object_ids}
    if restored := cut and with_cut_undone(after, cut, motion, new_names):
        after = restored
    else:
        after = pasted_stages(after, copied, clip, new_names)
        after = after.replace(objectives=pasted_objectives(after, copied, clip, new_names))
    after = with_members_squads(after, clip.squads)
    loose_areas = frozenset(
        (kind, names[area.name])
        for kind, names in zip(AREA_KINDS, (region_names, zone_names), strict=True)
        for area in areas_in(clip, kind)
        if not laid.keys() >= set(area.squares)
    )
    landed = Selection(frozenset(laid), frozenset(thing for thing in arriving if thing.at not in laid), loose_areas)
    check_landing(landed, old_tiles | laid, after)
    return fitted(after, old_tiles | laid, landed)


def duplicate(scenario: StealersScenario, selection: Selection) -> Edited:
    """The copy lands on the nearest place where it covers nothing."""
    clip = copy(scenario, selection)
    if not (squares := footprint(clip)):
        return Edited(scenario, selection=selection)
    left, top, right, bottom = box_of(squares)
    used = {thing.at for thing in things_in(scenario)} | squares
    if selection.floor:
        used.update(scenario.floor())
    reason = Refused("There is no room for a copy nearby.")
    for gap in range(MAX_SIDE if selection.floor else 12):
        across, down = right - left + 1 + gap, bottom - top + 1 + gap
        for motion in map(Motion, ((across, 0), (0, down), (-across, 0), (0, -down))):
            if used.isdisjoint(map(motion, squares)):
                try:
                    return paste(scenario, clip, motion)
                except Refused as refusal:
                    if selection.floor and gap > 2:
                        raise
                    reason = refusal if selection.floor else reason
    raise reason
