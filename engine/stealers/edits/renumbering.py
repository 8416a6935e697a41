"""How far a board's squares have been renumbered between two of its revisions."""

from collections import Counter
from itertools import islice

from engine.stealers.edits.geometry import box_of
from engine.stealers.edits.rows import tiles_of
from engine.stealers.edits.selection import things_in
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.squares import Square

_LANDMARKS = 20
_CANDIDATES = 3


def shift_between(earlier: StealersScenario, later: StealersScenario) -> Square:
    """The shift that lays most of the earlier floor, and of what stands on it, on the same in the later."""
    old, new = tiles_of(earlier), tiles_of(later)
    if not old or not new or earlier.rows == later.rows:
        return 0, 0
    things = list(things_in(later))
    votes = Counter(
        (other.at[0] - thing.at[0], other.at[1] - thing.at[1])
        for thing in islice(things_in(earlier), _LANDMARKS)
        for other in things
        if (other.kind, other.side) == (thing.kind, thing.side)
    )
    left, top, right, bottom = (now - then for then, now in zip(box_of(old), box_of(new), strict=True))
    shifts = [(0, 0), *dict(votes.most_common(_CANDIDATES)), *((x, y) for x in (left, right) for y in (top, bottom))]

    def fit(shift: Square) -> int:
        dx, dy = shift
        return votes[shift] + sum(new.get((x + dx, y + dy)) == tile for (x, y), tile in old.items())

    return max(dict.fromkeys(shifts), key=fit)
