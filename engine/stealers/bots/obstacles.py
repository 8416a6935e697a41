"""What routes must go round or break: traps, doors that cannot be worked, objects, and enemies that never move."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.armoury import Armoury
from engine.stealers.bots.geometry import Geometry, filled
from engine.stealers.bots.roster import Roster
from engine.stealers.bots.routes import AP, UNREACHABLE, VARIANTS, Route, plan_route, points_of
from engine.stealers.bots.tasks import BURN, PURPOSES, Task, Trap
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR, DOOR, LOCKED, LOCKED_EXIT, NONE, PIECE
from engine.stealers.rules.directions import FACINGS
from engine.stealers.rules.equipment_triggers import LockDoor, PlaceObject, RemoveObject
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import LOOSE, Object, Piece, Position
from engine.stealers.rules.tables import ENDLESS, MARINES, STEALERS, Kind
from engine.stealers.rules.triggers import LockExits, WorkDoor

_MOST_KINDS: Final[i64] = 1 << 16
_MOST_BOOKS: Final = 64
_RECENT_ROUTES: Final[i64] = 251
_LIFE: Final[i64] = 30 * AP  # the detour that is worth as much as a certain death
_BESIDE_A_GUARD: Final[i64] = 2 * AP


def can_walk(kind: Kind) -> bool:
    """On its own AP."""
    for cost in kind.step_costs:
        if cost <= kind.ap:
            return True
    return False


def can_work_doors(geometry: Geometry, kind: Kind) -> bool:
    return geometry.tables.numbers.door <= points_of(geometry, kind)


def _tries(cost: i64, chance: i64) -> i64:
    """The AP that it takes on average to succeed once."""
    return cost * AP * ONE // chance if chance > 0 else UNREACHABLE


@final
class RouteBook:
    """The routes for one set of obstacles. `cells` has the doors, and `guards` are the enemies that never move."""

    def __init__(
        self, geometry: Geometry, armoury: Armoury, cells: vec[i64], traps: list[Trap], guards: list[Piece]
    ) -> None:
        self.geometry = geometry
        self.armoury = armoury
        self.odds = armoury.odds
        self.crates: list[Object] = []  # the objects that block
        self.barriers = vec[i64]()  # their squares, and those of the doors that are closed and locked
        self.cells = cells
        self.traps = traps
        self.guards = guards
        self._routes: dict[int, Route] = {}
        # A direct-mapped cache, since a look-up in the dictionary must first make an object of the key.
        self._recent: Final = vec[Route | None]([None] * _RECENT_ROUTES)
        self._recent_keys: Final = filled(_RECENT_ROUTES, 0)

    def route(self, task: Task, kind: Kind, variant: i64, for_runner: bool) -> Route:
        differs = for_runner and task.purpose == BURN
        goal = task.number * PURPOSES + task.purpose
        key = ((goal * _MOST_KINDS + kind.number) * VARIANTS + variant) * 2 + i64(differs)
        slot = key % _RECENT_ROUTES
        route = self._recent[slot]
        if route is not None and self._recent_keys[slot] == key:
            return route
        route = self._routes.get(key)
        if route is None:
            route = Route(self.geometry, kind, self._tolls(kind), self.cells)
            route.has_barriers = len(self.barriers) > 0
            plan_route(route, task, variant, differs)
            self._routes[key] = route
        self._recent[slot], self._recent_keys[slot] = route, key
        return route

    def _shooting(self, kind: Kind) -> i64:
        weapon = kind.weapon
        return (
            _tries(weapon.ap, ONE - self.odds[kind.number].miss) if weapon.shoots and weapon.ammo > 0 else UNREACHABLE
        )

    def door_toll(self, kind: Kind) -> i64:
        numbers = self.geometry.tables.numbers
        if can_work_doors(self.geometry, kind):
            return numbers.door * AP
        if kind.is_blip:
            return UNREACHABLE
        return self.breaking_toll(kind)

    def breaking_toll(self, kind: Kind) -> i64:
        """A door."""
        attack = max(self.geometry.tables.numbers.attack, 1)
        return min(self._shooting(kind), _tries(attack, self.odds[kind.number].breaks_door))

    def barrier_toll(self, kind: Kind, square: i64) -> i64:
        """The AP that it takes to break what bars the square. A blip would convert first."""
        tables = self.geometry.tables
        if kind.is_ambush:
            return UNREACHABLE
        kind = tables.hidden if kind.is_blip else kind
        toll = self.breaking_toll(kind) if self.cells[square] & LOCKED else i64(0)
        for crate in self.crates:
            if crate.square == square:
                toll += _tries(max(tables.numbers.attack, 1) * crate.hits, self.armoury.hits(kind, crate.rules))
        return min(toll, UNREACHABLE)

    def _guard_toll(self, kind: Kind, guard: Kind) -> i64:
        if kind.weapon.burns and kind.weapon.ammo != ENDLESS:
            return 3 * kind.weapon.ap * AP
        wins = self.odds[kind.number].attacks_kill(guard.number, 1, True)
        loses = self.odds[guard.number].attacks_kill(kind.number, 1, True)
        fighting = _tries(self.geometry.tables.numbers.attack, wins) + _LIFE * loses // max(wins + loses, 1)
        return min(self._shooting(kind), fighting)

    def _tolls(self, kind: Kind) -> vec[i64]:
        board = self.geometry.board
        tolls = filled(board.size + 1, 0)
        door_toll = self.door_toll(kind)
        for door in board.doors:
            if self.cells[door] & DOOR == CLOSED_DOOR:
                tolls[door] = door_toll
        for square in self.barriers:
            tolls[square] = self.barrier_toll(kind, square)
        for guard in self.guards:
            tolls[guard.square] += self._guard_toll(kind, guard.kind)
            for facing in range(i64(0) if kind.weapon.shoots else FACINGS):
                tolls[board.ahead(guard.square, facing)] += _BESIDE_A_GUARD
        for trap in self.traps:
            if trap.selection.takes_kind(kind.side, kind.number):
                for square in trap.squares:
                    tolls[square] = UNREACHABLE
        return tolls


@final
class Terrain:
    """A mission's route books. Most missions need only the first."""

    def __init__(self, geometry: Geometry, roster: Roster) -> None:
        tables = geometry.tables
        armoury = Armoury(tables)
        self.geometry = geometry
        self.roster = roster
        self.armoury = armoury
        self.odds = armoury.odds
        self.plain = RouteBook(geometry, armoury, tables.board.cells, [], [])
        self.has_locks = vec[i64]([0, 0])  # for each side, whether a kind of its cannot work doors
        self.has_guards = False
        for kind in roster.kinds:
            self.has_locks[kind.side] |= i64(not can_work_doors(geometry, kind))
            self.has_guards = self.has_guards or (kind.side == STEALERS and not can_walk(kind))
        self.switched_doors = [
            effect.door for effect in roster.effects if isinstance(effect, WorkDoor) and not effect.closes
        ]
        self.unlockable_doors = [
            effect.door for effect in roster.effects if isinstance(effect, LockDoor) and not effect.locks
        ]
        # The doors and exits that are ever locked.
        self.lockable: list[i64] = [effect.door for effect in roster.effects if isinstance(effect, LockDoor)]
        self.lockable += [door for door in tables.locked]  # noqa: C416
        if len(tables.locked_exits) > 0 or any(isinstance(effect, LockExits) for effect in roster.effects):
            self.lockable += [square for square in range(tables.board.size) if tables.exits[square]]
        self.has_barriers: bool = tables.has_blockers or len(self.lockable) > 0
        self.ladders = vec[i64]([square for square in range(tables.board.size) if tables.board.ladders[square] != NONE])
        self.removable = [effect.number for effect in roster.effects if isinstance(effect, (RemoveObject, PlaceObject))]
        self._books: dict[tuple[int, ...], RouteBook] = {}

    def can_break_doors(self, kind: Kind) -> bool:
        return self.plain.breaking_toll(kind) < UNREACHABLE

    def book(self, position: Position, side: i64, traps: list[Trap], as_if_unlocked: bool = False) -> RouteBook:
        """`as_if_unlocked` takes as open every way that a trigger can open."""
        heeds_guards = self.has_guards and side == MARINES
        if (
            len(traps) == 0
            and not self.has_locks[side]
            and not heeds_guards
            and not self.has_barriers
            and len(self.ladders) == 0
        ):
            return self.plain
        cells = position.board.cells[:]
        if self.has_locks[side]:
            for door in position.board.doors:
                cells[door] = i64(0) if as_if_unlocked and door in self.switched_doors else position.cells[door] & DOOR
        for square in self.lockable:
            locks = position.cells[square] & (i64(0) if as_if_unlocked else LOCKED_EXIT)
            is_barred = position.holds(square, LOCKED) and position.holds(square, CLOSED_DOOR)
            if is_barred and not (
                as_if_unlocked and (square in self.unlockable_doors or square in self.switched_doors)
            ):
                cells[square] = LOCKED | CLOSED_DOOR
            cells[square] |= locks
        guards = [piece for piece in position.swarm if heeds_guards and not can_walk(piece.kind)]
        key = [int(cells[door] & CLOSED_DOOR) for door in position.board.doors] + [int(trap.number) for trap in traps]
        key += [int(cells[square]) for square in self.lockable]
        key += [int(-1 - piece.square * _MOST_KINDS - piece.kind.number) for piece in guards]
        crates = [
            thing
            for thing in position.objects
            if thing.status == LOOSE
            and thing.rules.blocks
            and not (as_if_unlocked and thing.rules.number in self.removable)
        ]
        for square in self.ladders:
            if position.holds(square, PIECE) and position.piece_on(square).side != side:
                cells[square] |= PIECE
                key.append(int(2 * UNREACHABLE + square))
        for crate in crates:
            cells[crate.square] |= BLOCKED
            key += [int(UNREACHABLE + crate.rules.number), int(crate.square), int(crate.hits)]
        book = self._books.get(tuple(key))
        if book is None:
            if len(self._books) == _MOST_BOOKS:
                self._books.clear()
            book = RouteBook(self.geometry, self.armoury, cells, traps, [guard.clone() for guard in guards])
            book.crates = [crate.clone() for crate in crates]
            book.barriers = vec[i64]([square for square in range(len(cells)) if cells[square] & (BLOCKED | LOCKED)])
            self._books[tuple(key)] = book
        return book
