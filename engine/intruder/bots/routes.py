"""Walking distances, worked out when first asked for and kept for every game on the ship.

A distance is in steps, each worth the points of a move through a door. A walker's `access` is one number for the locks
that he can open, how he walks, and the rooms that he must keep out of.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.bots.lifts import Lift, lifts_of
from engine.intruder.rules import terms
from engine.intruder.rules.position import Member
from engine.intruder.rules.tables import Link, Passage, Tables
from engine.intruder.rules.terms import FACES, NOWHERE, ROOM_KINDS

FAR: Final[i64] = 10_000
NO_TRAPS: Final[i64] = 0
# Beside the keys: that he uses no crawlway, and that every link which a trigger can open counts as open.
UPRIGHT: Final[i64] = 0x1_0000_0000
HOPEFUL: Final[i64] = 0x2_0000_0000
_POINTS: Final[i64] = 0x4_0000_0000  # times his points a turn, if he is slower than the fastest
_TRAPS: Final[i64] = 0x100_0000_0000
_USUAL_RINGS: Final[i64] = 8  # the published roles' keys, in every combination
_A_TURN: Final[i64] = 4  # steps: more than anyone usually has


def access_of(keys: i64, traps: i64) -> i64:
    """`traps` is a number from `Routes.traps`."""
    return traps * _TRAPS + keys


def _ride(lift: Lift) -> i64:
    """In steps."""
    return i64(0) if lift.is_instant else _A_TURN


@final
class _Fields:
    """For one access, by room: the distances from it and to it. Each is empty until it is needed."""

    def __init__(self, size: i64) -> None:
        self.outward = vec[vec[i64]]([vec[i64]() for _ in range(size)])
        self.inward = vec[vec[i64]]([vec[i64]() for _ in range(size)])


@final
class Traps:
    """Gives each set of rooms to keep out of a number, so that an access can hold it."""

    def __init__(self) -> None:
        self.rooms: list[list[int]] = [[]]  # by number
        self._numbers: dict[tuple[int, ...], int] = {(): NO_TRAPS}

    def number_of(self, rooms: list[int]) -> i64:
        key = tuple(sorted(set(rooms)))
        if key not in self._numbers:
            self._numbers[key] = len(self.rooms)
            self.rooms.append(list(key))
        return self._numbers[key]


@final
class Routes:
    """While the links are in these `states`. `openable` are those that a trigger may open."""

    def __init__(self, tables: Tables, most_points: i64, openable: list[int], states: vec[i64], traps: Traps) -> None:
        self.most_points = most_points
        self.rooms = tables.rooms
        self.numbers = tables.numbers
        self.size: i64 = len(tables.rooms)
        self.lifts = [lift for lift in lifts_of(tables) if lift.is_link]
        self.is_plain: bool = not tables.has_house_links and not self.lifts
        self.openable = openable
        self._traps = traps
        self._states = states
        self._fields: dict[int, _Fields] = {}  # by access
        self._last_access: i64 = -1  # one walker asks many times in a row, and hashing is dear
        self._last_fields: _Fields | None = None
        self._usual = vec[vec[vec[i64]]]([_Fields(self.size).outward for _ in range(_USUAL_RINGS)])
        # The ways into each room, each with the room that it comes from as its `to`.
        self._entrances: list[list[Passage]] = [[] for _ in tables.rooms]
        for number, room in enumerate(tables.rooms):
            for passage in room.passages:
                self._entrances[passage.to].append(Passage(passage.link, number))
        self.has_one_way: bool = len(self.lifts) > 0 or any(
            not any(back.link is way.link for back in self._entrances[number] if back.to == way.to)
            for number, room in enumerate(tables.rooms)
            for way in room.passages
            if way.link.is_door or way.link.kind == terms.CRAWLWAY
        )
        # The rooms into which no counter can come.
        ducted = {room.exits[face] for room in tables.rooms for face in range(FACES) if room.by_duct[face]}
        if self.numbers.prey != terms.NO_PREY:
            ducted = {passage.to for room in tables.rooms for passage in room.passages if not passage.link.is_door}
        locks_hold = not any(power.traits.breaks_locks_on > 0 for power in tables.powers)
        self.shelters = vec[i64](
            [number for number, room in enumerate(self.rooms) if room.locks and number not in ducted and locks_hold]
        )
        self.of_kind = vec[vec[i64]]()
        for kind in range(len(ROOM_KINDS)):
            found = vec[i64]([number for number, room in enumerate(tables.rooms) if room.kind == kind])
            self.of_kind = append(self.of_kind, found)

    def gait_of(self, member: Member) -> i64:
        """His part of an access, which nobody can lend him."""
        profile = member.profile
        is_slow = profile.points < self.most_points and not self.is_plain
        return (0 if profile.may(terms.MAY_CRAWL) else UPRIGHT) + (profile.points * _POINTS if is_slow else 0)

    def entrances(self, room: i64) -> list[Passage]:
        return self._entrances[room]

    def traps(self, rooms: list[int]) -> i64:
        """The number that stands for these rooms, as ones to keep out of."""
        return self._traps.number_of(rooms)

    def is_trap(self, room: i64, access: i64) -> bool:
        return access >= _TRAPS and int(room) in self._traps.rooms[access // _TRAPS]

    def opens(self, room: i64, access: i64) -> bool:
        """Whether it has no lock, or one that he can open or crawl past."""
        found = self.rooms[room]
        if not found.locks or found.keys & access != 0:
            return True
        return not self.is_plain and self._can_crawl_into(room, access)

    def _can_crawl_into(self, room: i64, access: i64) -> bool:
        return any(not way.link.is_door and self._length(way.link, access) < FAR for way in self._entrances[room])

    def _fields_for(self, access: i64) -> _Fields:
        found = self._last_fields if access == self._last_access else self._fields.get(access)
        if found is None:
            found = self._fields[access] = _Fields(self.size)
        self._last_access, self._last_fields = access, found
        return found

    def to(self, start: i64, access: i64) -> vec[i64]:
        """Steps from this room to each other. Whether the last can be unlocked is the caller's question."""
        is_usual = access < _USUAL_RINGS and self.is_plain
        fields = self._usual[access] if is_usual else self._fields_for(access).outward
        if len(fields[start]) == 0:
            fields[start] = (
                self._breadth_first(start, access) if self.is_plain else self._cheapest(start, access, False)
            )
        return fields[start]

    def leads(self, start: i64, goal: i64, access: i64) -> bool:
        return self.to(start, access | HOPEFUL)[goal] < FAR

    def dead_ends(self, start: i64, access: i64, needed: list[int]) -> list[int]:
        """The rooms from which no way leads to a `needed` one, if he could go to that first, or they lead to none."""
        ahead = [goal for goal in needed if self.leads(start, goal, access)]
        found: list[int] = []
        for room in range(self.size):
            if self.leads(start, room, access) and not self.leads(room, start, access):
                lost = [goal for goal in ahead if not self.leads(room, goal, access)]
                if lost and (len(lost) == len(ahead) or any(self.leads(goal, room, access) for goal in lost)):
                    found.append(room)
        return found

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

    def _length(self, link: Link, access: i64) -> i64:
        """In steps, with the cutting of a seal; or `FAR`. Points are not saved up, so a link may be too dear."""
        state, move_cost = self._states[link.number], self.numbers.move_cost
        points = access % _TRAPS // _POINTS or self.most_points
        if link.cost > points:
            return FAR
        steps = min((link.cost + move_cost - 1) // move_cost, max(1, points // move_cost))
        if not link.is_door and (link.kind != terms.CRAWLWAY or access & UPRIGHT != 0):
            return FAR
        if state != terms.OPEN and not (access & HOPEFUL != 0 and int(link.number) in self.openable):
            if state == terms.SEALED and self.numbers.unseal_cost <= self.most_points:
                return steps + (self.numbers.unseal_cost + move_cost - 1) // move_cost
            if state == terms.BARRED or state == terms.SEALED or link.keys & access == 0:
                return FAR
        return steps

    def _is_let_in(self, link: Link, room: i64, access: i64) -> bool:
        return not link.is_door or not self.rooms[room].locks or self.rooms[room].keys & access != 0

    def _whisks_away(self, room: i64) -> bool:
        return len(self.lifts) > 0 and any(lift.is_instant and lift.start == room for lift in self.lifts)

    def _cheapest(self, end: i64, access: i64, is_inward: bool) -> vec[i64]:
        """The Bellman-Ford search with a queue, along the ways out of `end` or against the ways into it.

        Outwards, a room that he cannot get into at all has its distance, as a place to stand before, and leads nowhere.
        """
        steps = vec[i64]([FAR] * self.size)
        steps[end] = 0
        queue = vec[i64]([end])
        done: i64 = 0
        while done < len(queue):
            room = queue[done]
            done += 1
            for lift in self.lifts:
                near, far = (lift.end, lift.start) if is_inward else (lift.start, lift.end)
                if near == room and steps[room] + _ride(lift) < steps[far]:
                    steps[far] = steps[room] + _ride(lift)
                    queue = append(queue, far)
            for way in self._entrances[room] if is_inward else list(self.rooms[room].passages):
                if self._whisks_away(way.to if is_inward else room):
                    continue
                entered, length = room if is_inward else way.to, steps[room] + self._length(way.link, access)
                if length >= steps[way.to] or (entered != end and self.is_trap(entered, access)):
                    continue
                if self._is_let_in(way.link, entered, access) or (entered == end and not self.opens(end, access)):
                    steps[way.to] = length
                    queue = append(queue, way.to)
                elif not is_inward and not self.opens(entered, access):
                    steps[way.to] = length
        return steps

    def step(self, start: i64, goal: i64, access: i64) -> i64:
        """The next room on a shortest way, or `NOWHERE`."""
        if not self.is_plain:
            return self._cheapest_step(start, goal, access)
        steps = self.to(goal, access)
        best, least = NOWHERE, steps[start]
        for other in self.rooms[start].doors:
            if steps[other] < least and (other == goal or self.opens(other, access)):
                best, least = other, steps[other]
        return best

    def turns(self, member: Member, goal: i64, access: i64) -> i64:
        """That he needs to get there, or `FAR`. Points that do not pay for the next link are lost."""
        move_cost = self.numbers.move_cost
        pace = max(1, member.profile.points // move_cost)
        room, left = member.room, member.points // move_cost
        steps = self.to(room, access)
        turns: i64 = 1
        while room != goal:
            before, room = room, self.step(room, goal, access)
            if room == NOWHERE:
                return FAR
            length = steps[room] - steps[before]
            if length > left:
                turns, left = turns + 1, pace
            left -= length
        return turns

    def _cheapest_step(self, start: i64, goal: i64, access: i64) -> i64:
        fields = self._fields_for(access).inward
        if len(fields[goal]) == 0:
            fields[goal] = self._cheapest(goal, access, True)
        steps = fields[goal]
        for way in self.rooms[start].passages:
            is_shortest = steps[start] < FAR and steps[way.to] + self._length(way.link, access) == steps[start]
            is_let_in = self._is_let_in(way.link, way.to, access) and not self.is_trap(way.to, access)
            if is_shortest and (way.to == goal or is_let_in):
                return way.to
        for lift in self.lifts:
            if lift.start == start and steps[start] < FAR and steps[lift.end] + _ride(lift) == steps[start]:
                return lift.end  # he gets there by staying
        return NOWHERE
