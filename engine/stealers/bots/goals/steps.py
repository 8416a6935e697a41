"""What the steps of its own way to win put on a side's agenda: tasks, and the pieces that they hang on."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import Atom, Fluent
from engine.core.goals.runtime.domain import ANY_TIME
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.ways import Way
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.goals.cargo import carrying_out_last, in_order, still_carrying, with_an_object
from engine.stealers.bots.goals.errands import Acted, ConsoleUsed
from engine.stealers.bots.goals.forces import Casualties, Living, OtherCount, position_of
from engine.stealers.bots.goals.musters import post_to_wait_at
from engine.stealers.bots.goals.objects import AboutObject, Damaged, Whereabouts
from engine.stealers.bots.goals.places import Blockaded, Burning, Exited, InRegion, Place
from engine.stealers.bots.routes import task_at
from engine.stealers.bots.tasks import BURN, GUARD, LEAVE, STAND, Task, Trap, counted_once
from engine.stealers.rules import moves
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import CARRIED, LOOSE
from engine.stealers.rules.tables import MARINES, STEALERS
from engine.stealers.rules.triggers import Selection


def follow(agenda: Agenda, ways: list[Way], way: Way | None, urgent: list[Step], put_off: list[Step]) -> None:
    """`urgent` are steps that must come before those of the way. Those that are `put_off` are left for now."""
    done = [] if way is None else [step for step in way.now if _is_as_good_as_done(agenda, step)]
    now = [] if way is None else [step for step in way.now if step not in put_off and step not in done]
    if len(position_of(agenda.state).objects) > 0:
        now = carrying_out_last(now)
        agenda.cargo.note_targets(ways, agenda.state)
    first = now[0] if len(now) > 0 else None
    if first is not None and len(urgent) > 0 and _comes_before(first, urgent[0]):
        urgent = [first, *urgent]
    for step in urgent:
        _add_step(agenda, step, step.first_turn > agenda.state.turn)
    agenda.required += len(urgent)
    for other in ways:
        agenda.can_wait = agenda.can_wait or other.plan.only_waits
    if way is not None:
        agenda.can_wait = agenda.can_wait or (agenda.side == MARINES and way.plan.only_waits)
        agenda.time_to_win, agenda.slack, agenda.chance = way.cost, way.slack, way.chance
        agenda.deadline = way.deadline if first is None else first.due_by(way.deadline, agenda.state.turn)
        agenda.required += i64(first not in urgent)
        for step in now:
            if step not in urgent:
                _add_step(agenda, step, way.turns_until(step, agenda.state) > 0)
        if (agenda.has_quota or len(done) > 0 or way.plan.steps[0].only_waits()) and not agenda.has_tasks():
            _set_out_for(agenda, way.plan.later, now)
        agenda.leaves_at_once = len(way.now) <= 1
        agenda.awaits_an_action = _is_due(agenda, way.plan.steps[0]) or any(_is_due(agenda, step) for step in way.now)
        for step in way.plan.later:
            agenda.is_last_stage = agenda.is_last_stage and len(step.atoms) == 0
        agenda.is_last_stage = agenda.is_last_stage and agenda.leaves_at_once
        if agenda.deadline == way.deadline:  # nobody can be spared from a step that has its own
            _note_last_place(agenda, [atom for step in way.plan.later for atom in step.atoms])
    if len(agenda.cargo.endangered) > 0:
        agenda.steps += agenda.cargo.rescues(position_of(agenda.state), agenda.steps)
    agenda.settle()


def _is_as_good_as_done(agenda: Agenda, step: Step) -> bool:
    """Any action will complete it, even a step away from its place, so nobody need spend his turn on it."""
    if agenda.side != MARINES or step.times > 1 or not _is_due(agenda, step):
        return False
    return all(atom.admits(atom.fluent.value(agenda.state) + change) for atom in step.atoms for change in (-1, 1))


def _set_out_for(agenda: Agenda, later: list[Step], now: list[Step]) -> None:
    """A quota is met or a siege sat out at the next place, since the Stealers come wherever the Marines go.

    Marines who only wait begin any next step, unless something that they do could spoil the present one.
    """
    is_idle = agenda.side == MARINES and len(agenda.prey) == 0
    may_begin = is_idle and not any(atom.can_be_spoilt_by(MARINES) for step in now for atom in step.atoms)
    for step in [each for each in later if len(each.atoms) > 0][:1]:
        if may_begin or all(_can_be_awaited(atom) for atom in step.atoms):
            _add_step(agenda, step, True)


def _note_last_place(agenda: Agenda, later: list[Atom]) -> None:
    place = later[0].fluent if len(later) == 1 and later[0].has_floor() else None
    if isinstance(place, (InRegion, Exited)) and place.group.side == agenda.side and place.task.is_for_anyone():
        agenda.last_place = Task(place.task.number, GUARD, place.task.region, place.task.selection, later[0].low)


def _comes_before(step: Step, other: Step) -> bool:
    """Whether its time runs out first."""
    is_sooner = step.last_turn < other.last_turn or (step.last_turn == other.last_turn and step.timing < other.timing)
    return is_sooner and len(step.atoms) > 0


def _is_due(agenda: Agenda, step: Step) -> bool:
    if step.timing != ANY_TIME or step.first_turn > agenda.state.turn:
        return False
    return all(atom.holds(agenda.state) for atom in step.operator.atoms)


def _add_step(agenda: Agenda, step: Step, is_early: bool) -> None:
    tasks: list[Task] = []
    for atom in step.atoms:
        fluent = atom.fluent
        if isinstance(fluent, Place):
            own = tasks_at(agenda, fluent, atom, is_early)
            if isinstance(fluent, Burning) and atom.has_floor() and (_awaits_others(agenda, step, False) or is_early):
                agenda.fireproof.append(fluent.task.region)
            elif isinstance(fluent, Acted) and fluent.task.verb == moves.DROP and _awaits_others(agenda, step, True):
                own = [still_carrying(task) for task in own]
            tasks += own
        elif isinstance(fluent, Casualties):
            _add_casualties(agenda, fluent, atom)
        elif isinstance(fluent, AboutObject):
            tasks += tasks_with(agenda, fluent, atom)
        elif isinstance(fluent, OtherCount) and atom.has_ceiling() and agenda.side == MARINES:
            _thin_out(agenda, fluent, atom)
    if len(step.atoms) > 1 and agenda.has_errands:
        tasks = agenda.cargo.put_down(tasks, step, position_of(agenda.state))
    agenda.steps.append(in_order(counted_once(tasks)) if len(tasks) > 1 else tasks)


def _awaits_others(agenda: Agenda, step: Step, is_a_drop: bool) -> bool:
    """A fire or a drop counts only for a while, so it waits for those who must be somewhere, or have left."""
    posts = [atom for atom in step.atoms if atom.has_floor() and _takes_a_walk(atom.fluent, is_a_drop)]
    agenda.watched += posts
    return not all(atom.holds(agenda.state) for atom in posts)


def tasks_with(agenda: Agenda, fluent: AboutObject, atom: Atom) -> list[Task]:
    position = position_of(agenda.state)
    if atom.holds(agenda.state):
        if not atom.has_floor():
            agenda.avoid(atom, True, False)
        if isinstance(fluent, Damaged) or fluent.thing(position).status != CARRIED or not atom.has_floor():
            return []
    if isinstance(fluent, Damaged) and agenda.side != MARINES and int(fluent.rules.number) in agenda.cargo.for_marines:
        return []
    agenda.watched.append(atom)
    tasks = fluent.tasks(position, agenda.side, atom)
    agenda.has_errands = agenda.has_errands or len(tasks) > 0
    agenda.targets_to_burn += len([task for task in tasks if task.purpose == BURN])
    return tasks


def tasks_at(agenda: Agenda, place: Place, atom: Atom, is_early: bool) -> list[Task]:
    state, task = agenda.state, place.task
    if isinstance(place, InRegion) and atom.has_ceiling():
        _keep_down(agenda, place, atom)
        if atom.has_floor() and place.group.side == agenda.side:
            agenda.watched.append(atom)
            if place.value(state) > atom.high:
                return []  # they all make to leave, and the last stay
    elif not atom.has_floor():
        agenda.avoid(atom, True, False)
    if place.group.side != agenda.side or not atom.has_floor():
        return []
    if isinstance(place, Blockaded):
        return place.posts(position_of(state))
    post = post_to_wait_at(place, atom, state) if is_early and agenda.side == MARINES else None
    if post is not None:
        return [post]
    if isinstance(place, Burning):
        agenda.watched.append(atom)
        return [] if atom.holds(state) else [task]
    if isinstance(place, Exited):
        _leave(agenda, task, atom.low - place.value(state), atom)
        return []
    if isinstance(place, ConsoleUsed) and is_early:
        return [task_at(place.terrain.geometry, STAND, place.console.square, task.selection)]
    if isinstance(place, Acted) and task.purpose == LEAVE:
        agenda.leaving.append(task)
        return []
    if isinstance(place, Acted) and task.verb in (moves.DROP, moves.TAKE, moves.HAND):
        agenda.has_errands = True
        return with_an_object(task, place.terrain.geometry, position_of(state))
    if isinstance(place, (ConsoleUsed, Acted)):
        return [task]
    return [task if atom.low == 1 else Task(task.number, task.purpose, task.region, task.selection, atom.low)]


def _leave(agenda: Agenda, task: Task, needed: i64, atom: Atom) -> None:
    agenda.watched.append(atom)
    if needed > 0:
        agenda.leaving.append(Task(task.number, LEAVE, task.region, task.selection, needed))


def _keep_down(agenda: Agenda, place: InRegion, atom: Atom) -> None:
    selection = place.group.selection
    if place.group.side == agenda.side:
        agenda.traps.append(Trap(place.task.number, selection, place.squares, True, False))
    elif place.value(agenda.state) > atom.high:
        agenda.watched.append(atom)
        agenda.prey.append(Selection(selection.side, selection.kind, False, place.task.region))
    else:
        agenda.guard(place.task, ONE)


def _add_casualties(agenda: Agenda, fluent: Casualties, atom: Atom) -> None:
    group, deaths = fluent.group, fluent.deaths_needed(agenda.state, atom)
    if group.side != agenda.side and atom.has_ceiling() and not isinstance(fluent, Living):
        agenda.watched.append(atom)
        agenda.avoid(atom, True, True)
    if deaths == 0:
        return
    if group.side != agenda.side:
        agenda.prey.append(group.selection)
        agenda.has_quota = agenda.has_quota or group.has_blips
        if group.has_blips and not isinstance(fluent, Living):
            agenda.kills_wanted = max(agenda.kills_wanted, position_of(agenda.state).kills + deaths)
    elif isinstance(fluent, Living) and isinstance(fluent.way_out, Exited):
        _leave(agenda, fluent.way_out.task, deaths, atom)


def _thin_out(agenda: Agenda, count: OtherCount, atom: Atom) -> None:
    """Too many Stealers, lurking or not, are a quota: a lurker must be let in before it can be killed."""
    if count.count.selection.side == STEALERS:
        agenda.watched.append(atom)
        if count.value(agenda.state) > atom.high:
            agenda.prey.append(count.count.selection)
            agenda.has_quota = True


def value_doers(agenda: Agenda, way: Way | None) -> None:
    """A plan that needs the last pieces of some kind dies with them."""
    for step in [] if way is None else way.plan.steps:
        for atom in step.atoms:
            _value_its_doers(agenda, atom)


def _value_its_doers(agenda: Agenda, atom: Atom) -> None:
    place = atom.fluent
    if isinstance(place, Place) and place.group.side == agenda.side and atom.has_floor():
        group, state = place.group, agenda.state
        agenda.targets_to_burn += i64(isinstance(place, Burning))
        if not place.task.is_for_anyone() and not (isinstance(place, Exited) and atom.holds(state)):
            agenda.value(group, ONE, group.in_play(position_of(state)) - place.pieces_needed(state, atom) + 1)


def _can_be_awaited(atom: Atom) -> bool:
    """Whether it names a place at which to wait until its stage begins."""
    is_an_exit = isinstance(atom.fluent, Exited) and atom.head_start is not None
    return atom.has_floor() and (is_an_exit or isinstance(atom.fluent, (InRegion, Burning, ConsoleUsed)))


def _takes_a_walk(fluent: Fluent, beside_a_drop: bool) -> bool:
    if isinstance(fluent, Whereabouts):
        return not beside_a_drop or fluent.test.status != LOOSE
    return isinstance(fluent, (InRegion, Exited))
