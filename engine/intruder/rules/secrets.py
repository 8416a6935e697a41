"""What the crew cannot see: the face-down counters' kinds, and what the not-used box holds.

Only an Intruder whose place is known is ever shuffled, and only with counters from the box, which holds no Intruder. So
each unseen counter belongs to one stack with a known number of Intruders, and all the pool's unseen animals and
dummies, on the map or in the box, are interchangeable. That is the whole of what the crew know.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.chance import Chance
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import ANIMAL, DUMMY, INTRUDER, UNKNOWN

# The counters that are dealt from the pool, and those that the scenario places face down with a kind. Of the second the
# crew know how many there are of each kind, but not which lies where.
DEALT: Final[i64] = 0
PLACED: Final[i64] = 1


@final
class Heap:
    """Animals and dummies, face down."""

    def __init__(self, animals: i64, dummies: i64) -> None:
        self.animals = animals
        self.dummies = dummies

    def draw(self, chance: Chance) -> i64:
        if chance.between(1, self.animals + self.dummies) <= self.animals:
            self.animals -= 1
            return ANIMAL
        self.dummies -= 1
        return DUMMY

    def put_back(self, kind: i64) -> None:
        if kind == ANIMAL:
            self.animals += 1
        elif kind == DUMMY:
            self.dummies += 1


@final
class Secrets:
    def __init__(self, kinds: vec[i64], box: Heap) -> None:
        # By the counter's number.
        self.kinds = kinds
        self.box = box

    def clone(self) -> "Secrets":
        return Secrets(self.kinds[:], Heap(self.box.animals, self.box.dummies))

    def deal_again(self, position: Position, chance: Chance) -> None:
        """Make this any one of the worlds that fit what the crew have seen, each as likely as it is to be true."""
        placed = Heap(0, 0)
        for counter in position.counters:
            if counter.kind == UNKNOWN:
                (placed if counter.stack == PLACED else self.box).put_back(self.kinds[counter.number])
        sizes = position.stack_sizes[:]
        intruders = position.stack_intruders[:]
        for counter in position.counters:
            if counter.kind == UNKNOWN:
                stack = counter.stack
                if chance.between(1, sizes[stack]) <= intruders[stack]:
                    intruders[stack] -= 1
                    self.kinds[counter.number] = INTRUDER
                else:
                    self.kinds[counter.number] = (placed if stack == PLACED else self.box).draw(chance)
                sizes[stack] -= 1
