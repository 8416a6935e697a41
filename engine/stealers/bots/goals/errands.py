"""Fluents that one piece brings about by an action in a place: using a console, or whatever a trigger watches for."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, NEVER, TURN, Atom, Fluent
from engine.core.runtime.state import State
from engine.stealers.bots.geometry import Geometry, squares_of
from engine.stealers.bots.goals.forces import position_of
from engine.stealers.bots.goals.objects import can_be_carried
from engine.stealers.bots.goals.places import Place
from engine.stealers.bots.obstacles import Terrain
from engine.stealers.bots.roster import Group
from engine.stealers.bots.routes import points_of
from engine.stealers.bots.tasks import ACT, LEAVE, Task
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.directions import DIRECTIONS
from engine.stealers.rules.equipment_triggers import ActionTaken
from engine.stealers.rules.tables import Console, Kind, Tables, Weapon

_FACES: Final[i64] = 6


def acting(number: i64, verb: i64, region: vec[i64], group: Group) -> Task:
    task = Task(number, ACT, region, group.selection, 1)
    task.verb = verb
    return task


def _is_open_to(verb: i64, weapon: Weapon) -> bool:
    if verb == moves.FLAME or verb == moves.SELF_DESTRUCT:
        return weapon.burns if verb == moves.FLAME else weapon.self_destruct
    if verb == moves.SHOOT or verb == moves.FULL_AUTO:
        return weapon.shoots if verb == moves.SHOOT else weapon.full_auto
    return weapon.overwatch if verb == moves.OVERWATCH else verb != moves.RELOAD or weapon.reloads > 0


def _can_take(verb: i64, kind: Kind) -> bool:
    second = kind.second_weapon
    if second is None:
        return verb != moves.SWITCH and _is_open_to(verb, kind.weapon)
    return _is_open_to(verb, kind.weapon) or _is_open_to(verb, second)


def _is_in_the_game(verb: i64, tables: Tables) -> bool:
    if verb in (moves.TAKE, moves.DROP, moves.HAND):
        return any(can_be_carried(thing) for thing in tables.objects)
    return verb != moves.GUARD or tables.numbers.has_guard


def _where_possible(verb: i64, region: vec[i64], geometry: Geometry) -> vec[i64]:
    """The part of the region that has the exit, door, ladder or console that the action needs."""
    board, tables, squares = geometry.board, geometry.tables, region[:]
    for square in squares_of(region):
        if verb == moves.EXIT:
            squares[square] = tables.exits[square]
        elif verb == moves.DOOR:
            squares[square] = i64(any(board.beside(square, way) in board.doors for way in range(DIRECTIONS)))
        elif verb == moves.CLIMB:
            squares[square] = i64(board.ladders[square] != NONE)
        elif verb == moves.USE:
            squares[square] = i64(any(console.square == square for console in tables.consoles))
    return squares


@final
class ConsoleUsed(Place):
    """It holds only for the moment of the use, which no plan sees."""

    def __init__(self, number: i64, group: Group, console: Console, terrain: Terrain) -> None:
        task = acting(number, moves.USE, terrain.geometry.region_at(console.square), group)
        task.unfit = [kind for kind in group.kinds if console.ap > points_of(terrain.geometry, kind)]
        super().__init__(f"console {console.square} {console.number}", 1, ANYONE, group, task, terrain)
        self.is_an_action = True
        self.console = console
        self.place = terrain.geometry.board.places[console.square]

    def value(self, state: State) -> i64:
        return 0

    def earliest_turn(self, atom: Atom) -> i64:
        return self._earliest_arrival(atom)

    def clause(self, atom: Atom) -> str:
        return f"the console at {self.place} is {'used' if atom.has_floor() else 'not used'}"

    def command(self, side: i64, atom: Atom) -> str:
        return f"use the console at {self.place}" if atom.has_floor() else f"leave the console at {self.place} alone"


@final
class Acted(Place):
    """A piece of `group` has just taken an action in the region. `where` names that, unless it is everywhere."""

    def __init__(
        self, number: i64, group: Group, test: ActionTaken, region: vec[i64], where: str, terrain: Terrain
    ) -> None:
        task = acting(number, test.verb, _where_possible(test.verb, region, terrain.geometry), group)
        task.purpose = LEAVE if test.verb == moves.EXIT else ACT
        task.unfit = [kind for kind in group.kinds if not _can_take(test.verb, kind)]
        key = f"action {test.verb} by {group.key} at {','.join([str(square) for square in squares_of(region)])}"
        is_possible = len(task.unfit) < len(group.kinds) and _is_in_the_game(test.verb, terrain.geometry.tables)
        super().__init__(key, i64(is_possible), ANYONE, group, task, terrain)
        self.is_an_action = True
        self.test = test
        self.words = f"the action “{moves.ACTIONS[test.verb].name}”{where}"

    def value(self, state: State) -> i64:
        return 0

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        return max(self._travel(position_of(state), self.task, 1), TURN // 2) if side == self.group.side else NEVER

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        """It may need a target, which no plan provides."""
        return super().chance(state, side, atom) // 2 if atom.has_floor() else CERTAIN

    def clause(self, atom: Atom) -> str:
        return f"{self.group.counted(1)} {'takes' if atom.has_floor() else 'does not take'} {self.words}"

    def command(self, side: i64, atom: Atom) -> str:
        return f"take {self.words}" if atom.has_floor() and side == self.group.side else super().command(side, atom)


@final
class Luck(Fluent):
    """A die that a trigger rolls. Plans take it that it comes up, at a cost in time and in chance."""

    def __init__(self, number: i64, low: i64, high: i64) -> None:
        super().__init__(f"die {number}", 0, 1, ANYONE, ANYONE)
        self.faces: i64 = max(min(high, _FACES) - max(low, 1) + 1, 0)
        self.odds = CERTAIN * self.faces // _FACES

    def value(self, state: State) -> i64:
        return i64(self.faces > 0)

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        return TURN // 2 if self.chance(state, side, atom) > 0 else NEVER

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        """In two tries."""
        misses = _FACES - self.faces if atom.has_floor() else self.faces
        return CERTAIN - CERTAIN * misses * misses // (_FACES * _FACES)

    def clause(self, atom: Atom) -> str:
        return f"a die comes up {'right' if atom.has_floor() else 'wrong'}"
