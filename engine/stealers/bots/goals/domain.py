"""Stealers as a planning domain: each condition and effect in fluents, and what must come before what."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, TURN, Atom, Change, Fluent, at_least, at_most
from engine.core.goals.runtime.domain import ANY_TIME, MID_TURN, SET_UP, TURN_END, TURN_START, Domain, Ending, Victims
from engine.core.goals.runtime.situations import KILLS, Goals, deadliness
from engine.core.runtime.state import State
from engine.core.runtime.triggers import UNBOUNDED, AllHold, AnyHolds, Fails, RuleEffect, Test
from engine.stealers.bots.armoury import burner_of
from engine.stealers.bots.geometry import filled, overlaps, passes_a_door, squares_of
from engine.stealers.bots.goals.access import Access, Gate
from engine.stealers.bots.goals.equipment import Equipment
from engine.stealers.bots.goals.errands import Acted, ConsoleUsed, Luck
from engine.stealers.bots.goals.forces import BlipsToCome, Brought, Casualties, Dead, Kills, Living, OtherCount
from engine.stealers.bots.goals.locks import DoorOpen
from engine.stealers.bots.goals.objects import AboutObject, Damaged, Whereabouts
from engine.stealers.bots.goals.places import Blockaded, Burning, Exited, InRegion, Place, WayIn
from engine.stealers.bots.obstacles import Terrain, can_walk
from engine.stealers.bots.roster import Group, Roster
from engine.stealers.bots.routes import UNREACHABLE
from engine.stealers.bots.tasks import LEAVE
from engine.stealers.rules import triggers as run
from engine.stealers.rules.board import CLOSED_DOOR, NONE
from engine.stealers.rules.consoles import DieRoll, InUse
from engine.stealers.rules.equipment_triggers import ActionTaken, KillPieces, ObjectIs
from engine.stealers.rules.narration import singled_out
from engine.stealers.rules.position import EXITED
from engine.stealers.rules.tables import MARINES, STEALERS, Kind, Recruit

# After so long, a side has half the chance to be still in the game.
_MARINES_LAST: Final[i64] = 8 * TURN
_STEALERS_LAST: Final[i64] = 12 * TURN
_UNOPPOSED: Final[i64] = 100 * TURN

_ALARM: Final = Victims(MARINES, AllHold([]), has_place=False, die=False, is_an_alarm=True)

_NUMBERS_A_FLUENT: Final[i64] = 1 << 12  # for its tasks
_OBJECTS_NUMBERS: Final[i64] = 1 << 28  # past those of any place
_PREDICATES: Final = {
    int(run.ON_BOARD): "on the board",
    int(run.LURKING): "lurking",
    int(run.DEAD): "dead",
    int(run.ON_BOARD | run.LURKING | run.EXITED): "alive",
}


@final
class DeadlyPlace:
    """As soon as one of `group` steps on these squares it dies, or its side loses, unless `is_safe` holds."""

    def __init__(self, group: Group, squares: vec[i64], is_safe: Test) -> None:
        self.group = group
        self.squares = squares
        self.is_safe = is_safe


def deadly_places(goals: Goals) -> list[DeadlyPlace]:
    """They bar the way as locked doors do, but show only once the triggers are in normal form."""
    found: list[DeadlyPlace] = []
    for goal in goals.task.goals + [each for each in goals.task.killers if deadliness(each) == KILLS]:
        lasts = goal.timing == ANY_TIME and goal.first_turn <= 1 and goal.last_turn >= goals.task.last_turn
        if lasts and len(goal.played) == 1:
            atom = goal.played[0]
            place = atom.fluent
            if isinstance(place, InRegion) and atom.low == 1 and goal.winner != place.group.side:
                armed: list[Test] = [other for other in goal.atoms if other is not atom]
                found.append(DeadlyPlace(place.group, place.squares, Fails(AllHold(armed))))
    return found


@final
class StealersDomain(Domain):
    """`names` has the name of each region, under its squares."""

    def __init__(
        self, roster: Roster, terrain: Terrain, names: dict[tuple[int, ...], str], deadly: list[DeadlyPlace]
    ) -> None:
        tables = roster.tables
        timings: list[int] = [SET_UP, TURN_START, ANY_TIME, MID_TURN, TURN_END, ANY_TIME]
        super().__init__(tables.triggers, timings, tables.numbers.turn_limit, tables.numbers.at_turn_limit)
        self.has_deployment = roster.has_stealers and any(len(recruit.zone) > 1 for recruit in tables.recruits)
        self.tables = tables
        self.roster = roster
        self.terrain = terrain
        self.names = names
        self.deadly = deadly
        self._places: dict[str, Place] = {}
        self._dice: dict[Test, Luck] = {}
        self.equipment = Equipment(roster, terrain, names, _OBJECTS_NUMBERS)
        self._has_killers = any(isinstance(effect, KillPieces) for effect in roster.effects)
        self._accesses: dict[str, Access] = {}

    def formula(self, test: Test) -> Test:
        if isinstance(test, run.PieceCount):
            return self._count(test)
        if isinstance(test, run.KillCount):
            swarm = self.roster.group(STEALERS, NONE, False)
            kills: Casualties = Dead(swarm, self.terrain)
            if swarm.has_blips:
                kills = Kills(swarm, self.terrain, self.roster.most_kills())
            return Atom(kills, test.low, test.high)
        if isinstance(test, run.BlipsLeft):
            return Atom(BlipsToCome(self.roster), test.low, test.high)
        if isinstance(test, run.RegionBurns):
            return at_least(self._burning(test.region), 1)
        if isinstance(test, run.EntriesGuarded):
            return at_least(self._place(Blockaded(self._number(), self._squad(), test, self.terrain)), 1)
        if isinstance(test, ObjectIs):
            return self.equipment.formula(test)
        if isinstance(test, InUse):
            users = self.roster.group(test.console.side, NONE, False)
            return at_least(self._place(ConsoleUsed(self._number(), users, test.console, self.terrain)), 1)
        if isinstance(test, ActionTaken):
            return self._action(test)
        assert isinstance(test, DieRoll)
        return at_least(self._dice.setdefault(test, Luck(len(self._dice), test.low, test.high)), 1)

    def _action(self, test: ActionTaken) -> Test:
        selection, is_placed = test.selection, len(test.region) > 0
        region, where = (test.region, f" in {self._name(test.region)}") if is_placed else (self._everywhere(), "")
        groups = [
            self.roster.group(side, selection.kind, False)
            for side in (MARINES, STEALERS)
            if selection.side in (NONE, side)
        ]
        acts = [Acted(self._number(), group, test, region, where, self.terrain) for group in groups if group.kinds]
        return AnyHolds([at_least(self._place(act), 1) for act in acts])

    def consoles(self) -> list[ConsoleUsed]:
        """Once the triggers have been read."""
        return [place for place in self._places.values() if isinstance(place, ConsoleUsed)]

    def _squad(self) -> Group:
        return self.roster.group(MARINES, NONE, False)

    def _number(self) -> i64:
        return (len(self._places) + 1) * _NUMBERS_A_FLUENT

    def _place(self, place: Place) -> Place:
        return self._places.setdefault(place.key, place)

    def _name(self, region: vec[i64]) -> str:
        return f"“{self.names.get(tuple([int(square) for square in squares_of(region)]), '?')}”"

    def _exited(self, group: Group) -> Place:
        return self._place(Exited(self._number(), group, self.terrain))

    def _burning(self, region: vec[i64]) -> Place:
        burners = [kind for kind in self.roster.kinds if burner_of(kind).burns]
        side = STEALERS if burners and MARINES not in [kind.side for kind in burners] else MARINES
        group = self.roster.group(
            side, burners[0].number if len(burners) == 1 else NONE, not any(_has_spare(kind) for kind in burners)
        )
        flamers = [kind for kind in self.roster.kinds if burner_of(kind).burns or kind.weapon.self_destruct]
        can_burn = any(
            self.roster.group(kind.side, kind.number, True).can_shoot() or _has_spare(kind) for kind in flamers
        )
        most = i64(can_burn and len(squares_of(region)) > 0)
        return self._place(Burning(self._number(), group, region, self._name(region), self.terrain, most))

    def _count(self, count: run.PieceCount) -> Test:
        selection, where = count.selection, count.where
        side = selection.side if selection.kind == NONE else self.tables.kinds[selection.kind].side
        if side == NONE and (where == run.EXITED or not self.roster.has_stealers):
            side = MARINES
        is_marines = side == MARINES
        if (
            selection.side not in (NONE, side)
            or (where == run.EXITED and not is_marines)
            or (where == run.LURKING and is_marines)
        ):
            return AllHold([]) if count.low <= 0 and count.high >= 0 else AnyHolds([])
        if side == NONE:
            return self._either_side(count)
        group = self.roster.group(side, selection.kind, selection.armed, selection.squad, selection.name)
        if len(selection.region) > 0:
            return Atom(self._in_region(group, selection.region), count.low, count.high)
        if where == run.EXITED:
            return Atom(self._exited(group), count.low, count.high)
        if where == run.DEAD:
            return Atom(Dead(group, self.terrain), count.low, count.high)
        lurks = group.has_blips or any(each.entry != NONE for each in group.recruits + group.arrivals)
        if where == run.LURKING or (where == run.ON_BOARD and lurks and count.high > 0):
            return self._other(count, group.noun(True))
        if where == run.ON_BOARD and lurks:
            return Atom(self._in_region(group, self._everywhere()), count.low, count.high)
        return self._living(group, where != run.ON_BOARD, count.low, count.high)

    def _everywhere(self) -> vec[i64]:
        region = filled(self.tables.board.size + 1, 1)
        region[self.tables.board.wall] = 0
        return region

    def _in_region(self, group: Group, region: vec[i64]) -> Place:
        name = "play" if len(squares_of(region)) == self.tables.board.size else self._name(region)
        return self._place(InRegion(self._number(), group, region, name, self.terrain))

    def _either_side(self, count: run.PieceCount) -> Test:
        """Whether any piece or none is somewhere can be asked of each side in turn."""
        selection = count.selection
        if count.high != 0 and (count.low != 1 or count.high != UNBOUNDED):
            return self._other(count, singled_out("pieces", selection.squad, selection.name))
        parts: list[Test] = []
        for side in (MARINES, STEALERS):
            half = run.Selection(side, NONE, selection.armed, selection.region, selection.squad, selection.name)
            part = run.PieceCount(half, count.where)
            part.low, part.high = count.low, count.high
            parts.append(self._count(part))
        return AllHold(parts) if count.high == 0 else AnyHolds(parts)

    def _other(self, count: run.PieceCount, noun: str) -> Atom:
        selection = count.selection
        in_region = len(selection.region) > 0
        predicate = f"in {self._name(selection.region)}" if in_region else _PREDICATES[count.where]
        return Atom(
            OtherCount(f"other {noun} {selection.armed} {predicate}", count, noun, predicate), count.low, count.high
        )

    def _living(self, group: Group, counts_exited: bool, low: i64, high: i64) -> Atom:
        """The survivors of a group that never grows are counted by its dead, so that both wordings agree."""
        can_leave = group.side == MARINES and len(squares_of(self.tables.exits)) > 0
        if group.is_fixed and not group.selection.armed and (counts_exited or not can_leave):
            return Atom(Dead(group, self.terrain), max(group.most - high, -UNBOUNDED), min(group.most - low, UNBOUNDED))
        living = Living(group, self.terrain, counts_exited or not can_leave)
        if not living.counts_exited:
            living.way_out = self._exited(group)
        return Atom(living, low, high)

    def endings(self) -> list[Ending]:
        return [Ending("wiped-out", STEALERS, self._living(self._squad(), False, 0, 0))]

    def changes(self, effect: RuleEffect) -> list[Change]:
        if isinstance(effect, run.WorkDoor):
            return [Change(self._door(effect.door), i64(not effect.closes), False)]
        if isinstance(effect, run.Arrive):
            groups = self._groups_of(effect.recruit, False) + self._groups_of(effect.recruit, True)
            fluents: list[Fluent] = [Brought(group) for group in groups if not group.selection.armed]
            fluents += [living for group in groups for living in self._headcounts(group)]
            return [Change(fluent, effect.count, True) for fluent in _distinct(fluents)]
        if isinstance(effect, run.Rearm) and effect.ammo > 0:
            kinds = [kind for kind in self.roster.kinds if effect.selection.takes_kind(kind.side, kind.number)]
            groups = [group for kind in kinds for group in self._groups_with(kind.side, kind.number, True)]
            for recruit in self.tables.recruits + [arrival.recruit for arrival in self.roster.arrivals]:
                if recruit.kind in kinds and (recruit.squad or recruit.name):
                    groups += self._groups_of(recruit, True)
            armed: list[Fluent] = [
                each for group in groups if group.selection.armed for each in self._headcounts(group)
            ]
            return [Change(fluent, min(fluent.most, len(self.tables.recruits)), True) for fluent in _distinct(armed)]
        return self._deaths(effect.selection) if isinstance(effect, KillPieces) else self.equipment.changes(effect)

    def victims(self, effect: RuleEffect) -> list[Victims]:
        if not isinstance(effect, KillPieces):
            return [_ALARM] if self._brings_stealers(effect) else []
        doomed = effect.selection
        groups = [
            self.roster.group(side, doomed.kind, False) for side in (MARINES, STEALERS) if doomed.side in (NONE, side)
        ]
        return [
            Victims(group.side, at_least(self._in_region(group, doomed.region), 1), True)
            for group in groups
            if group.kinds
        ]

    def _brings_stealers(self, effect: RuleEffect) -> bool:
        if isinstance(effect, run.ChangeBlipsPerTurn):
            return effect.amount > (i64(0) if effect.adds else self.tables.numbers.blips_per_turn)
        if isinstance(effect, run.Arrive):
            return effect.recruit.kind.side == STEALERS
        return isinstance(effect, run.ShutEntry) and not effect.shut

    def _deaths(self, doomed: run.Selection) -> list[Change]:
        """Of the pieces that start in the region and cannot leave it."""
        victims = [
            recruit
            for recruit in self.tables.recruits
            if recruit.square != NONE and doomed.region[recruit.square] and not can_walk(recruit.kind)
            if doomed.takes_kind(recruit.kind.side, recruit.kind.number)
        ]
        groups = [group for victim in victims for group in dict.fromkeys(self._groups_of(victim, False))]
        return [Change(Dead(group, self.terrain), groups.count(group), True) for group in dict.fromkeys(groups)]

    def _groups_with(self, side: i64, kind: i64, armed: bool) -> list[Group]:
        return [self.roster.group(side, kind, armed), self.roster.group(side, NONE, armed)]

    def _groups_of(self, recruit: Recruit, armed: bool) -> list[Group]:
        """Every group that it counts in."""
        return [
            self.roster.group(recruit.kind.side, kind, armed, squad, name)
            for kind in [int(recruit.kind.number), int(NONE)]
            for squad in sorted({"", recruit.squad})
            for name in sorted({"", recruit.name})
        ]

    def _headcounts(self, group: Group) -> list[Fluent]:
        return [self._living(group, counts_exited, 0, 0).fluent for counts_exited in (False, True)]

    def _door(self, door: i64) -> DoorOpen:
        board = self.tables.board
        return DoorOpen(door, board.places[door], not board.cells[door] & CLOSED_DOOR)

    def precondition(self, atom: Atom) -> Test:
        fluent = atom.fluent
        if isinstance(fluent, Place) and not isinstance(fluent, Blockaded) and atom.has_floor():
            region = fluent.task.region
            goal = self._within_shot(region) if isinstance(fluent, Burning) else region
            way, way_in = self._way(fluent.group, goal)
            fluent.way_in = way_in
            if fluent.task.purpose == LEAVE:
                fluent.lock = self.equipment.an_exit_is_open()
                way = AllHold([way, fluent.lock])
            return AllHold([way, self._supply(fluent.group, atom.low)])
        if isinstance(fluent, (Whereabouts, Damaged)) and atom.has_floor():
            return self._before_handling(fluent)
        if isinstance(fluent, Casualties) and fluent.group.side == STEALERS and not fluent.group.has_blips:
            return self._before_killing(fluent, atom)
        return AllHold([])

    def _before_handling(self, fluent: AboutObject) -> Test:
        """It must be on the board. Where only the Marines can do it, they must get to it, and with it to its goal."""
        test, equipment = fluent.test, self.equipment
        needs: list[Test] = [at_least(equipment.on_board(test.number), 1)]
        if fluent.raised_by == MARINES or (isinstance(fluent, Damaged) and not self.roster.has_stealers):
            haunts = equipment.haunts(fluent)
            way, fluent.way_in = self._way(
                self._squad(), self._within_shot(haunts) if isinstance(fluent, Damaged) else haunts
            )
            needs.append(way)
        if fluent.raised_by == MARINES and (test.status == EXITED or len(test.region) > 0):
            way, fluent.way_on = self._way(self._squad(), self.tables.exits if test.status == EXITED else test.region)
            fluent.lock = equipment.an_exit_is_open() if test.status == EXITED else AllHold([])
            needs += [way, fluent.lock]
        return AllHold(needs)

    def _before_killing(self, fluent: Casualties, atom: Atom) -> Test:
        """The prey must have come, and if it cannot come to the Marines they must get to it."""
        prey = fluent.group
        if not isinstance(fluent, Dead) or not atom.has_floor():
            return AllHold([])
        has_come = self._supply(prey, atom.low)
        if any(can_walk(kind) for kind in prey.kinds) and not self._is_shut_in(STEALERS):
            return has_come
        lairs = filled(self.tables.board.size + 1, 0)
        for square in self._starts(prey):
            lairs[square] = 1
        way, way_in = self._way(self._squad(), self._within_shot(lairs))
        fluent.way_in = way_in
        return AllHold([has_come, way])

    def _supply(self, group: Group, needed: i64) -> Test:
        """That triggers have brought or armed enough of the group, where they can."""
        if group.selection.armed and (group.can_be_rearmed or len(group.arrivals) > 0):
            return self._living(group, False, needed, UNBOUNDED)
        if len(group.arrivals) > 0 and not group.has_blips and needed > group.start:
            return at_least(Brought(group), needed)
        return AllHold([])

    def _within_shot(self, region: vec[i64]) -> vec[i64]:
        if len(self._access(self._squad(), vec[i64]()).gates) == 0:
            return region
        geometry, squares = self.terrain.geometry, region[:]
        for target in squares_of(region):
            for visible in geometry.visible_from(target):
                square = i64(visible)
                squares[square] |= i64(not passes_a_door(geometry.view_from(target)[square]))
        return squares

    def _starts(self, group: Group) -> list[i64]:
        entries = self.tables.entries
        squares: list[i64] = [entry.square for entry in entries] if group.has_blips else []
        for recruit in group.recruits + group.arrivals + (self.roster.blips() if group.has_blips else []):
            if recruit.square != NONE or recruit.entry != NONE:
                squares.append(recruit.square if recruit.entry == NONE else entries[recruit.entry].square)
            squares += [square for square in recruit.zone]  # noqa: C416
        return squares

    def _way(self, group: Group, goal: vec[i64]) -> tuple[Test, WayIn | None]:
        access = self._access(group, squares_of(goal))
        areas = access.areas_of(goal)
        return access.precondition(self._starts(group), areas), WayIn(
            access, group, areas
        ) if access.gates or self._has_killers else None

    def _is_shut_in(self, side: i64) -> bool:
        """Whether none of its kinds can work or break a door."""
        return all(self.terrain.plain.door_toll(kind) >= UNREACHABLE for kind in self.roster.kinds_of(side))

    def _access(self, group: Group, goal: vec[i64]) -> Access:
        """A trap does not bar the way to itself: the planner sees what follows from stepping on it."""
        traps = [
            number
            for number, place in enumerate(self.deadly)
            if len(goal) == 0 or not all(square in place.squares for square in goal)
        ]
        key = f"{group.key} {traps}"
        if key not in self._accesses:
            gates = [
                Gate(place.squares, place.is_safe)
                for place in [self.deadly[number] for number in traps]
                if not place.group.selection.armed and place.group.includes(group)
            ]
            if self._is_shut_in(group.side):
                worked = [effect.door for effect in self.roster.effects if isinstance(effect, run.WorkDoor)]
                for door in self.tables.board.doors:
                    is_for_good = self.tables.board.cells[door] & CLOSED_DOOR and self._is_shut_in(1 - group.side)
                    if door in worked or is_for_good:
                        gates.append(Gate(vec[i64]([door]), at_least(self._door(door), 1)))
            self._accesses[key] = Access(self.terrain.geometry, gates + self.equipment.gates(group.side))
        return self._accesses[key]

    def implied(self, atom: Atom) -> list[Atom]:
        fluent, squad = atom.fluent, self._squad()
        if isinstance(fluent, Whereabouts) and atom.has_floor():
            return self.equipment.ruled_out_by(fluent)
        if not atom.has_floor() or not squad.is_fixed:
            return []
        if isinstance(fluent, (Exited, Dead)) and fluent.group.side == MARINES:
            known = [self._living(squad, False, 0, squad.most - atom.low)]
            if isinstance(fluent, Exited) and not fluent.group.selection.armed:
                known.append(at_most(Dead(fluent.group, self.terrain), fluent.group.most - atom.low))
            return known
        if isinstance(fluent, InRegion) and fluent.group.side == MARINES:
            return self._left_for_elsewhere(fluent, atom.low)
        return []

    def _left_for_elsewhere(self, here: InRegion, taken: i64) -> list[Atom]:
        """Nobody is in two places, or both on the board and out."""
        known: list[Atom] = []
        for place in self._places.values():
            is_apart = isinstance(place, InRegion) and not overlaps(place.squares, here.task.region)
            if place.group.side == MARINES and (is_apart or isinstance(place, Exited)):
                pool = place.group if place.group.includes(here.group) else self._squad()
                if pool.most - taken < place.most:
                    known.append(at_most(place, pool.most - taken))
        return known

    def landmarks(self, trigger: i64, atoms: list[Atom]) -> list[str]:
        """Only places and objects, since the Marines kill and hold out wherever they go."""
        return [atom.fluent.key for atom in atoms if atom.has_floor() and isinstance(atom.fluent, (Place, AboutObject))]

    def survival(self, state: State, side: i64, time: i64) -> i64:
        even = _STEALERS_LAST if side == STEALERS else _MARINES_LAST if self.roster.has_stealers else _UNOPPOSED
        return CERTAIN * even // (even + time)


def _distinct(fluents: list[Fluent]) -> list[Fluent]:
    return list({fluent.key: fluent for fluent in fluents}.values())


def _has_spare(kind: Kind) -> bool:
    """Whether it may shoot again although the weapon in its hand is empty."""
    return kind.second_weapon is not None or kind.weapon.reloads > 0
