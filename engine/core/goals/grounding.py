"""Turns the rules that can fire into a planning task, in an order that does not depend on how they were written."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice

from engine.core.goals.normal_form import Bounds, Clause, conjoin, implies, without
from engine.core.goals.reachability import Reachability
from engine.core.goals.reading import TURN_KEY, Reading, Rule
from engine.core.goals.runtime.atoms import Atom, Fluent, Mark, Unblocked, at_least
from engine.core.goals.runtime.domain import ANY_TIME, MID_TURN, SET_UP, TURN_END, Domain
from engine.core.goals.runtime.situations import Goals
from engine.core.goals.runtime.task import Operator, Task
from engine.core.runtime.state import NOBODY

_MOST_TOGETHER = 20  # enough for five rooms


def goals_of(domain: Domain) -> Goals:
    return ground(Reachability(Reading(domain)))


def ground(reachable: Reachability) -> Goals:
    return _Grounding(reachable).goals()


def signature(operator: Operator) -> tuple[object, ...]:
    """All that an operator means, without its name or its place among the triggers."""
    return (
        operator.winner,
        [(atom.fluent.key, atom.low, atom.high) for atom in operator.atoms],
        operator.timing,
        operator.first_turn,
        operator.last_turn,
        sorted((change.fluent.key, change.adds, change.amount) for change in operator.changes),
        operator.fired is not None,
    )


class _Grounding:
    def __init__(self, reachable: Reachability) -> None:
        self.reachable = reachable
        self.atoms: dict[tuple[str, Bounds], Atom] = {}
        self.tracked: dict[str, Fluent] = {}
        self._unexplored: list[str] = []  # fluents that are tested, and whose changers are yet to be added
        horizon = reachable.horizon
        self.last_whole_turn = horizon.turn if horizon.rule.timing >= MID_TURN else horizon.turn - 1

    def goals(self) -> Goals:
        goals = sorted(self._endings(), key=signature)
        killers = sorted(self._killers(), key=signature)
        operators = sorted(self._relevant_operators(), key=signature)
        for known, atom in list(self.atoms.items()):
            atom.opposites = self._opposites(*known)
        atoms = [self.atoms[known] for known in sorted(self.atoms)]
        for number, atom in enumerate(atoms):
            atom.number = number
            if not atom.fluent.is_played():
                self._track(atom.fluent)
            if atom.head_start is not None:
                self._track(atom.head_start)
        tracked = [self.tracked[key] for key in sorted(self.tracked)]
        for slot, fluent in enumerate(tracked):
            fluent.slot = slot
        task = Task(self.reachable.reading.domain, goals, operators, atoms, tracked)
        task.killers = killers
        task.cut_short = sorted(rule.name for rule in self.reachable.cut_short if rule.winner != NOBODY)
        if self.reachable.horizon.rule.timing == ANY_TIME:
            task.wins_by_acting = self.reachable.horizon.rule.winner
        return Goals(task)

    def _track(self, fluent: Fluent) -> Fluent:
        return self.tracked.setdefault(fluent.key, fluent)

    def _atom(self, key: str, bounds: Bounds) -> Atom:
        if (key, bounds) not in self.atoms:
            atom = self.atoms[key, bounds] = self.reachable.atom(key, bounds)
            self._unexplored.append(atom.fluent.key)
            options = self.reachable.precondition(key, bounds)
            if options != [()]:
                atom.precondition = [[at_least(self._track(Unblocked(atom)), 1)]]
                for option in options:
                    needed = [self._atom(*part) for part in without(option, TURN_KEY)]
                    atom.precondition.append(needed)
                    for each in needed:
                        self._track(each.fluent)
        return self.atoms[key, bounds]

    def _opposites(self, key: str, bounds: Bounds) -> list[Atom]:
        whole = self.reachable.ranges[key]
        sides = Bounds(whole.low, bounds.low - 1), Bounds(bounds.high + 1, whole.high)
        for side in sides:
            if not side.is_empty() and (key, side) not in self.atoms:
                self.atoms[key, side] = self.reachable.atom(key, side)
        return [self.atoms[key, side] for side in sides if not side.is_empty()]

    def _operator(self, rule: Rule, clause: Clause) -> Operator:
        first, last = self.reachable.turns(rule, clause)
        tested = without(clause, TURN_KEY)
        atoms = [self._atom(*part) for part in tested]
        operator = Operator(
            rule.name, rule.order, rule.timing, first, max(first, min(last, self.last_whole_turn)), atoms
        )
        operator.winner, operator.victims = rule.winner, rule.victims
        if rule.mark is not None:
            operator.fired = self._track(Mark(f"fired {rule.mark}", rule.name, rule.mark))
        known = self.reachable.with_implied(tested) or ()
        operator.implied = [self.reachable.atom(*part) for part in known if part not in tested]
        return operator

    def _endings(self) -> list[Operator]:
        """Endings with the same winner and timing are one condition, however it was split among triggers."""
        reachable, horizon = self.reachable, self.reachable.horizon
        groups: dict[tuple[int, int], list[tuple[Rule, Clause]]] = defaultdict(list)
        for rule, clauses in reachable.clauses.items():
            if rule.winner != NOBODY and rule.timing != SET_UP:
                timed = (self._timed(rule, clause) for clause in clauses if without(clause, TURN_KEY))
                groups[rule.winner, rule.timing] += [(rule, clause) for clause in timed]
        last = max(1, self.last_whole_turn)
        time_up = Operator(horizon.rule.name, len(reachable.clauses), TURN_END, last, last, [])
        time_up.winner = horizon.rule.winner
        endings = [time_up]
        for sources in groups.values():
            primes = reachable.form.union(clause for _, clause in sources)
            reachable.cut_short |= {rule for rule, its in sources if not any(implies(its, prime) for prime in primes)}
            for clause in primes:
                alike = (rule for rule, its in sources if implies(its, clause))
                overlapping = (rule for rule, its in sources if conjoin(its, clause) is not None)
                endings.append(self._operator(next(alike, None) or next(overlapping), clause))
        return [ending for ending in endings if not any(_covers(other, ending) for other in endings)]

    def _killers(self) -> list[Operator]:
        rules = [rule for rule in self.reachable.clauses if rule.victims and rule.timing != SET_UP]
        alarms = [rule for rule in rules if rule.victims and rule.victims.is_an_alarm]
        killers = [
            self._operator(rule, it) for rule in rules if rule not in alarms for it in self.reachable.clauses[rule]
        ]
        return killers + list(self._alarms(alarms))

    def _alarms(self, alarms: list[Rule]) -> Iterator[Operator]:
        """Those that a side sets off by its play. To count up to one, as noise may, is as good as to raise it."""
        clauses, fluents = self.reachable.clauses, self.reachable.reading.fluents
        raisers = {alarm: alarm.victims for alarm in alarms}
        for alarm in alarms:
            counters = {key for clause in clauses[alarm] for key, bounds in clause if bounds.low > fluents[key].start}
            for rule in clauses:
                if any(change.amount > 0 and change.fluent.key in counters for change in rule.changes):
                    raisers.setdefault(rule, alarm.victims)
        for rule, victims in raisers.items():
            for clause in clauses[rule] if rule.timing != SET_UP else ():
                if victims and any(fluents[key].raised_by == victims.side for key, _ in clause):
                    operator = self._operator(rule, clause)
                    operator.victims = victims
                    yield operator

    def _timed(self, rule: Rule, clause: Clause) -> Clause:
        """With the turns that the horizon leaves it."""
        return tuple(sorted((*without(clause, TURN_KEY), (TURN_KEY, self.reachable.turns(rule, clause)))))

    def _relevant_operators(self) -> list[Operator]:
        """Those that change what a goal tests, or what such an operator tests, and so on back."""
        changers: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.reachable.clauses:
            for change in rule.changes if rule.timing != SET_UP else ():
                changers[change.fluent.key].append(rule)
        made: dict[Rule, dict[Operator, Clause]] = {}
        while self._unexplored:
            for rule in changers.pop(self._unexplored.pop(), ()):
                if rule not in made:
                    made[rule] = {self._operator(rule, clause): clause for clause in self.reachable.clauses[rule]}
        tested = {atom.fluent.key for atom in self.atoms.values()}
        sources = {operator: (rule, clause) for rule in made for operator, clause in made[rule].items()}
        for operator, (rule, _) in sources.items():
            operator.changes = [change for change in rule.changes if change.fluent.key in tested]
            operator.shuts_a_gate = any(change.fluent.is_gate and change.amount == 0 for change in rule.changes)
            for change in operator.changes:
                self._track(change.fluent)
        together = (self._together(group, sources) for group in _scoring_together(sorted(sources, key=signature)))
        return [*sources, *filter(None, together)]

    def _together(self, group: Sequence[Operator], sources: Mapping[Operator, tuple[Rule, Clause]]) -> Operator | None:
        """The first of them, under the conditions of all, so that it sets off the rest. None if that cannot be."""
        first, *others = group
        rule, clause = sources[first]
        for other in others:
            both = conjoin(clause, sources[other][1])
            if both is None or both in (clause, sources[other][1]) or self.reachable.with_implied(both) is None:
                return None
            clause = both
        operator = self._operator(rule, clause)
        operator.changes, operator.shuts_a_gate = first.changes, first.shuts_a_gate
        operator.alongside = [change for other in others for change in other.changes]
        return operator


def _scoring_together(operators: Iterable[Operator]) -> Iterator[tuple[Operator, ...]]:
    """Twos and threes of the triggers that add to one counter in every turn, as each room that is held may."""
    scorers: dict[tuple[str, int, bool], list[Operator]] = defaultdict(list)
    for operator in operators:
        if operator.timing != ANY_TIME and operator.played and operator.fired is None:
            for change in (each for each in operator.changes if each.adds):
                scorers[change.fluent.key, operator.timing, change.amount > 0].append(operator)
    groups = (group for size in (2, 3) for alike in scorers.values() for group in combinations(alike, size))
    distinct = (group for group in groups if len({each.order for each in group}) == len(group))
    return islice(distinct, _MOST_TOGETHER)


def _covers(ending: Operator, other: Operator) -> bool:
    """Whether `other` adds nothing, since `ending` gives the same result whenever it would."""
    if ending is other or ending.winner != other.winner or ending.timing not in (other.timing, ANY_TIME):
        return False
    if ending.first_turn > other.first_turn or ending.last_turn < other.last_turn:
        return False
    if ending.timing == other.timing:  # two that imply each other must not both go
        known = other.atoms if signature(other) < signature(ending) else other.atoms + other.implied
    else:
        known = other.atoms + other.implied
    return all(any(each.implies(atom) for each in known) for atom in ending.atoms)
