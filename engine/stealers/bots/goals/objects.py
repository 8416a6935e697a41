"""Fluents about objects, and the tasks that they ask for as the object now lies: fetch, deliver, hand over, attack."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import ANYONE, CERTAIN, NEVER, TURN, Atom, Fluent
from engine.core.runtime.state import NOBODY, State
from engine.core.runtime.triggers import Test
from engine.core.text import the
from engine.stealers.bots.armoury import has_fuel
from engine.stealers.bots.geometry import filled, squares_of
from engine.stealers.bots.goals.forces import Blocker, position_of
from engine.stealers.bots.goals.marches import earliest_arrival
from engine.stealers.bots.goals.places import ON_THE_MARCH, time_for
from engine.stealers.bots.obstacles import RouteBook, Terrain
from engine.stealers.bots.roster import Group, Roster, pieces_in_play
from engine.stealers.bots.routes import AP, SHORTEST, task_at
from engine.stealers.bots.tasks import ACT, BURN, LEAVE, RECEIVE, STAND, STRIKE, Task
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.equipment_triggers import HARMED, ObjectIs, PlaceObject
from engine.stealers.rules.objects import load_of, whereabouts
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import CARRIED, EXITED, LOOSE, Object, Piece, Position
from engine.stealers.rules.tables import MARINES, STEALERS, Kind, ObjectRules

_AT_A_LOOSE_ONE: Final[i64] = 800  # the chance that the Stealers get at an object
_AT_A_CARRIED_ONE: Final[i64] = 400
_WORTH_A_MEETING: Final[i64] = 2 * TURN  # what another Marine must save, to be sent to take over
# What burning an object takes beyond the flamer's walk, since he will not fire on his own men.
_TO_FIND_A_SHOT: Final[i64] = TURN // 4
_TO_CLEAR_A_SECTION: Final[i64] = 5 * TURN // 4


class AboutObject(Fluent):
    """1 while `test` holds. `ways_in` are where gates stand in a side's way: to the object, and then to its goal."""

    def __init__(
        self, key: str, test: ObjectIs, raised_by: i64, lowered_by: i64, roster: Roster, terrain: Terrain
    ) -> None:
        super().__init__(f"object {roster.tables.objects[test.number].id} {key}", 0, 1, raised_by, lowered_by)
        self.test = test
        self.rules = roster.tables.objects[test.number]
        self.name = the(self.rules.id)
        self.groups: list[Group] = [roster.group(side, NONE, False) for side in (MARINES, STEALERS)]
        self.terrain = terrain
        self.places = vec[i64](
            [
                effect.square
                for effect in roster.effects
                if isinstance(effect, PlaceObject) and effect.number == test.number
            ]
        )
        self.way_in: Blocker | None = None
        self.way_on: Blocker | None = None
        self.lock: Test | None = None  # what else must hold first

    def value(self, state: State) -> i64:
        return i64(self.test.holds(state))

    def thing(self, position: Position) -> Object:
        return position.objects[self.rules.number]

    def square(self, position: Position) -> i64:
        """Where it is or else will be placed, or `NONE`."""
        square = whereabouts(position, self.thing(position))
        return self.places[0] if square == NONE and len(self.places) > 0 else square

    def tasks(self, position: Position, side: i64, atom: Atom) -> list[Task]:
        """What the side should do now to make the atom true."""
        return []

    def is_blocked(self, state: State, atom: Atom) -> bool:
        status, way_in, way_on = self.thing(position_of(state)).status, self.way_in, self.way_on
        if status != CARRIED and (status != LOOSE or (way_in is not None and way_in.is_shut(state, 1))):
            return True
        return (way_on is not None and way_on.is_shut(state, 1)) or (
            self.lock is not None and not self.lock.holds(state)
        )

    def _book(self, position: Position, side: i64) -> RouteBook:
        return self.terrain.book(position, side, [], True)

    def _time(self, togo: i64, kind: Kind) -> i64:
        return time_for(self.terrain, self.groups[kind.side], togo, kind)

    def _task_at(self, purpose: i64, square: i64, side: i64) -> Task:
        task = task_at(self.terrain.geometry, purpose, square, self.groups[side].selection)
        task.thing = self.rules.number
        return task

    def fetching(self, square: i64) -> Task:
        task = self._task_at(ACT, square, MARINES)
        task.verb = moves.TAKE
        return task

    def _marines_chance(self, state: State, atom: Atom) -> i64:
        if atom.holds(state) or not self.groups[MARINES].has_enemies:
            return CERTAIN
        return CERTAIN * ON_THE_MARCH // (ON_THE_MARCH + min(self.cost(state, MARINES, atom), 100 * TURN))


def can_be_carried(thing: ObjectRules) -> bool:
    """Nobody can stand on one that blocks, to take it."""
    return thing.carried or (thing.portable and not thing.blocks)


@final
class OnBoard(AboutObject):
    """Loose or carried. Only a trigger brings it back."""

    def __init__(self, number: i64, roster: Roster, terrain: Terrain) -> None:
        thing = roster.tables.objects[number]
        lowered_by = ANYONE if can_be_carried(thing) or thing.hits > 0 else NOBODY
        super().__init__("on the board", ObjectIs(number, LOOSE, vec[i64]()), NOBODY, lowered_by, roster, terrain)
        self.start = i64(thing.square != NONE)

    def value(self, state: State) -> i64:
        position = position_of(state)
        return i64(whereabouts(position, self.thing(position)) != NONE)

    def clause(self, atom: Atom) -> str:
        return f"{self.name} is {'on' if atom.has_floor() else 'off'} the board"


def _holds_a_marine(position: Position, square: i64) -> bool:
    """Whether its section does."""
    section_of = position.board.section_of
    return any(section_of[marine.square] == section_of[square] for marine in position.marines)


@final
class Damaged(AboutObject):
    """Harmed, or destroyed."""

    def __init__(self, test: ObjectIs, roster: Roster, terrain: Terrain) -> None:
        thing = roster.tables.objects[test.number]
        self.word = "harmed" if test.status == HARMED else "destroyed"
        super().__init__(self.word, test, ANYONE if thing.hits > 0 else NOBODY, NOBODY, roster, terrain)
        self.start = i64(test.status == HARMED and thing.hits_taken > 0)

    def _attack(self, position: Position, side: i64, square: i64) -> tuple[Task, i64]:
        """The quicker of striking it and burning it, and the time that takes."""
        book, armoury, group = self._book(position, side), self.terrain.armoury, self.groups[side]
        strike, burn = self._task_at(STRIKE, square, side), self._task_at(BURN, square, side)
        strike.unfit = [kind for kind in group.kinds if armoury.hits(kind, self.rules) == 0]
        hits = i64(1) if self.test.status == HARMED else max(self.thing(position).hits, 1)
        best, least, hidden = strike, NEVER, position.tables.hidden
        for piece in pieces_in_play(position, side):
            kind = hidden if piece.is_blip else piece.kind
            if strike.suits(piece, hidden):
                blows = hits * position.numbers.attack * AP * ONE // max(armoury.hits(kind, self.rules), 1)
                time = self._time(book.route(strike, kind, SHORTEST, True).for_piece(piece) + blows, kind)
                if time < least:
                    best, least = strike, time
            if has_fuel(piece) and not self.rules.blocks:  # to fire, one that blocks is a wall
                time = self._time(book.route(burn, kind, SHORTEST, True).for_piece(piece) + kind.weapon.ap * AP, kind)
                time += _TO_CLEAR_A_SECTION if _holds_a_marine(position, square) else _TO_FIND_A_SHOT
                if time < least:
                    best, least = burn, time
        if least == NEVER and group.has_blips and strike.suits_kind(hidden):
            for entry in position.tables.entries:
                least = min(
                    least,
                    TURN + self._time(book.route(strike, hidden, SHORTEST, True).from_square(entry.square), hidden),
                )
        return best, least

    def tasks(self, position: Position, side: i64, atom: Atom) -> list[Task]:
        thing = self.thing(position)
        if thing.status == CARRIED and side == MARINES and atom.has_floor():
            return [_dropping(self.terrain, self.groups[MARINES], thing, position)]
        return [self._attack(position, side, thing.square)[0]] if thing.status == LOOSE and atom.has_floor() else []

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        position = position_of(state)
        square = self.square(position)
        if square == NONE or not atom.has_floor():
            return NEVER
        return self._attack(position, side, square)[1]

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        if not atom.has_floor() or atom.holds(state):
            return CERTAIN
        if side == MARINES:
            return self._marines_chance(state, atom)
        position = position_of(state)
        chance = _AT_A_CARRIED_ONE if self.thing(position).status == CARRIED else _AT_A_LOOSE_ONE
        return chance * ON_THE_MARCH // (ON_THE_MARCH + min(self.cost(state, side, atom), 100 * TURN))

    def clause(self, atom: Atom) -> str:
        return f"{self.name} is {'' if atom.has_floor() else 'not '}{self.word}"

    def command(self, side: i64, atom: Atom) -> str:
        if not atom.has_floor():
            return f"keep {self.name} from being {self.word}"
        return f"{'harm' if self.test.status == HARMED else 'destroy'} {self.name}"


def _dropping(terrain: Terrain, squad: Group, thing: Object, position: Position) -> Task:
    """Where its carrier stands."""
    task = task_at(terrain.geometry, ACT, whereabouts(position, thing), squad.selection)
    task.verb, task.thing, task.bearer = moves.DROP, thing.rules.number, thing.carrier
    return task


@final
class Whereabouts(AboutObject):
    """Carried, loose, carried out or in a region, whose name is `where`. Its tasks are numbered from `number`."""

    def __init__(self, number: i64, test: ObjectIs, where: str, roster: Roster, terrain: Terrain) -> None:
        tables, status, region = roster.tables, test.status, test.region
        thing, is_placed = tables.objects[test.number], len(test.region) > 0
        is_carried = can_be_carried(thing) and (status != EXITED or len(squares_of(tables.exits)) > 0)
        raised_by = ANYONE if is_placed and thing.wanders > 0 else MARINES if is_carried else NOBODY
        lowered_by = ANYONE if status != EXITED and (raised_by != NOBODY or thing.hits > 0) else NOBODY
        squares = ",".join([str(square) for square in squares_of(region)])
        super().__init__(f"{status} at {squares}", test, raised_by, lowered_by, roster, terrain)
        self.number = number
        self.where = where
        self.start = self.value_if(CARRIED if thing.carried else LOOSE, thing.square)

    def value_if(self, status: i64, square: i64) -> i64:
        """With the object loose or carried on this square, or with `NONE` off the board."""
        test = self.test
        if square == NONE or (len(test.region) > 0 and not test.region[square]):
            return 0
        return i64(test.status == status or test.status < LOOSE)

    def earliest_turn(self, atom: Atom) -> i64:
        """To carry it out, one Marine must get to where it lies, and one to an exit."""
        geometry, marines = self.terrain.geometry, self.groups[MARINES]
        if self.test.status != EXITED or not atom.has_floor():
            return 1
        turn = earliest_arrival(marines, geometry.walk_from_all(squares_of(geometry.tables.exits)), 1)
        lies_still = self.rules.square != NONE and self.rules.wanders == 0 and len(self.places) == 0
        return max(turn, earliest_arrival(marines, geometry.walk_from(self.rules.square), 1)) if lies_still else turn

    def _delivery(self, atom: Atom) -> Task | None:
        """Where its carrier must take it. None if he need only hold it, or drop it."""
        test, tables, selection = self.test, self.terrain.geometry.tables, self.groups[MARINES].selection
        if test.status == EXITED:
            task = Task(self.number, LEAVE, tables.exits, selection, 1)
        elif len(test.region) == 0 or (test.status == LOOSE and not atom.has_floor()):
            return None
        elif not atom.has_floor():
            outside = filled(len(test.region), 0)
            for square in range(tables.board.size):
                outside[square] = 1 - test.region[square]
            task = Task(self.number + 1, STAND, outside, selection, 1)
        else:
            task = Task(self.number, ACT if test.status == LOOSE else STAND, test.region, selection, 1)
            task.verb = moves.DROP if test.status == LOOSE else NONE
        task.thing = self.rules.number
        return task

    def _onward(self, book: RouteBook, delivery: Task | None, kind: Kind, square: i64) -> i64:
        """The time from the square to the goal."""
        if delivery is None:
            return 0
        return self._time(book.route(delivery, kind, SHORTEST, True).from_square(square), kind)

    def _soonest(self, position: Position, meeting: Task, delivery: Task | None, square: i64) -> i64:
        """The time until some Marine has done both. Kinds that would take far longer become `unfit` for the first."""
        book = self._book(position, MARINES)
        times: dict[Kind, int] = {}
        for marine in pieces_in_play(position, MARINES):
            if meeting.purpose != RECEIVE or load_of(position, marine) is None:
                kind = marine.kind
                time = self._time(book.route(meeting, kind, SHORTEST, True).for_piece(marine), kind)
                times[kind] = min(times.get(kind, int(NEVER)), int(time + self._onward(book, delivery, kind, square)))
        least: i64 = min([int(NEVER), *times.values()])
        meeting.unfit = [kind for kind in times if times[kind] > least + _WORTH_A_MEETING]
        return least

    def _next_task(self, position: Position, atom: Atom) -> tuple[Task | None, i64]:
        """And the time until the atom holds."""
        thing, square, delivery = self.thing(position), self.square(position), self._delivery(atom)
        if thing.status != CARRIED:
            fetch = self.fetching(square)
            fetch.delivery = delivery
            return fetch, self._soonest(position, fetch, delivery, square)
        if delivery is None:
            must_drop = (self.test.status == LOOSE) == atom.has_floor()
            return _dropping(self.terrain, self.groups[MARINES], thing, position) if must_drop else None, 0
        carrier: Piece = position.pieces[thing.carrier]
        alone = self._onward(self._book(position, MARINES), delivery, carrier.kind, square)
        meeting = self._task_at(RECEIVE, square, MARINES)
        relayed = self._soonest(position, meeting, delivery, square)
        if relayed + _WORTH_A_MEETING < alone:
            return meeting, relayed
        delivery.bearer = thing.carrier
        return delivery, alone

    def _can_be_moved(self, position: Position, atom: Atom) -> bool:
        if self.square(position) == NONE or (self.test.status == EXITED and not atom.has_floor()):
            return False
        return self.thing(position).status == CARRIED or (self.rules.portable and not self.rules.blocks)

    def tasks(self, position: Position, side: i64, atom: Atom) -> list[Task]:
        """A carrier who is where he should be has the task of staying there."""
        if side != MARINES or self.thing(position).status > CARRIED or not self._can_be_moved(position, atom):
            return []
        task = self._next_task(position, atom)[0]
        return [] if task is None else [task]

    def cost(self, state: State, side: i64, atom: Atom) -> i64:
        position = position_of(state)
        if side == MARINES and self._can_be_moved(position, atom):
            return self._next_task(position, atom)[1]
        if side == STEALERS and self.thing(position).status == CARRIED and self._is_met_by_a_fall(atom):
            return 2 * TURN
        return 10 * TURN if self.rules.wanders > 0 and len(self.test.region) > 0 else NEVER

    def _is_met_by_a_fall(self, atom: Atom) -> bool:
        return self.test.status == (LOOSE if atom.has_floor() else CARRIED)

    def chance(self, state: State, side: i64, atom: Atom) -> i64:
        if side == MARINES:
            return self._marines_chance(state, atom)
        return CERTAIN if atom.holds(state) else _AT_A_CARRIED_ONE

    def clause(self, atom: Atom) -> str:
        status = self.test.status
        words = (
            "carried out"
            if status == EXITED
            else "carried"
            if status == CARRIED
            else "loose"
            if status == LOOSE
            else ""
        )
        return " ".join(
            [word for word in (self.name, "is" if atom.has_floor() else "is not", words, self.where) if word]
        )

    def command(self, side: i64, atom: Atom) -> str:
        status = self.test.status
        if side != MARINES or not atom.has_floor():
            return super().command(side, atom)
        if status == EXITED:
            return f"carry {self.name} out by an exit"
        if status == LOOSE:
            return f"put {self.name} down {self.where}".rstrip()
        return f"get {self.name} {self.where}" if self.where else f"pick up {self.name}"
