"""Walking distances through doors, worked out when first asked for and kept for every game on the ship."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules.tables import Tables
from engine.intruder.rules.terms import NOWHERE, ROOM_KINDS

FAR: Final[i64] = 10_000
# `keys` has a bit for each role that is there to unlock.
_KEY_RINGS: Final[i64] = 8


@final
class Routes:
    def __init__(self, tables: Tables) -> None:
        self.rooms = tables.rooms
        self.size: i64 = len(tables.rooms)
        self.fields = vec[vec[i64]]([vec[i64]() for _ in range(_KEY_RINGS * self.size)])
        # Key rings that open the same passages share their distances. A dead end is no passage.
        passages = [room for room in tables.rooms if room.locks and len(room.doors) > 1]
        opened = [[room.keys & keys != 0 for room in passages] for keys in range(_KEY_RINGS)]
        self.first_field = vec[i64]([opened.index(passable) * self.size for passable in opened])
        ducted = {room.exits[face] for room in tables.rooms for face in range(6) if room.by_duct[face]}
        self.shelters = vec[i64](
            [number for number, room in enumerate(self.rooms) if room.locks and number not in ducted]
        )
        self.of_kind = vec[vec[i64]]()
        for kind in range(len(ROOM_KINDS)):
            found = vec[i64]([number for number, room in enumerate(tables.rooms) if room.kind == kind])
            self.of_kind = append(self.of_kind, found)

    def to(self, goal: i64, keys: i64) -> vec[i64]:
        """Steps from each room. Whether the goal itself can be unlocked is the caller's question."""
        index = self.first_field[keys] + goal
        if len(self.fields[index]) == 0:
            self.fields[index] = self._spread(goal, keys)
        return self.fields[index]

    def _spread(self, goal: i64, keys: i64) -> vec[i64]:
        steps = vec[i64]([FAR] * self.size)
        steps[goal] = 0
        queue = vec[i64]([goal])
        done: i64 = 0
        while done < len(queue):
            number = queue[done]
            done += 1
            room = self.rooms[number]
            if number == goal or not room.locks or room.keys & keys != 0:
                for other in room.doors:
                    if steps[other] == FAR:
                        steps[other] = steps[number] + 1
                        queue = append(queue, other)
        return steps

    def step(self, start: i64, goal: i64, keys: i64) -> i64:
        """The next room on a shortest way, or `NOWHERE`."""
        steps = self.to(goal, keys)
        for other in self.rooms[start].doors:
            if steps[other] == steps[start] - 1:
                room = self.rooms[other]
                if other == goal or not room.locks or room.keys & keys != 0:
                    return other
        return NOWHERE
