"""The ends of one Marine's move that score best by rules of thumb. The network chooses among them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.board import NONE

# What he does at the end of the path.
REST: Final[i64] = 0
STAND_GUARD: Final[i64] = 1
LEAVE_BOARD: Final[i64] = 2
BURN_TARGET: Final[i64] = 3
HAND_OVER: Final[i64] = 4

_SLOT_BITS: Final[i64] = 5
_SLOTS: Final[i64] = 1 << _SLOT_BITS
_WORST: Final[i64] = -(1 << 60)


@final
class Option:
    """Chances are in parts of `ONE`."""

    def __init__(self) -> None:
        self.node: i64 = NONE
        self.ending = REST
        self.cost: i64 = 0  # in AP, with the ending
        self.score: i64 = 0
        self.dies: i64 = 0  # in the Stealers' next phase
        self.dies_without_cp: i64 = 0
        self.target: i64 = NONE  # by its place in the threat map
        self.range: i64 = 0
        self.kills: i64 = 0  # the target, in this phase
        self.ambush: i64 = 0
        self.cover: i64 = 0


@final
class Shortlist:
    """Only an option that scores more than `floor` may be admitted."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.floor: i64 = _WORST
        self._options: Final = vec[Option]([Option() for _ in range(_SLOTS)])
        # The first `count` are on the list, the best first, and the next is free: each one's score, and its slot.
        self._ranks: Final = vec[i64](range(_SLOTS))
        self._room: i64 = 1
        self._margin: i64 = 0

    def clear(self, room: i64, margin: i64) -> None:
        """It will keep so many, within so many points of the best."""
        self.count, self.floor = 0, _WORST
        self._room, self._margin = min(room, _SLOTS - 1), margin

    def option(self, place: i64) -> Option:
        return self._options[self._ranks[place] & (_SLOTS - 1)]

    def sort_by_node(self) -> None:
        """Once all are in. Neighbours differ little, and the network weighs only what differs.

        Options at one node keep their order. That of their slots is left over from earlier games.
        """
        ranks = self._ranks
        for index in range(self.count):
            key = self.option(index).node * _SLOTS + index
            rank, place = key << _SLOT_BITS | ranks[index] & (_SLOTS - 1), index
            while place > 0 and ranks[place - 1] > rank:
                ranks[place] = ranks[place - 1]
                place -= 1
            ranks[place] = rank

    def admit(self, node: i64, ending: i64, cost: i64, score: i64) -> Option:
        """The caller fills in the rest."""
        ranks, option, place = self._ranks, self.option(self.count), self.count
        option.node, option.ending, option.cost, option.score = node, ending, cost, score
        rank = score << _SLOT_BITS | ranks[place] & (_SLOTS - 1)
        while place > 0 and ranks[place - 1] >> _SLOT_BITS < score:
            ranks[place] = ranks[place - 1]
            place -= 1
        ranks[place] = rank
        count, floor = min(self.count + 1, self._room), (ranks[0] >> _SLOT_BITS) - self._margin - 1
        while ranks[count - 1] >> _SLOT_BITS <= floor:
            count -= 1
        self.count = count
        self.floor = ranks[count - 1] >> _SLOT_BITS if count == self._room else floor
        return option
