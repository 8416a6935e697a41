"""Where a flamer aims: at the objective, or where fire kills or holds off the most."""

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.desk import Desk
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.orders import Order
from engine.stealers.bots.restrictions import any_marked
from engine.stealers.rules.board import FIRE, NONE, OPAQUE, PIECE, SOLID
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import can_aim_at, line_is_clear
from engine.stealers.rules.tables import MARINES


def objective_in_reach(desk: Desk, order: Order, square: i64, facing: i64) -> i64:
    """A square to aim at from this node so that the target burns, or `NONE`."""
    route, position, board = order.route, desk.position, desk.board
    if len(route.firing) == 0 or route.firing[square] & (1 << facing) == 0:
        return NONE
    view = desk.atlas.view_from(square)
    for target in route.aim_points:
        if (
            i64(view[target]) & (1 << facing)
            and not position.holds(target, SOLID)
            and board.section_of[target] != board.section_of[square]
            and board.range_between(square, target) <= order.marine.kind.weapon.range
            and line_is_clear(board, position.cells, square, target, OPAQUE)
            and (order.task.region[target] or any_marked(spread_from(position, target), order.task.region))
        ):
            return target
    return NONE


def worth_burning(desk: Desk, flamer: Piece, fire: vec[i64]) -> i64:
    """The Stealers that would die in this fire, in parts of `ONE`. Below 0 if it must not be lit."""
    position = desk.position
    if any_marked(fire, desk.lore.aims.fireproof):
        return -1
    stealers: i64 = 0
    for square in fire:
        if position.holds(square, PIECE):
            piece = position.piece_on(square)
            if piece.side == MARINES:
                return -1
            stealers += desk.lore.blip_strength * ONE // 100 if piece.is_blip else ONE
    return stealers * (ONE - desk.lore.prowess[flamer.kind.number].miss) >> SHIFT


def _aim_points(desk: Desk, flamer: Piece) -> vec[i64]:
    """One square of each section in his arc that holds an enemy or lies on an enemy's way."""
    threats, board = desk.threats, desk.board
    interesting = threats.hot[: threats.hot_count]
    for index in range(threats.count):
        interesting = append(interesting, threats.near[index].square)
    view = desk.atlas.view_from(flamer.square)
    sections = vec[i64]([board.section_of[flamer.square]])
    points = vec[i64]()
    for spot in interesting:
        section = board.section_of[spot]
        if section in sections:
            continue
        sections = append(sections, section)
        nearest = NONE
        for square in board.sections[section]:
            if (
                i64(view[square]) & (1 << flamer.facing)
                and not desk.position.holds(square, SOLID)
                and (nearest == NONE or board.range_between(square, spot) < board.range_between(nearest, spot))
                and can_aim_at(desk.position, flamer, square, flamer.kind.weapon.range)
            ):
                nearest = square
        if nearest != NONE:
            points = append(points, nearest)
    return points


def best_fire(desk: Desk, flamer: Piece, price: i64) -> i64:
    """The square at which a shot from where he stands is worth most above `price`, or `NONE`."""
    position, threats = desk.position, desk.threats
    threats.notice(position, desk.style, flamer.square, 3)
    if threats.count == 0:
        return NONE
    threats.assess(position, desk.style, desk.orders, desk.cp())
    harm = threats.harm
    best = NONE
    for target in _aim_points(desk, flamer):
        fire = spread_from(position, target)
        deaths = worth_burning(desk, flamer, fire)
        gain = deaths * desk.kill >> SHIFT
        if deaths < 0 or gain + harm <= price:
            continue
        if harm > 0 and not position.holds(target, FIRE):
            fresh = vec[i64]([square for square in fire if not position.holds(square, FIRE)])
            _toggle_fire(desk, fresh)
            threats.assess(position, desk.style, desk.orders, desk.cp())
            _toggle_fire(desk, fresh)
            gain += harm - threats.harm
        gain += desk.stream.below(desk.style.whim)
        if gain > price:
            best, price = target, gain
    return best


def _toggle_fire(desk: Desk, squares: vec[i64]) -> None:
    cells = desk.position.cells
    for square in squares:
        cells[square] ^= FIRE
