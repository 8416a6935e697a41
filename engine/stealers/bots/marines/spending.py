"""Whether an action at the end of a Marine's move is worth its price: a shot on CP, a fire, or shutting a door."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.stealers.bots.board_copy import copy_cells
from engine.stealers.bots.geometry import is_in_arc
from engine.stealers.bots.marines.features import describe_action, describe_situation
from engine.stealers.bots.marines.shooting import deaths_in
from engine.stealers.bots.marines.squad import NO_MOVE, Squad
from engine.stealers.bots.orders import Order
from engine.stealers.rules import moves
from engine.stealers.rules.board import BLOCKED, DOOR, FIRE, LOCKED, NONE, OPEN_DOOR, PIECE, SOLID, magnitude
from engine.stealers.rules.directions import direction_of, rotated
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.odds import SHIFT
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import can_aim_at

_MOST_SAY: Final[i64] = 600  # points that rules of thumb have, so that the network can learn where they are wrong
_STRIDE: Final[i64] = 3  # the Marines that an action protects are taken to be within so many steps


@final
class _Offers:
    """The network takes one or none."""

    def __init__(self, squad: Squad, order: Order) -> None:
        self.squad = squad
        self.order = order
        self.offered = vec[i64]([NO_MOVE])
        self.best = NO_MOVE
        self.most: i64 = 0

    def add(self, verb: i64, detail: i64, kills: i64, saved: i64, gain: i64) -> None:
        squad, order, ranker = self.squad, self.order, self.squad.tools.actions
        move = squad.if_allowed(order.piece, verb, detail)
        if move != NO_MOVE and gain > self.most:
            self.best, self.most = move, gain
        if move == NO_MOVE or not squad.trusts_networks():
            return
        if len(self.offered) == 1:
            describe_situation(squad, order, ranker.situation)
            ranker.begin()
            describe_action(squad, order, moves.PASS, 0, 0, ranker.option)
            ranker.offer(0)
        describe_action(squad, order, move, kills, saved, ranker.option)
        ranker.offer(gain * _MOST_SAY // (magnitude(gain) + _MOST_SAY))
        self.offered = append(self.offered, move)

    def taken(self) -> i64:
        squad = self.squad
        return self.offered[squad.tools.actions.choose(squad.seat.turn())] if len(self.offered) > 1 else self.best


def shot_on_cp(squad: Squad, order: Order, target: i64, hits: i64) -> i64:
    """A Stealer that is next to him attacks before any interrupt."""
    marine, weights = order.piece, squad.weights
    if marine.ap + squad.cp() < marine.weapon.ap:
        return NO_MOVE
    is_near = squad.board.range_between(marine.square, target) <= 1
    worth = weights.cp_kill + (order.life * weights.point_blank // 100 if is_near else i64(0))
    gain = (worth * hits * squad.urge // 100 >> SHIFT) - squad.cp_price(order, marine.weapon.ap - marine.ap)
    squad.notice_threats(marine, 0)
    offers = _Offers(squad, order)
    offers.add(moves.SHOOT, target, hits, 0, gain)
    return offers.taken()


def _aim_points(squad: Squad, flamer: Piece) -> vec[i64]:
    """One square of each section in his arc that holds an enemy or lies on an enemy's way."""
    threats, board = squad.threats, squad.board
    spots = threats.staked[: threats.staked_count]
    for index in range(threats.count):
        spots = append(spots, threats.near[index].square)
    view = squad.geometry.view_from(flamer.square)
    sections = vec[i64]([board.section_of[flamer.square]])
    points = vec[i64]()
    for spot in spots:
        section = board.section_of[spot]
        if section in sections:
            continue
        sections = append(sections, section)
        nearest = NONE
        for square in board.sections[section]:
            if (
                is_in_arc(view[square], flamer.facing)
                and not squad.position.holds(square, SOLID)
                and (nearest == NONE or board.range_between(square, spot) < board.range_between(nearest, spot))
                and can_aim_at(squad.position, flamer, square, flamer.weapon.range)
            ):
                nearest = square
        if nearest != NONE:
            points = append(points, nearest)
    return points


def best_fire(squad: Squad, order: Order) -> i64:
    flamer, position, threats = order.piece, squad.position, squad.threats
    squad.notice_threats(flamer, _STRIDE)
    if threats.count == 0:
        return NO_MOVE
    squad.assess_threats(copy_cells(position))
    harm, offers = threats.harm, _Offers(squad, order)
    price = squad.fuel_price(flamer) + squad.cp_price(order, max(flamer.weapon.ap - flamer.ap, 0))
    a_kill = squad.weights.fire_kill + (squad.prey_worth() if len(squad.agenda.prey) > 0 else i64(0))
    for target in _aim_points(squad, flamer):
        fire = spread_from(position, target)
        deaths = deaths_in(squad, flamer, fire)
        saved: i64 = 0
        if deaths >= 0 and harm > 0 and not position.holds(target, FIRE):
            cells = copy_cells(position)
            for square in fire:
                cells[square] |= FIRE
            squad.assess_threats(cells)
            saved = harm - threats.harm
        if deaths > 0 or saved > 0:
            offers.add(moves.FLAME, target, deaths, saved, (deaths * a_kill >> SHIFT) + saved - price)
    return offers.taken()


def shut_door(squad: Squad, order: Order, spare: i64) -> i64:
    """Where the AP that it costs the Stealers to open it again keeps them from a Marine. He has `spare` AP for it."""
    marine, position, threats, cost = order.piece, squad.position, squad.threats, squad.position.numbers.door
    if threats.flooding == 0 or order.hunts() or marine.overwatch or spare + squad.cp() < cost:
        return NO_MOVE
    for eighths in range(i64(-1), i64(2)):
        direction = rotated(direction_of(marine.facing), eighths)
        door = squad.board.beside(marine.square, direction)
        if position.cells[door] & (OPEN_DOOR | PIECE | LOCKED | BLOCKED) == OPEN_DOOR:
            cells = copy_cells(position)
            squad.notice_threats(marine, _STRIDE)
            squad.assess_threats(cells)
            harm = threats.harm
            cells[door] ^= DOOR
            squad.assess_threats(cells)
            if harm > threats.harm:
                price = squad.weights.door * squad.urge // 100 + squad.cp_price(order, max(cost - spare, 0))
                offers = _Offers(squad, order)
                offers.add(moves.DOOR, direction, 0, harm - threats.harm, harm - threats.harm - price)
                return offers.taken()
    return NO_MOVE
