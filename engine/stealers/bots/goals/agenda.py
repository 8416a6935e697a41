"""What the policies act on, of all that the planner has decided: tasks, traps, and who must not be lost."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import NEVER, TURN, Atom
from engine.core.goals.runtime.ways import Preference
from engine.core.runtime.state import State
from engine.stealers.bots.geometry import filled, squares_of
from engine.stealers.bots.goals.cargo import Cargo, fingerprint
from engine.stealers.bots.goals.errands import Acted
from engine.stealers.bots.goals.forces import Casualties, position_of
from engine.stealers.bots.goals.objects import Damaged
from engine.stealers.bots.goals.places import Burning, Exited
from engine.stealers.bots.goals.switches import Switch
from engine.stealers.bots.roster import Group
from engine.stealers.bots.routes import task_at
from engine.stealers.bots.tasks import GUARD, LEAVE, STRIKE, Task, Trap, anyone, is_among
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.position import Piece
from engine.stealers.rules.triggers import Selection

_NO_CARGO: Final = Cargo()  # shared by the missions that have no object, and never changed


@final
class Agenda:
    """What one side's plan asks of it now."""

    def __init__(self, state: State, side: i64, deadline: i64, preferred: Preference) -> None:
        kinds = len(position_of(state).tables.kinds)
        self.state = state
        self.side = side
        # Each holds tasks that must be done together. The first `required` must be worked on now; the rest may be.
        self.steps: list[list[Task]] = []
        self.required: i64 = 0
        self.leaving: list[Task] = []
        self.preferred = preferred
        self.leaves_at_once = True  # no other step is open
        self.is_last_stage = True
        self.last_place: Task | None = None  # where any pieces must stand or leave to win, after the present stage
        self.prey: list[Selection] = []  # enemies that must be killed
        self.has_quota = False  # any will do, and more keep coming
        self.kills_wanted: i64 = 0  # the game's total at which that quota is met, if it is a number
        self.targets_to_burn: i64 = 0  # now or later

        self.deadline = deadline
        self.chance: i64 = 0  # as the planner reckons it
        self.time_to_win = NEVER
        self.slack = NEVER  # the time to spare
        self.can_wait = False  # time alone will win
        self.plays_for_a_draw = False  # it can no longer win
        self.has_a_raid = False  # the Stealers go all out for a place
        self.awaits_an_action = False  # a trigger is due, but is tested only after an action

        self.guarded: list[Task] = []  # places where an enemy would advance its own plan
        self.guard_share: i64 = 0  # in parts of `ONE`: how likely the likeliest of those plans is
        self.traps: list[Trap] = []
        self.deadly: list[vec[i64]] = []  # the squares of each place in which a trigger kills before the plan wins
        self.plates: list[tuple[Trap, Task]] = []  # a trap, and what a piece must do to keep it harmless
        self.fireproof: list[vec[i64]] = []  # regions that must not burn
        self.spared: list[Selection] = []  # enemies that must not be killed
        self.hunted = vec[i64]()  # by number, the Stealers whose survival would thwart a plan of the Marines
        self.stay_aboard: list[Selection] = []  # pieces that must not leave
        self.cargo = Cargo() if len(position_of(state).objects) > 0 else _NO_CARGO
        self.has_errands = False  # some task is about an object
        self._vital: list[Selection] = []
        self._vitality = vec[i64]()
        self.shots_kept = filled(kinds, 0)
        self.spare_lives: i64 = 1 << 20  # deaths that the side can bear

        self.switch: Switch | None = None  # a console that no plan needs, and that they are about to use

        self.watched: list[Atom] = []  # it is stale once any of their fluents moves
        self._seen: i64 = 0

    def settle(self) -> None:
        """Once it is complete, so that `is_stale` can tell a later change."""
        self._seen = self._fingerprint()

    def is_stale(self) -> bool:
        """Whether something that it was made from has changed, although the plan has not."""
        switch = self.switch
        return self._fingerprint() != self._seen or (switch is not None and switch.is_used(position_of(self.state)))

    def has_tasks(self) -> bool:
        return self.switch is not None or any(len(tasks) > 0 for tasks in self.steps)

    def goes_on_after_a_fire(self) -> bool:
        """Whether burning a target leaves more to do, so that nobody must be in it."""
        return self.targets_to_burn > 1 or not self.is_last_stage

    def put_first(self, task: Task) -> None:
        """After `follow`. The party turns aside for it, and the rest waits."""
        self.steps.insert(0, [task])
        self.required = 1
        self.leaves_at_once = self.is_last_stage = False

    def keeps_from(self, piece: Piece, task: Task) -> bool:
        """Whether the task is to leave, and the piece must stay aboard."""
        return task.purpose == LEAVE and is_among(piece, self.stay_aboard)

    def needs_later(self, piece: Piece, task: Task) -> bool:
        """Whether the task is to leave, and a later stage may hang on the piece."""
        return task.purpose == LEAVE and not self.is_last_stage and self.vital(piece) > 0

    def _fingerprint(self) -> i64:
        total = fingerprint(position_of(self.state))
        for atom in self.watched:
            total = (total * 31 + atom.fluent.value(self.state)) & 0xFFFF_FFFF
        return total

    def value(self, group: Group, likelihood: i64, deaths: i64) -> None:
        if group.is_special():
            self._vital.append(group.selection)
            self._vitality = append(self._vitality, likelihood // max(deaths, 1))

    def vital(self, piece: Piece) -> i64:
        """In parts of `ONE`: how much more hangs on this piece than on any other."""
        most: i64 = 0
        for index in range(len(self._vital)):
            if self._vital[index].takes(piece):
                most = max(most, self._vitality[index])
        return most

    def guard(self, task: Task, likelihood: i64) -> None:
        self.guarded.append(Task(task.number, GUARD, task.region, task.selection, 1))
        self.guard_share = max(self.guard_share, likelihood)

    def avoid(self, atom: Atom, is_wanted: bool, is_fatal: bool) -> None:
        """Keep a fluent from rising: to a hazard's floor or, if the atom `is_wanted`, above its ceiling."""
        fluent = atom.fluent
        limit = atom.high + 1 if is_wanted else atom.low
        if (not is_wanted and not atom.has_floor()) or fluent.value(self.state) + 1 < limit:
            return
        if isinstance(fluent, Burning):
            self.fireproof.append(fluent.task.region)
        elif isinstance(fluent, Exited) and (is_wanted or is_fatal):
            self.stay_aboard.append(fluent.group.selection)
        elif isinstance(fluent, Casualties) and fluent.group.side != self.side and is_fatal:
            self.spared.append(fluent.group.selection)
        elif isinstance(fluent, Damaged):
            thing = fluent.thing(position_of(self.state))
            self.cargo.precious.append(thing.rules.number)
            if thing.square != NONE:
                self.fireproof.append(fluent.terrain.geometry.region_at(thing.square))
            if thing.square != NONE and thing.rules.blocks:  # so that no route goes through it
                number = task_at(fluent.terrain.geometry, STRIKE, thing.square, anyone()).number
                self.traps.append(Trap(number, anyone(), vec[i64]([thing.square]), False, is_fatal))
        elif isinstance(fluent, Acted) and fluent.group.side == self.side and fluent.test.verb == moves.MOVE:
            task = fluent.task
            self.traps.append(Trap(task.number, task.selection, squares_of(task.region), False, is_fatal))
        elif isinstance(fluent, Acted) and fluent.group.side == self.side and is_fatal:
            self.forbid(fluent)

    def forbid(self, act: Acted) -> None:
        self.cargo = Cargo() if self.cargo is _NO_CARGO else self.cargo
        self.cargo.forbidden.append(act.test)

    def turns_left(self) -> i64:
        """Until the plan wins, this one included, if all goes well."""
        return self.time_to_win // TURN + 1
