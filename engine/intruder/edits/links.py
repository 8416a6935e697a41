"""What a link has beyond its kind, and the labels of decks (I30)."""

from collections.abc import Collection

from engine.core.edits import checked
from engine.intruder.edits.rooms import without_dead_exits
from engine.intruder.scenario.model import Scenario


def change_links(scenario: Scenario, indexes: Collection[int], field: str, value: object) -> Scenario:
    """One field of some links. A listed exit that now goes against a one-way link becomes stay."""
    links = (checked(link, **{field: value}) if index in indexes else link for index, link in enumerate(scenario.links))
    return without_dead_exits(scenario.replace(links=tuple(links)))


def reverse_links(scenario: Scenario, indexes: Collection[int]) -> Scenario:
    links = (
        link.replace(between=link.between[::-1]) if index in indexes else link
        for index, link in enumerate(scenario.links)
    )
    return without_dead_exits(scenario.replace(links=tuple(links)))


def set_deck(scenario: Scenario, room_ids: Collection[str], deck: str) -> Scenario:
    """An empty label takes the rooms off their deck."""
    rooms = (checked(room, deck=deck.strip()) if room.id in room_ids else room for room in scenario.rooms)
    return scenario.replace(rooms=tuple(rooms))
