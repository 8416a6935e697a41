"""Relaxed reachability: which rules can ever fire, if nothing that has once been true is ever lost.

It errs only towards the possible, so what it rules out cannot happen.
"""

from bisect import bisect
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from engine.core.goals.normal_form import Bounds, Clause, NormalForm, conjoin, implies, without
from engine.core.goals.reading import TURN_KEY, Reading, Rule
from engine.core.goals.runtime.atoms import Atom, Change, Fluent
from engine.core.goals.runtime.domain import ANY_TIME, SET_UP
from engine.core.runtime.state import NOBODY
from engine.core.runtime.triggers import UNBOUNDED, Test

# Each round narrows the ranges, which may rule out more. Stopping early only rules out less.
_MOST_ROUNDS = 4
# Only the first endings that test a fluent are asked whether they forestall another rule.
_MOST_RIVALS = 16


@dataclass(frozen=True)
class Horizon:
    """The rule that is sure to end the game if nothing else has, and the turn in which it does."""

    rule: Rule
    turn: int

    def last_turn_for(self, rule: Rule) -> int:
        comes_in_time = (rule.timing, rule.order) <= (self.rule.timing, self.rule.order)
        return self.turn if comes_in_time else self.turn - 1


class _Firing(NamedTuple):
    """A change, how often it can happen, and from what values."""

    change: Change
    times: int
    guard: Bounds


class Reachability:
    """`clauses` holds the ways in which each rule can fire, and `ranges` the values that each fluent can take.

    `forestalled` names, for a rule that has lost a clause to one, the ending that always comes first.
    """

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.ranges: dict[str, Bounds] = {}
        self.forestalled: dict[Rule, Rule] = {}
        self.clauses: dict[Rule, list[Clause]] = {}
        self.cut_short: set[Rule] = set()
        self.horizon = Horizon(reading.rules[-1], reading.domain.turn_limit)
        self._only_values: dict[str, set[int]] = {}
        self.form = NormalForm(self.ranges, self._only_values)
        self._preconditions: dict[tuple[str, Bounds], Test] = {}
        self._changed_by: dict[str, list[int]] = defaultdict(list)  # each rule's order
        for rule in reading.rules:
            for change in rule.changes:
                self._changed_by[change.fluent.key].append(rule.order)
        self._admit_fluents()
        for _ in range(_MOST_ROUNDS):
            before = dict(self.ranges), dict(self._only_values)
            self._normalise()
            self._cut_at_horizon()
            self._drop_forestalled()
            self._explore()
            if before == (self.ranges, self._only_values):
                break

    @property
    def was_cut(self) -> bool:
        return bool(self.cut_short)

    def can_hold(self, formula: Test) -> bool:
        clauses = self.form.of(formula)
        return any(all(self._can_be_reached(key, bounds) for key, bounds in clause) for clause in clauses)

    def _can_be_reached(self, key: str, bounds: Bounds) -> bool:
        return key in self._changed_by or bool(self.precondition(key, bounds))

    def _normalise(self) -> None:
        for rule in self.reading.rules:
            self.form.was_cut = False
            self.clauses[rule] = self.form.of(rule.condition)
            if self.form.was_cut:
                self.cut_short.add(rule)

    def atom(self, key: str, bounds: Bounds) -> Atom:
        """With no bound where the fluent's range ends anyway."""
        whole = self.ranges[key]
        low = -UNBOUNDED if bounds.low <= whole.low else bounds.low
        high = UNBOUNDED if bounds.high >= whole.high else bounds.high
        if head_start := self.reading.head_starts.get(key):
            atom = Atom(head_start.fluent, low, high)
            atom.head_start, atom.slope = head_start.counter, head_start.slope
            return atom
        return Atom(self.reading.fluents[key], low, high)

    def turns(self, rule: Rule, clause: Clause) -> Bounds:
        allowed = Bounds(1, self.horizon.last_turn_for(rule))
        return dict(clause).get(TURN_KEY, allowed).meet(allowed)

    def precondition(self, key: str, bounds: Bounds) -> list[Clause]:
        if key == TURN_KEY or not self.reading.fluents[key].is_played():
            return [()]
        if (key, bounds) not in self._preconditions:
            self._preconditions[key, bounds] = self.reading.formula(
                self.reading.domain.precondition(self.atom(key, bounds))
            )
            self._admit_fluents()
        return self.form.of(self._preconditions[key, bounds])

    def with_implied(self, clause: Clause) -> Clause | None:
        """All that is known when the clause holds. None if that is a contradiction."""
        reading = self.reading
        played = [
            self.atom(key, bounds)
            for key, bounds in without(clause, TURN_KEY)
            if reading.fluents[key].is_played() and key not in reading.head_starts
        ]
        known = None if reading.domain.clash(played) else clause
        for atom in chain.from_iterable(map(reading.domain.implied, played)):
            if known is not None and (whole := self.ranges.get(atom.fluent.key)):
                known = conjoin(known, ((atom.fluent.key, whole.meet(Bounds(atom.low, atom.high))),))
        return known

    def _admit_fluents(self) -> None:
        for key, fluent in self.reading.fluents.items():
            if key not in self.ranges:
                is_changed = key in self._changed_by
                self.ranges[key] = Bounds(fluent.least, fluent.most) if is_changed else _range_of(fluent, [])

    def _cut_at_horizon(self) -> None:
        sure = [
            Horizon(rule, dict(clause).get(TURN_KEY, Bounds(1, 1)).low)
            for rule, clauses in self.clauses.items()
            for clause in clauses
            if rule.winner != NOBODY and not without(clause, TURN_KEY)
        ]
        self.horizon = min([self.horizon, *sure], key=lambda each: (each.turn, each.rule.timing, each.rule.order))
        for rule, clauses in self.clauses.items():
            self.clauses[rule] = [clause for clause in clauses if not self.turns(rule, clause).is_empty()]
            if len(self.clauses[rule]) < len(clauses):
                self.forestalled[rule] = self.horizon.rule

    def _drop_forestalled(self) -> None:
        by_fluent: dict[str, list[tuple[Rule, Clause]]] = defaultdict(list)
        for ending, clauses in self.clauses.items():
            for clause in clauses if ending.winner != NOBODY else ():
                for key, _ in without(clause, TURN_KEY):
                    if len(by_fluent[key]) < _MOST_RIVALS:
                        by_fluent[key].append((ending, clause))
        for rule, clauses in self.clauses.items():
            kept = []
            for clause in clauses:
                if (known := self.with_implied(clause)) is not None:
                    rivals = dict.fromkeys(
                        rival for key, _ in known for rival in by_fluent[key] if rival[0] is not rule
                    )
                    if first := self._forestaller(rule, clause, known, list(rivals)):
                        self.forestalled[rule] = first
                    else:
                        kept.append(clause)
            self.clauses[rule] = kept

    def _forestaller(self, rule: Rule, clause: Clause, known: Clause, rivals: list[tuple[Rule, Clause]]) -> Rule | None:
        """An ending that has always fired by the time that the rule's clause is found true."""
        turns = self.turns(rule, clause)
        if rule.timing == SET_UP:
            return None
        steady = [
            rival for rival in rivals if rival[0].timing == ANY_TIME and not self._is_changed(rival[1], -1, UNBOUNDED)
        ]
        earlier = [
            (ending, its)
            for ending, its in rivals
            if ending.timing == rule.timing and ending.order < rule.order
            if not self._is_changed(its, ending.order, rule.order)
        ]
        first = self._covering(earlier, conjoin(known, ((TURN_KEY, turns),)) or known)
        if first is None and rule.timing != ANY_TIME:
            first = self._covering(steady, without(known, TURN_KEY))
        for key, bounds in clause:  # the ending may fire on the way there
            fluent = self.reading.fluents[key]
            if first is None and fluent.gradual and bounds.low - 1 > fluent.start:
                first = self._covering(steady, self.with_implied(((key, Bounds(bounds.low - 1, bounds.high)),)) or ())
        return first

    def _is_changed(self, clause: Clause, after: int, before: int) -> bool:
        """Whether a rule whose order lies between these changes what the clause tests."""
        changers = (self._changed_by.get(key, []) for key, _ in clause)
        return any(bisect(orders, after) < bisect(orders, before - 1) for orders in changers)

    def _covering(self, endings: list[tuple[Rule, Clause]], known: Clause) -> Rule | None:
        """One of the endings, if some one of them is sure to hold whenever `known` does."""
        tested = {TURN_KEY, *(key for key, _ in known)}
        likely = [
            (ending, its)
            for ending, its in endings
            if all(key in tested for key, _ in its) and conjoin(its, known) is not None
        ]
        if any(implies(known, prime) for prime in self.form.union(its for _, its in likely)):
            return next((ending for ending, its in likely if implies(known, its)), likely[0][0])
        return None

    def _explore(self) -> None:
        """Grow the reached values from the start until no more rules can fire, then keep only what was reached."""
        fired: dict[str, list[_Firing]] = defaultdict(list)
        reached: dict[str, Bounds] = {}
        live: dict[Rule, list[Clause]] = {rule: [] for rule in self.clauses}
        waiting: dict[str, dict[tuple[Rule, Clause], None]] = defaultdict(dict)  # by the fluent that holds each up

        def obstacles(clause: Clause, asked: frozenset[str]) -> list[str]:
            """None if it can hold; otherwise fluents of which one must change first."""
            for key, bounds in clause:
                if key not in reached:
                    reached[key] = _range_of(self.reading.fluents[key], fired[key])
                if bounds.meet(reached[key]).is_empty():
                    return [key]
                options: list[Clause] = [()] if key in asked or fired[key] else self.precondition(key, bounds)
                found = [obstacles(option, asked | {key}) for option in options]
                if all(found):
                    return [key, *chain(*found)]
            return []

        queue = deque((rule, clause) for rule, clauses in self.clauses.items() for clause in clauses)
        while queue:
            rule, clause = queue.popleft()
            if clause in live[rule]:
                continue
            keys = [] if rule in self.cut_short else obstacles(clause, frozenset())
            for key in keys:
                waiting[key][rule, clause] = None
            if not keys:
                for change in () if live[rule] else rule.changes:
                    key = change.fluent.key
                    fired[key].append(_Firing(change, self._most_firings(rule), self._guard(rule, key)))
                    reached.pop(key, None)
                    queue += waiting.pop(key, ())
                live[rule].append(clause)
        self.clauses = {rule: sorted(clauses) for rule, clauses in live.items()}
        for key, fluent in self.reading.fluents.items():
            self.ranges[key] = self.ranges[key].meet(_range_of(fluent, fired[key]))
            if fired[key] and not fluent.is_played() and not any(each.change.adds for each in fired[key]):
                self._only_values[key] = {fluent.start, *(each.change.amount for each in fired[key])}

    def _most_firings(self, rule: Rule) -> int:
        if rule.mark is not None:
            return 1
        if rule.timing == ANY_TIME:
            return UNBOUNDED
        spans = [self.turns(rule, clause) for clause in self.clauses[rule]]
        return max(span.high for span in spans) - min(span.low for span in spans) + 1

    def _guard(self, rule: Rule, key: str) -> Bounds:
        """The values of a fluent at which the rule can fire, if it changes that fluent only once."""
        if sum(change.fluent.key == key for change in rule.changes) > 1:
            return self.ranges[key]
        spans = [dict(clause).get(key, self.ranges[key]) for clause in self.clauses[rule]]
        return Bounds(min(span.low for span in spans), max(span.high for span in spans))


def _range_of(fluent: Fluent, changes: list[_Firing]) -> Bounds:
    """Where play and these changes can take a fluent."""
    settings = [fluent.start, *(change.amount for change, _, _ in changes if not change.adds)]
    rises = [(change.amount, times, guard) for change, times, guard in changes if change.adds and change.amount > 0]
    falls = [(change.amount, times, guard) for change, times, guard in changes if change.adds and change.amount < 0]
    high = min(
        max(settings) + sum(amount * times for amount, times, _ in rises),
        max(settings + [guard.high + amount for amount, _, guard in rises]),
    )
    low = max(
        min(settings) + sum(amount * times for amount, times, _ in falls),
        min(settings + [guard.low + amount for amount, _, guard in falls]),
    )
    return Bounds(
        max(low, fluent.least) if fluent.lowered_by == NOBODY else fluent.least,
        min(high, fluent.most) if fluent.raised_by == NOBODY else fluent.most,
    )
