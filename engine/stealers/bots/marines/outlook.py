"""What the near enemies mean for a Marine who ends his move on one square, whichever way he faces there."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i16, i64

from engine.stealers.bots.board_copy import MARINE
from engine.stealers.bots.geometry import arcs_of, is_in_arc
from engine.stealers.bots.marines.squad import Squad
from engine.stealers.bots.marines.threat_map import (
    Threat,
    before_of,
    chance_of,
    interrupts_stop,
    past_overwatch,
    spent_of,
)
from engine.stealers.rules.board import CLOSED_DOOR, FAR, NONE, OPAQUE
from engine.stealers.rules.directions import FACINGS, has_facing
from engine.stealers.rules.odds import ONE, SHIFT
from engine.stealers.rules.position import Piece
from engine.stealers.rules.sight import line_is_clear


@final
class Prospect:
    """For one facing. Deaths are those to expect, in parts of `ONE`, as if he could die many times."""

    def __init__(self) -> None:
        self.target: i64 = NONE  # the nearest threat that he could shoot, by its place in the map
        self.range: i64 = FAR
        self.cover: i64 = 0  # the stakes that he would guard
        self.resting: i64 = 0  # deaths, if he does not stand guard
        self.guarding: i64 = 0
        self.resting_by_target: i64 = 0  # the part of each that is due to his target
        self.guarding_by_target: i64 = 0
        self.resting_without_cp: i64 = 0
        self.guarding_without_cp: i64 = 0
        self.ambush: i64 = 0  # the kills that overwatch would make
        # Of the threat in hand, if it attacks from this side while he faces it. `NONE` if it cannot.
        self.front_resting: i64 = NONE
        self.front_guarding: i64 = NONE
        self.front_resting_without_cp: i64 = 0
        self.front_guarding_without_cp: i64 = 0


@final
class Outlook:
    def __init__(self, squad: Squad) -> None:
        self.squad: Final = squad
        self.prospects: Final = vec[Prospect]([Prospect() for _ in range(FACINGS)])
        self.cells = vec[i64]()
        self.guards = False  # he can stand guard
        self.burns = False  # and does so with fire, not overwatch
        self.shoots = False
        self.cp: i64 = 0
        self.trust: i64 = 0  # percent: that the CP will go on his interrupts

    def survey_gains(self, marine: Piece, square: i64) -> None:
        """His targets, and what he would guard."""
        squad, threats = self.squad, self.squad.threats
        for prospect in self.prospects:
            prospect.target, prospect.range, prospect.cover = NONE, FAR, 0
            prospect.resting = prospect.guarding = prospect.ambush = 0
            prospect.resting_by_target = prospect.guarding_by_target = 0
            prospect.resting_without_cp = prospect.guarding_without_cp = 0
        if threats.count == 0:
            return
        view = squad.geometry.view_from(square)
        for index in range(threats.count):
            threat = threats.near[index]
            if view[threat.square] != 0 and not threat.lurks:
                self._take_aim(marine, square, index, arcs_of(view[threat.square]))
        if self.guards and threats.staked_count > 0:
            self._add_cover(square, view)

    def survey_risks(self, marine: Piece, square: i64) -> None:
        """After `survey_gains`."""
        threats = self.squad.threats
        if threats.flooding > 0:
            view = self.squad.geometry.view_from(square)
            for index in range(threats.count):
                threat = threats.near[index]
                if threat.floods and i64(threat.walk[square]) <= threat.reach:
                    self._add_assault(marine, square, threat, index, view)

    def _take_aim(self, marine: Piece, square: i64, index: i64, arcs: i64) -> None:
        """Make this threat the target of each facing for which it is the nearest."""
        board, target = self.squad.board, self.squad.threats.near[index].square
        distance = board.range_between(square, target)
        if self.burns or self.shoots:
            if distance > marine.weapon.range or (self.burns and board.section_of[target] == board.section_of[square]):
                return
        elif (
            distance > 1
            or marine.weapon.burns
            or (board.xs[square] != board.xs[target] and board.ys[square] != board.ys[target])
        ):
            return  # close combat is straight ahead
        if line_is_clear(board, self.cells, square, target, OPAQUE):
            for facing in range(FACINGS):
                prospect = self.prospects[facing]
                if has_facing(arcs, facing) and distance < prospect.range:
                    prospect.target, prospect.range = index, distance

    def _add_assault(self, marine: Piece, square: i64, threat: Threat, index: i64, view: vec[i16]) -> None:
        """The threat attacks from whichever side suits it best."""
        squad, labels = self.squad, threat.labels
        worst: i64 = 0  # of the sides that he does not face: the worst, where it is, and the next
        worst_side: i64 = NONE
        second: i64 = 0
        for facing in range(FACINGS):
            prospect, side = self.prospects[facing], squad.board.ahead(square, facing)
            label = labels[side]
            if label < threat.flood or before_of(label) == square:
                prospect.front_resting = prospect.front_guarding = 0
                prospect.front_resting_without_cp = prospect.front_guarding_without_cp = 0
                continue
            arrives = chance_of(label) * threat.strength >> SHIFT
            attacks = threat.reach - spent_of(label)
            flank = arrives * threat.odds.attacks_kill(marine.kind.number, attacks, False) >> SHIFT
            front = arrives * threat.odds.attacks_kill(marine.kind.number, attacks, True) >> SHIFT
            prospect.front_resting = prospect.front_guarding = front
            prospect.front_resting_without_cp = prospect.front_guarding_without_cp = front
            if self.shoots:
                steps = threat.steps_under_fire(self.cells, view, side, facing)
                odds = threat.shots
                misses, stopped = odds.overwatch_misses(steps), interrupts_stop(odds, steps, self.cp, self.trust)
                prospect.front_resting = front * (ONE - stopped) >> SHIFT
                prospect.front_guarding = front * past_overwatch(misses, stopped) >> SHIFT
                prospect.front_guarding_without_cp = front * misses >> SHIFT
                prospect.ambush += arrives * (ONE - misses) >> SHIFT
            elif self.burns and self._can_wall_off(square, threat, view, side, facing):
                prospect.front_guarding = prospect.front_guarding_without_cp = front // 16
            if flank > worst:
                worst, worst_side, second = flank, facing, worst
            elif flank > second:
                second = flank
        if worst == 0:
            return
        fear = squad.weights.flank_fear
        for facing in range(FACINGS):
            prospect = self.prospects[facing]
            flank = (second if facing == worst_side else worst) * fear // 100
            resting, guarding = max(flank, prospect.front_resting), max(flank, prospect.front_guarding)
            prospect.resting += resting
            prospect.guarding += guarding
            prospect.resting_without_cp += max(flank, prospect.front_resting_without_cp)
            prospect.guarding_without_cp += max(flank, prospect.front_guarding_without_cp)
            if prospect.target == index:
                prospect.resting_by_target, prospect.guarding_by_target = resting, guarding

    def _can_wall_off(self, square: i64, threat: Threat, view: vec[i16], way: i64, facing: i64) -> bool:
        """Whether the threat's way crosses another section in the flamer's arc."""
        section_of = self.squad.board.section_of
        while is_in_arc(view[way], facing) and not self.cells[way] & (CLOSED_DOOR | MARINE):
            if section_of[way] != section_of[square]:
                return True
            if way == threat.square:
                return False
            way = before_of(threat.labels[way])
        return False

    def _add_cover(self, square: i64, view: vec[i16]) -> None:
        """What his overwatch or his fire would keep from the others."""
        threats, board, weights = self.squad.threats, self.squad.board, self.squad.weights
        for index in range(threats.staked_count):
            spot = threats.staked[index]
            if view[spot] == 0 or not line_is_clear(board, self.cells, square, spot, OPAQUE):
                continue
            for facing in range(FACINGS):
                if is_in_arc(view[spot], facing):
                    prospect = self.prospects[facing]
                    if not self.burns:
                        prospect.cover += max(threats.stakes[spot] - prospect.cover, 0) * weights.cover // 100
                    elif board.section_of[spot] != board.section_of[square]:
                        prospect.cover = max(prospect.cover, threats.stakes[spot] * weights.fire_cover // 100)
