"""What can be picked on the plan."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.intruder.edits.pieces import PieceList, piece_lists
from engine.intruder.scenario.model import Scenario


@dataclass(frozen=True)
class Selection:
    """Rooms by id, and the rest by index. A room takes with it all that it holds."""

    rooms: frozenset[str] = frozenset()
    links: frozenset[int] = frozenset()
    crew: frozenset[int] = frozenset()
    items: frozenset[int] = frozenset()
    counters: frozenset[int] = frozenset()

    @classmethod
    def of(
        cls,
        rooms: Iterable[str] = (),
        links: Iterable[int] = (),
        crew: Iterable[int] = (),
        items: Iterable[int] = (),
        counters: Iterable[int] = (),
    ) -> "Selection":
        return cls(frozenset(rooms), frozenset(links), frozenset(crew), frozenset(items), frozenset(counters))

    @property
    def pieces(self) -> dict[PieceList, frozenset[int]]:
        return {"crew": self.crew, "items": self.items, "counters": self.counters}

    @property
    def _indexes(self) -> tuple[frozenset[int], ...]:
        return self.links, self.crew, self.items, self.counters

    def __len__(self) -> int:
        return len(self.rooms) + sum(map(len, self._indexes))

    def __or__(self, other: "Selection") -> "Selection":
        return Selection(self.rooms | other.rooms, *map(frozenset.union, self._indexes, other._indexes))

    def __sub__(self, other: "Selection") -> "Selection":
        return Selection(self.rooms - other.rooms, *map(frozenset.difference, self._indexes, other._indexes))

    def covers(self, other: "Selection") -> bool:
        return not other - self

    def after(self, before: Scenario, now: Scenario) -> "Selection":
        """What is still there. In a list that has grown or shrunk, an index may mean something else."""
        rooms = self.rooms & {room.id for room in now.rooms}
        if len(before.rooms) == len(now.rooms):  # a room whose id changes stays selected
            rooms |= {new.id for old, new in zip(before.rooms, now.rooms, strict=True) if old.id in self.rooms}
        olds, news = ((ship.links, ship.crew, ship.items, ship.counters) for ship in (before, now))
        kept = (
            [i for i in indexes if len(old) == len(new) or old[: i + 1] == new[: i + 1]]
            for indexes, old, new in zip(self._indexes, olds, news, strict=True)
        )
        return Selection.of(rooms, *kept)

    def places(self, scenario: Scenario) -> list[str]:
        """The rooms themselves, and those of the links and pieces."""
        named = self.rooms.union(
            *(scenario.links[index].between for index in self.links),
            (pieces[index].room for name, pieces in piece_lists(scenario).items() for index in self.pieces[name]),
        )
        return [room.id for room in scenario.rooms if room.id in named]
