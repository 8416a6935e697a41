"""A Marine who is vital, slow or unarmed stands aside on the march, and lets others go first."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN
from engine.stealers.bots.armoury import burner_of
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.routes import AP
from engine.stealers.bots.traffic import WayMaker, lane_of
from engine.stealers.rules.board import NONE

_AHEAD_OF_AN_ESCORT: Final[i64] = 3  # Marines
_WAITS_FOR_ONE_WITHIN: Final[i64] = 12 * AP
_TOO_NEAR: Final[i64] = 7  # steps from an enemy, who would catch him turning aside
_NEARLY_THERE: Final[i64] = 16 * AP


def _gives_way(squad: Squad, order: Order, other: Order) -> bool:
    """A flamer has his fire to cover him, and is needed near the front."""
    if order.is_vital() or other.is_vital():
        return not (other.is_vital() or burner_of(order.piece.kind).burns or squad.agenda.preferred.keeps_order)
    if order.piece.kind.ap != other.piece.kind.ap:
        return order.piece.kind.ap < other.piece.kind.ap
    return not squad.can_fight(order.piece) and squad.can_fight(other.piece)


def _wanted_ahead(squad: Squad, order: Order) -> i64:
    """A runner's wait holds up the whole squad, and a carrier hands his load on anyway."""
    if order.role != RUNNER:
        return _AHEAD_OF_AN_ESCORT
    has_time = order.rank >= _NEARLY_THERE and squad.agenda.slack >= TURN
    return i64(has_time and order.task.bearer == NONE)


def _next_to_pass(squad: Squad, order: Order) -> Order | None:
    """The foremost of those behind him to whom he gives way, unless enough of them are ahead."""
    wanted = _wanted_ahead(squad, order)
    foremost: Order | None = None
    for other in squad.orders:
        if other.task is order.task and other.piece.square != NONE and _gives_way(squad, order, other):
            if other.rank < order.rank:
                wanted -= 1
            elif other.rank < (order.rank + _WAITS_FOR_ONE_WITHIN if foremost is None else foremost.rank):
                foremost = other
    return foremost if wanted > 0 else None


def let_others_pass(squad: Squad) -> None:
    for order in squad.orders:
        square = order.piece.square
        if square != NONE and order.siding == NONE and order.gap > _TOO_NEAR:
            other = _next_to_pass(squad, order)
            if other is not None:
                lane = lane_of(squad.position, other, squad.links)
                order.siding = WayMaker(squad.position, squad.orders, other).nearest_off(lane, square)
