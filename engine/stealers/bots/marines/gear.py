"""When a Marine reloads, changes weapons, fires on full auto, or goes on guard."""

from typing import Final

from mypy_extensions import i64

from engine.stealers.bots.marines.shooting import deaths_in
from engine.stealers.bots.marines.squad import NO_MOVE, Squad
from engine.stealers.bots.orders import RUNNER, Order
from engine.stealers.bots.routes import AP
from engine.stealers.bots.tasks import BURN, is_among
from engine.stealers.rules import moves
from engine.stealers.rules.board import BLOCKED, FIRE, WALL
from engine.stealers.rules.directions import node_of
from engine.stealers.rules.fire import spread_from
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import can_aim_at, in_arc, line_is_clear
from engine.stealers.rules.tables import ENDLESS, Weapon

_NEAR: Final[i64] = 7  # steps from which an enemy attacks in its next phase
_BURST: Final[i64] = ONE // 36  # a triple on three dice
_IDLE_FLAMER: Final[i64] = ONE // 32  # its worth with nothing to burn: less than any gun's


def _nearest_enemy(squad: Squad, marine: Piece) -> Piece | None:
    return squad.geometry.nearest(marine, [piece for piece in squad.position.swarm if not squad.must_spare(piece)])


def _worth(squad: Squad, marine: Piece, weapon: Weapon, shots: i64, enemy: Piece | None) -> i64:
    """The kills that one AP brings with this weapon, against the nearest enemy or else an ordinary one."""
    position = squad.position
    if shots == 0 or not (weapon.shoots or weapon.burns):
        return 0
    kind = position.tables.hidden if enemy is None or enemy.is_blip else enemy.kind
    kills = (ONE - squad.knowledge.armoury.with_weapon(marine.kind, weapon, kind).miss) // max(weapon.ap, 1)
    if weapon.burns:
        spare = shots - max(squad.agenda.targets_to_burn, squad.agenda.shots_kept[marine.kind.number])
        if enemy is None or spare <= 0 or not can_aim_at(position, marine, enemy.square, weapon.range):
            return min(kills, _IDLE_FLAMER)
        fire = spread_from(position, enemy.square)
        caught = len([piece for piece in position.swarm if piece.square in fire])
        return kills * caught if deaths_in(squad, marine, fire) >= 0 else i64(0)
    is_far = enemy is not None and squad.board.range_between(marine.square, enemy.square) > weapon.range
    return kills // 8 if is_far else kills


def _should_switch(squad: Squad, order: Order) -> bool:
    marine, stowed = order.piece, order.piece.stowed
    if stowed is None:
        return False
    shots, stowed_shots = marine.ammo + marine.reloads, stowed.ammo + stowed.reloads
    must_burn = order.role == RUNNER and order.task.purpose == BURN
    if must_burn and (squad.is_peaceful or order.route.for_piece(marine) <= (marine.ap + squad.cp()) * AP):
        return stowed.weapon.burns and stowed_shots > 0 and not (marine.weapon.burns and shots > 0)
    if squad.is_peaceful:
        return False
    enemy = _nearest_enemy(squad, marine)
    if squad.spare_fuel(marine) > 0 and (enemy is None or not enemy.kind.fireproof):
        return False  # he plans his move by the weapon in his hand, so with a gun he would never look for a fire
    held = _worth(squad, marine, marine.weapon, shots, enemy)
    return _worth(squad, marine, stowed.weapon, stowed_shots, enemy) * 100 > held * (100 + squad.weights.switch)


def _should_reload(squad: Squad, order: Order) -> bool:
    """At once if he is dry. With a few rounds left, only in a lull, since they are thrown away."""
    marine = order.piece
    if marine.reloads == 0 or (squad.is_peaceful and not marine.weapon.burns):
        return False
    if marine.ammo <= (i64(0) if marine.weapon.burns else squad.agenda.shots_kept[marine.kind.number]):
        return True
    is_low = marine.weapon.shoots and marine.ammo * 100 <= marine.weapon.ammo * squad.weights.reload
    if not is_low or marine.ap < marine.weapon.reload_ap:
        return False
    enemy = _nearest_enemy(squad, marine)
    return enemy is None or squad.geometry.steps_between(marine.square, enemy.square) > _NEAR


def _rakes(squad: Squad, marine: Piece, piece: Piece) -> bool:
    """Whether full auto would come to this piece, once the pieces and doors in front of it are destroyed."""
    board = squad.board
    if piece is marine or not in_arc(board, marine.square, marine.facing, piece.square):
        return False
    in_range = board.range_between(marine.square, piece.square) <= marine.weapon.range
    return in_range and line_is_clear(board, squad.position.cells, marine.square, piece.square, WALL | BLOCKED | FIRE)


def _full_auto_pays(squad: Squad, order: Order) -> bool:
    """It must kill more than single shots would for the same AP, by the price of its rounds, and hit no friend."""
    marine, position, weapon = order.piece, squad.position, order.piece.weapon
    if marine.ammo - weapon.full_auto_rounds < squad.agenda.shots_kept[marine.kind.number]:
        return False
    if any(_rakes(squad, marine, other) for other in position.marines):
        return False
    kills: i64 = 0
    single: i64 = 0
    price = ONE * squad.weights.full_auto // 100 if marine.ammo != ENDLESS else i64(0)
    for enemy in position.swarm:
        if _rakes(squad, marine, enemy):
            if squad.must_spare(enemy):
                return False
            odds = squad.odds_against(marine, enemy.kind.number)
            kills += odds.full_auto
            if not enemy.is_blip:
                single = max(single, (ONE - odds.miss) * weapon.full_auto_ap // max(weapon.ap, 1))
            if enemy.kind.dice_to_kill > 1 or (not squad.agenda.has_quota and is_among(enemy, squad.agenda.prey)):
                price //= 4
    if marine.fired + weapon.full_auto_rounds > weapon.bursts_after:
        price += _BURST * order.life // max(squad.weights.kill, 1)
    cp = squad.cp_price(order, max(weapon.full_auto_ap - marine.ap, 0))
    return kills > min(single, kills) + price and (kills * squad.weights.cp_kill >> SHIFT) >= cp


def use_gear(squad: Squad, order: Order) -> i64:
    """What is worth doing with his weapons before anything else."""
    marine, move = order.piece, NO_MOVE
    if marine.weapon.full_auto and marine.ammo >= marine.weapon.full_auto_rounds and _full_auto_pays(squad, order):
        move = squad.if_allowed(marine, moves.FULL_AUTO, 0)
    if move == NO_MOVE and order.switches < 2 and _should_switch(squad, order):
        order.switches += 1
        move = squad.if_allowed(marine, moves.SWITCH, 0)
    if move == NO_MOVE and _should_reload(squad, order):
        move = squad.if_allowed(marine, moves.RELOAD, 0)
    return move


def go_on_guard(squad: Squad, order: Order, would_watch: bool) -> i64:
    """S44: where an enemy can reach him, and rolling again saves him far more often than overwatch would.

    It is not worth CP, and overwatch also kills, and covers the others.
    """
    marine, enemy = order.piece, _nearest_enemy(squad, order.piece)
    if enemy is None or marine.guard or marine.ap < squad.position.numbers.guard:
        return NO_MOVE
    walk, board, armoury = squad.geometry.walk_from(enemy.square), squad.board, squad.knowledge.armoury
    steps = i64(walk[marine.square])
    if steps > enemy.kind.ap or squad.gap(enemy.square) + 1 < steps:
        return NO_MOVE  # it cannot come, or has another to attack
    kind = squad.position.tables.hidden if enemy.is_blip else enemy.kind
    is_faced = i64(walk[board.ahead(marine.square, marine.facing)]) < steps
    falls = armoury.falls_to(marine.kind, kind, is_faced, False)
    if would_watch or marine.overwatch:
        shots = min(squad.geometry.runs[node_of(marine.square, marine.facing)], steps - 1) if is_faced else i64(0)
        falls = falls * squad.odds_against(marine, kind.number).overwatch_misses(shots) >> SHIFT
        falls = falls * squad.weights.guard // 100
    is_safer = armoury.falls_to(marine.kind, kind, is_faced, True) < falls
    return squad.if_allowed(marine, moves.GUARD, 0) if is_safer else NO_MOVE
