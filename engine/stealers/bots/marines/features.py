"""What the Marines' networks are told. The names are those of the rows in `weights/marines-*.csv`.

Strength is counted in half Stealers, and a chance in thirty-seconds.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.core.search.network import Inputs
from engine.stealers.bots.features import describe_mission, parts
from engine.stealers.bots.geometry import is_aimed_back, is_in_arc
from engine.stealers.bots.marines.shortlist import LEAVE_BOARD, STAND_GUARD, Option
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.orders import FIGHTER, RUNNER, Order
from engine.stealers.bots.routes import AP
from engine.stealers.bots.tasks import BURN, LEAVE
from engine.stealers.rules import moves
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, NONE, OPEN_DOOR, PIECE
from engine.stealers.rules.directions import facing_of, node_of, opposite, square_of
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import Piece

_HORIZON: Final[i64] = 14  # steps: about two of the Stealers' phases


def _halves(strength: i64) -> i64:
    return strength * 2 // ONE


def describe_situation(squad: Squad, order: Order, inputs: Inputs) -> None:
    """After `Squad.notice_threats`."""
    describe_mission(squad.agenda, squad.stance, squad.stalled, squad.position, inputs)
    inputs.put("CP", min(squad.cp(), 8))
    strongpoint = squad.strongpoint
    inputs.put("has a strongpoint", i64(strongpoint is not None))
    inputs.put("it has one way in", i64(strongpoint is not None and strongpoint.ways_in == 1))
    _describe_squad(squad, order, inputs)
    marine, threats = order.piece, squad.threats
    inputs.put("runner", i64(order.is_under_way()))
    inputs.put("carrier", i64(order.task.bearer == marine.number))
    inputs.put("has a station", i64(order.station != NONE))
    inputs.put("fighter", i64(order.role == FIGHTER))
    inputs.put("hunter", i64(order.hunts()))
    inputs.put("vital", order.vital * 4 // ONE)
    inputs.put("way to go", i64(0) if order.role == FIGHTER else min(order.march.for_piece(marine) // (2 * AP), 24))
    inputs.put("gun", i64(squad.may_shoot(marine)))
    inputs.put("flamer", i64(marine.weapon.burns))
    inputs.put("spare fuel", max(min(squad.spare_fuel(marine), 8), 0))
    inputs.put("close combat", min(marine.kind.combat_bonus + marine.kind.combat_dice - 1, 3))
    inputs.put("AP", min(marine.ap, 8))
    inputs.put("second go", i64(order.visits > 1))
    inputs.put("nearest enemy", min(threats.nearest, 20))
    inputs.put("strength within reach of him", _halves(threats.pressure))
    inputs.put("strength within reach of the squad", _halves(squad.attackers))
    ahead: i64 = 0
    behind: i64 = 0
    rank = order.march.from_square(marine.square)
    for index in range(threats.count):
        threat = threats.near[index]
        if order.role != FIGHTER and order.march.from_square(threat.square) < rank:
            ahead += threat.strength
        elif threat.distance < _HORIZON:
            behind += threat.strength
    inputs.put("strength on his way", min(_halves(ahead), 16))
    inputs.put("strength elsewhere", min(_halves(behind), 16))


def _describe_squad(squad: Squad, order: Order, inputs: Inputs) -> None:
    unmoved: i64 = 0
    ahead: i64 = 0
    fuel: i64 = 0
    need: i64 = 0
    risk: i64 = 0
    in_contact: i64 = 0
    vital_gap = _HORIZON
    spread: i64 = 0
    on_entries: i64 = 0
    walk = squad.geometry.walk_from(order.piece.square)
    purpose, least = NONE, 48 * AP
    rank = order.march.from_square(order.piece.square)
    for other in squad.orders:
        marine = other.piece
        if marine.square == NONE:
            continue
        fuel += max(squad.spare_fuel(marine), 0)
        on_entries += i64(squad.from_entries[marine.square] == 0)
        in_contact += i64(other.gap <= _HORIZON // 2)
        vital_gap = min(vital_gap, other.gap) if other.is_vital() else vital_gap
        spread += min(i64(walk[marine.square]), _HORIZON)
        if other.role == RUNNER and (purpose == NONE or other.rank < least):
            purpose, least = other.task.purpose, min(other.rank, least)
        if other is not order:
            unmoved += i64(other.visits == 0)
            ahead += i64(order.role != FIGHTER and order.march.from_square(marine.square) < rank)
            need += other.needs_cp
            risk += other.risk
    marines: i64 = len(squad.position.marines) + len(squad.position.undeployed)
    inputs.put("Marines", min(marines, 12))
    inputs.put("lives to spare", min(min(squad.spare_lives, marines - 1), 6))
    inputs.put("Marines yet to move", min(unmoved, 8))
    inputs.put("Marines ahead of him", min(ahead, 4))
    inputs.put("Marines in contact", min(in_contact, 8))
    inputs.put("nearness of an enemy to a vital Marine", _HORIZON - vital_gap)
    inputs.put("mean distance to the others", spread // max(marines - 1, 1))
    inputs.put("squad's fuel", min(fuel, 12))
    inputs.put("others' need of CP", min(need // 100, 20))
    inputs.put("others' risk", min(parts(risk) // 2, 24))
    inputs.put("runner's way to go", i64(0) if purpose == NONE else least // (2 * AP))
    inputs.put("runner's nearness to his goal", i64(0) if purpose == NONE else max(12 - least // AP, 0))
    inputs.put("Marines on an entry square", min(on_entries, 4))
    inputs.put("runner burns", i64(purpose == BURN))
    inputs.put("runner leaves", i64(purpose == LEAVE))


def describe_move(squad: Squad, order: Order, option: Option, shortfall: i64, inputs: Inputs) -> None:
    """`shortfall` is by how much its score is below the best."""
    marine, node, threats = order.piece, option.node, squad.threats
    guards = option.ending == STAND_GUARD
    inputs.put("shortfall", shortfall // 64)
    inputs.put("overwatch", i64(guards and not marine.weapon.burns))
    inputs.put("ready to burn", i64(guards and marine.weapon.burns))
    inputs.put("leaves", i64(option.ending == LEAVE_BOARD))
    inputs.put("stays", i64(square_of(node) == marine.square))
    inputs.put("CP spent", min(max(option.cost - marine.ap, 0), 8))
    inputs.put("AP left", min(max(marine.ap - option.cost, 0), 6))
    inputs.put("dies", parts(option.dies))
    inputs.put("saved by CP", parts(option.dies_without_cp - option.dies))
    inputs.put("kills", parts(option.kills) // 2)
    inputs.put("target", i64(0) if option.target == NONE else _halves(threats.near[option.target].strength))
    inputs.put("blip in his sights", i64(option.target != NONE and threats.near[option.target].is_blip))
    inputs.put("nearness of the target", i64(0) if option.target == NONE else max(10 - option.range, 0))
    inputs.put("opens a door", i64(squad.tools.reach.opens_a_door(squad.position.cells, node)))
    inputs.put("kills on overwatch", parts(option.ambush) // 2)
    inputs.put("cover", min(option.cover // 32, 24))
    inputs.put("harm blocked", min(threats.stakes[square_of(node)] // 128, 24))


def describe_node(squad: Squad, order: Order, node: i64, inputs: Inputs) -> None:
    """The rest of a move: where it ends. After `ThreatMap.note_gaps`."""
    _describe_ground(squad, order, node, inputs)
    _describe_company(squad, order, node, inputs)
    _describe_enemies(squad, order, node, inputs)


def _describe_ground(squad: Squad, order: Order, node: i64, inputs: Inputs) -> None:
    geometry, board, cells, route = squad.geometry, squad.board, squad.position.cells, order.route
    square, facing = square_of(node), facing_of(node)
    here = route.from_square(square)
    clear: i64 = 0
    onward = board.ahead(square, facing)
    while clear < geometry.runs[node] and (onward == order.piece.square or not cells[onward] & (CLOSED_DOOR | PIECE)):
        clear += 1
        onward = board.ahead(onward, facing)
    gained, turning = (route.from_square(order.piece.square) - here) // AP, (route.togo[node] - here + AP // 2) // AP
    if order.station != NONE:
        walk = geometry.walk_from(order.station)
        gained = i64(walk[order.piece.square]) - i64(walk[square])
        turning = i64(0 < i64(walk[square]) < i64(walk[board.ahead(square, facing)]))
    inputs.put("ground gained", max(min(gained, 10), -6))
    inputs.put("nearness of his goal", max(12 - route.togo[node] // AP, 0) if order.is_under_way() else i64(0))
    inputs.put("turned from his way", min(turning, 2))
    inputs.put("in his place", i64(order.task.is_done_by_standing() and order.task.region[square] != 0))
    inputs.put("corridor", geometry.narrow[square])
    inputs.put("ways out", geometry.ways_out[square])
    inputs.put("doorway", i64(cells[square] & DOOR != 0))
    inputs.put("clear squares ahead", clear)
    inputs.put("door ahead", i64(clear < geometry.runs[node] and cells[onward] & CLOSED_DOOR != 0))
    inputs.put("open door ahead", i64(cells[board.ahead(square, facing)] & OPEN_DOOR != 0))
    inputs.put("back to the wall", i64(geometry.runs[node_of(square, opposite(facing))] == 0))
    from_entries = squad.from_entries
    inputs.put("from an entry point", min(i64(from_entries[square]), 10))
    inputs.put("entry square", i64(from_entries[square] == 0))
    inputs.put("faces an entry point", i64(from_entries[board.ahead(square, facing)] < from_entries[square]))


def _lies_on_way(from_start: vec[i16], square: i64, walk: vec[i16], end: i64) -> bool:
    """Whether a shortest way to `end` passes the square. `walk` is from the square."""
    return i64(from_start[square]) + i64(walk[end]) <= i64(from_start[end])


def _describe_company(squad: Squad, order: Order, node: i64, inputs: Inputs) -> None:
    square, facing, runner = square_of(node), facing_of(node), order.runner
    walk, view = squad.geometry.walk_from(square), squad.geometry.view_from(square)
    moved = unmoved = in_arc = at_back = _HORIZON
    masked: i64 = 0
    enemy = squad.threats.nearest_square
    to_enemy, from_enemy = squad.geometry.walk_from(enemy), squad.geometry.view_from(enemy)
    covered: i64 = 0
    barred: i64 = 0  # those close behind him, who have yet to move
    ahead: i64 = 0
    rank = order.march.from_square(square)
    for other in squad.orders:
        marine = other.piece
        if other is order or marine.square == NONE:
            continue
        steps = i64(walk[marine.square])
        if other.visits == 0:
            unmoved = min(unmoved, steps)
        else:
            moved = min(moved, steps)
            covered += i64(marine.overwatch and is_in_arc(view[marine.square], opposite(marine.facing)))
        if is_in_arc(view[marine.square], facing):
            in_arc = min(in_arc, steps)
        elif is_in_arc(view[marine.square], opposite(facing)):
            at_back = min(at_back, steps)
        if from_enemy[square] != 0 and is_aimed_back(from_enemy[marine.square], marine.facing) and marine.weapon.shoots:
            masked += i64(_lies_on_way(to_enemy, square, walk, marine.square))
        is_ahead = order.role != FIGHTER and order.march.from_square(marine.square) < rank
        ahead += i64(is_ahead)
        barred += i64(other.visits == 0 and not is_ahead and steps <= marine.ap)
    lead: i64 = 0
    apart: i64 = 0
    if runner is not None and runner.piece.square != NONE:
        lead = (order.march.from_square(runner.piece.square) - rank) // AP
        apart = i64(walk[runner.piece.square])
    inputs.put("from a Marine who has moved", min(moved, 8))
    inputs.put("from a Marine yet to move", min(unmoved, 8))
    inputs.put("from a Marine in his arc", min(in_arc, 8))
    inputs.put("from a Marine at his back", min(at_back, 8))
    inputs.put("in line with the nearest enemy", i64(from_enemy[square] != 0))
    inputs.put("guns masked", min(masked, 2))
    inputs.put("under overwatch", min(covered, 2))
    inputs.put("bars the way", min(barred, 2) * squad.geometry.narrow[square])
    inputs.put("Marines then ahead", min(ahead, 4))
    inputs.put("from his runner", min(apart, _HORIZON))
    inputs.put("lead on his runner", max(min(lead, 12), -12))


def _describe_enemies(squad: Squad, order: Order, node: i64, inputs: Inputs) -> None:
    """Those to which no other Marine would be nearer, by whether they would come from his front."""
    threats, square = squad.threats, square_of(node)
    ahead = squad.board.ahead(square, facing_of(node))
    front = flank = screened = _HORIZON
    front_strength: i64 = 0
    flank_strength: i64 = 0
    front_attackers: i64 = 0
    flank_attackers: i64 = 0
    unscreened: i64 = 0  # no other Marine is in their way, though one is nearer
    kept_off: i64 = 0  # from the one whom he escorts
    walk, runner = squad.geometry.walk_from(square), order.runner
    ward = NONE if runner is None else runner.piece.square
    for index in range(threats.count):
        threat = threats.near[index]
        steps = i64(threat.walk[square]) + i64(threat.lurks)
        if steps >= _HORIZON:
            continue
        if ward != NONE and _lies_on_way(threat.walk, square, walk, ward):
            kept_off += threat.strength
        if steps > threat.gap:
            screened = min(screened, steps)
            is_barred = threat.gap + i64(walk[threat.victim]) <= steps
            unscreened += i64(0) if is_barred else threat.strength
        elif threat.walk[ahead] < threat.walk[square]:
            front, front_strength = min(front, steps), front_strength + threat.strength
            front_attackers += threat.strength if steps <= threat.reach + i64(threat.lurks) else i64(0)
        else:
            flank, flank_strength = min(flank, steps), flank_strength + threat.strength
            flank_attackers += threat.strength if steps <= threat.reach + i64(threat.lurks) else i64(0)
    inputs.put("nearness of an enemy in front", _HORIZON - front)
    inputs.put("nearness of an enemy on a flank", _HORIZON - flank)
    inputs.put("nearness of an enemy past another", _HORIZON - screened)
    inputs.put("strength that could go round him", min(_halves(unscreened), 12))
    inputs.put("strength kept from his runner", min(_halves(kept_off), 12))
    inputs.put("attackers in front", min(_halves(front_attackers), 8))
    inputs.put("attackers on the flanks", min(_halves(flank_attackers), 8))
    inputs.put("strength in front", min(_halves(front_strength), 16))
    inputs.put("strength on the flanks", min(_halves(flank_strength), 16))


def describe_action(squad: Squad, order: Order, move: i64, kills: i64, saved: i64, inputs: Inputs) -> None:
    """A shot, a fire or shutting a door, or `PASS`. `saved` is the harm to the Marines that it would prevent."""
    marine, threats, acts = order.piece, squad.threats, i64(move != moves.PASS)
    shuts = acts != 0 and moves.verb_of(move) == moves.DOOR
    target = moves.detail_of(move) if acts else marine.square
    target = squad.board.beside(marine.square, target) if shuts else target
    cost = squad.position.numbers.door if shuts else marine.weapon.ap
    near: i64 = 0
    for index in range(threats.count * acts):
        near += threats.near[index].strength if i64(threats.near[index].walk[target]) <= 5 else i64(0)
    is_ahead = order.march.from_square(target) < order.march.from_square(marine.square)
    inputs.put("shoots", acts * i64(not shuts))
    inputs.put("shuts a door", i64(shuts))
    inputs.put("CP spent", acts * min(max(cost - marine.ap, 0), 4))
    inputs.put("kills", parts(kills) // 4)
    inputs.put("harm prevented", min(saved // 128, 32))
    inputs.put("range", min(squad.board.range_between(marine.square, target), 12))
    inputs.put("target's gap", min(squad.gap(target), 12))
    inputs.put("strength near the target", min(_halves(near), 16))
    inputs.put("on his way", i64(is_ahead and order.role != FIGHTER))
    inputs.put("risk", acts * parts(order.risk))


def describe_attacker(squad: Squad, stealer: Piece, strikes: bool, coming: i64, inputs: Inputs) -> None:
    """The rest of the situation, for an interrupt. `coming` is how many others could yet attack in this phase."""
    gap, vital = squad.gap(stealer.square), False
    for order in squad.orders:
        if order.is_vital() and order.piece.square != NONE:
            steps = squad.geometry.steps_between(stealer.square, order.piece.square)
            vital = vital or steps <= min(gap + 1, stealer.ap)
    inputs.put("it can attack", i64(strikes))
    inputs.put("it threatens a vital Marine", i64(vital))
    inputs.put("its gap", min(gap, 10))
    inputs.put("it is next to a Marine", i64(gap == 1))
    inputs.put("its AP", min(stealer.ap, 8))
    inputs.put("Stealers to come", min(coming, 8))


def describe_interrupt(squad: Squad, order: Order, stealer: Piece, move: i64, worth: i64, inputs: Inputs) -> None:
    """`worth` is by rules of thumb, on the scale of a chance to kill."""
    marine, verb, acts = order.piece, moves.verb_of(move), i64(move != moves.PASS)
    inputs.put("worth", parts(worth) // 2)
    inputs.put("shoots", i64(verb == moves.SHOOT or verb == moves.ATTACK))
    inputs.put("burns", i64(verb == moves.FLAME))
    inputs.put("steps away", i64(verb == moves.MOVE))
    inputs.put("turns", i64(verb == moves.TURN))
    inputs.put("clears a jam", i64(verb == moves.UNJAM))
    inputs.put("goes on overwatch", i64(verb == moves.OVERWATCH))
    inputs.put("gives up overwatch", acts * i64(marine.overwatch))
    inputs.put("range", acts * min(squad.board.range_between(marine.square, stealer.square), 10))
    inputs.put("he is vital", acts * i64(order.is_vital()))
