"""Walking distances through doors, worked out when first asked for and kept for every game on the ship.

A walker's `access` is one number for the locks that he can open and the rooms that he must keep out of.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules.tables import Tables
from engine.intruder.rules.terms import FACES, NOWHERE, ROOM_KINDS

FAR: Final[i64] = 10_000
NO_TRAPS: Final[i64] = 0
_KEY_RINGS: Final[i64] = 8  # a ring has a bit for each role


def access_of(keys: i64, traps: i64) -> i64:
    """`traps` is a number from `Routes.traps`."""
    return traps * _KEY_RINGS + keys


@final
class Routes:
    def __init__(self, tables: Tables) -> None:
        self.rooms = tables.rooms
        self.size: i64 = len(tables.rooms)
        self._traps: list[list[int]] = []
        self._trap_numbers: dict[tuple[int, ...], int] = {}
        self._fields = vec[vec[i64]]()
        self._first_field = vec[i64]()  # by access
        self.traps([])
        ducted = {room.exits[face] for room in tables.rooms for face in range(FACES) if room.by_duct[face]}
        # The rooms into which no counter can wander.
        self.shelters = vec[i64](
            [number for number, room in enumerate(self.rooms) if room.locks and number not in ducted]
        )
        self.of_kind = vec[vec[i64]]()
        for kind in range(len(ROOM_KINDS)):
            found = vec[i64]([number for number, room in enumerate(tables.rooms) if room.kind == kind])
            self.of_kind = append(self.of_kind, found)

    def traps(self, rooms: list[int]) -> i64:
        """The number that stands for these rooms, as ones to keep out of."""
        key = tuple(sorted(set(rooms)))
        if key not in self._trap_numbers:
            self._trap_numbers[key] = len(self._traps)
            self._traps.append(list(key))
            # Key rings that open the same passages share their distances. A dead end is no passage.
            passages = [room for room in self.rooms if room.locks and len(room.doors) > 1]
            opened = [[room.keys & keys != 0 for room in passages] for keys in range(_KEY_RINGS)]
            for keys in range(_KEY_RINGS):
                alike: i64 = opened.index(opened[keys])
                if alike < keys:
                    self._first_field = append(self._first_field, self._first_field[alike - keys])
                    continue
                self._first_field = append(self._first_field, len(self._fields))
                for _ in range(self.size):
                    self._fields = append(self._fields, vec[i64]())
        return self._trap_numbers[key]

    def is_trap(self, room: i64, access: i64) -> bool:
        return access >= _KEY_RINGS and int(room) in self._traps[access // _KEY_RINGS]

    def opens(self, room: i64, access: i64) -> bool:
        """Whether it has no lock, or one that he can open."""
        found = self.rooms[room]
        return not found.locks or found.keys & (access % _KEY_RINGS) != 0

    def to(self, goal: i64, access: i64) -> vec[i64]:
        """Steps between this room and each other. Whether either end can be unlocked is the caller's question."""
        index = self._first_field[access] + goal
        if len(self._fields[index]) == 0:
            self._fields[index] = self._breadth_first(goal, access)
        return self._fields[index]

    def _breadth_first(self, goal: i64, access: i64) -> vec[i64]:
        steps = vec[i64]([FAR] * self.size)
        steps[goal] = 0
        queue = vec[i64]([goal])
        done: i64 = 0
        while done < len(queue):
            room = queue[done]
            done += 1
            if room == goal or self.opens(room, access):
                for other in self.rooms[room].doors:
                    if steps[other] == FAR and not self.is_trap(other, access):
                        steps[other] = steps[room] + 1
                        queue = append(queue, other)
        return steps

    def step(self, start: i64, goal: i64, access: i64) -> i64:
        """The next room on a shortest way, or `NOWHERE`."""
        steps = self.to(goal, access)
        best, least = NOWHERE, steps[start]
        for other in self.rooms[start].doors:
            if steps[other] < least and (other == goal or self.opens(other, access)):
                best, least = other, steps[other]
        return best
