"""All the small edits of a mission that Suggest may try."""

from engine.stealers.edits.map_changes import DOOR, ENTRY, PASSAGE, TARGET, Changes, map_changes
from engine.stealers.edits.piece_changes import MARINE, OBJECT, START, STEALER, piece_changes
from engine.stealers.edits.sites import Sites
from engine.stealers.scenario.model import StealersScenario

KINDS = (DOOR, ENTRY, PASSAGE, TARGET, MARINE, STEALER, OBJECT, START)


def changes(scenario: StealersScenario) -> Changes:
    sites = Sites(scenario)
    yield from map_changes(scenario, sites)
    yield from piece_changes(scenario, sites)
