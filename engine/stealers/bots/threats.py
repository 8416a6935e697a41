"""What the Stealers could do in their next phase, as the Marines reckon it.

Each near enemy floods the squares that it can reach. The harm that it would do to the other Marines is laid along
its way to them as a stake: what a body, overwatch, fire or a door on that square would be guarding.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from engine.stealers.bots.atlas import filled
from engine.stealers.bots.lore import Lore
from engine.stealers.bots.odds import MOST_SHOTS, ONE, SHIFT, Prowess
from engine.stealers.bots.orders import Order, node_of
from engine.stealers.bots.style import MarineStyle
from engine.stealers.rules.board import CLOSED_DOOR, FAR, FIRE, NONE, OBSTACLE, PIECE
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.tables import MARINES, Kind

MOST_THREATS: Final[i64] = 8
_LONGEST_REACH: Final[i64] = 12
_NOTICED_WITHIN: Final[i64] = 24

# A flood's label for a square: its stamp, the square before it, the AP spent, and the chance to get this far.
_SPENT: Final[i64] = 11
_BEFORE: Final[i64] = 16
_STAMP: Final[i64] = 29
_CHANCE_MASK: Final[i64] = (1 << _SPENT) - 1


def spent_of(label: i64) -> i64:
    return (label >> _SPENT) & 31


def before_of(label: i64) -> i64:
    return (label >> _BEFORE) & 8191


def chance_of(label: i64) -> i64:
    return label & _CHANCE_MASK


@final
class Threat:
    """A Stealer, a blip, or all that lurk at one entry point."""

    def __init__(self, prowess: Prowess, squares: i64) -> None:
        self.prowess = prowess
        self.labels = filled(squares, 0)
        self.fresh: i64 = 0  # labels below this are of an earlier flood
        self.square: i64 = NONE
        self.distance: i64 = 0
        self.reach: i64 = 0
        self.strength: i64 = 0  # `ONE` for one Stealer
        self.is_blip = False
        self.lurks = False
        self.floods = False
        self.stake: i64 = 0  # the harm that it would do to the other Marines


@final
class Threats:
    def __init__(self, lore: Lore) -> None:
        squares = lore.tables.board.size + 1
        self.lore = lore
        self.atlas = lore.atlas
        self.near = [Threat(lore.prowess[0], squares) for _ in range(MOST_THREATS)]
        self.count: i64 = 0
        self.flooding: i64 = 0
        self.nearest: i64 = FAR
        self.harm: i64 = 0  # the sum of all stakes
        self.stakes = filled(squares, 0)
        self.hot = filled(squares, 0)  # the squares that have a stake
        self.hot_count: i64 = 0
        self._queue = filled(4096, 0)
        self._stamp: i64 = 0

    def notice(self, position: Position, style: MarineStyle, square: i64, stride: i64) -> None:
        """Pick the enemies that are nearest to a Marine on `square` who can move `stride` steps."""
        walk = self.atlas.walk_from(square)
        blip = self.lore.blip_strength * style.blip_fear * ONE // 10_000
        hidden = position.tables.hidden
        self.count = 0
        self.nearest = FAR
        for piece in position.swarm:
            threat = self._make_room(i64(walk[piece.square]))
            if threat is not None:
                self._describe(threat, piece, hidden if piece.is_blip else piece.kind, piece.square, blip)
        for piece in position.lurkers:
            entry = position.tables.entries[piece.entry].square
            if not position.shut[piece.entry] and not self._joins_queue(entry, blip if piece.is_blip else ONE):
                threat = self._make_room(i64(walk[entry]) + 1)
                if threat is not None:
                    self._describe(threat, piece, hidden if piece.is_blip else piece.kind, entry, blip)
        self.flooding = 0
        for index in range(self.count):
            near = self.near[index]
            near.floods = near.distance <= near.reach + stride
            if near.floods:
                self.flooding += 1

    def _make_room(self, distance: i64) -> Threat | None:
        self.nearest = min(self.nearest, distance)
        if distance > _NOTICED_WITHIN:
            return None
        if self.count < MOST_THREATS:
            chosen = self.near[self.count]
            self.count += 1
        else:
            chosen = self.near[0]
            for threat in self.near:
                if threat.distance > chosen.distance:
                    chosen = threat
            if chosen.distance <= distance:
                return None
        chosen.distance = distance
        return chosen

    def _describe(self, threat: Threat, piece: Piece, kind: Kind, square: i64, blip_strength: i64) -> None:
        threat.prowess = self.lore.prowess[kind.number]
        threat.square = square
        threat.is_blip = piece.is_blip
        threat.lurks = piece.square == NONE
        threat.strength = blip_strength if piece.is_blip else ONE
        threat.reach = min(piece.kind.ap, _LONGEST_REACH)
        if threat.lurks:
            threat.reach -= 1
        elif piece.is_blip:
            threat.reach += 1  # its Stealers are placed a step nearer

    def _joins_queue(self, entry: i64, strength: i64) -> bool:
        for index in range(self.count):
            threat = self.near[index]
            if threat.lurks and threat.square == entry:
                threat.strength = min(threat.strength + strength, 4 * ONE)
                return True
        return False

    def assess(self, position: Position, style: MarineStyle, orders: list[Order], cp: i64) -> None:
        """Flood from each noticed enemy, and lay the stakes of all Marines who stand on the board."""
        stakes = self.stakes
        for index in range(self.hot_count):
            stakes[self.hot[index]] = 0
        self.hot_count = 0
        self.harm = 0
        links = self.atlas.links(style.symmetry)
        for index in range(self.count):
            threat = self.near[index]
            threat.stake = 0
            if threat.floods:
                self._flood(position, threat, links, style.vital_life)
                walk = self.atlas.walk_from(threat.square)
                for order in orders:
                    marine = order.marine
                    if marine.square == NONE or not position.holds(marine.square, PIECE):
                        continue
                    if i64(walk[marine.square]) <= threat.reach:
                        life = order.life if order.visits > 0 else order.life * style.unmoved // 100
                        self._stake_marine(position, threat, marine, node_of(marine), life, cp, style.cp_trust)
                    if order.visits == 0 and order.heading != NONE and i64(walk[order.heading >> 2]) <= threat.reach:
                        life = order.life * style.foresight // 100
                        self._stake_marine(position, threat, marine, order.heading, life, cp, style.cp_trust)
                self.harm += threat.stake

    def _flood(self, position: Position, threat: Threat, links: vec[i64], sanctum_life: i64) -> None:
        """Other Stealers are taken to make way. A Marine can be passed by killing him."""
        labels, queue, cells, near = threat.labels, self._queue, position.cells, position.board.near
        self._stamp += 1
        fresh = self._stamp << _STAMP
        threat.fresh = fresh
        start, reach = threat.square, threat.reach
        if threat.lurks and cells[start] & (FIRE | CLOSED_DOOR):
            return
        labels[start] = fresh | (start << _BEFORE) | (ONE >> 3 if cells[start] & FIRE else ONE)
        queue[0] = start
        head: i64 = 0
        tail: i64 = 1
        while head < tail and tail < 4080:
            square = queue[head]
            head += 1
            here = labels[square]
            barred = ~cells[square] & FIRE
            slot = square * 9
            while links[slot] >= 0:
                link = links[slot]
                slot += 1
                onward = link >> 3
                spent, chance, cell = spent_of(here) + 1, chance_of(here), cells[onward]
                if cell & (OBSTACLE | FIRE):
                    if cell & barred:
                        continue
                    if cell & CLOSED_DOOR:
                        spent += 1
                    elif cell & PIECE and position.piece_on(onward).side == MARINES:
                        spent += 1
                        chance = chance * (3 if position.piece_on(onward).overwatch else 5) >> 3
                old = labels[onward]
                if old >= fresh and chance - spent * 128 <= chance_of(old) - spent_of(old) * 128:
                    continue
                if link & 1:
                    left, right = near[square * 8 + (link & 7) - 1], near[square * 8 + ((link + 1) & 7)]
                    if _bars(position, cells[left], left) and _bars(position, cells[right], right):
                        continue
                if spent < reach:
                    labels[onward] = fresh | (square << _BEFORE) | (spent << _SPENT) | chance
                    if spent + 1 < reach:
                        queue[tail] = onward
                        tail += 1
        if self.lore.has_sanctum:
            for index in range(tail):
                if self.lore.sanctum[queue[index]]:
                    self._lay_stake(threat, queue[index], sanctum_life * chance_of(labels[queue[index]]) >> SHIFT)
                    return

    def _stake_marine(
        self, position: Position, threat: Threat, marine: Piece, node: i64, life: i64, cp: i64, trust: i64
    ) -> None:
        square = node >> 2
        prowess = self.lore.prowess[marine.kind.number]
        worst: i64 = 0
        worst_side: i64 = NONE
        for facing in range(i64(4)):
            side = position.board.beside(square, facing * 2)
            label = threat.labels[side]
            if label < threat.fresh or before_of(label) == square:
                continue
            front = facing == node & 3
            harm = chance_of(label) * threat.prowess.slays(marine.kind.number, threat.reach - spent_of(label), front)
            if front and marine.kind.weapon.shoots and not marine.jammed:
                steps = steps_under_fire(position, threat, self.atlas.view_from(square), side, facing)
                harm = harm * gets_through(prowess, steps, marine.overwatch, cp, trust) >> SHIFT
            if harm > worst:
                worst, worst_side = harm, side
        if worst > 0:
            self._lay_stake(threat, worst_side, saturated((worst >> SHIFT) * threat.strength >> SHIFT) * life >> SHIFT)

    def _lay_stake(self, threat: Threat, square: i64, stake: i64) -> None:
        if stake == 0:
            return
        threat.stake += stake
        stakes, labels = self.stakes, threat.labels
        while square != threat.square:
            if stakes[square] == 0:
                self.hot[self.hot_count] = square
                self.hot_count += 1
            stakes[square] += stake
            square = before_of(labels[square])


def _bars(position: Position, cell: i64, square: i64) -> bool:
    return cell & OBSTACLE != 0 and (cell & PIECE == 0 or position.piece_on(square).side == MARINES)


def saturated(deaths: i64) -> i64:
    """From the deaths to expect if he could die many times, roughly the chance that he dies."""
    return deaths if deaths < 64 else deaths * 1280 // (1280 + deaths) * 9 >> 3


def steps_under_fire(position: Position, threat: Threat, view: vec[u8], side: i64, facing: i64) -> i64:
    """How many of the threat's last actions on its way to `side` are in the arc of the Marine whose `view` this is."""
    labels, cells = threat.labels, position.cells
    steps: i64 = 0
    square = side
    while i64(view[square]) & (1 << facing) and steps < MOST_SHOTS - 2:
        if square == threat.square:
            return steps + 1 if threat.lurks else steps
        if cells[square] & CLOSED_DOOR:
            return steps + 2
        steps += 1
        if cells[square] & PIECE and position.piece_on(square).side == MARINES:
            break
        square = before_of(labels[square])
    return steps


def gets_through(prowess: Prowess, steps: i64, overwatch: bool, cp: i64, trust: i64) -> i64:
    """The chance that a Stealer lives through so many actions in a bolter's arc, with interrupts."""
    stopped = (ONE - prowess.paid_misses[min(min(steps, cp), 3)]) * trust // 100
    if overwatch:
        return prowess.overwatch_misses[steps] * (ONE - (stopped >> 1) - (stopped >> 2)) >> SHIFT
    return ONE - stopped
