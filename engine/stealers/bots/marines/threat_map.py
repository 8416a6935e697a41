"""What the Stealers could do in their next phase, as the Marines reckon it.

Each near enemy floods the squares that it can reach. The harm that it would do to the Marines is laid along its way
to them as a stake: what a body, overwatch, fire or a door on that square would be guarding.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.board_copy import MARINE, ON_OVERWATCH, is_squeezed
from engine.stealers.bots.geometry import LINK_SLOTS, NO_LINK, filled, is_in_arc, link_direction, link_end
from engine.stealers.bots.goals.agenda import Agenda
from engine.stealers.bots.knowledge import MissionKnowledge
from engine.stealers.bots.marines.weights import MarineWeights
from engine.stealers.bots.orders import Order
from engine.stealers.bots.tasks import is_among
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR, FAR, FIRE, LOCKED, NONE, SOLID
from engine.stealers.rules.directions import FACINGS
from engine.stealers.rules.odds import MOST_SHOTS, ONE, SHIFT, CombatOdds
from engine.stealers.rules.position import Piece, Position
from engine.stealers.rules.triggers import Selection

MOST_THREATS: Final[i64] = 8
MOST_INTERRUPTS: Final[i64] = 3  # that are counted on against one Stealer
_LONGEST_REACH: Final[i64] = 12
_NOTICED_WITHIN: Final[i64] = 20
_LARGEST_QUEUE: Final[i64] = 4 * ONE  # of lurkers, whose rearmost could not strike anyway
_QUEUE: Final[i64] = 4096
_AP_WORTH: Final[i64] = 128  # a way that is one AP longer must be this much safer, in parts of `ONE`
_PAST_A_MARINE: Final[i64] = 5 * ONE // 8  # the chance to kill one who bars the way
_BREAKING: Final[i64] = 2  # the AP that a locked door takes
_PAST_OVERWATCH: Final[i64] = 3 * ONE // 8

# A flood's label for a square packs, from the low bits up: the chance to get this far, the AP spent, the square
# before it, and the number of the flood.
_SPENT: Final[i64] = 11
_BEFORE: Final[i64] = 16
_FLOOD: Final[i64] = 29


def _label(flood: i64, before: i64, spent: i64, chance: i64) -> i64:
    return flood | (before << _BEFORE) | (spent << _SPENT) | chance


def chance_of(label: i64) -> i64:
    return label & ((1 << _SPENT) - 1)


def spent_of(label: i64) -> i64:
    return (label >> _SPENT) & ((1 << (_BEFORE - _SPENT)) - 1)


def before_of(label: i64) -> i64:
    return (label >> _BEFORE) & ((1 << (_FLOOD - _BEFORE)) - 1)


def saturated(deaths: i64) -> i64:
    """From the deaths to expect if he could die many times, roughly the chance that he dies."""
    return deaths if deaths < ONE // 16 else deaths * 1440 // (1280 + deaths)


def interrupts_stop(odds: CombatOdds, steps: i64, cp: i64, trust: i64) -> i64:
    """The chance that they kill a Stealer that takes so many actions in a bolter's arc."""
    return (ONE - odds.shots_miss(min(min(steps, cp), MOST_INTERRUPTS), 0)) * trust // 100


def past_overwatch(misses: i64, stopped: i64) -> i64:
    """The chance that it lives through both. A paid shot ends overwatch, so interrupts count for less."""
    return misses * (ONE - stopped * 3 // 4) >> SHIFT


@final
class Threat:
    """A Stealer, a blip, or all that lurk at one entry point."""

    def __init__(self, odds: CombatOdds, squares: i64) -> None:
        self.odds = odds
        self.shots = odds  # those of the Marine who is planning his move, at it
        self.kind: i64 = 0
        self.is_prey = False  # the plan needs it dead
        self.is_spared = False
        self.square: i64 = NONE
        self.distance: i64 = 0  # from the Marine in hand
        self.reach: i64 = 0  # in AP
        self.step: i64 = 1
        self.strength: i64 = 0  # `ONE` for one Stealer
        self.lurks = False
        self.is_blip = False
        self.floods = False  # it is near enough to matter
        self.stake: i64 = 0  # the harm that it would do to the other Marines
        self.gap: i64 = 0  # the steps to the nearest other Marine
        self.victim: i64 = 0  # that one's square
        self.walk = vec[i16]()  # from its square
        self.labels: Final = filled(squares, 0)
        self.flood: i64 = 0  # labels below this are of an earlier flood

    def steps_under_fire(self, cells: vec[i64], view: vec[i16], side: i64, facing: i64) -> i64:
        """How many of its last actions on the way to `side` are in the arc of the Marine whose `view` this is."""
        steps: i64 = 0
        square = side
        while is_in_arc(view[square], facing) and steps < MOST_SHOTS - 2:
            if square == self.square:
                return steps + 1 if self.lurks else steps
            if cells[square] & CLOSED_DOOR:
                return steps + 2
            steps += 1
            if cells[square] & MARINE:
                break
            square = before_of(self.labels[square])
        return steps


@final
class ThreatMap:
    """Its tables are as large as the board, and are kept from game to game only to save making them again."""

    def __init__(self, knowledge: MissionKnowledge) -> None:
        squares = knowledge.tables.board.size + 1
        self.knowledge: Final = knowledge
        self.geometry: Final = knowledge.geometry
        self.near: Final = vec[Threat]([Threat(knowledge.odds[0], squares) for _ in range(MOST_THREATS)])
        self.count: i64 = 0
        self.flooding: i64 = 0
        self.has_walkers = False
        self.nearest: i64 = FAR
        self.nearest_square: i64 = NONE
        self.pressure: i64 = 0  # the strength of those that could reach the Marine in hand
        self.harm: i64 = 0  # the sum of all stakes
        self.stakes: Final = filled(squares, 0)
        self.staked: Final = filled(squares, 0)  # the first `staked_count` are the squares that have a stake
        self.staked_count: i64 = 0
        self._guarded: list[vec[i64]] = []
        self._prey: list[Selection] = []
        self._spared: list[Selection] = []
        self._guard_worth: i64 = 0
        self._walk = vec[i16]()  # from the Marine in hand
        self._stride: i64 = 0
        self._queue: Final = filled(_QUEUE, 0)
        self._floods: i64 = 0

    def notice(self, position: Position, weights: MarineWeights, agenda: Agenda, square: i64, stride: i64) -> None:
        """Pick the enemies that are nearest to a Marine on `square` who can move `stride` steps."""
        walk = self._walk = self.geometry.walk_from(square)
        self._stride = stride
        blip = self.knowledge.blip_strength * weights.blip_fear // 100
        self._prey, self._spared = agenda.prey, agenda.spared
        self.count = 0
        self.nearest = FAR
        for piece in position.swarm:
            strength = ONE // position.numbers.ambush_one_in if piece.kind.is_ambush else blip if piece.is_blip else ONE
            self._admit(piece, piece.square, i64(walk[piece.square]), strength)
        for piece in position.lurkers:
            entry, strength = position.tables.entries[piece.entry].square, blip if piece.is_blip else ONE
            if not position.shut[piece.entry] and not self._joins_queue(entry, strength):
                self._admit(piece, entry, i64(walk[entry]) + 1, strength)
        self.flooding = self.pressure = 0
        self.has_walkers = False
        for index in range(self.count):
            threat = self.near[index]
            threat.walk = self.geometry.walk_from(threat.square)
            threat.floods = threat.distance <= threat.reach + stride
            self.has_walkers = self.has_walkers or threat.step <= threat.reach
            if threat.floods:
                self.flooding += 1
                self.pressure = min(self.pressure + threat.strength, _LARGEST_QUEUE)
        if len(agenda.guarded) + len(self._guarded) > 0:
            self._guarded = [task.region for task in agenda.guarded]
            self._guard_worth = weights.vital_life * agenda.guard_share >> SHIFT

    def note_gaps(self, position: Position, marine: Piece) -> None:
        for index in range(self.count):
            threat = self.near[index]
            gap = FAR
            for other in position.marines:
                if other is not marine and i64(threat.walk[other.square]) < gap:
                    gap, threat.victim = i64(threat.walk[other.square]), other.square
            threat.gap = gap + i64(threat.lurks)

    def attackers(self, position: Position) -> i64:
        """The strength of all that could walk up to any Marine and attack, but for those that stand in fire."""
        strength: i64 = 0
        for piece in position.swarm:
            if not position.holds(piece.square, FIRE):
                strength += self._if_within_reach(position, piece, piece.square, 0)
        for piece in position.lurkers:
            if not position.shut[piece.entry]:
                strength += self._if_within_reach(position, piece, position.tables.entries[piece.entry].square, 1)
        return min(strength, _LARGEST_QUEUE)

    def _if_within_reach(self, position: Position, piece: Piece, square: i64, entering: i64) -> i64:
        if self.geometry.steps_to_nearest(square, position.marines) + entering > piece.kind.ap:
            return 0
        return self.knowledge.blip_strength if piece.is_blip else ONE

    def _admit(self, piece: Piece, square: i64, distance: i64, strength: i64) -> None:
        """When the map is full, in place of the farthest."""
        if distance < self.nearest:
            self.nearest, self.nearest_square = distance, square
        if distance > _NOTICED_WITHIN:
            return
        if self.count < MOST_THREATS:
            threat = self.near[self.count]
            self.count += 1
        else:
            threat = self.near[0]
            for other in self.near:
                if other.distance > threat.distance:
                    threat = other
            if threat.distance <= distance:
                return
        kind = self.knowledge.tables.hidden if piece.is_blip else piece.kind
        threat.odds = self.knowledge.odds[kind.number]
        threat.kind = kind.number
        threat.is_prey, threat.is_spared = is_among(piece, self._prey), is_among(piece, self._spared)
        threat.square, threat.distance, threat.strength = square, distance, strength
        threat.lurks, threat.is_blip = piece.square == NONE, piece.is_blip
        threat.step = kind.step_costs[0]
        # A lurker must first enter. A blip's Stealers are placed a step nearer.
        threat.reach = min(piece.kind.ap, _LONGEST_REACH) + (i64(-1) if threat.lurks else i64(piece.is_blip))

    def _joins_queue(self, entry: i64, strength: i64) -> bool:
        for index in range(self.count):
            threat = self.near[index]
            if threat.lurks and threat.square == entry:
                threat.strength = min(threat.strength + strength, _LARGEST_QUEUE)
                return True
        return False

    def assess(self, cells: vec[i64], weights: MarineWeights, orders: list[Order], cp: i64, symmetry: i64) -> None:
        """Flood from each noticed enemy, and lay the stakes of all the Marines who stand in `cells`."""
        for index in range(self.staked_count):
            self.stakes[self.staked[index]] = 0
        self.staked_count = self.harm = 0
        links = self.geometry.links(symmetry)
        for index in range(self.count):
            threat = self.near[index]
            threat.stake = 0
            if not threat.floods:
                continue
            self._flood(cells, threat, links)
            walk = threat.walk
            for order in orders:
                marine = order.piece
                if marine.square == NONE or not cells[marine.square] & MARINE:
                    continue
                if i64(walk[marine.square]) <= threat.reach:
                    life = order.life if order.visits > 0 else order.life * weights.unmoved // 100
                    self._stake(cells, threat, marine, life, cp, weights.cp_trust)
            self.harm += threat.stake

    def _flood(self, cells: vec[i64], threat: Threat, links: vec[i64]) -> None:
        """Other Stealers are taken to make way. A Marine can be passed by killing him.

        It spreads only while it could still come to where the Marine in hand can go.
        """
        labels, queue, board = threat.labels, self._queue, self.geometry.board
        self._floods += 1
        flood = threat.flood = self._floods << _FLOOD
        start, reach, step = threat.square, threat.reach, threat.step
        walk, farthest = self._walk, threat.reach + self._stride
        if threat.lurks and cells[start] & (FIRE | CLOSED_DOOR):
            return
        labels[start] = _label(flood, start, 0, ONE // 8 if cells[start] & FIRE else ONE)
        queue[0] = start
        head: i64 = 0
        tail: i64 = 1
        while head < tail and tail < _QUEUE - LINK_SLOTS:
            square = queue[head]
            head += 1
            here = labels[square]
            barred = (~cells[square] & FIRE) | BLOCKED
            slot = square * LINK_SLOTS
            while links[slot] != NO_LINK:
                link = links[slot]
                slot += 1
                onward = link_end(link)
                spent, chance, cell = spent_of(here) + step, chance_of(here), cells[onward]
                if cell & (CLOSED_DOOR | MARINE | FIRE | BLOCKED):
                    if cell & barred:
                        continue
                    if cell & (CLOSED_DOOR | MARINE):
                        spent += _BREAKING if cell & LOCKED and cell & CLOSED_DOOR else i64(1)
                    if cell & MARINE:
                        chance = chance * (_PAST_OVERWATCH if cell & ON_OVERWATCH else _PAST_A_MARINE) >> SHIFT
                old = labels[onward]
                if old >= flood and chance - spent * _AP_WORTH <= chance_of(old) - spent_of(old) * _AP_WORTH:
                    continue
                if spent < reach and not is_squeezed(board, cells, square, link_direction(link), SOLID | MARINE):
                    labels[onward] = _label(flood, square, spent, chance)
                    if spent + step < reach and spent + i64(walk[onward]) <= farthest:
                        queue[tail] = onward
                        tail += 1
        for region in self._guarded:
            for index in range(tail):
                if region[queue[index]]:
                    self._lay_stake(threat, queue[index], self._guard_worth * chance_of(labels[queue[index]]) >> SHIFT)
                    break

    def _stake(self, cells: vec[i64], threat: Threat, marine: Piece, life: i64, cp: i64, trust: i64) -> None:
        """For the worst that the threat could do to him where he stands."""
        square, odds = marine.square, self.knowledge.armoury.against(marine, threat.kind)
        worst: i64 = 0
        worst_side: i64 = NONE
        for facing in range(FACINGS):
            side = self.geometry.board.ahead(square, facing)
            label = threat.labels[side]
            if label < threat.flood or before_of(label) == square:
                continue
            is_front = facing == marine.facing
            harm = chance_of(label) * threat.odds.attacks_kill(
                marine.kind.number, threat.reach - spent_of(label), is_front
            )
            if is_front and marine.weapon.shoots and not marine.jammed:
                steps = threat.steps_under_fire(cells, self.geometry.view_from(square), side, facing)
                stopped = interrupts_stop(odds, steps, cp, trust)
                lives = past_overwatch(odds.overwatch_misses(steps), stopped) if marine.overwatch else ONE - stopped
                harm = harm * lives >> SHIFT
            if harm > worst:
                worst, worst_side = harm, side
        if worst > 0:
            self._lay_stake(threat, worst_side, saturated((worst >> SHIFT) * threat.strength >> SHIFT) * life >> SHIFT)

    def _lay_stake(self, threat: Threat, square: i64, stake: i64) -> None:
        if stake <= 0:
            return
        threat.stake += stake
        stakes, labels = self.stakes, threat.labels
        while square != threat.square:
            if stakes[square] == 0:
                self.staked[self.staked_count] = square
                self.staked_count += 1
            stakes[square] += stake
            square = before_of(labels[square])
