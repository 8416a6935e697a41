"""A relay: Marines wait at stations along an object's way, and each walks up to the next and hands it on (S38).

So it goes as far in a turn as they all walk together.
"""

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots.board_copy import NO_STOPPING
from engine.stealers.bots.marines.handing import is_needed_as_he_is
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.obstacles import RouteBook
from engine.stealers.bots.orders import Order
from engine.stealers.bots.routes import AP, SHORTEST, UNREACHABLE, Route
from engine.stealers.bots.tasks import is_among
from engine.stealers.rules.board import NONE
from engine.stealers.rules.directions import FACINGS, node_of, square_of
from engine.stealers.rules.objects import load_of
from engine.stealers.rules.position import Piece


def _squares_on_from(squad: Squad, route: Route, start: i64) -> vec[i64]:
    node = node_of(start, 0)
    while route.togo[node] > route.from_square(start):
        node += 1
    return route.squares_from(node, squad.links, squad.board.size)


def _give_stations(squad: Squad, runner: Order, route: Route, start: i64) -> None:
    """To his escorts who are ahead of the object on `start`, in the order in which they stand."""
    if squad.is_peaceful:
        return  # they would only be in the way
    way, place = _squares_on_from(squad, route, start), i64(0)
    while True:
        place += squad.weights.relay_spacing
        hindmost: Order | None = None
        most: i64 = -1
        for order in squad.orders:
            if order.runner is runner and order.station == NONE and order.piece.square != NONE:
                togo = route.from_square(order.piece.square)
                if most < togo < route.from_square(start):
                    hindmost, most = order, togo
        if hindmost is None or place >= len(way) - 1:
            return
        hindmost.station = way[place]


def _may_take(squad: Squad, carrier: Order, other: Order) -> bool:
    """He is an escort ahead of the carrier, no slower, who has his AP, has his hands free, and may leave."""
    marine = other.piece
    if other.runner is not carrier or marine.finished or marine.kind.ap < carrier.piece.kind.ap:
        return False
    if squad.agenda.needs_later(marine, carrier.task):
        return False
    togo = max(other.march.from_square(marine.square), carrier.route.from_square(marine.square))  # by either's kind
    is_ahead = togo < carrier.route.from_square(carrier.piece.square)
    return is_ahead and load_of(squad.position, marine) is None and not is_among(marine, squad.agenda.stay_aboard)


def _taker_for(squad: Squad, carrier: Order) -> Piece | None:
    """The nearest that he could walk up to in this turn."""
    walk = squad.geometry.walk_from(carrier.piece.square)
    least = carrier.piece.ap + squad.cp() - squad.position.numbers.hand + 2  # he stops a square short
    taker: Piece | None = None
    for other in squad.orders:
        square = other.piece.square
        if square != NONE and i64(walk[square]) < least and _may_take(squad, carrier, other):
            taker, least = other.piece, i64(walk[square])
    return taker


def form_relay(squad: Squad, book: RouteBook, runner: Order) -> None:
    """For one who fetches or carries an object. A carrier who can hand it on acts first."""
    marine, task, delivery = runner.piece, runner.task, runner.task.delivery
    if is_needed_as_he_is(squad, marine):
        return
    if task.bearer == marine.number:
        _give_stations(squad, runner, runner.route, marine.square)
        runner.taker = _taker_for(squad, runner)
        runner.sequence -= i64(0) if runner.taker is None else UNREACHABLE // 2
    elif delivery is not None and runner.rank <= squad.weights.relay_fetch * AP:
        start = squad.position.objects[task.thing].square
        _give_stations(squad, runner, book.route(delivery, marine.kind, SHORTEST, True), start)


def node_to_hand_from(squad: Squad, cells: vec[i64], points: i64, taker: Piece) -> i64:
    """After `Reach.explore`: the cheapest that is edge to edge with the taker, or `NONE`."""
    costs, best, least = squad.tools.reach.costs, NONE, points - squad.position.numbers.hand + 1
    for side in range(FACINGS):
        for facing in range(FACINGS):
            node = node_of(squad.board.ahead(taker.square, side), facing)
            if costs[node] < least and not cells[square_of(node)] & NO_STOPPING:
                best, least = node, costs[node]
    return best
