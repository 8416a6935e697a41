"""Consoles that no way to win needs, and that plainly help: they shut entry points, bring help, vent a room."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN, at_least
from engine.core.runtime.state import State
from engine.core.runtime.triggers import RuleEffect, ShowMessage
from engine.stealers.bots.geometry import Geometry, squares_of
from engine.stealers.bots.goals.errands import ConsoleUsed
from engine.stealers.bots.tasks import is_among
from engine.stealers.rules.blips import blips_to_come
from engine.stealers.rules.board import CLOSED_DOOR, LOCKED, LOCKED_EXIT, NONE
from engine.stealers.rules.consoles import rolls_a_die
from engine.stealers.rules.equipment_triggers import KillPieces, LockDoor
from engine.stealers.rules.position import Position
from engine.stealers.rules.tables import ENDLESS, MARINES
from engine.stealers.rules.triggers import Arrive, ChangeBlipsPerTurn, LockExits, Rearm, Selection, ShutEntry, WorkDoor

# What each is worth to the Marines, as the longest walk to the console that it pays for.
_A_MARINE: Final[i64] = 3 * TURN // 2
_A_STEALER: Final[i64] = TURN // 3
_A_BLIP_A_TURN: Final[i64] = 2 * TURN
_A_SHOT: Final[i64] = TURN // 4
_A_DOOR: Final[i64] = TURN
_A_STEP: Final[i64] = TURN // 5
_THE_GAME: Final[i64] = 12 * TURN
_FREE_AP: Final[i64] = 2  # each one more is a delay
_AN_AP: Final[i64] = TURN // 2
# The rest may set off anything.
_PLAIN_EFFECTS: Final = (
    Arrive,
    ChangeBlipsPerTurn,
    KillPieces,
    LockDoor,
    LockExits,
    Rearm,
    ShowMessage,
    ShutEntry,
    WorkDoor,
)


@final
class Switch:
    """`prey` are the pieces that the Marines must kill, and `must_leave` says that they need an exit."""

    def __init__(self, place: ConsoleUsed, prey: list[Selection], must_leave: bool, position: Position) -> None:
        self.place = place
        self.prey = prey
        self.must_leave = must_leave
        self.worth = self._worth(position)

    def is_used(self, position: Position) -> bool:
        return self._worth(position) < self.worth

    def time_to_spare(self, state: State) -> i64:
        """Above 0 if it is worth going to."""
        place = self.place
        return self.worth - place.cost(state, place.group.side, at_least(place, 1)) if self.worth > 0 else i64(0)

    def _worth(self, position: Position) -> i64:
        console = self.place.console
        rule = console.rule
        is_plain = all(isinstance(effect, _PLAIN_EFFECTS) for effect in rule.effects)
        if console.number not in position.ready_consoles or not is_plain:
            return 0
        worth = _entries_worth(position, rule.effects)
        for effect in rule.effects:
            worth += self._effect_worth(position, effect)
        worth = worth if console.side == MARINES else -worth
        delay = max(console.ap - _FREE_AP, 0) * _AN_AP
        return worth - delay if worth >= _THE_GAME or not rolls_a_die(rule.test) else i64(0)

    def _effect_worth(self, position: Position, effect: RuleEffect) -> i64:
        # A console that brings more each time would hold them for ever, so it is used once.
        repeats, numbers = self.place.console.rule.mark < 0, position.numbers
        if isinstance(effect, ChangeBlipsPerTurn) and blips_to_come(position) > 0:
            now = position.blips_per_turn
            after = max(effect.amount + (now if effect.adds else 0), 0)
            return i64(0) if repeats and after > now > numbers.blips_per_turn else (now - after) * _A_BLIP_A_TURN
        if isinstance(effect, Arrive):
            kind = effect.recruit.kind
            if repeats and any(piece.kind is kind and piece.recruit == NONE for piece in position.pieces):
                return 0
            return effect.count * (_A_MARINE if kind.side == MARINES else -_A_STEALER)
        if isinstance(effect, KillPieces):
            worth = -2 * _A_MARINE * effect.selection.among(position.marines)
            for piece in position.swarm:
                if effect.selection.takes(piece):
                    worth += _THE_GAME if piece.name and is_among(piece, self.prey) else _A_STEALER
            return worth
        if isinstance(effect, Rearm):
            spent = [each for each in position.marines if each.ammo != ENDLESS and 2 * each.ammo < each.weapon.ammo]
            return _A_SHOT * sum([int(effect.ammo - each.ammo) for each in spent if effect.selection.takes(each)])
        if isinstance(effect, LockDoor) and position.holds(effect.door, CLOSED_DOOR) and not effect.locks:
            return _A_DOOR * i64(position.holds(effect.door, LOCKED) and self.place.console.side == MARINES)
        if isinstance(effect, LockExits) and self.must_leave:
            return _exits_worth(self.place.terrain.geometry, position, effect, self.place.console.square)
        return 0


def _entries_worth(position: Position, effects: list[RuleEffect]) -> i64:
    """The last open one is worth far more than the rest."""
    shut = position.shut[:]
    for effect in effects:
        if isinstance(effect, ShutEntry):
            shut[effect.entry] = effect.shut
    before, after = [len([each for each in flags if not each]) for flags in (position.shut, shut)]
    if before == after or len(position.lurkers) + blips_to_come(position) == 0:
        return 0
    if before == 0 or after == 0:
        return _THE_GAME if after == 0 else -_THE_GAME
    return (before - after) * _A_BLIP_A_TURN // max(before, after)


def _steps_to_any(geometry: Geometry, position: Position, squares: vec[i64]) -> i64:
    return min([int(geometry.steps_to_nearest(square, position.marines)) for square in squares])


def _exits_worth(geometry: Geometry, position: Position, effect: LockExits, console: i64) -> i64:
    """By the way out that is left: the squad's own, or that from the console."""
    exits = squares_of(position.tables.exits)
    before = vec[i64]([each for each in exits if not position.holds(each, LOCKED_EXIT)])
    after = vec[i64](
        [each for each in exits if (not effect.locks if effect.square in (NONE, each) else each in before)]
    )
    if len(before) == len(after):
        return 0
    if len(before) == 0 or len(after) == 0:
        return _THE_GAME if len(before) == 0 else -_THE_GAME
    now, then = _steps_to_any(geometry, position, before), _steps_to_any(geometry, position, after)
    if not effect.locks:
        then = min([int(geometry.steps_between(console, each)) for each in after])
    return (now - then) * _A_STEP
