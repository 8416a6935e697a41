"""The scenario without each of its links and items, for asking what each is worth."""

from collections import Counter

from engine.core.game import Removal
from engine.intruder.scenario.model import Scenario


def without_link(scenario: Scenario, index: int) -> Scenario:
    """Listed exits that used the link become stay."""
    links = scenario.links[:index] + scenario.links[index + 1 :]
    ends = set(scenario.links[index].between)
    if any(set(link.between) == ends for link in links):
        return scenario.replace(links=links)
    rooms = tuple(
        room.replace(exits=tuple(None if other in ends else other for other in room.exits))
        if room.id in ends and room.exits
        else room
        for room in scenario.rooms
    )
    return scenario.replace(links=links, rooms=rooms)


def removals(scenario: Scenario) -> list[Removal[Scenario]]:
    titles = {room.id: room.title for room in scenario.rooms}
    found = []
    for index, link in enumerate(scenario.links):
        one, other = (titles.get(end, end) for end in link.between)
        found.append(Removal(f"the {link.kind} between {one} and {other}", link.between, without_link(scenario, index)))
    for item, count in Counter(scenario.items).items():
        index = scenario.items.index(item)
        rest = scenario.replace(items=scenario.items[:index] + scenario.items[index + 1 :])
        title = f"{'the' if count == 1 else 'one'} {item.kind} in {titles.get(item.room, item.room)}"
        found.append(Removal(title, (item.room,), rest))
    for index, member in enumerate(scenario.crew):
        for kind in dict.fromkeys(member.items):
            held = list(member.items)
            held.remove(kind)
            crew = (*scenario.crew[:index], member.replace(items=tuple(held)), *scenario.crew[index + 1 :])
            found.append(Removal(f"{member.name or member.id}’s {kind}", (member.room,), scenario.replace(crew=crew)))
    return found
