"""Turns what the planner has decided into what the policies act on: tasks, traps, and who must not be lost."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import NEVER, TURN, Atom, Fluent
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.situations import KILLS, MAY_KILL, Hazard
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import State
from engine.stealers.bots.geometry import filled, squares_of
from engine.stealers.bots.goals.cargo import (
    Cargo,
    carrying_out_last,
    fingerprint,
    in_order,
    still_carrying,
    with_an_object,
)
from engine.stealers.bots.goals.errands import Acted, ConsoleUsed
from engine.stealers.bots.goals.forces import Casualties, Living, OtherCount, position_of
from engine.stealers.bots.goals.musters import post_to_wait_at
from engine.stealers.bots.goals.objects import AboutObject, Damaged, Whereabouts
from engine.stealers.bots.goals.places import Blockaded, Burning, Exited, InRegion, Place
from engine.stealers.bots.goals.switches import Switch
from engine.stealers.bots.roster import Group
from engine.stealers.bots.routes import task_at
from engine.stealers.bots.tasks import BURN, GUARD, LEAVE, STAND, STRIKE, Task, Trap, anyone, counted_once, is_among
from engine.stealers.rules import moves
from engine.stealers.rules.board import NONE
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import CARRIED, LOOSE, Piece
from engine.stealers.rules.tables import MARINES, STEALERS
from engine.stealers.rules.triggers import Selection

_NO_CARGO: Final = Cargo()  # shared by the missions that have no object, and never changed


@final
class Agenda:
    """What one side's plan asks of it now."""

    def __init__(self, state: State, side: i64, deadline: i64) -> None:
        kinds = len(position_of(state).tables.kinds)
        self._state = state
        self.side = side
        # Each holds tasks that must be done together. The first `required` must be worked on now; the rest may be.
        self.steps: list[list[Task]] = []
        self.required: i64 = 0
        self.leaving: list[Task] = []
        self.splits = False  # even under attack, each open step has a party of its own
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

        self._watched: list[Atom] = []
        self._seen: i64 = 0

    def is_stale(self) -> bool:
        """Whether something that it was made from has changed, although the plan has not."""
        switch = self.switch
        return self._fingerprint() != self._seen or (switch is not None and switch.is_used(position_of(self._state)))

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
        total = fingerprint(position_of(self._state))
        for atom in self._watched:
            total = (total * 31 + atom.fluent.value(self._state)) & 0xFFFF_FFFF
        return total

    def follow(self, ways: list[Way], way: Way | None, urgent: list[Step], put_off: list[Step]) -> None:
        """`urgent` are steps that must come before those of the way. Those that are `put_off` are left for now."""
        done = [] if way is None else [step for step in way.now if self._is_as_good_as_done(step)]
        now = [] if way is None else [step for step in way.now if step not in put_off and step not in done]
        if len(position_of(self._state).objects) > 0:
            now = carrying_out_last(now)
            self.cargo.note_targets(ways, self._state)
        first = now[0] if len(now) > 0 else None
        if first is not None and len(urgent) > 0 and self._comes_before(first, urgent[0]):
            urgent = [first, *urgent]
        for step in urgent:
            self._add_step(step, step.first_turn > self._state.turn)
        self.required += len(urgent)
        for other in ways:
            self.can_wait = self.can_wait or other.plan.only_waits
        if way is not None:
            self.can_wait = self.can_wait or (self.side == MARINES and way.plan.only_waits)
            self.time_to_win, self.slack, self.chance = way.cost, way.slack, way.chance
            self.deadline = way.deadline if first is None else first.due_by(way.deadline, self._state.turn)
            self.required += i64(first not in urgent)
            for step in now:
                if step not in urgent:
                    self._add_step(step, way.turns_until(step, self._state) > 0)
            if (self.has_quota or len(done) > 0 or way.plan.steps[0].only_waits()) and not self.has_tasks():
                self._set_out_for(way.plan.later, now)
            self.leaves_at_once = len(way.now) <= 1
            self.awaits_an_action = self._is_due(way.plan.steps[0]) or any(self._is_due(step) for step in way.now)
            for step in way.plan.later:
                self.is_last_stage = self.is_last_stage and len(step.atoms) == 0
            self.is_last_stage = self.is_last_stage and self.leaves_at_once
            if self.deadline == way.deadline:  # nobody can be spared from a step that has its own
                self._note_last_place([atom for step in way.plan.later for atom in step.atoms])
        if len(self.cargo.endangered) > 0:
            self.steps += self.cargo.rescues(position_of(self._state), self.steps)
        self._seen = self._fingerprint()

    def _is_as_good_as_done(self, step: Step) -> bool:
        """Any action will complete it, even a step away from its place, so nobody need spend his turn on it."""
        if self.side != MARINES or step.times > 1 or not self._is_due(step):
            return False
        return all(atom.admits(atom.fluent.value(self._state) + change) for atom in step.atoms for change in (-1, 1))

    def _set_out_for(self, later: list[Step], now: list[Step]) -> None:
        """A quota is met or a siege sat out at the next place, since the Stealers come wherever the Marines go.

        Marines who only wait begin any next step, unless something that they do could spoil the present one.
        """
        is_idle = self.side == MARINES and len(self.prey) == 0
        may_begin = is_idle and not any(atom.can_be_spoilt_by(MARINES) for step in now for atom in step.atoms)
        for step in [each for each in later if len(each.atoms) > 0][:1]:
            if may_begin or all(_can_be_awaited(atom) for atom in step.atoms):
                self._add_step(step, True)

    def _note_last_place(self, later: list[Atom]) -> None:
        place = later[0].fluent if len(later) == 1 and later[0].has_floor() else None
        if isinstance(place, (InRegion, Exited)) and place.group.side == self.side and place.task.is_for_anyone():
            self.last_place = Task(place.task.number, GUARD, place.task.region, place.task.selection, later[0].low)

    def _comes_before(self, step: Step, other: Step) -> bool:
        """Whether its time runs out first."""
        is_sooner = step.last_turn < other.last_turn or (
            step.last_turn == other.last_turn and step.timing < other.timing
        )
        return is_sooner and len(step.atoms) > 0

    def _is_due(self, step: Step) -> bool:
        if step.timing != ANY_TIME or step.first_turn > self._state.turn:
            return False
        return all(atom.holds(self._state) for atom in step.operator.atoms)

    def _add_step(self, step: Step, is_early: bool) -> None:
        tasks: list[Task] = []
        for atom in step.atoms:
            fluent = atom.fluent
            if isinstance(fluent, Place):
                own = self._tasks_at(fluent, atom, is_early)
                if isinstance(fluent, Burning) and atom.has_floor() and (self._awaits_others(step, False) or is_early):
                    self.fireproof.append(fluent.task.region)
                elif isinstance(fluent, Acted) and fluent.task.verb == moves.DROP and self._awaits_others(step, True):
                    own = [still_carrying(task) for task in own]
                tasks += own
            elif isinstance(fluent, Casualties):
                self._add_casualties(fluent, atom)
            elif isinstance(fluent, AboutObject):
                tasks += self._tasks_with(fluent, atom)
            elif isinstance(fluent, OtherCount) and atom.has_ceiling() and self.side == MARINES:
                self._thin_out(fluent, atom)
        if len(step.atoms) > 1 and self.has_errands:
            tasks = self.cargo.put_down(tasks, step, position_of(self._state))
        self.steps.append(in_order(counted_once(tasks)) if len(tasks) > 1 else tasks)

    def _awaits_others(self, step: Step, is_a_drop: bool) -> bool:
        """A fire or a drop counts only for a while, so it waits for those who must be somewhere, or have left."""
        posts = [atom for atom in step.atoms if atom.has_floor() and _takes_a_walk(atom.fluent, is_a_drop)]
        self._watched += posts
        return not all(atom.holds(self._state) for atom in posts)

    def _tasks_with(self, fluent: AboutObject, atom: Atom) -> list[Task]:
        position = position_of(self._state)
        if atom.holds(self._state):
            if not atom.has_floor():
                self._avoid(atom, True, False)
            if isinstance(fluent, Damaged) or fluent.thing(position).status != CARRIED or not atom.has_floor():
                return []
        if isinstance(fluent, Damaged) and self.side != MARINES and int(fluent.rules.number) in self.cargo.for_marines:
            return []
        self._watched.append(atom)
        tasks = fluent.tasks(position, self.side, atom)
        self.has_errands = self.has_errands or len(tasks) > 0
        self.targets_to_burn += len([task for task in tasks if task.purpose == BURN])
        return tasks

    def _tasks_at(self, place: Place, atom: Atom, is_early: bool) -> list[Task]:
        state, task = self._state, place.task
        if isinstance(place, InRegion) and atom.has_ceiling():
            self._keep_down(place, atom)
            if atom.has_floor() and place.group.side == self.side:
                self._watched.append(atom)
                if place.value(state) > atom.high:
                    return []  # they all make to leave, and the last stay
        elif not atom.has_floor():
            self._avoid(atom, True, False)
        if place.group.side != self.side or not atom.has_floor():
            return []
        if isinstance(place, Blockaded):
            return place.posts(position_of(state))
        post = post_to_wait_at(place, atom, state) if is_early and self.side == MARINES else None
        if post is not None:
            return [post]
        if isinstance(place, Burning):
            self._watched.append(atom)
            return [] if atom.holds(state) else [task]
        if isinstance(place, Exited):
            self._leave(task, atom.low - place.value(state), atom)
            return []
        if isinstance(place, ConsoleUsed) and is_early:
            return [task_at(place.terrain.geometry, STAND, place.console.square, task.selection)]
        if isinstance(place, Acted) and task.purpose == LEAVE:
            self.leaving.append(task)
            return []
        if isinstance(place, Acted) and (task.verb == moves.DROP or task.verb == moves.TAKE):
            self.has_errands = True
            return [with_an_object(task, place.terrain.geometry, position_of(state))]
        if isinstance(place, (ConsoleUsed, Acted)):
            return [task]
        return [task if atom.low == 1 else Task(task.number, task.purpose, task.region, task.selection, atom.low)]

    def _leave(self, task: Task, needed: i64, atom: Atom) -> None:
        self._watched.append(atom)
        if needed > 0:
            self.leaving.append(Task(task.number, LEAVE, task.region, task.selection, needed))

    def _keep_down(self, place: InRegion, atom: Atom) -> None:
        selection = place.group.selection
        if place.group.side == self.side:
            self.traps.append(Trap(place.task.number, selection, place.squares, True, False))
        elif place.value(self._state) > atom.high:
            self._watched.append(atom)
            self.prey.append(Selection(selection.side, selection.kind, False, place.task.region))
        else:
            self.guard(place.task, ONE)

    def _add_casualties(self, fluent: Casualties, atom: Atom) -> None:
        group, deaths = fluent.group, fluent.deaths_needed(self._state, atom)
        if group.side != self.side and atom.has_ceiling() and not isinstance(fluent, Living):
            self._watched.append(atom)
            self._avoid(atom, True, True)
        if deaths == 0:
            return
        if group.side != self.side:
            self.prey.append(group.selection)
            self.has_quota = self.has_quota or group.has_blips
            if group.has_blips and not isinstance(fluent, Living):
                self.kills_wanted = max(self.kills_wanted, position_of(self._state).kills + deaths)
        elif isinstance(fluent, Living) and isinstance(fluent.way_out, Exited):
            self._leave(fluent.way_out.task, deaths, atom)

    def _thin_out(self, count: OtherCount, atom: Atom) -> None:
        """Too many Stealers, lurking or not, are a quota: a lurker must be let in before it can be killed."""
        if count.count.selection.side == STEALERS:
            self._watched.append(atom)
            if count.value(self._state) > atom.high:
                self.prey.append(count.count.selection)
                self.has_quota = True

    def value_doers(self, way: Way | None) -> None:
        """A plan that needs the last pieces of some kind dies with them."""
        for step in [] if way is None else way.plan.steps:
            for atom in step.atoms:
                self._value_its_doers(atom)

    def _value_its_doers(self, atom: Atom) -> None:
        place = atom.fluent
        if isinstance(place, Place) and place.group.side == self.side and atom.has_floor():
            group, state = place.group, self._state
            self.targets_to_burn += i64(isinstance(place, Burning))
            if not place.task.is_for_anyone() and not (isinstance(place, Exited) and atom.holds(state)):
                self.value(group, ONE, group.in_play(position_of(state)) - place.pieces_needed(state, atom) + 1)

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

    def heed_hazards(self, hazards: list[Hazard]) -> None:
        for hazard in hazards:
            for atom in hazard.atoms if hazard.harm != MAY_KILL else []:
                if len(hazard.atoms) > 1 or (isinstance(atom.fluent, InRegion) and atom.low > 1):
                    self._watched.append(atom)
                if hazard.hangs_on(atom, self._state):
                    self._heed_hazard(hazard, atom)
                if len(hazard.atoms) > 1 and hazard.timing == ANY_TIME:
                    self._note_plate(atom, hazard.safeguard(atom, self.side))

    def _note_plate(self, atom: Atom, safeguard: Atom | None) -> None:
        place = atom.fluent
        if safeguard is None or not isinstance(place, InRegion) or place.group.side != self.side or atom.low > 1:
            return
        plate = safeguard.fluent
        tasks: list[Task] = []
        if isinstance(plate, InRegion) and not atom.holds(self._state):  # or the hazard itself keeps him there
            tasks = self._tasks_at(plate, safeguard, False)
        elif isinstance(plate, AboutObject) and not safeguard.holds(self._state):
            tasks = self._tasks_with(plate, safeguard)
        trap = Trap(place.task.number, place.group.selection, place.squares, False, True)
        self.plates += [(trap, task) for task in tasks]

    def _heed_hazard(self, hazard: Hazard, atom: Atom) -> None:
        place, is_fatal = atom.fluent, hazard.harm >= KILLS
        if isinstance(place, Whereabouts) and atom.has_floor():
            self.traps += self.cargo.keep_from(position_of(self._state), place, hazard.timing != ANY_TIME, is_fatal)
        elif isinstance(place, Acted) and hazard.operator.is_an_alarm() and place.test.verb != moves.MOVE:
            self._keep_quiet(place)
        elif not isinstance(place, InRegion) or place.group.side != self.side:
            self._avoid(atom, False, is_fatal)
        elif atom.has_floor():
            if place.value(self._state) + 1 >= atom.low:
                trap = Trap(
                    place.task.number, place.group.selection, place.squares, hazard.timing != ANY_TIME, is_fatal
                )
                trap.kills = hazard.harm == KILLS
                trap.is_full = atom.low > 1 and not atom.holds(self._state)
                self.traps.append(trap)
        elif is_fatal and not atom.holds(self._state):
            task = place.task
            self.steps.append([Task(task.number, task.purpose, task.region, task.selection, atom.high + 1)])
            self.required += 1

    def _avoid(self, atom: Atom, is_wanted: bool, is_fatal: bool) -> None:
        """Keep a fluent from rising: to a hazard's floor or, if the atom `is_wanted`, above its ceiling."""
        fluent = atom.fluent
        limit = atom.high + 1 if is_wanted else atom.low
        if (not is_wanted and not atom.has_floor()) or fluent.value(self._state) + 1 < limit:
            return
        if isinstance(fluent, Burning):
            self.fireproof.append(fluent.task.region)
        elif isinstance(fluent, Exited) and (is_wanted or is_fatal):
            self.stay_aboard.append(fluent.group.selection)
        elif isinstance(fluent, Casualties) and fluent.group.side != self.side and is_fatal:
            self.spared.append(fluent.group.selection)
        elif isinstance(fluent, Damaged):
            thing = fluent.thing(position_of(self._state))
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
            self._forbid(fluent)

    def _keep_quiet(self, act: Acted) -> None:
        """They go round a door or a ladder if they can, and do without anything else until the enemy is there."""
        task = act.task
        if act.test.verb == moves.DOOR or act.test.verb == moves.CLIMB:
            self.traps.append(Trap(task.number, task.selection, squares_of(task.region), False, False))
        elif len(position_of(self._state).swarm) == 0:
            self._forbid(act)

    def _forbid(self, act: Acted) -> None:
        self.cargo = Cargo() if self.cargo is _NO_CARGO else self.cargo
        self.cargo.forbidden.append(act.test)

    def turns_left(self) -> i64:
        """Until the plan wins, this one included, if all goes well."""
        return self.time_to_win // TURN + 1


def _can_be_awaited(atom: Atom) -> bool:
    """Whether it names a place at which to wait until its stage begins."""
    is_an_exit = isinstance(atom.fluent, Exited) and atom.head_start is not None
    return atom.has_floor() and (is_an_exit or isinstance(atom.fluent, (InRegion, Burning, ConsoleUsed)))


def _takes_a_walk(fluent: Fluent, beside_a_drop: bool) -> bool:
    if isinstance(fluent, Whereabouts):
        return not beside_a_drop or fluent.test.status != LOOSE
    return isinstance(fluent, (InRegion, Exited))
