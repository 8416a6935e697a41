"""Conditions in one canonical form: the sorted list of all their prime implicants (the Blake canonical form).

Two conditions that agree on every value that the fluents can take come out equal, however they are worded.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from engine.core.goals.runtime.atoms import Atom
from engine.core.runtime.triggers import AllHold, AnyHolds, Fails, Test

# A condition with more alternatives than this keeps the shortest.
MOST_CLAUSES = 64


class Bounds(NamedTuple):
    low: int
    high: int

    def within(self, other: "Bounds") -> bool:
        return other.low <= self.low and self.high <= other.high

    def meet(self, other: "Bounds") -> "Bounds":
        return Bounds(max(self.low, other.low), min(self.high, other.high))

    def is_empty(self) -> bool:
        return self.low > self.high


# A conjunction: the bounds of each fluent that it tests, sorted by the fluent's key.
Clause = tuple[tuple[str, Bounds], ...]


def implies(clause: Clause, other: Clause) -> bool:
    known = dict(clause)
    return all(key in known and known[key].within(bounds) for key, bounds in other)


def conjoin(first: Clause, second: Clause) -> Clause | None:
    """None if they contradict each other."""
    both = dict(first)
    for key, bounds in second:
        both[key] = both.get(key, bounds).meet(bounds)
        if both[key].is_empty():
            return None
    return tuple(sorted(both.items()))


def without(clause: Clause, key: str) -> Clause:
    return tuple(part for part in clause if part[0] != key)


class NormalForm:
    """Normalises over the range of each fluent, or the few values that it can take.

    `was_cut` tells whether a condition has passed the limit.
    """

    def __init__(self, ranges: Mapping[str, Bounds], only_values: Mapping[str, set[int]]) -> None:
        self.ranges = ranges
        self.only_values = only_values
        self.was_cut = False

    def of(self, formula: Test) -> list[Clause]:
        return self.union(self._clauses(formula, True))

    def union(self, clauses: Iterable[Clause]) -> list[Clause]:
        """All prime implicants, by iterated consensus. Past the limit, those found so far."""
        primes = self._absorbed(clauses)
        while True:
            found = {merged for pair in combinations(primes, 2) for merged in self._consensus(*pair)}
            fresh = [clause for clause in found if not any(implies(clause, prime) for prime in primes)]
            if not fresh or len(primes) + len(fresh) > MOST_CLAUSES:
                return primes
            primes = self._absorbed([*primes, *fresh])

    def literal(self, key: str, bounds: Bounds) -> list[Clause]:
        bounds = bounds.meet(self.ranges[key])
        if values := self.only_values.get(key):  # each value stands for the gap above it, too
            low = min((value for value in values if bounds.low <= value <= bounds.high), default=bounds.high + 1)
            high = min((value - 1 for value in values if value > bounds.high), default=self.ranges[key].high)
            bounds = Bounds(low, high if low <= bounds.high else bounds.high)
        if bounds.is_empty():
            return []
        return [()] if bounds == self.ranges[key] else [((key, bounds),)]

    def _clauses(self, formula: Test, holds: bool) -> list[Clause]:
        if isinstance(formula, Atom):
            key, whole = formula.fluent.key, self.ranges[formula.fluent.key]
            if holds:
                return self.literal(key, Bounds(formula.low, formula.high))
            below, above = Bounds(whole.low, formula.low - 1), Bounds(formula.high + 1, whole.high)
            return self.literal(key, below) + self.literal(key, above)
        if isinstance(formula, Fails):
            return self._clauses(formula.test, not holds)
        assert isinstance(formula, AllHold | AnyHolds)
        parts = [self._clauses(part, holds) for part in formula.tests]
        if isinstance(formula, AnyHolds) == holds:
            return self._absorbed(clause for part in parts for clause in part)
        product: list[Clause] = [()]
        for part in sorted(parts, key=lambda clauses: (len(clauses), clauses)):
            joined = (conjoin(first, second) for first in product for second in part)
            product = self._absorbed(clause for clause in joined if clause is not None)
        return product

    def _absorbed(self, clauses: Iterable[Clause]) -> list[Clause]:
        """Without those that imply another. The more general are met first, so one pass is enough."""
        kept: list[Clause] = []
        for clause in sorted(set(clauses), key=lambda each: (len(each), sum(b.low - b.high for _, b in each), each)):
            if not any(implies(clause, other) for other in kept):
                if len(kept) == MOST_CLAUSES:
                    self.was_cut = True
                    break
                kept.append(clause)
        return sorted(kept)

    def _consensus(self, first: Clause, second: Clause) -> Iterable[Clause]:
        others = dict(second)
        for key, one in first:
            other = others.get(key)
            if other is None or one.within(other) or other.within(one):
                continue
            if max(one.low, other.low) <= min(one.high, other.high) + 1:
                rest = conjoin(without(first, key), without(second, key))
                for spanned in self.literal(key, Bounds(min(one.low, other.low), max(one.high, other.high))):
                    if rest is not None:
                        yield tuple(sorted(rest + spanned))
