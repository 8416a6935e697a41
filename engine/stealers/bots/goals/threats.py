"""What the enemy's ways to win put on a side's agenda: places to guard, and pieces that must not be lost."""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, Atom
from engine.core.goals.runtime.task import Step
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import State
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.goals.errands import ConsoleUsed
from engine.stealers.bots.goals.forces import Casualties, Living, position_of
from engine.stealers.bots.goals.objects import Damaged
from engine.stealers.bots.goals.places import InRegion, Place
from engine.stealers.bots.roster import pieces_in_play
from engine.stealers.bots.routes import task_at
from engine.stealers.bots.tasks import GUARD, anyone
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import LOOSE
from engine.stealers.rules.tables import MARINES

_LIKELY: Final[i64] = CERTAIN // 2


def heed_threats(agenda: Agenda, threats: list[Way], state: State) -> None:
    """Each of the enemy's ways counts as much as it is likely."""
    for threat in threats:
        for step in threat.now:
            _heed_step(agenda, step, threat, state)
        for step in threat.plan.later:
            for atom in step.atoms:
                fluent = atom.fluent
                if isinstance(fluent, Casualties) and fluent.group.side == agenda.side and atom.head_start is None:
                    _heed_losses(agenda, fluent, atom, threat, state)  # a death counts, however early it comes
        for step in threat.plan.steps if agenda.side != MARINES else []:
            for atom in step.atoms:
                _note_hunted(agenda, atom, state)


def time_for_stragglers(way: Way, state: State) -> i64:
    """What the Marines' way takes only to get the last of them off the board. Killing those would not stop it."""
    atoms = way.plan.steps[-1].atoms if way.plan.steps[-1] in way.now else []
    for_all: i64 = 0
    for_the_rest: i64 = 0
    for atom in atoms:
        fluent = atom.fluent
        cost = i64(0) if atom.holds(state) else fluent.cost(state, MARINES, atom)
        for_all = max(for_all, cost)
        if not isinstance(fluent, Living) or fluent.way_out is None or atom.has_floor():
            for_the_rest = max(for_the_rest, cost)
    return for_all - for_the_rest


def _likelihood(threat: Way) -> i64:
    return min(threat.chance * 3 * ONE // (2 * CERTAIN), ONE)


def _heed_step(agenda: Agenda, step: Step, threat: Way, state: State) -> None:
    if step.first_turn > state.turn + 3 and step.atoms and isinstance(step.atoms[0].fluent, Place):
        return  # too early to guard
    for atom in step.atoms:
        fluent = atom.fluent
        if isinstance(fluent, (InRegion, ConsoleUsed)) and fluent.group.side != agenda.side and atom.has_floor():
            agenda.guard(fluent.task, _likelihood(threat))
        elif isinstance(fluent, Damaged) and atom.has_floor() and agenda.side == MARINES:
            _protect(agenda, fluent, atom, threat, state)
        elif isinstance(fluent, Casualties) and fluent.group.side == agenda.side:
            _heed_losses(agenda, fluent, atom, threat, state)


def _note_hunted(agenda: Agenda, atom: Atom, state: State) -> None:
    """As many may fight as can die without making it true."""
    fluent, position = atom.fluent, position_of(state)
    if not isinstance(fluent, Casualties) or fluent.group.side != agenda.side or fluent.group.has_blips:
        return
    deaths = fluent.deaths_needed(state, atom)
    members = [int(one.number) for one in pieces_in_play(position, agenda.side) if fluent.group.selection.takes(one)]
    for number in sorted(members)[deaths - 1 :] if deaths > 0 else []:
        if i64(number) not in agenda.hunted:
            agenda.hunted = append(agenda.hunted, number)


def _protect(agenda: Agenda, fluent: Damaged, atom: Atom, threat: Way, state: State) -> None:
    thing, cargo = fluent.thing(position_of(state)), agenda.cargo
    is_heeded = fluent in cargo.endangered or int(thing.rules.number) in cargo.for_marines
    if thing.status == LOOSE and not atom.holds(state) and not is_heeded:
        cargo.endangered.append(fluent)
        agenda.guard(task_at(fluent.terrain.geometry, GUARD, thing.square, anyone()), _likelihood(threat))


def _heed_losses(agenda: Agenda, fluent: Casualties, atom: Atom, threat: Way, state: State) -> None:
    group, deaths = fluent.group, fluent.deaths_needed(state, atom)
    # The chance that these deaths would decide the game, if they came.
    rest = threat.chance * CERTAIN // max(fluent.chance(state, 1 - agenda.side, atom), 1)
    if deaths == 0 or group.has_blips:
        return
    agenda.value(group, min(rest * 5 * ONE // (4 * CERTAIN), ONE), deaths)
    if rest >= _LIKELY and not group.is_special():
        agenda.spare_lives = min(agenda.spare_lives, deaths - 1)
    if rest >= _LIKELY and group.selection.armed:
        for kind in group.kinds:
            agenda.shots_kept[kind.number] = 1
