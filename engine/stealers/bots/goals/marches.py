"""How soon Marines could be somewhere at the very best, to tell the designer of a deadline that cannot be met."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.roster import Group
from engine.stealers.rules.board import NONE
from engine.stealers.rules.tables import MARINES, Recruit

_LONGEST: Final = 1000  # turns


def _least_ap(recruit: Recruit, walk: vec[i16]) -> int:
    """From the nearest square of his zone, by his cheapest kind of step."""
    starts = [int(recruit.square)] if recruit.square != NONE else [int(square) for square in recruit.zone]
    steps = min([int(walk[square]) for square in starts] or [0])
    return steps * min([int(recruit.kind.climb)] + [int(cost) for cost in recruit.kind.step_costs])


def earliest_arrival(group: Group, walk: vec[i16], needed: i64) -> i64:
    """With the most CP in every turn, and nothing to pay for but steps. It is 1 where that cannot be told."""
    if group.side != MARINES or not group.is_fixed or needed < 1 or needed > len(group.recruits):
        return 1
    walkers = [(_least_ap(recruit, walk), int(recruit.kind.ap)) for recruit in group.recruits]
    for turn in range(1, _LONGEST):
        cp_needed = sorted([max(0, cost - ap * turn) for cost, ap in walkers])
        if sum(cp_needed[:needed]) <= group.most_cp * turn:
            return turn
    return 1  # there is no way at all, which other checks tell
