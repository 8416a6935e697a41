"""Fluents about places: who stands in one, who has left, what burns, which entry points are watched."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, NEVER, TURN, Atom, Fluent
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import Test
from engine.stealers.bots.geometry import filled, overlaps, squares_of
from engine.stealers.bots.goals.access import Access
from engine.stealers.bots.goals.forces import Blocker, amount_of, position_of
from engine.stealers.bots.goals.marches import earliest_arrival
from engine.stealers.bots.obstacles import RouteBook, Terrain
from engine.stealers.bots.roster import Group, pieces_in_play
from engine.stealers.bots.routes import AP, SHORTEST, UNREACHABLE
from engine.stealers.bots.tasks import BURN, LEAVE, STAND, Task, anyone
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import LOCKED, NONE
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.tables import MARINES, STEALERS, Kind
from engine.stealers.rules.triggers import EntriesGuarded

_MOST_POSTS: Final = 24
_BREACHING: Final[i64] = 6 * AP  # the wait while another breaks a door
ON_THE_MARCH: Final[i64] = 10 * TURN  # after so long on the move, a squad under attack has half the chance
_ONE_MORE_STEALER: Final[i64] = 550  # the chance to get one more into a place
_PAST_THE_MARINES: Final[i64] = 900
_ONE_MORE_PARTY: Final[i64] = 400  # the chance that a squad survives one more split


def time_for(terrain: Terrain, group: Group, togo: i64, kind: Kind) -> i64:
    """That a piece of the group needs to spend so much, in hundredths of an AP."""
    if togo >= UNREACHABLE:
        return NEVER
    numbers = terrain.geometry.tables.numbers
    # Under attack, command points go on fighting.
    cp = (numbers.fewest_cp + numbers.most_cp) * AP // (8 if group.has_enemies else 2)
    return max(togo, AP) * TURN // max(kind.ap * AP + (cp if kind.side == MARINES else i64(0)), 1)


def _nth_smallest(times: vec[i64], place: i64) -> i64:
    """By selection, which is quicker than `sorted` for a handful."""
    for first in range(place):
        for other in range(first + 1, len(times)):
            if times[other] < times[first]:
                times[first], times[other] = times[other], times[first]
    return times[place - 1]


@final
class WayIn(Blocker):
    def __init__(self, access: Access, group: Group, goals: set[int]) -> None:
        self.access = access
        self.group = group
        self.goals = goals

    def is_shut(self, state: State, needed: i64) -> bool:
        position, access = position_of(state), self.access
        areas = access.open_areas(state, self.goals)
        for piece in pieces_in_play(position, self.group.side):
            square = access.geometry.square_near(piece)
            if square == NONE:
                square = position.tables.recruits[piece.recruit].zone[0]
            if self.group.selection.takes(piece) and int(access.area_of[square]) in areas:
                needed -= 1
        return needed > 0


class Place(Fluent):
    """A fluent that pieces of `group` raise by going somewhere. `task` is what one of them has to do."""

    def __init__(self, key: str, most: i64, lowered_by: i64, group: Group, task: Task, terrain: Terrain) -> None:
        super().__init__(key, 0, most, group.side, lowered_by)
        self.group = group
        self.task = task
        self.terrain = terrain
        self.way_in: Blocker | None = None  # where gates stand in the way
        self.lock: Test | None = None  # what else must hold first
        self._legs: dict[Place, int] = {}

    def pieces_needed(self, state: State, atom: Atom) -> i64:
        return max(atom.low, 1)

    def _turns(self, togo: i64, kind: Kind) -> i64:
        return time_for(self.terrain, self.group, togo, kind)

    def _travel(self, position: Position, task: Task, needed: i64) -> i64:
        """The time until so many are there."""
        book = self.terrain.book(position, self.group.side, [], True)
        times = vec[i64]()
        for piece in pieces_in_play(position, self.group.side):
            if task.suits(piece, position.tables.hidden):
                togo = book.route(task, piece.kind, SHORTEST, True).for_piece(piece)
                if togo >= UNREACHABLE and self._is_let_through(position, book, piece):
                    togo = self.terrain.plain.route(task, piece.kind, SHORTEST, True).for_piece(piece) + _BREACHING
                times = append(times, self._turns(togo, piece.kind))
        if len(times) < needed:
            return self._for_newcomers(position, book, task, needed - len(times))
        return _nth_smallest(times, needed)

    def _is_let_through(self, position: Position, book: RouteBook, piece: Piece) -> bool:
        """Whether another Marine can break the locked doors that he cannot."""
        if piece.side != MARINES or not any(book.cells[square] & LOCKED for square in book.barriers):
            return False
        terrain = self.terrain
        return not terrain.can_break_doors(piece.kind) and any(
            terrain.can_break_doors(each.kind) for each in position.marines
        )

    def _for_newcomers(self, position: Position, book: RouteBook, task: Task, missing: i64) -> i64:
        """From where they would arrive. A blip may hide some, and a trigger may rearm a piece."""
        least, tables = NEVER, position.tables
        for kind in self.group.kinds:
            route = book.route(task, kind, SHORTEST, True)
            for recruit in self.group.arrivals:
                square = recruit.square if recruit.entry == NONE else tables.entries[recruit.entry].square
                least = min(least, self._turns(route.from_square(square), kind))
            if self.group.has_blips and len(position.swarm) + len(position.lurkers) + blips_to_come(position) > 0:
                for entry in tables.entries:
                    least = min(least, self._turns(route.from_square(entry.square), kind) + missing * TURN)
            for piece in pieces_in_play(position, self.group.side):
                is_dry = piece.ammo == 0 and self.group.can_be_rearmed
                if (piece.kind is kind and is_dry) or (piece.is_blip and self.group.has_blips):
                    least = min(least, self._turns(route.for_piece(piece), kind))
        return least

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        if self.value(state) > atom.high:
            return TURN if side == self.group.side else 3 * TURN
        if side != self.group.side:
            return NEVER
        return self._travel(position_of(state), self.task, self.pieces_needed(state, atom))

    def cost_after(self, state: State, side: i64, atom: Atom, previous: Atom) -> i64:
        earlier = previous.fluent
        if not isinstance(earlier, Place) or earlier.group.side != side or not atom.has_floor():
            return super().cost_after(state, side, atom, previous)
        if self.cost(state, side, atom) >= NEVER and not atom.holds(state):
            return NEVER
        if earlier not in self._legs:
            walk = self.terrain.geometry.walk_from_all(squares_of(self.task.region))
            steps = min([int(walk[square]) for square in squares_of(earlier.task.region)] or [0])
            self._legs[earlier] = min([int(self._turns(steps * AP, kind)) for kind in self.group.kinds] or [0])
        return self._legs[earlier]

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        if side != self.group.side or not atom.has_floor() or not self.group.has_enemies:
            return CERTAIN
        if side == MARINES:
            travel = i64(0) if atom.holds(state) else min(self.cost(state, side, atom), 100 * TURN)
            return CERTAIN * ON_THE_MARCH // (ON_THE_MARCH + travel)
        chance = _PAST_THE_MARINES
        for _ in range(min(atom.low - max(self.value(state), 1), 20)):
            chance = chance * _ONE_MORE_STEALER // CERTAIN
        return chance

    def chance_to_wait(self, side: i64, atom: Atom, time: i64) -> i64:
        """Marines are no safer in a place that is not of their choosing than on the march."""
        is_exposed = side == MARINES and self.group.side == MARINES and self.group.has_enemies and atom.has_floor()
        return CERTAIN * ON_THE_MARCH // (ON_THE_MARCH + time) if is_exposed else CERTAIN

    def _earliest_arrival(self, atom: Atom) -> i64:
        """The `earliest_turn` of what must be done on the spot."""
        return earliest_arrival(self.group, self.terrain.geometry.walk_from_all(squares_of(self.task.region)), atom.low)

    def is_blocked(self, state: State, atom: Atom) -> bool:
        needed, way_in = self.pieces_needed(state, atom), self.way_in
        if self.group.in_play(position_of(state)) < needed or (self.lock is not None and not self.lock.holds(state)):
            return True
        return way_in is not None and way_in.is_shut(state, needed)


@final
class InRegion(Place):
    def __init__(self, number: i64, group: Group, region: vec[i64], name: str, terrain: Terrain) -> None:
        squares = squares_of(region)
        key = f"in {group.key} at {','.join([str(square) for square in squares])}"
        task = Task(number, STAND, region, group.selection, 1)
        super().__init__(key, min(group.most, len(squares)), ANYONE, group, task, terrain)
        self.name = name
        self.squares = squares

    def value(self, state: State) -> i64:
        found: i64 = 0
        for piece in position_of(state).force_of(self.group.side):
            if self.task.region[piece.square] and self.group.selection.takes(piece):
                found += 1
        return found

    def earliest_turn(self, atom: Atom) -> i64:
        return self._earliest_arrival(atom)

    def clause(self, atom: Atom) -> str:
        return f"{amount_of(atom, self.group)} {'are' if atom.is_plural() else 'is'} in {self.name}"

    def command(self, side: i64, atom: Atom) -> str:
        group = self.group
        if not atom.has_floor():
            whom = f"every {group.noun(False)}" if atom.high == 0 else f"all but {group.counted(atom.high)}"
            return f"keep {whom} out of {self.name}"
        if side != group.side:
            return f"let {group.counted(atom.low)} into {self.name}"
        if atom.low == 1 and self.task.is_for_anyone():
            return f"reach {self.name}"
        return f"get {group.counted(atom.low)} into {self.name}"


@final
class Exited(Place):
    def __init__(self, number: i64, group: Group, terrain: Terrain) -> None:
        exits = terrain.geometry.tables.exits
        most = group.most if len(squares_of(exits)) > 0 else i64(0)
        super().__init__(
            f"exited {group.key}", most, NOBODY, group, Task(number, LEAVE, exits, group.selection, 1), terrain
        )
        self.gradual = True

    def value(self, state: State) -> i64:
        return self.group.exited(position_of(state))

    def pieces_needed(self, state: State, atom: Atom) -> i64:
        return max(atom.low - self.value(state), 1)

    def earliest_turn(self, atom: Atom) -> i64:
        return self._earliest_arrival(atom)

    def clause(self, atom: Atom) -> str:
        return f"{amount_of(atom, self.group)} {'have' if atom.is_plural() else 'has'} left by an exit"

    def command(self, side: i64, atom: Atom) -> str:
        if not atom.has_floor():
            return f"let {amount_of(atom, self.group)} leave"
        return f"{'get' if side == MARINES else 'let'} {self.group.counted(atom.low)} out by an exit"


@final
class Burning(Place):
    """`group` is those who could set the region alight."""

    def __init__(self, number: i64, group: Group, region: vec[i64], name: str, terrain: Terrain, most: i64) -> None:
        key = f"burns {','.join([str(square) for square in squares_of(region)])}"
        super().__init__(key, most, ANYONE, group, Task(number, BURN, region, anyone(), 1), terrain)
        self.name = name

    def value(self, state: State) -> i64:
        return i64(overlaps(position_of(state).fires, self.task.region))

    def clause(self, atom: Atom) -> str:
        return f"{self.name} {'burns' if atom.has_floor() else 'is not burning'}"

    def command(self, side: i64, atom: Atom) -> str:
        return f"burn {self.name}" if atom.has_floor() else f"keep fire from {self.name}"


@final
class Blockaded(Place):
    """`first_number` and those after it, one for each square of the board, are for the tasks of its posts."""

    def __init__(self, first_number: i64, group: Group, test: EntriesGuarded, terrain: Terrain) -> None:
        task = Task(first_number, STAND, terrain.geometry.entry_squares, group.selection, 1)
        super().__init__(f"blockade {test.distance}", 1, ANYONE, group, task, terrain)
        self.test = test
        self._posts: dict[tuple[int, ...], list[Task]] = {}
        self._numbered: i64 = 0

    def value(self, state: State) -> i64:
        return i64(self.test.holds(state))

    def posts(self, position: Position) -> list[Task]:
        entries = position.tables.entries
        squares = tuple([int(entries[index].square) for index in range(len(entries)) if not position.shut[index]])
        if squares not in self._posts:
            self._posts[squares] = self._cover(list(squares))
        return self._posts[squares]

    def _cover(self, entries: list[int]) -> list[Task]:
        """Greedy set cover: a post for each group of entry points that one Marine can watch, the largest first."""
        board = self.terrain.geometry.board
        tasks: list[Task] = []
        while entries and len(tasks) < _MOST_POSTS:
            watched: list[list[int]] = [[] for _ in range(board.size)]
            for entry in entries:
                steps = board.steps_from(entry)
                for square in range(board.size):
                    if i64(steps[square]) <= self.test.distance:
                        watched[square].append(entry)
            most = max(watched, key=len)
            region = filled(board.size + 1, 0)
            for square in range(board.size):
                region[square] = i64(watched[square] == most)
            self._numbered += 1
            tasks.append(Task(self.task.number + self._numbered, STAND, region, self.group.selection, 1))
            entries = [entry for entry in entries if entry not in most]
        return tasks

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        position = position_of(state)
        if not atom.has_floor():
            return TURN
        posts = self.posts(position)
        if side == STEALERS or len(posts) > self.group.in_play(position):
            return NEVER
        return max([0] + [int(self._travel(position, post, 1)) for post in posts])

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        position, chance = position_of(state), super().chance(state, side, atom)
        if atom.has_floor() and not atom.holds(state):
            for _ in range((len(self.posts(position)) - 1) * min(position.blips_per_turn, 3)):
                chance = chance * _ONE_MORE_PARTY // CERTAIN
        return chance

    def clause(self, atom: Atom) -> str:
        which = "every open entry point has a" if atom.has_floor() else "an open entry point has no"
        return f"{which} Marine within {self.test.distance}"

    def command(self, side: i64, atom: Atom) -> str:
        if atom.has_floor():
            return f"get a Marine within {self.test.distance} of every open entry point"
        return "keep an entry point unwatched"
