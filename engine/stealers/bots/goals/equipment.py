"""The part of the planning domain that is about objects and locks."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, Change, at_least, at_most
from engine.core.runtime.triggers import AllHold, AnyHolds, Fails, RuleEffect, Test
from engine.stealers.bots.geometry import filled, overlaps, squares_of
from engine.stealers.bots.goals.access import Gate
from engine.stealers.bots.goals.locks import DoorOpen, Unlocked
from engine.stealers.bots.goals.objects import AboutObject, Damaged, OnBoard, Whereabouts
from engine.stealers.bots.obstacles import Terrain
from engine.stealers.bots.roster import Roster
from engine.stealers.rules.board import CLOSED_DOOR, LOCKED, LOCKED_EXIT, NONE
from engine.stealers.rules.equipment_triggers import (
    ANY_STATUS,
    HARMED,
    LockDoor,
    ObjectIs,
    PlaceObject,
    RemoveObject,
)
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import DESTROYED, EXITED, LOOSE
from engine.stealers.rules.tables import Kind
from engine.stealers.rules.triggers import LockExits


def leaves_of(test: Test) -> list[Test]:
    if isinstance(test, (AllHold, AnyHolds)):
        return [leaf for part in test.tests for leaf in leaves_of(part)]
    return leaves_of(test.test) if isinstance(test, Fails) else [test]


def _are_at_odds(one: ObjectIs, other: ObjectIs) -> bool:
    if one.status != other.status and (
        EXITED in (one.status, other.status) or ANY_STATUS not in (one.status, other.status)
    ):
        return True
    return len(one.region) > 0 and len(other.region) > 0 and not overlaps(squares_of(one.region), other.region)


@final
class Equipment:
    """`names` has the name of each region, under its squares. Its fluents' tasks are numbered from `first_number`."""

    def __init__(self, roster: Roster, terrain: Terrain, names: dict[tuple[int, ...], str], first_number: i64) -> None:
        self.roster = roster
        self.tables = roster.tables
        self.terrain = terrain
        self.names = names
        self._first_number = first_number
        self._fluents: dict[str, AboutObject] = {}
        self.exits = squares_of(self.tables.exits)
        for rules in self.tables.triggers.by_moment:  # an effect must know them all
            for rule in rules:
                for test in leaves_of(rule.test):
                    if isinstance(test, ObjectIs):
                        self.formula(test)

    def _known(self, fluent: AboutObject) -> Test:
        return at_least(self._fluents.setdefault(fluent.key, fluent), 1)

    def formula(self, test: ObjectIs) -> Test:
        roster, terrain, region = self.roster, self.terrain, test.region
        if test.status == HARMED and len(region) > 0:
            harmed, there = ObjectIs(test.number, HARMED, vec[i64]()), ObjectIs(test.number, ANY_STATUS, region)
            return AllHold([self.formula(harmed), self.formula(there)])
        if len(region) > 0 and test.status in (DESTROYED, EXITED):
            return AnyHolds([])
        if test.status in (HARMED, DESTROYED):
            return self._known(Damaged(test, roster, terrain))
        if test.status == ANY_STATUS and len(region) == 0:
            return AllHold([])
        name = self.names.get(tuple([int(square) for square in squares_of(region)]), "?")
        number = self._first_number + 2 * len(self._fluents)
        return self._known(Whereabouts(number, test, f"in “{name}”" if len(region) > 0 else "", roster, terrain))

    def ruled_out_by(self, fluent: Whereabouts) -> list[Atom]:
        """An object has one state and one place."""
        own = fluent.test
        others = [each for each in self._fluents.values() if isinstance(each, Whereabouts)]
        return [at_most(each, 0) for each in others if each.test.number == own.number and _are_at_odds(own, each.test)]

    def on_board(self, number: i64) -> OnBoard:
        return OnBoard(number, self.roster, self.terrain)

    def changes(self, effect: RuleEffect) -> list[Change]:
        if isinstance(effect, LockDoor):
            return [Change(Unlocked(self.tables, effect.door, LOCKED), i64(not effect.locks), False)]
        if isinstance(effect, LockExits):
            squares = [square for square in self.exits if effect.square in (NONE, square)]
            return [Change(Unlocked(self.tables, each, LOCKED_EXIT), i64(not effect.locks), False) for each in squares]
        if isinstance(effect, PlaceObject):
            return self._relocation(effect.number, effect.square)
        return self._relocation(effect.number, NONE) if isinstance(effect, RemoveObject) else []

    def _relocation(self, number: i64, square: i64) -> list[Change]:
        """To lie loose on the square, or with `NONE` to be removed, which undoes no exit and no harm."""
        changes = [Change(self.on_board(number), i64(square != NONE), False)]
        for fluent in self._fluents.values():
            if fluent.rules.number != number:
                continue
            if isinstance(fluent, Whereabouts) and (square != NONE or fluent.test.status != EXITED):
                changes.append(Change(fluent, fluent.value_if(LOOSE, square), False))
            elif isinstance(fluent, Damaged) and square != NONE:
                changes.append(Change(fluent, 0, False))
        return changes

    def haunts(self, fluent: AboutObject) -> vec[i64]:
        """The region in which its object may be found, before a Marine has moved it."""
        thing, region = fluent.rules, filled(self.tables.board.size + 1, 0)
        for square in range(self.tables.board.size):
            region[square] = i64(thing.wanders > 0 or square == thing.square or square in fluent.places)
        return region

    def an_exit_is_open(self) -> Test:
        if not any(square in self.terrain.lockable for square in self.exits):
            return AllHold([])
        return AnyHolds([at_least(Unlocked(self.tables, square, LOCKED_EXIT), 1) for square in self.exits])

    def _could_break_a_door(self, kind: Kind) -> bool:
        """By any means that the rules allow. `Terrain.can_break_doors` counts only those that the bots try."""
        armoury, second = self.terrain.armoury, kind.second_weapon
        for weapon in [kind.weapon] if second is None else [kind.weapon, second]:
            odds = armoury.with_weapon(kind, weapon, None)
            if weapon.shoots and (odds.shots_miss(ONE, 0) < ONE or odds.full_auto > 0):
                return True
        return not kind.is_blip and (armoury.odds[kind.number].breaks_door > 0 or kind.psi > 0)

    def gates(self, side: i64) -> list[Gate]:
        """The locked doors and blocking objects that no piece can break, or none of this side while a trigger helps."""
        tables, terrain = self.tables, self.terrain
        gates: list[Gate] = []
        doors = sorted({door for door in terrain.lockable if door in tables.board.doors})
        breakers = [kind.side for kind in self.roster.kinds if doors and self._could_break_a_door(kind)]
        for door in doors if side not in breakers else []:
            if not breakers or door in terrain.unlockable_doors or door in terrain.switched_doors:
                is_open = DoorOpen(door, tables.board.places[door], not tables.board.cells[door] & CLOSED_DOOR)
                opener = AnyHolds([at_least(Unlocked(tables, door, LOCKED), 1), at_least(is_open, 1)])
                gates.append(Gate(vec[i64]([door]), opener))
        for thing in tables.objects:
            stays = thing.hits == 0 and thing.wanders == 0 and not thing.carried and thing.square != NONE
            is_placed = any(
                isinstance(effect, PlaceObject) and effect.number == thing.number for effect in self.roster.effects
            )
            if thing.blocks and stays and thing.number in terrain.removable and not is_placed:
                gates.append(Gate(vec[i64]([thing.square]), at_most(self.on_board(thing.number), 0)))
        return gates
