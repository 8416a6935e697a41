"""One side's goals during a game: its ways to win, what to do now, what to avoid, and what the enemy is after."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, NEVER, TURN, Atom
from engine.core.goals.runtime.domain import ANY_TIME, TURN_END, TURN_START
from engine.core.goals.runtime.regression import direct
from engine.core.goals.runtime.situations import Goals, Hazard, Situation
from engine.core.goals.runtime.task import Operator, Plan, Step
from engine.core.goals.runtime.waiting import win_by_waiting
from engine.core.goals.runtime.ways import NO_PREFERENCE, Way, put_first
from engine.core.runtime.state import DRAW, NOBODY, Seat, State

# Another way must be this much likelier, in percent, to replace the one that is being followed.
_LOYALTY: Final[i64] = 115
# A defence that must be timed is begun with this much time to spare.
_MARGIN: Final[i64] = 3 * TURN // 2
# One that takes a piece somewhere needs more: a turn spent walking away from it costs another to walk back.
_MARGIN_TO_RETURN: Final[i64] = 5 * TURN // 2


def _insert(ways: list[Way], way: Way) -> None:
    """Keeps the best first, and equals in their canonical order."""
    place = len(ways)
    while place > 0 and way.is_better_than(ways[place - 1]):
        place -= 1
    ways.insert(place, way)


def _margin_for(defence: Way, steps: list[Step]) -> i64:
    """`steps` are what the side would do meanwhile. Those that are due no later keep their place."""
    if steps and steps[0].last_turn <= defence.deadline:
        return _MARGIN
    for step in defence.now:
        for atom in step.atoms:
            if atom.has_floor() and atom.fluent.lowered_by != NOBODY:
                return _MARGIN_TO_RETURN
    return _MARGIN


def _brings_about(steps: list[Step], atom: Atom, timing: i64) -> bool:
    for step in steps:
        if timing in (ANY_TIME, step.timing) and any(own.implies(atom) for own in step.atoms):
            return True
    return False


class Planner:
    """Call `update` before every decision; it does little unless a turn has begun or the situation has changed."""

    def __init__(self, goals: Goals, side: i64) -> None:
        self.goals = goals
        self.task = goals.task
        self.side = side
        self.ways: list[Way] = []  # the one to follow comes first
        self.threats: list[Way] = []  # the other side's ways, the likeliest first
        self.draws: list[Way] = []
        self.defence: Way | None = None  # what must be done first, or the game is lost before it can be won
        self.steps: list[Step] = []  # what to work on now: the defence's ready steps, then the first way's
        self.hazards: list[Hazard] = []
        self.deadline: i64 = self.task.last_turn
        self.preferred = NO_PREFERENCE
        self._joined_late = False
        self._situation: Situation | None = None
        self._turn: i64 = 0

    def join(self, seat: Seat) -> None:
        """The `preferred` way and order were found from the start, and a game under way may have gone another way."""
        self._joined_late = seat._state.turn > 1

    def forget(self) -> None:
        """Call it when the bot sits down at another game."""
        self._turn = 0
        self.ways = []

    def update(self, seat: Seat) -> bool:
        """Returns whether it planned again."""
        return self.update_in(seat._state)  # fluents read only what lies open

    def update_in(self, state: State) -> bool:
        if state.turn == self._turn and self._situation_holds(state):
            return False
        self.replan(state)
        return True

    def wins_by_waiting(self, state: State) -> bool:
        """After `replan`."""
        return self._situation is not None and win_by_waiting(self._situation, state, self.side) is not None

    def _situation_holds(self, state: State) -> bool:
        situation = self._situation
        if situation is None:
            return False
        for fluent in self.task.tracked:
            if fluent.value(state) != situation.values[fluent.slot]:
                return False
        return True

    def replan(self, state: State) -> None:
        """Weigh everything again, as a bot may wish to after a death."""
        situation = self._situation
        if situation is None or not self._situation_holds(state):
            situation = self.goals.situation_in(state)
        self._situation, self._turn = situation, state.turn
        followed = self.ways[0].plan if self.ways else None
        self.deadline = self.task.last_turn
        self.threats = self._weigh_all(situation.plans[1 - self.side], state, 1 - self.side)
        self.draws = self._weigh_all(situation.plans[DRAW], state, self.side)
        self._heed_clocks(self.threats, situation, state)
        self._heed_clocks(self.draws, situation, state)
        self.ways = self._weigh_all(situation.plans[self.side], state, self.side)
        if followed is not None:
            self._stay_with(followed)
        rivals = self.ways if self.side == 0 else self.threats
        if len(rivals) > 1 and not self._joined_late:
            put_first(rivals, self.preferred, self.task.domain)
        self.steps = self.ways[0].now if self.ways else []
        self.defence = None
        self._defend(self.threats, situation, state)
        self._defend(self.draws, situation, state)
        goal: Operator | None = self.ways[0].plan.goal if self.ways else None
        self.hazards = [
            hazard
            for hazard in situation.hazards(self.side, goal)
            if hazard.first_turn <= state.turn + 1 and state.turn <= hazard.last_turn
            if (state.turn < hazard.last_turn if hazard.timing == TURN_START else hazard.first_turn <= state.turn)
        ]
        self.hazards += situation.coming_hazards(self.side, state.turn)
        if len(self.task.killers) > 0:
            avoided = self.needless_alarms() if self.preferred.avoids_alarms else []
            self.hazards = [
                each for each in self.hazards if not each.operator.is_an_alarm() or each.operator in avoided
            ]
        self._make_steps_safe(state)

    def needless_alarms(self) -> list[Operator]:
        """After `replan`: those that no step of its way sets off."""
        steps = self.ways[0].plan.steps if self.ways else []
        situation = self._situation
        alarms = [] if situation is None else [each for each in situation.task.killers if each.is_an_alarm()]
        return [each for each in alarms if not any(_brings_about(steps, atom, ANY_TIME) for atom in each.played)]

    def threat_to_oppose(self, state: State) -> Way | None:
        """After `replan`: the likeliest, or just its one step that this side does best to stop."""
        if not self.threats:
            return None
        likeliest = self.threats[0]
        for trigger in self.preferred.opposed:
            for step in likeliest.now:
                if int(step.operator.order) == trigger:
                    return self.part_of(likeliest, [step], state, 1 - self.side)
        return likeliest

    def part_of(self, way: Way, steps: list[Step], state: State, side: i64) -> Way | None:
        """After `replan`: one of that side's ways, as it would look if it had only these steps."""
        ready = [step for step in steps if step in way.now]
        return self._weigh(Plan(way.plan.goal, steps, ready), state, side, self.deadline)

    def killers_to_come(self, state: State) -> list[Hazard]:
        """After `replan`: those that are armed, and wait only for their turn."""
        situation = self._situation
        if situation is None or len(self.task.killers) == 0:
            return []
        hazards = [each for each in situation.hazards(self.side, None) if not each.operator.is_an_alarm()]
        return [each for each in hazards if each.operator.victims is not None and each.first_turn > state.turn]

    def disarming(self, hazard: Hazard, state: State) -> list[Step]:
        """The steps towards a trigger after which the hazard is none."""
        for defence in self.goals.situation_in(state).defences(self.side, hazard.plan):
            if defence.lasts:
                return defence.plan.ready
        return []

    def _make_steps_safe(self, state: State) -> None:
        """A step that would lose, unless something else were done first, is put after that."""
        if self.defence is not None:
            return
        for hazard in self.hazards:
            for atom in hazard.atoms if len(hazard.atoms) > 1 else []:
                safeguard = hazard.safeguard(atom, self.side)
                if safeguard is not None and not atom.holds(state) and _brings_about(self.steps, atom, hazard.timing):
                    first = Step(direct(safeguard, 1, self.deadline, ANY_TIME), 1, [])
                    self.defence = self._weigh(Plan(first.operator, [first], [first]), state, self.side, self.deadline)
                    if self.defence is not None:
                        self.steps = [first, *self.steps]
                        return

    def survival(self, way: Way, state: State, side: i64) -> i64:
        """The chance that `side` lasts for as long as the way takes. A bot may know better than the domain."""
        return self.task.domain.survival(state, side, way.cost)

    def _heed_clocks(self, ways: list[Way], situation: Situation, state: State) -> None:
        """An ending that needs nobody's play and cannot be stopped is a deadline."""
        for way in ways:
            if way.plan.is_a_clock and not situation.can_put_off(self.side, way.plan, state.turn):
                self.deadline = min(self.deadline, state.turn + way.cost // TURN)

    def _stay_with(self, followed: Plan) -> None:
        for place in range(1, len(self.ways)):
            way = self.ways[place]
            if way.plan is followed and way.chance * _LOYALTY > self.ways[0].chance * 100:
                self.ways.insert(0, self.ways.pop(place))
                return

    def _defend(self, threats: list[Way], situation: Situation, state: State) -> None:
        for threat in threats:
            if not threat.is_unopposed or self.defence is not None:
                continue
            if self.ways and self.ways[0].cost + _MARGIN < threat.cost:
                continue
            options: list[Way] = []
            for defence in situation.defences(self.side, threat.plan):
                way = self._weigh(defence.plan, state, self.side, state.turn + threat.cost // TURN)
                if way is not None and (defence.lasts or way.slack <= _margin_for(way, self.steps) or not self.steps):
                    _insert(options, way)
            if options:
                self.defence = options[0]
                own = {step.operator: step for step in self.steps}  # or a step of the way would be staffed twice
                options[0].now = [own.get(step.operator, step) for step in options[0].now]
                pressing = [step.operator for step in options[0].now]
                self.steps = options[0].now + [step for step in self.steps if step.operator not in pressing]

    def _weigh_all(self, plans: list[Plan], state: State, side: i64) -> list[Way]:
        ways: list[Way] = []
        for plan in plans:
            way = self._weigh(plan, state, side, self.deadline)
            if way is not None:
                _insert(ways, way)
        return ways

    def _weigh(self, plan: Plan, state: State, side: i64, deadline: i64) -> Way | None:
        """Schedule the steps one after another. None if the plan can no longer work."""
        way = Way(plan, min(deadline, plan.goal.last_turn))
        steps = plan.steps
        if len(plan.ready) > 1:
            way.now = self._most_pressing_first(plan.ready, state, side)
            steps = way.now + plan.later
        previous: Atom | None = None
        for step in steps:
            effort = self._effort(step, previous, state, side)
            early = (step.first_turn - state.turn) * TURN - way.cost - effort
            if effort >= NEVER or not _schedule(way, step, effort, state.turn):
                return None
            for atom in step.atoms:
                if not step.is_given or atom not in step.needs:
                    way.chance = way.chance * atom.fluent.chance(state, side, atom) // CERTAIN
                if early > 0:
                    way.chance = way.chance * atom.fluent.chance_to_wait(side, atom, early) // CERTAIN
                way.is_unopposed = way.is_unopposed and atom.holds(state)
                previous = atom
        way.chance = way.chance * self.survival(way, state, side) // CERTAIN
        if way.slack < 0:  # costs are rough, so being a little late is not the end
            share = CERTAIN * max(0, way.cost + way.slack) // way.cost
            way.chance = way.chance * share * share * share // (2 * CERTAIN * CERTAIN * CERTAIN)
        return way

    def _most_pressing_first(self, steps: list[Step], state: State, side: i64) -> list[Step]:
        """One that shuts a gate is put off, since it may shut in the piece that does it."""
        ranks = [
            (
                int(step.due_by(step.last_turn, state.turn)),
                step.operator.shuts_a_gate,
                int(step.first_turn),
                0 if self._joined_late else self.preferred.rank_of(step),
                int(self._effort(step, None, state, side)),
                place,
            )
            for place, step in enumerate(steps)
        ]
        return [steps[rank[-1]] for rank in sorted(ranks)]

    def _effort(self, step: Step, previous: Atom | None, state: State, side: i64) -> i64:
        """The atoms of a step are worked on side by side, so the slowest counts (h-max)."""
        effort: i64 = 0
        for atom in step.atoms:
            value = atom.fluent.value(state)
            if self.task.is_out_of_reach(atom, value):
                return NEVER
            if atom in step.needs:
                continue
            if previous is not None:
                effort = max(effort, atom.fluent.cost_after(state, side, atom, previous))
            elif not atom.admits(value):
                effort = max(effort, atom.fluent.cost(state, side, atom))
        return effort


def _schedule(way: Way, step: Step, effort: i64, turn: i64) -> bool:
    """Add a step to the way's cost and slack. False if its turns have gone by, however quick the side may be."""
    first = max(step.first_turn, turn + 1 if step.timing == TURN_START else turn)
    more_turns = max(0, step.turns_held() - 1)
    last = min(min(step.last_turn, way.deadline), turn + step.lapses_in)
    if first + more_turns > last:
        return False
    way.effort += effort
    ready = way.cost + effort if step.lapses_in == NEVER else way.effort  # it is worked on while the counter runs
    time_left = (step.due_by(last, turn) - more_turns - turn + (0 if step.timing == TURN_START else 1)) * TURN
    if effort > 0:
        way.slack = min(way.slack, time_left - ready)
    done = max(max(ready, way.cost), (first - turn) * TURN)
    if step.timing == TURN_END:
        done = max(first - turn, (done - 1) // TURN) * TURN + TURN - 1
    elif step.timing == TURN_START:
        done = (done + TURN - 1) // TURN * TURN
    way.cost = done + more_turns * TURN
    return True
