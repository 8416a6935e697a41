"""What a side's plan asks about objects and actions, besides its steps: what to spare, rescue and attack."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import State
from engine.stealers.bots.geometry import Geometry, overlaps, squares_of
from engine.stealers.bots.goals.objects import AboutObject, Damaged, Whereabouts, can_be_carried
from engine.stealers.bots.goals.places import Exited, InRegion
from engine.stealers.bots.routes import task_at
from engine.stealers.bots.tasks import ACT, RECEIVE, STAND, Task, Trap, anyone
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.equipment_triggers import ANY_STATUS, ActionTaken
from engine.stealers.rules.position import CARRIED, EXITED, LOOSE, Piece, Position
from engine.stealers.rules.tables import MARINES


def _harm_in(step: Step) -> list[Damaged]:
    return [atom.fluent for atom in step.atoms if isinstance(atom.fluent, Damaged) and atom.has_floor()]


def carrying_out_last(steps: list[Step]) -> list[Step]:
    """Whoever leaves with an object is no more use for the other steps."""
    last = [
        step
        for step in steps
        if any(isinstance(atom.fluent, Whereabouts) and atom.fluent.test.status == EXITED for atom in step.atoms)
    ]
    return [step for step in steps if step not in last] + last


def _must_be_left(placed: Whereabouts, step: Step, lacks_hands: bool) -> bool:
    for atom in step.atoms:
        other = atom.fluent
        if isinstance(other, Whereabouts) and other.test.number == placed.test.number:
            if other.test.status == (LOOSE if atom.has_floor() else CARRIED):
                return True
        elif isinstance(other, InRegion) and other.group.side == MARINES and atom.has_ceiling():
            if overlaps(other.squares, placed.test.region):
                return True
        elif isinstance(other, Exited) and atom.has_floor() and placed.rules.wanders == 0:
            return True
    return lacks_hands


def _ending_in_a_drop(task: Task) -> Task:
    if task.purpose != STAND:
        return task
    drop = task.copy()
    drop.purpose, drop.verb = ACT, moves.DROP
    return drop


def still_carrying(task: Task) -> Task:
    """Its carrier goes to where it is to be dropped, and waits."""
    if task.verb != moves.DROP:
        return task
    wait = task.copy()
    wait.purpose, wait.verb = STAND, NONE
    return wait


def with_an_object(action: Task, geometry: Geometry, position: Position) -> list[Task]:
    """To take, drop or hand one on. A carrier brings his load there, or else one fetches what lies nearest."""
    walk, task = geometry.walk_from_all(squares_of(action.region)), action.copy()
    loose = [thing for thing in position.objects if thing.status == LOOSE and can_be_carried(thing.rules)]
    loose.sort(key=lambda thing: int(walk[thing.square]))
    is_at_hand = action.verb == moves.TAKE and len(loose) > 0 and action.region[loose[0].square] == 1
    for thing in [] if is_at_hand else position.objects:
        if thing.status == CARRIED and action.suits(position.pieces[thing.carrier], position.tables.hidden):
            square = position.pieces[thing.carrier].square
            task.verb = moves.HAND if action.verb == moves.HAND else moves.DROP
            task.thing, task.bearer = thing.rules.number, thing.carrier
            if action.verb != moves.HAND or square == NONE or not action.region[square]:
                return [task]
            meeting = task_at(geometry, RECEIVE, square, anyone())
            meeting.thing = thing.rules.number
            return [task, meeting]
    if len(loose) > 0:
        task = task_at(geometry, ACT, loose[0].square, action.selection)
        task.verb, task.thing = moves.TAKE, loose[0].rules.number
    return [task]


@final
class Cargo:
    """Objects are known by their numbers."""

    def __init__(self) -> None:
        self.targets: list[int] = []  # to attack whenever there is a chance
        self.precious: list[int] = []  # never to be harmed
        self.untouchable: list[int] = []  # never to be picked up
        self.endangered: list[AboutObject] = []  # the enemy is after these
        self.for_marines: list[int] = []  # to harm them would help only the Marines
        self.forbidden: list[ActionTaken] = []

    def weigh_harm(self, own: list[Way], enemy: list[Way], side: i64) -> None:
        """Both sides' plans hold the harm that ends a stage, since the game may be lost in the next one.

        It is the Marines' to do, then, unless it ends the game there and then.
        """
        marines, stealers = (own, enemy) if side == MARINES else (enemy, own)
        wanted = [fluent for way in marines for step in way.plan.steps for fluent in _harm_in(step)]
        decisive = [fluent for way in stealers for fluent in _harm_in(way.plan.steps[-1])]
        self.for_marines = [fluent.rules.number for fluent in wanted if fluent not in decisive]
        if side != MARINES:
            self.precious += self.for_marines

    def note_targets(self, ways: list[Way], state: State) -> None:
        for way in ways:
            for step in way.now:
                numbers = [int(fluent.rules.number) for fluent in _harm_in(step) if fluent.value(state) == 0]
                self.targets += [number for number in numbers if number not in self.precious + self.targets]

    def forbids(self, piece: Piece, verb: i64) -> bool:
        for test in self.forbidden:
            is_there = len(test.region) == 0 or (piece.square != NONE and test.region[piece.square] == 1)
            if is_there and test.verb == verb and test.selection.takes(piece):
                return True
        return False

    def rescues(self, position: Position, steps: list[list[Task]]) -> list[list[Task]]:
        """Nothing harms an object while it is carried."""
        handled = [int(task.thing) for tasks in steps for task in tasks] + self.untouchable
        found: list[list[Task]] = []
        for fluent in self.endangered:
            thing = fluent.thing(position)
            if (
                thing.status == LOOSE
                and thing.rules.portable
                and not thing.rules.blocks
                and int(thing.rules.number) not in handled
            ):
                handled.append(thing.rules.number)
                found.append([fluent.fetching(thing.square)])
        return found

    def put_down(self, tasks: list[Task], step: Step, position: Position) -> list[Task]:
        """An object that need only be in a place is left there, if its carrier could not do the rest of the step."""
        wanted = [atom.fluent for atom in step.atoms if isinstance(atom.fluent, Whereabouts) and atom.has_floor()]
        for fluent in wanted:
            number = fluent.test.number
            if fluent.test.status == ANY_STATUS and _must_be_left(fluent, step, len(wanted) > len(position.marines)):
                if fluent.value_if(LOOSE, fluent.square(position)):  # or it would be rescued from there
                    self.untouchable.append(number)
                own = [task for task in tasks if task.thing == number and task.verb != moves.DROP]
                tasks = [task for task in tasks if task.thing != number] + [_ending_in_a_drop(task) for task in own]
        return tasks

    def keep_from(self, position: Position, fluent: Whereabouts, may_be_crossed: bool, is_fatal: bool) -> list[Trap]:
        """So that the fluent does not rise. An exit is weighed when its carrier gets there."""
        thing, test = fluent.thing(position), fluent.test
        if len(test.region) == 0 and test.status == CARRIED:
            self.untouchable.append(test.number)
        if len(test.region) == 0 or test.status == LOOSE or thing.status != CARRIED:
            return []
        trap = Trap(fluent.number, anyone(), squares_of(test.region), may_be_crossed, is_fatal)
        trap.bearer = thing.carrier
        return [trap]


def fingerprint(position: Position) -> i64:
    """Changes when an object is taken, dropped, moved, harmed or lost."""
    total: i64 = 0
    for thing in position.objects:
        total = (((total * 31 + thing.square) * 31 + thing.carrier) * 31 + thing.hits) & 0xFFFF_FFFF
    return total


def in_order(tasks: list[Task]) -> list[Task]:
    """Tasks that must be done together. An action waits for what is still to be fetched, and falls to whoever must
    stand on its square anyway.
    """
    acts = [task for task in tasks if task.purpose == ACT and task.thing == NONE]
    if len(acts) == 0 or len(tasks) == 1:
        return tasks
    if any(task.verb == moves.TAKE or task.purpose == RECEIVE for task in tasks):
        return [task for task in tasks if task not in acts]
    act, squares = acts[0].copy(), squares_of(acts[0].region)
    for task in tasks:
        if task.purpose == STAND and task.selection.side == act.selection.side and _covers(task.region, squares):
            act.selection, act.thing, act.bearer = task.selection, task.thing, task.bearer
            rest = task.copy()
            rest.needed -= 1
            return [act, rest] + [other for other in tasks if other is not task and other is not acts[0]]
    return tasks


def _covers(region: vec[i64], squares: vec[i64]) -> bool:
    for square in squares:
        if not region[square]:
            return False
    return True
