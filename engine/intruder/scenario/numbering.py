"""The numbers by which the running rules know what a scenario names."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.core.objectives import Wiring
from engine.intruder.rules import terms


def numbered(names: Iterable[str]) -> dict[str, int]:
    """A name that comes twice keeps its first number."""
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


@dataclass(frozen=True)
class Numbering:
    """`people` has the secretly drawn one too. `links` are by the pair of rooms that they join."""

    rooms: dict[str, int]
    items: dict[str, int]
    roles: dict[str, int]
    powers: dict[str, int]
    people: dict[str, int]
    names: dict[str, int]
    links: dict[frozenset[str], list[int]]

    def room(self, room: str | None) -> int:
        return self.rooms[room] if room else int(terms.NOWHERE)

    def role(self, role: str | None) -> int:
        return self.roles[role] if role else int(terms.ANY_ROLE)

    def person(self, person: str | None) -> int:
        return self.people[person] if person else int(terms.NO_ONE)

    def name(self, name: str) -> int:
        return self.names[name] if name else int(terms.NO_NAME)


def numbers_of(wiring: Wiring) -> Numbering:
    numbers: Numbering = wiring.tables
    return numbers
