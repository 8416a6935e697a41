"""What each side's bots set out to do, in sentences."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from engine.core.goals.reading import TURN_LIMIT
from engine.core.goals.runtime.atoms import TURN, Atom
from engine.core.goals.runtime.domain import ANY_TIME, MID_TURN, TURN_END, TURN_START
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.situations import (
    DRAWS,
    KILLS,
    LOSES,
    MAY_KILL,
    UNDOES_PROGRESS,
    Goals,
    Hazard,
    Situation,
)
from engine.core.goals.runtime.task import Operator, Step
from engine.core.goals.runtime.waiting import win_by_waiting
from engine.core.goals.runtime.ways import Way
from engine.core.runtime.state import DRAW, State
from engine.core.runtime.triggers import EndGame
from engine.core.text import capital

_MOST_LINES = 4
_MOMENTS = {TURN_START: "the start of", MID_TURN: "the end of the first phase of", TURN_END: "the end of"}
_HARMS = {
    LOSES: "They lose",
    DRAWS: "It is a draw",
    KILLS: "It costs a life",
    MAY_KILL: "It may cost a life",
    UNDOES_PROGRESS: "They lose ground",
}


@dataclass(frozen=True)
class Outline:
    """One side's plan as the game begins.

    `ways` to win come best first. `cautions` are what it must prevent or avoid. `unplanned` names the endings that it
    may be able to bring about, but for which it has no plan. `endings` counts those that its ways lead to. `sure_win`
    says how it wins without taking part, if it does. `reasons` name the endings of the first `ways`, and `rest` stands
    for the ways that there was no room for. `avoided` names the triggers that it takes care not to set off.
    """

    ways: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    unplanned: tuple[str, ...] = ()
    endings: int = 0
    sure_win: str = ""
    reasons: tuple[str, ...] = ()
    rest: str = ""
    avoided: tuple[str, ...] = ()

    def commonest_first(self, games: Mapping[str, int]) -> "Outline":
        """By the `games` that ended for each reason."""
        reason_of = dict(zip(self.ways, self.reasons, strict=False))
        ways = sorted(reason_of, key=lambda way: -games.get(reason_of[way], 0))
        return replace(self, ways=(*ways, *self.ways[len(ways) :]), reasons=tuple(reason_of[way] for way in ways))

    @property
    def sentences(self) -> tuple[str, ...]:
        ways = (
            capital(f"{'or ' * (rank > 0)}{way}.") for rank, way in enumerate(filter(None, (*self.ways, self.rest)))
        )
        missing = (f"No plan was found for “{name}”." for name in self.unplanned)
        return (*ways, *self.cautions, *missing) or ("There is no way to win.",)


def outline_of(planner: Planner, start: State, *, decides: bool) -> Outline:
    """A side that does not decide has no tasks, only conditions on which it wins."""
    goals, side = planner.goals, planner.side
    planner.replan(start)
    situation = goals.situation_in(start)
    # The turn limit is only a backstop, unless it gives the game to a side.
    limit = next((goal.last_turn for goal in goals.task.goals if goal.name == TURN_LIMIT and goal.winner == DRAW), 0)
    tasks = {way: _tasks(way, side, decides=decides) for way in planner.ways}
    in_time = [tasks[way] for way in tasks if way.slack >= 0]
    distinct = [way for way in tasks if not any(other and other < tasks[way] for other in tasks.values())]
    distinct = [way for way in distinct if way.slack >= 0 or tasks[way] not in in_time]
    ending_of: dict[str, str] = {}
    for way in distinct:
        text = _way_text(way, side, start.turn, limit) if decides else _if_text(way, start.turn)
        ending_of.setdefault(_of_anyone(text, way) + _unless(way, situation, side, start.turn), way.plan.goal.name)
    ending_of |= {text: text for text in (_later_ways(planner, start) if decides else ())}
    ways = _main_ones(ending_of)
    others = len(ending_of) - len(ways)
    cautions = list(dict.fromkeys(_cautions(planner, start))) if decides else []
    if len(cautions) > _MOST_LINES:
        cautions[_MOST_LINES - 1 :] = [f"They beware of {len(cautions) - _MOST_LINES + 1} more dangers."]
    names = (goal.name for goal in unplanned(goals, start) if goal.winner == side)
    endings = len({way.plan.goal.name for way in distinct})
    waiting = win_by_waiting(situation, start, side)
    return Outline(
        tuple(ways),
        tuple(cautions),
        tuple(dict.fromkeys(names)),
        endings,
        waiting.how if waiting else "",
        tuple(ending_of[way] for way in ways),
        f"{'win ' * decides}in one of {others} other ways" if others else "",
        tuple(hazard.operator.name for hazard in _own_hazards(planner)) if decides else (),
    )


def _main_ones(ending_of: dict[str, str]) -> list[str]:
    """Where there is no room for all ways, each ending gets a line before any gets a second."""
    texts = list(ending_of)
    if len(texts) <= _MOST_LINES:
        return texts
    firsts = {ending_of[text]: text for text in reversed(texts)}.values()
    kept = sorted(texts, key=lambda text: text not in firsts)[: _MOST_LINES - 1]
    return [text for text in texts if text in kept]


def _plain(step: Step) -> list[Atom]:
    """Less its guess at a secret person, unless that is all that it has."""
    return [atom for atom in step.atoms if not (atom.has_floor() and all(atom.fluent.guess))] or step.atoms


def _of_anyone(text: str, way: Way) -> str:
    """Ways that differ only in whom they take for a secret person read alike."""
    for step in way.plan.steps:
        for name, secret_person in (atom.fluent.guess for atom in step.atoms if atom not in _plain(step)):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", secret_person.replace("\\", r"\\"), text)
    return text


def _later_ways(planner: Planner, start: State) -> Iterator[str]:
    """Those that only the other side can open, by getting on with its own plan."""
    side, open_now = planner.side, {way.plan.goal.name for way in planner.ways}
    theirs = {step.operator for way in planner.threats for step in way.plan.steps}
    for plan in planner.goals.situation_in(start).plans[side]:
        *earlier, last = plan.steps
        is_opened = bool(earlier) and theirs.issuperset(step.operator for step in earlier)
        if is_opened and last.atoms and plan.goal.name not in open_now and all(a.is_up_to(side) for a in last.atoms):
            yield f"{_step_text(last, side, planner.deadline)}, once the other side has got that far"


def unplanned(goals: Goals, start: State) -> list[Operator]:
    """The endings that reachability leaves in, and that regression cannot reach by any of their alternatives.

    A stage that turns out to have no way to fail is no gap in the plans.
    """
    situation, rules = goals.situation_in(start), goals.task.domain.triggers.rules
    planned = {plan.goal.name for plans in situation.plans for plan in plans}
    losses = (effect for rule in rules if rule.fails_a_stage for effect in rule.effects)
    failures = {loss.reason for loss in losses if isinstance(loss, EndGame)}
    settled = planned | (failures - {goal.name for goal in situation.too_hard})
    return [goal for goal in goals.task.goals if goal.name not in settled or goal.name in goals.task.cut_short]


def _own_hazards(planner: Planner) -> list[Hazard]:
    """Those that the scenario sets, and that only the side itself can bring about."""
    rule_book = {ending.reason for ending in planner.task.domain.endings()}
    return [each for each in planner.hazards if each.operator.name not in rule_book and _is_own_doing(each, planner)]


def _cautions(planner: Planner, start: State) -> Iterator[str]:
    if planner.defence is not None:
        yield f"To stay in the game they must {_way_text(planner.defence, planner.side, start.turn, 0)}."
    for hazard in _own_hazards(planner):
        if hazard.harm in _HARMS:
            yield f"{_HARMS[hazard.harm]} if {_facts(hazard.atoms)}{_when(hazard.timing)}."
    for hazard in sorted(planner.killers_to_come(start), key=lambda hazard: hazard.first_turn):
        turns = f"turn {hazard.first_turn}" + " or a later one" * (hazard.last_turn > hazard.first_turn)
        yield f"{_HARMS[hazard.harm]} if {_facts(hazard.atoms)}{_when(hazard.timing, turns) or f' in {turns}'}."


def _when(timing: int, turn: str = "a turn") -> str:
    return "" if timing == ANY_TIME else f" at {_MOMENTS[timing]} {turn}"


def _is_own_doing(hazard: Hazard, planner: Planner) -> bool:
    """The rest is told as the other side's plan."""
    if hazard.operator.winner != 1 - planner.side:
        return True
    return all(
        (atom.fluent.raised_by if atom.has_floor() else atom.fluent.lowered_by) == planner.side for atom in hazard.atoms
    )


def _facts(atoms: Iterable[Atom]) -> str:
    """Two atoms may read alike, such as that a Marine is not on the board, and that he is not alive."""
    return " and ".join(dict.fromkeys(atom.fluent.clause(atom) for atom in atoms))


def _tasks(way: Way, side: int, *, decides: bool) -> set[str]:
    """What triggers supply is no task, but it is a condition."""
    atoms = (atom for step in way.plan.steps for atom in step.atoms if not decides or atom not in step.needs)
    return {atom.fluent.command(side, atom) for atom in atoms}


def _unless(way: Way, situation: Situation, side: int, turn: int) -> str:
    can_slip = way.plan.length == 0 and situation.can_put_off(1 - side, way.plan, turn)
    return ", unless the other side puts that off" * can_slip


def _if_text(way: Way, turn: int) -> str:
    if way.plan.length == 0:
        return f"if the game lasts to turn {turn + way.cost // TURN}"
    steps, goal = [step for step in way.plan.steps if step.atoms or step.turns_held() > 1], way.plan.goal
    texts = []
    for step in steps:
        if step.turns_held() > 1:
            turns = f"{step.times} turns"
            texts.append(_facts(_plain(step)) + _when(step.timing, turns) if step.atoms else f"{turns} pass")
        elif step is steps[-1] and goal.first_turn == goal.last_turn:
            last = f"turn {goal.first_turn}"
            texts.append(_facts(_plain(step)) + (_when(step.timing, last) or f" in {last}"))
        else:
            texts.append(_facts(_plain(step)) + _when(step.timing))
    return "if " + ", and then ".join(texts)


def _way_text(way: Way, side: int, turn: int, limit: int) -> str:
    if not way.now:
        goal = way.plan.goal
        end = "the end of " * (goal.timing == TURN_END)
        return f"hold out until {end}turn {turn + way.cost // TURN}"
    stages = []
    for step in way.plan.steps:
        if step is way.plan.ready[0]:
            together = " and ".join(_step_text(each, side, way.deadline) for each in way.now)
            stages.append(together + ", in any order" * (len(way.now) > 1))
        elif step.atoms and step not in way.now:
            stages.append(_step_text(step, side, way.deadline))
        elif not step.atoms and step.turns_held() > 1:
            stages.append(f"hold out for {step.times} turns")
        elif not step.atoms and step.first_turn > 1:
            stages.append(f"hold out until turn {step.first_turn}")
    text, last = ", then ".join(stages), way.plan.steps[-1]
    if way.deadline in (last.first_turn, limit):
        return text
    return f"{text}{',' * (',' in text)} by turn {way.deadline}"


def _step_text(step: Step, side: int, deadline: int) -> str:
    commands = dict.fromkeys(atom.fluent.command(side, atom) for atom in _plain(step))
    text = " and ".join(commands) + " at the same time" * (len(commands) > 1)
    if step.turns_held() > 1:
        text += f", and keep it so for {step.times} turns"
    elif step.times > 1 and any(atom.fluent.is_an_action for atom in step.atoms):
        text += f" {step.times} times"
    elif step.times > 1:
        text += f", and keep it so for {step.times} actions"
    if step.first_turn == step.last_turn:
        when = "in" if step.timing == ANY_TIME else f"{'until' if step.only_waits() else 'at'} {_MOMENTS[step.timing]}"
        return f"{text} {when} turn {step.first_turn}"
    if step.turns_held() == 1:
        text += f" at {_MOMENTS[step.timing]} a turn"
    if step.first_turn > 1:
        text += f" from turn {step.first_turn} on"
    return f"{text} by turn {step.last_turn}" if step.last_turn < deadline else text
