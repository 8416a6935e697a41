"""The scenario without each of its links, items, crew, counters and powers, for asking what each is worth."""

from collections import Counter
from collections.abc import Collection, Iterator

from engine.core.game import Removal
from engine.intruder.edits.house_removals import house_removals
from engine.intruder.edits.pieces import PieceList, piece_lists, set_power
from engine.intruder.edits.rooms import without_dead_exits, without_loose_ends
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.wording import item_noun, person_title, power_title


def without_link(scenario: Scenario, index: int) -> Scenario:
    """Listed exits that used the link become stay, and effects on it go."""
    rest = scenario.replace(links=scenario.links[:index] + scenario.links[index + 1 :])
    return without_loose_ends(without_dead_exits(rest), scenario)


def without_pieces(scenario: Scenario, among: PieceList, indexes: Collection[int]) -> Scenario:
    kept = tuple(piece for index, piece in enumerate(piece_lists(scenario)[among]) if index not in indexes)
    return without_loose_ends(scenario.replace(**{among: kept}), scenario)


def _without_each_piece(scenario: Scenario, titles: dict[str, str]) -> Iterator[Removal[Scenario]]:
    """Of crew who differ only in their names, the last stands for all."""
    alike = {member.replace(id="", name="").model_dump_json(): index for index, member in enumerate(scenario.crew)}
    for member, index in ((scenario.crew[index], index) for index in alike.values()):
        title = person_title(scenario.rules, member)
        yield Removal(title, (member.room,), without_pieces(scenario, "crew", [index]))
    for counter, index in {counter: index for index, counter in enumerate(scenario.counters)}.items():
        if counter.kind is not None:  # the rest are all dealt from one pool
            title = f"the {counter.kind} in {titles.get(counter.room, counter.room)}"
            yield Removal(title, (counter.room,), without_pieces(scenario, "counters", [index]))
    for power, count in Counter(scenario.powers).items():
        title = f"{'the' if count == 1 else 'one'} “{power_title(scenario.rules, power)}” card"
        yield Removal(title, (), set_power(scenario, "powers", power, count - 1))
    for power in dict.fromkeys(scenario.known_powers):
        yield Removal(
            f"the known power “{power_title(scenario.rules, power)}”", (), set_power(scenario, "known_powers", power, 0)
        )


def removals(scenario: Scenario) -> list[Removal[Scenario]]:
    titles = {room.id: room.title for room in scenario.rooms}
    found = list(house_removals(scenario))
    for index, link in enumerate(scenario.links):
        one, other = (titles.get(end, end) for end in link.between)
        found.append(Removal(f"the {link.kind} between {one} and {other}", link.between, without_link(scenario, index)))
    for item, count in Counter(scenario.items).items():
        index = scenario.items.index(item)
        rest = scenario.replace(items=scenario.items[:index] + scenario.items[index + 1 :])
        noun = item_noun(scenario.rules, item.kind)
        title = f"{'the' if count == 1 else 'one'} {noun} in {titles.get(item.room, item.room)}"
        found.append(Removal(title, (item.room,), rest))
    for index, member in enumerate(scenario.crew):
        for kind in dict.fromkeys(member.items):
            held = list(member.items)
            held.remove(kind)
            crew = (*scenario.crew[:index], member.replace(items=tuple(held)), *scenario.crew[index + 1 :])
            title = f"{person_title(scenario.rules, member)}’s {item_noun(scenario.rules, kind)}"
            found.append(Removal(title, (member.room,), scenario.replace(crew=crew)))
    return [*found, *_without_each_piece(scenario, titles)]
