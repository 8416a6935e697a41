"""What the crew cannot see: the face-down counters' kinds and names, the not-used box, and the secret person.

Only an Intruder whose place is known is ever shuffled, and only with counters from the box, which holds no Intruder. So
each unseen counter belongs to one stack with a known number of Intruders, and all the pool's unseen animals and
dummies, on the map or in the box, are interchangeable. Each unseen named counter is in a known stack,
and `Position.suspects` lists who may be the secret person. That is the whole of what the crew know.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.chance import Chance
from engine.intruder.rules.position import Counter, Position
from engine.intruder.rules.terms import ANIMAL, DUMMY, INTRUDER, NO_ONE, UNKNOWN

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
        # By a name (I31): the number of the face-down counter that has it, or 0.
        self.bearers = vec[i64]()
        self.drawn: i64 = NO_ONE  # the secret person (I32)

    def clone(self) -> "Secrets":
        twin = Secrets(self.kinds[:], Heap(self.box.animals, self.box.dummies))
        if len(self.bearers) > 0:
            twin.bearers = self.bearers[:]
        twin.drawn = self.drawn
        return twin

    def name_of(self, counter: Counter) -> i64:
        for name in range(len(self.bearers)):
            if self.bearers[name] == counter.number:
                return name
        return counter.name

    def deal_again(self, position: Position, chance: Chance) -> None:
        """Make this any one of the worlds that fit what the crew have seen, each as likely as it is to be true."""
        placed = Heap(0, 0)
        for counter in position.counters:
            if counter.kind == UNKNOWN and counter.number not in self.bearers:
                (placed if counter.stack == PLACED else self.box).put_back(self.kinds[counter.number])
        sizes = position.stack_sizes[:]
        intruders = position.stack_intruders[:]
        if len(self.bearers) > 0:
            self._deal_names(position, chance, sizes, intruders)
        for counter in position.counters:
            if counter.kind == UNKNOWN and counter.number not in self.bearers:
                stack = counter.stack
                if chance.between(1, sizes[stack]) <= intruders[stack]:
                    intruders[stack] -= 1
                    self.kinds[counter.number] = INTRUDER
                else:
                    self.kinds[counter.number] = (placed if stack == PLACED else self.box).draw(chance)
                sizes[stack] -= 1
        if len(position.suspects) > 0:
            self.drawn = position.suspects[chance.between(0, len(position.suspects) - 1)]

    def _deal_names(self, position: Position, chance: Chance, sizes: vec[i64], intruders: vec[i64]) -> None:
        """The crew know each named counter's kind and stack. It takes any place there, off `sizes` and `intruders`."""
        bearers, kinds = self.bearers, self.kinds[:]
        self.bearers = vec[i64]([0] * len(bearers))
        for name in range(len(bearers)):
            if bearers[name] > 0:
                stack, kind = position.counter(bearers[name]).stack, kinds[bearers[name]]
                free = [each for each in position.counters if each.stack == stack and each.number not in self.bearers]
                number = free[chance.between(0, len(free) - 1)].number
                self.bearers[name], self.kinds[number] = number, kind
                sizes[stack] -= 1
                intruders[stack] -= 1 if kind == INTRUDER else 0
