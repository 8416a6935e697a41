"""What a counter proves to have happened for good: a trigger that waits for it cannot find a stowed animal."""

from collections import defaultdict

from engine.core.goals.normal_form import Bounds, Clause, conjoin
from engine.core.goals.reachability import Reachability
from engine.core.goals.reading import TURN_KEY, Rule
from engine.core.goals.runtime.atoms import Atom, Change, Mark

# Of counters that wait for one another. Looking no further back only rules out less.
_DEEPEST = 20


class ForGood:
    def __init__(self, reachable: Reachability) -> None:
        self._reachable = reachable
        self._changes: dict[str, list[tuple[Rule, Change]]] = defaultdict(list)
        for rule in reachable.reading.rules:
            for change in rule.changes:
                if isinstance(change.fluent, Mark):
                    self._changes[change.fluent.key].append((rule, change))

    def obstacle_to(self, rule: Rule) -> Atom | None:
        """Something that must happen before the rule can fire, and after which it cannot. None if there is a way."""
        clauses = [] if rule in self._reachable.cut_short else self._reachable.clauses[rule]
        found = [self._obstacle_in(clause, clause, {}, _DEEPEST) for clause in clauses]
        return found[0] if found and all(found) else None

    def _obstacle_in(self, past: Clause, wanted: Clause, known: dict[Clause, Atom | None], depth: int) -> Atom | None:
        """That rules out `wanted`, once `past` has held."""
        if past not in known and depth > 0:
            known[past] = None
            for key, bounds in past:
                found = [self._obstacle_in(each, wanted, known, depth - 1) for each in self._causes(key, bounds)]
                known[past] = found[0] if found and all(found) else self._lasting_obstacle(key, bounds, wanted)
                if known[past]:
                    break
        return known.get(past)

    def _causes(self, key: str, bounds: Bounds) -> list[Clause]:
        """One of these has held, if a counter is within the bounds. Empty if that tells nothing."""
        changes = self._changes.get(key, [])
        if not any(change.adds for _, change in changes):
            changes = [(rule, change) for rule, change in changes if bounds.low <= change.amount <= bounds.high]
        if bounds.low <= 0 <= bounds.high or any(rule in self._reachable.cut_short for rule, _ in changes):
            return []
        return [clause for rule, _ in changes for clause in self._reachable.clauses[rule]]

    def _lasting_obstacle(self, key: str, bounds: Bounds, wanted: Clause) -> Atom | None:
        reachable, whole = self._reachable, self._reachable.ranges[key]
        if key == TURN_KEY or key in reachable.reading.head_starts:
            return None
        for half in Bounds(bounds.low, whole.high), Bounds(whole.low, bounds.high):
            if reachable.reading.domain.is_for_good(atom := reachable.atom(key, half)):
                both = conjoin(wanted, ((key, half),))
                if both is None or reachable.with_implied(both) is None:
                    return atom
        return None
