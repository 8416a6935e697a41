"""A game of Intruder, carried on in another scenario."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.continuation import Continuation, Snapshot
from engine.core.errors import Unplayable
from engine.core.runtime.state import State
from engine.intruder.rules.belongings import give_up, pick_up
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.kinds import Traits
from engine.intruder.rules.moves import VERBS
from engine.intruder.rules.position import Position, item_of, placed, room_of
from engine.intruder.scenario.model import Room, Scenario
from engine.intruder.scenario.people import CrewMember
from engine.intruder.scenario.roster import everyone, numbering_of
from engine.intruder.snapshot import snapshot_of

Named = TypeVar("Named", Room, CrewMember)

_ITEM_REFUSAL = "in the middle of a game an item can only be taken away, and only while it is where it began"


class IntruderContinuation(Continuation[Scenario]):
    def snapshot(self, state: State, viewer: int) -> Snapshot[Scenario]:
        return snapshot_of(self.scenario, cast(IntruderState, state), viewer)

    def move_over(self, state: State, edited: Scenario, fresh: State) -> None:
        self._check_same(
            edited,
            {
                "the rooms": lambda each: numbering_of(each).rooms,
                "the kinds of item, role and power": lambda each: [
                    list(table) for table in (each.rules.items, each.rules.roles, each.rules.powers)
                ],
                "the named counters": lambda each: (numbering_of(each).names, each.named_animals),
                "the secret person": lambda each: each.secret_person and each.secret_person.among,
                "the sizes of items": lambda each: [item.size for item in each.rules.items.values()],
                "the crew": lambda each: [(member.id, member.role, member.room) for member in everyone(each)],
                "the counters and their pool": lambda each: (each.counters, each.pool),
                "the starting life stage": lambda each: each.start_stage,
                "the number of life stages": lambda each: len(each.rules.stages),
                "the powers": lambda each: (each.known_powers, each.powers),
            },
        )
        game, new = cast(IntruderState, state), cast(IntruderState, fresh).position.tables
        position = game.position
        self._move_marks(game, position.tables.triggers, edited, new.triggers)
        self._take_items_away(position, edited)
        position.tables, position.numbers, game.slots = new, new.numbers, new.slots
        self._carry_house_rules(position, edited, cast(IntruderState, fresh).position)

    def _carry_house_rules(self, position: Position, edited: Scenario, fresh: Position) -> None:
        """A link that is unchanged keeps its state. What people and powers do is as edited."""
        tables, states = position.tables, dict(zip(self.scenario.links, position.links, strict=True))
        links = zip(edited.links, tables.links, strict=True)
        position.links = vec[i64]([states.get(link, flat.start) for link, flat in links])
        for member, twin in zip(position.crew, fresh.crew, strict=True):
            member.profile = twin.profile
        position.traits = Traits()
        for number, power in enumerate(tables.powers):
            if position.has_power(number):
                position.traits = position.traits.plus(power.traits)

    def _take_items_away(self, position: Position, edited: Scenario) -> None:
        rooms, items = numbering_of(edited).rooms, numbering_of(edited).items
        before, after = (
            Counter(placed(rooms[item.room], items[item.kind]) for item in each.items)
            for each in (self.scenario, edited)
        )
        lying = Counter(position.lying)
        if not (after <= before and before - after <= lying):
            raise Unplayable(_ITEM_REFUSAL)
        for gone in (before - after).elements():
            pick_up(position, room_of(gone), item_of(gone))
        for member, old, new in zip(position.crew, self.scenario.crew, edited.crew, strict=False):
            for item, number in items.items():
                fewer = old.items.count(item) - new.items.count(item)
                if not 0 <= fewer <= member.count(number):
                    raise Unplayable(_ITEM_REFUSAL)
                for _ in range(fewer):
                    give_up(position, member, number, False)

    def places_in(self, edited: Scenario) -> Callable[[str], str]:
        rooms = _new_ids(self.scenario.rooms, edited.rooms)
        return lambda place: rooms.get(place, place)

    def translation(self, edited: Scenario) -> Callable[[str], str]:
        rooms = _new_ids(self.scenario.rooms, edited.rooms)
        crew = _new_ids(self.scenario.crew, edited.crew)
        names = {"ROOM": rooms, "CREW": crew, "HELPER": crew, "COUNTER": _new_numbers(self.scenario, edited, rooms)}
        forms = {verb.written.split()[0]: verb.written.split() for verb in VERBS}

        def translated(move: str) -> str:
            words = move.split()
            return " ".join(
                names.get(part, {}).get(word, word) for part, word in zip(forms[words[0]], words, strict=True)
            )

        return translated


def _new_ids(old: Sequence[Named], new: Sequence[Named]) -> dict[str, str]:
    """An id that has gone was changed, if a new one has the same name or, failing that, the same place in the list."""
    before, after = {thing.id for thing in old}, {thing.id for thing in new}
    added = {index: thing for index, thing in enumerate(new) if thing.id not in before}
    by_name = {thing.name: thing for thing in added.values() if thing.name}
    return {
        thing.id: twin.id
        for index, thing in enumerate(old)
        if thing.id not in after and (twin := by_name.get(thing.name) or added.get(index))
    }


def _new_numbers(old: Scenario, new: Scenario, rooms: dict[str, str]) -> dict[str, str]:
    """Counters are numbered in the order of the list, so each is looked for among those that start in its room."""
    free, numbers = dict(enumerate(new.counters, 1)), {}
    for number, counter in enumerate(old.counters, 1):
        room = rooms.get(counter.room, counter.room)
        if twin := next((other for other, each in free.items() if each.room == room), None):
            numbers[f"k{number}"] = f"k{twin}"
            del free[twin]
    return numbers
