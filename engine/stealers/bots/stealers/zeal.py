"""How the Stealers play one turn: whether they lie in wait or charge, and what they make for."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.orders import RUNNER
from engine.stealers.bots.routes import AP
from engine.stealers.bots.stealers.features import describe_situation, describe_zeal
from engine.stealers.bots.stealers.swarm import GATE, MEETING_POINT, Swarm
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import NONE, magnitude

WILDEST_ZEAL: Final[i64] = 126  # percent: more than rules of thumb ever propose

_PACK_WITHIN: Final[i64] = 10
_LAST_TURNS: Final[i64] = 6
_TRAIL_LENGTHS: Final[i64] = 1000
_DEGREES: Final[i64] = 4  # of zeal, among which the network chooses
_A_DEGREE: Final[i64] = WILDEST_ZEAL // (_DEGREES - 1)
_FOR_A_PERCENT: Final[i64] = 6  # points against differing from them
_FOR_ANOTHER_PLACE: Final[i64] = 300


def rouse(swarm: Swarm) -> None:
    """Rules of thumb propose, and the network decides."""
    usual, ranker = _usual_zeal(swarm), swarm.tools.zeal
    swarm.zeal, swarm.makes_for = usual, MEETING_POINT
    if swarm.trusts_networks() and len(swarm.position.swarm) + len(swarm.position.lurkers) > 0:
        describe_situation(swarm, ranker.situation)
        ranker.begin()
        for place in range(GATE + 1 if len(swarm.forecast.trails) > 0 else i64(1)):
            for degree in range(_DEGREES):
                excess = degree * _A_DEGREE - usual
                describe_zeal(degree, excess, place, ranker.option)
                ranker.offer(-magnitude(excess) * _FOR_A_PERCENT - _FOR_ANOTHER_PLACE * i64(place != MEETING_POINT))
        chosen = ranker.choose(swarm.seat.turn())
        swarm.zeal, swarm.makes_for = chosen % _DEGREES * _A_DEGREE, chosen // _DEGREES
    if swarm.style.zeal != NONE:
        swarm.zeal = swarm.style.zeal
    if swarm.style.makes_for != NONE:
        swarm.makes_for = swarm.style.makes_for


def _usual_zeal(swarm: Swarm) -> i64:
    """They charge through fire when there are enough of them, waiting has brought nothing, or time runs out."""
    position, weights, gaps = swarm.position, swarm.weights, swarm.exposure.gaps
    pack: i64 = 0
    swarm.ready = 0
    for piece in position.swarm + position.lurkers:
        gap = gaps[swarm.geometry.square_near(piece)] + i64(piece.square == NONE)
        if gap <= _PACK_WITHIN and not piece.waiting:
            pack += swarm.seat.value_of(piece)
            swarm.ready += swarm.seat.value_of(piece) if gap <= piece.ap else i64(0)
    _note_progress(swarm, pack)
    turns_left = swarm.forecast.agenda.turns_left()
    if not swarm.agenda.can_wait:
        turns_left = min(turns_left, swarm.agenda.deadline - swarm.seat.turn() + 1)
    zeal = weights.zeal + (weights.zeal_for_pack * pack + weights.zeal_for_ready * swarm.ready) // 10
    zeal += weights.zeal_when_idle * swarm.memory.idle_turns * (2 if blips_to_come(position) == 0 else 1) // 10
    zeal += weights.zeal_at_the_end * max(_LAST_TURNS - turns_left, 0) + (
        weights.zeal_at_the_last if turns_left <= 1 else i64(0)
    )
    zeal += weights.zeal_with_time if swarm.agenda.can_wait else i64(0)
    return min(max(zeal * weights.all_or_nothing // 100 + 50, 0), 100)


def _note_progress(swarm: Swarm, pack: i64) -> None:
    """Any death is progress, and so is a way that shortens."""
    memory, togo = swarm.memory, i64(0)
    for trail in swarm.forecast.trails:
        togo += len(trail.squares)
    for order in swarm.orders:
        togo += min(order.rank // AP, 100) if order.role == RUNNER else i64(0)
    deaths = swarm.position.kills * 1000 + len(swarm.position.marines)
    mark = deaths * _TRAIL_LENGTHS + min(togo, _TRAIL_LENGTHS - 1)
    is_closing = (pack == 0 and togo == 0) or mark < memory.mark - 1
    memory.note(swarm.seat.turn(), mark, deaths != memory.mark // _TRAIL_LENGTHS or is_closing)
