"""Regions, deployment zones and labels."""

from collections.abc import Iterable

from engine.core.edits import Refused, checked, unused_name
from engine.stealers.edits.board import Edited, fitted
from engine.stealers.edits.floor import floor_among
from engine.stealers.edits.relocation import in_order, with_name_changed, without_area
from engine.stealers.edits.selection import AreaKind, Selection, Thing, areas_in
from engine.stealers.scenario.model import Label, Region, StealersScenario, Zone
from engine.stealers.scenario.squares import Square


def _with_areas(scenario: StealersScenario, kind: AreaKind, areas: Iterable[Region], chosen: str) -> Edited:
    return fitted(scenario.replace(**{f"{kind}s": tuple(areas)}), selection=Selection.of_area(kind, chosen))


def add_area(scenario: StealersScenario, kind: AreaKind, squares: Iterable[Square], name: str = "") -> Edited:
    """If one covers just these squares already, it is chosen instead."""
    chosen, areas = floor_among(scenario, squares), areas_in(scenario, kind)
    if not chosen:
        raise Refused(f"A {kind} is drawn on the floor.")
    for area in areas:
        if chosen == set(area.squares):
            return Edited(scenario, selection=Selection.of_area(kind, area.name))
    name = unused_name(name or f"{kind.capitalize()} 1", (area.name for area in areas))
    new = (Region if kind == "region" else Zone)(name=name, squares=in_order(chosen))
    return _with_areas(scenario, kind, (*areas, new), name)


def reshape_area(
    scenario: StealersScenario, kind: AreaKind, index: int, add: Iterable[Square] = (), drop: Iterable[Square] = ()
) -> Edited:
    areas = list(areas_in(scenario, kind))
    old = areas[index]
    squares = (set(old.squares) | floor_among(scenario, add)).difference(drop)
    if squares != set(old.squares):
        if not squares:
            return Edited(without_area(scenario, kind, old.name))
        areas[index] = old.replace(squares=in_order(squares))
    return _with_areas(scenario, kind, areas, old.name)


def rename_area(scenario: StealersScenario, kind: AreaKind, index: int, name: str) -> Edited:
    if not name.strip():
        raise Refused(f"A {kind} needs a name.")
    areas = list(areas_in(scenario, kind))
    old = areas.pop(index)
    name, others = checked(Region(name=old.name), name=name).name, {area.name for area in areas}
    if name != old.name and name in others:
        raise Refused(f"There is a {kind} “{name}” already.")
    areas.insert(index, old.replace(name=name))
    if old.name not in others:
        scenario = with_name_changed(scenario, kind, old.name, name)
    return _with_areas(scenario, kind, areas, name)


def add_label(scenario: StealersScenario, square: Square, text: str = "Label") -> Edited:
    """If the square has one, that is chosen instead."""
    if all(label.at != square for label in scenario.labels):
        scenario = scenario.replace(labels=(*scenario.labels, checked(Label(text="", at=(0, 0)), text=text, at=square)))
    return fitted(scenario, selection=Selection.of(Thing("label", square)))


def change_label(scenario: StealersScenario, index: int, text: str) -> Edited:
    labels = list(scenario.labels)
    labels[index] = checked(labels[index], text=text)
    return Edited(scenario.replace(labels=tuple(labels)), selection=Selection.of(Thing("label", labels[index].at)))
