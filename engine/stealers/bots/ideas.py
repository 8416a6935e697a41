"""The candidates that `expert` weighs against the scheme that it has."""

from typing import Final

from mypy_extensions import i64

from engine.core.runtime.chance import Stream
from engine.stealers.bots.hive import turn_of
from engine.stealers.bots.rollouts import Candidate
from engine.stealers.bots.schemes import AMBUSH, DUG_IN, PLAIN, SIEGE, SPREAD_OUT, STARVE, STORM, Scheme
from engine.stealers.bots.style import USUAL_SPREAD
from engine.stealers.rules.board import FAR
from engine.stealers.rules.interface import StealersSeat
from engine.stealers.rules.tables import MARINES

_WIDEST_SPREAD: Final[i64] = 400
_LONGEST_WAIT: Final[i64] = 7  # turns to a zero hour
_FLAME_SHY: Final[i64] = 200
_CURIOUS: Final[i64] = 100  # a waywardness


def _restyled(scheme: Scheme, stream: Stream) -> Scheme:
    """Often far bolder or more careful than `standard` would be."""
    twin = scheme.clone()
    twin.seed, twin.spread = stream.bits(), USUAL_SPREAD + stream.below(_WIDEST_SPREAD - USUAL_SPREAD)
    return twin


def _for_marines(scheme: Scheme, called_for: i64, stream: Stream) -> Candidate:
    """A new style, which may begin with a turn of holding back or of going all out."""
    later = _restyled(scheme, stream)
    if called_for == DUG_IN:
        later.posture = PLAIN if stream.below(4) == 0 else DUG_IN
    now = later.clone()
    now.daring = [100, 100, 33, 300][stream.below(4)]
    return Candidate(now, later)


def _for_stealers(seat: StealersSeat, scheme: Scheme, stream: Stream) -> Candidate:
    """A new style or one change, for this turn or for good."""
    twin, turn = scheme.clone(), turn_of(seat)
    lasts = stream.below(2) == 0
    what = stream.below(16)
    if what < 3 and lasts:
        wait = stream.below(_LONGEST_WAIT + 1)
        twin.zero_hour = 0 if wait == 0 else turn + wait
    elif what < 3:
        twin.zero_hour = 1 if what == 0 else turn + 1
    elif what < 6:
        twin.entry = SPREAD_OUT + stream.below(len(seat.position.tables.entries) - SPREAD_OUT)
    elif what < 8:
        twin.unveils_within = [FAR, 0, 6][stream.below(3)]
    elif what < 10:
        twin.posture = [AMBUSH, STORM, STARVE][stream.below(3)]
    elif what < 11:
        twin.in_flame, lasts = _FLAME_SHY, False
    elif what < 12:
        twin.sentries, lasts = stream.below(3), True
    else:
        twin, lasts = _restyled(scheme, stream), what > 12
    return Candidate(twin, twin if lasts else scheme)


def _by_instinct(seat: StealersSeat, scheme: Scheme, stream: Stream) -> Candidate:
    """Another way that the instinct might take through this turn, perhaps with every new blip at one entry point."""
    now, later = scheme.clone(), scheme.clone()
    now.posture = later.posture = SIEGE
    now.seed, now.waywardness = stream.bits(), _CURIOUS
    what = stream.below(8)
    if what < 3:
        now.entry = stream.below(len(seat.position.tables.entries) + 1) - 1
    if what < 1:
        later.entry = now.entry
    return Candidate(now, later)


def idea(seat: StealersSeat, scheme: Scheme, called_for: i64, stream: Stream) -> Candidate:
    """`called_for` is the posture that suits the mission as it stands."""
    if seat.side == MARINES:
        return _for_marines(scheme, called_for, stream)
    if called_for == SIEGE and stream.below(8 if scheme.posture == SIEGE else 2) != 0:
        return _by_instinct(seat, scheme, stream)
    if scheme.posture == SIEGE:
        scheme = scheme.clone()
        scheme.posture = STORM  # for boards and rules so odd that the instinct is at a loss
    return _for_stealers(seat, scheme, stream)
