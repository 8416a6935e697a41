"""What the Stealers' networks are told. The names are those of the rows in `weights/stealers-*.csv`.

Strength is counted in Stealers. The quarry is the Marine on whom most hangs.
"""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN, TURN
from engine.core.search.network import Inputs
from engine.stealers.bots.board_copy import pieces_in
from engine.stealers.bots.features import describe_mission, parts
from engine.stealers.bots.routes import AP
from engine.stealers.bots.stealers.exposure import AIMED_AT, BESIDE_MARINE, SEEN
from engine.stealers.bots.stealers.scoring import Scoring
from engine.stealers.bots.stealers.shortlist import ATTACKS_FRONT, CONVERTS, STAYS
from engine.stealers.bots.stealers.swarm import GATE, ON_TRAIL, THE_MARINES, Swarm
from engine.stealers.bots.tasks import BURN, LEAVE
from engine.stealers.rules.blips import must_wait
from engine.stealers.rules.board import NONE, OBSTACLE, PIECE
from engine.stealers.rules.directions import FACINGS, node_of
from engine.stealers.rules.odds import ONE
from engine.stealers.rules.position import SET_UP, Piece

COMPANY_WITHIN: Final[i64] = 7  # steps from an entry point

_FARTHEST: Final[i64] = 48  # steps
_NEAR: Final[i64] = 12


def _nearness(steps: i64) -> i64:
    return max(_NEAR - steps, 0)


def describe_situation(swarm: Swarm, inputs: Inputs) -> None:
    forecast, position = swarm.forecast, swarm.position
    describe_mission(forecast.agenda, swarm.stance, swarm.memory.idle_turns, position, inputs)
    inputs.put("time wins for the Stealers", i64(swarm.agenda.can_wait))
    inputs.put("own chance", swarm.agenda.chance * 32 // CERTAIN)
    inputs.put("turns to their own win", min(swarm.agenda.time_to_win // TURN, 16))
    inputs.put("own errands", i64(len(swarm.orders) > 0))
    inputs.put("set-up", i64(position.phase == SET_UP))
    inputs.put("CP spent", min(position.cp_spent, 6))
    _describe_marines(swarm, inputs)
    _describe_swarm(swarm, inputs)
    trail = forecast.trails[0] if len(forecast.trails) > 0 else None
    inputs.put("parties", min(len(forecast.trails), 2))
    inputs.put("runner's way to go", i64(0) if trail is None else len(trail.squares) // 2)
    inputs.put("runner's nearness to his goal", i64(0) if trail is None else _nearness(len(trail.squares) // 2))
    inputs.put("runner burns", i64(trail is not None and trail.runner.task.purpose == BURN))
    inputs.put("runner leaves", i64(trail is not None and trail.runner.task.purpose == LEAVE))
    from_entries = swarm.geometry.from_entries
    inputs.put(
        "nearness of an entry point to the gate",
        i64(0) if trail is None else _nearness(i64(from_entries[trail.gate]) // 2),
    )


def _describe_marines(swarm: Swarm, inputs: Inputs) -> None:
    marines, forecast = swarm.position.marines, swarm.forecast
    watching: i64 = 0
    jammed: i64 = 0
    fuel: i64 = 0
    dry: i64 = 0
    skill: i64 = 0
    in_corridors: i64 = 0
    spread: i64 = 0
    from_entries = _FARTHEST
    walk = swarm.geometry.walk_from(forecast.quarry)
    for marine in marines:
        watching += i64(marine.overwatch)
        jammed += i64(marine.jammed)
        fuel += min(marine.ammo, 8) if marine.weapon.burns else i64(0)
        dry += i64(marine.ammo == 0)
        skill += marine.kind.combat_bonus + marine.kind.combat_dice - 1
        in_corridors += swarm.geometry.narrow[marine.square]
        spread += min(i64(walk[marine.square]), _NEAR)
        from_entries = min(from_entries, i64(swarm.geometry.from_entries[marine.square]))
    count: i64 = len(marines)
    inputs.put("Marines", min(count, 12))
    inputs.put("lives to spare", min(min(forecast.agenda.spare_lives, count - 1), 6))
    inputs.put("a Marine is vital", forecast.most_vital * 4 // ONE)
    inputs.put("Marines on overwatch", min(watching, 8))
    inputs.put("Marines jammed", min(jammed, 4))
    inputs.put("Marines who cannot shoot", min(dry, 4))
    inputs.put("Marines in corridors", min(in_corridors, 8))
    inputs.put("squad's fuel", min(fuel, 12))
    inputs.put("squad's close combat", min(skill, 12))
    inputs.put("squad's spread", spread // max(count - 1, 1))
    inputs.put("Marines' distance from an entry point", min(from_entries, 20))


def _describe_swarm(swarm: Swarm, inputs: Inputs) -> None:
    position, forecast, gaps = swarm.position, swarm.forecast, swarm.exposure.gaps
    total: i64 = 0
    lurking: i64 = 0
    ready: i64 = 0
    near: i64 = 0
    near_quarry: i64 = 0
    ahead: i64 = 0
    at_gate: i64 = 0
    nearest = _FARTHEST
    to_quarry = swarm.geometry.walk_from(forecast.quarry)
    has_gate = len(forecast.trails) > 0
    to_gate = swarm.geometry.walk_from(forecast.trails[0].gate) if has_gate else to_quarry
    runners_way = i64(to_gate[forecast.trails[0].squares[0]]) if has_gate else i64(0)
    for index in range(len(position.swarm) + len(position.lurkers)):
        lurks = index >= len(position.swarm)
        piece = position.lurkers[index - len(position.swarm)] if lurks else position.swarm[index]
        square, strength = swarm.geometry.square_near(piece), swarm.seat.value_of(piece)
        gap = gaps[square] + i64(lurks)
        total += strength
        lurking += strength * i64(lurks)
        ready += strength * i64(gap <= piece.ap and not piece.waiting and not piece.finished)
        near += strength * i64(gap <= 10)
        near_quarry += strength * i64(i64(to_quarry[square]) <= 8)
        ahead += strength * i64(i64(to_gate[square]) < runners_way)
        at_gate += strength * i64(has_gate and i64(to_gate[square]) <= 6)
        nearest = min(nearest, i64(to_quarry[square]))
    inputs.put("strength", min(total, 30))
    inputs.put("strength lurking", min(lurking, 16))
    inputs.put("strength that can yet attack", min(ready, 12))
    inputs.put("strength near the Marines", min(near, 20))
    inputs.put("strength near the quarry", min(near_quarry, 12))
    inputs.put("strength ahead of the runner", min(ahead, 20))
    inputs.put("strength at the gate", min(at_gate, 16))
    inputs.put("distance to the quarry", min(nearest, 30))


def describe_zeal(degree: i64, excess: i64, place: i64, inputs: Inputs) -> None:
    """`excess` is the percent by which it is above that of rules of thumb."""
    inputs.put("zeal", degree)
    inputs.put("lies in wait", i64(degree == 0))
    inputs.put("charges", i64(degree >= 2))
    inputs.put("excess", excess // 16)
    inputs.put("makes for the Marines", i64(place == THE_MARINES))
    inputs.put("makes for the gate", i64(place == GATE))


def describe_entry(swarm: Swarm, entry: i64, shortfall: i64, inputs: Inputs) -> None:
    position, geometry, way_in = swarm.position, swarm.geometry, swarm.position.tables.entries[entry]
    square = way_in.square
    walk, gap = geometry.walk_from(square), swarm.gap(square)
    queue: i64 = 0
    company: i64 = 0
    guards: i64 = 0
    for lurker in position.lurkers:
        queue += swarm.seat.value_of(lurker) * i64(lurker.entry == entry)
    for piece in position.swarm:
        company += swarm.seat.value_of(piece) * i64(i64(walk[piece.square]) <= COMPANY_WITHIN)
    for marine in position.marines:
        guards += i64(i64(walk[marine.square]) <= gap + 3)
    inputs.put("shortfall", shortfall // 64)
    inputs.put("must wait", i64(position.phase != SET_UP and must_wait(position, entry)))
    inputs.put("strength lurking there", min(queue, 9))
    inputs.put("strength near it", min(company, 12))
    inputs.put("blocked", i64(position.holds(square, OBSTACLE)))
    inputs.put("seen", swarm.exposure.watch_on(position, position.cells, square) & SEEN)
    inputs.put("straight run", geometry.runs[node_of(square, way_in.inward)])
    inputs.put("gap", min(gap, _FARTHEST) // 2)
    inputs.put("nearness of a Marine", _nearness(gap))
    inputs.put("Marines on that side", min(guards, 6))
    inputs.put("way in", min(swarm.approach.togo[square] // AP, _FARTHEST) // 2)
    inputs.put("further to the quarry", min(i64(walk[swarm.forecast.quarry]) - gap, _NEAR))
    trail = swarm.forecast.trail_near(walk)
    joins = i64(0) if trail is None else trail.nearest_point(walk, 0)
    to_gate = _FARTHEST if trail is None else min(i64(walk[trail.gate]), _FARTHEST)
    to_trail = i64(0) if trail is None else min(i64(walk[trail.squares[joins]]), _FARTHEST)
    length = i64(0) if trail is None else i64(len(trail.squares))
    inputs.put("distance to the gate", i64(0) if trail is None else to_gate // 2)
    inputs.put("nearness of the gate", _nearness(to_gate // 2))
    inputs.put("ahead of the runner", i64(to_gate < length))
    inputs.put("distance to the heading", i64(0) if trail is None else min(i64(walk[trail.heading]), _FARTHEST) // 2)
    inputs.put("distance to the trail", to_trail // 2)
    inputs.put("trail before it joins", joins // 2)
    inputs.put("trail after it joins", (length - joins) // 2)
    inputs.put("lead where it joins", max(min(joins * 3 // 2 - to_trail, 24), -24) // 3)


def describe_piece(swarm: Swarm, piece: Piece, inputs: Inputs) -> None:
    """The rest of the situation, for a move."""
    inputs.put("zeal", swarm.zeal // 32)
    inputs.put("making for the gate", i64(swarm.makes_for == GATE))
    inputs.put("blip", i64(piece.is_blip))
    inputs.put("Stealers in it", swarm.seat.value_of(piece))
    inputs.put("lurks", i64(piece.square == NONE))
    inputs.put("AP", min(piece.ap, 8))
    inputs.put("its gap", swarm.exposure.gaps[swarm.geometry.square_near(piece)])


def describe_move(scoring: Scoring, sort: i64, shortfall: i64, inputs: Inputs) -> None:
    """`shortfall` is by how much its score is below the best."""
    swarm, board, option = scoring.swarm, scoring.position.board, scoring.shortlist.options[sort]
    is_out = option.square == NONE
    square, is_in = scoring.start if is_out else option.square, i64(not is_out)
    inputs.put("shortfall", shortfall // 64)
    inputs.put("stays", i64(sort == STAYS))
    inputs.put("stays out", i64(is_out))
    inputs.put("converts", i64(sort == CONVERTS))
    inputs.put("attacks", i64(option.facing != NONE))
    inputs.put("attacks a front", i64(sort == ATTACKS_FRONT))
    inputs.put("dies on the way", parts(ONE - option.survival) // 2)
    inputs.put("kills", parts(option.kills * option.survival // ONE) // 2)
    inputs.put("AP left", min(option.spare, 6))
    inputs.put("ground gained", max(min(option.gain // AP, 10), -6))
    inputs.put("seen", option.watch & SEEN)
    inputs.put("aimed at", i64(option.watch & AIMED_AT != 0))
    inputs.put("beside a Marine", i64(option.watch & BESIDE_MARINE != 0))
    inputs.put("danger", is_in * parts(swarm.exposure.danger[square]) // 4)
    section = board.section_of[square]
    flamed = is_in * swarm.exposure.under_flame[section]
    inputs.put("under flame", flamed)
    inputs.put("others under that flame", min(pieces_in(board, scoring.cells, section), 4) if flamed else i64(0))
    _describe_ground(scoring, square, is_out, inputs)


def _describe_ground(scoring: Scoring, square: i64, is_out: bool, inputs: Inputs) -> None:
    swarm, board, is_in = scoring.swarm, scoring.position.board, i64(not is_out)
    walk = swarm.geometry.walk_from(square)
    gap = swarm.exposure.gaps[square] + i64(is_out)
    fronts: i64 = 0
    flanks: i64 = 0
    watches: i64 = 0
    for marine in scoring.position.marines:
        steps = walk[marine.square]
        if i64(steps) <= gap + 1:
            is_front = walk[board.ahead(marine.square, marine.facing)] < steps and marine.ammo > 0
            fronts, flanks = fronts + i64(is_front), flanks + i64(not is_front)
            watches += i64(is_front and marine.overwatch)
    neighbours: i64 = 0
    for facing in range(FACINGS):
        neighbours += i64(scoring.cells[board.ahead(square, facing)] & PIECE != 0)
    inputs.put("gap", gap)
    inputs.put("within striking distance", max(6 - gap, 0))
    inputs.put("nearest Marines who face it", min(fronts, 3))
    inputs.put("those on overwatch", min(watches, 3))
    inputs.put("those who do not face it", min(flanks, 3))
    inputs.put("nearness of the quarry", _nearness(i64(walk[swarm.forecast.quarry])))
    inputs.put("pieces beside it", is_in * neighbours)
    inputs.put("corridor", is_in * swarm.geometry.narrow[square])
    inputs.put("entry square", is_in * swarm.geometry.entry_squares[square])
    inputs.put("on the trail", is_in * i64(swarm.trails[square] == ON_TRAIL))
    trail = swarm.forecast.trail_near(walk)
    inputs.put("nearness of the heading", i64(0) if trail is None else _nearness(i64(walk[trail.heading])))
    inputs.put("nearness of the gate", i64(0) if trail is None else _nearness(i64(walk[trail.gate]) // 2))
