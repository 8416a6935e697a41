"""What each kind can do with either weapon, and against enemies, doors and objects that are out of the ordinary."""

from typing import Final, final

from mypy_extensions import i64

from engine.stealers.rules.odds import CombatOdds, fight_chances, in_parts, strike_chance
from engine.stealers.rules.position import Piece
from engine.stealers.rules.tables import Kind, ObjectRules, Tables, Weapon

_PSI_FOR_A_FIGHT: Final[i64] = 5  # with this much, he wins nearly any


def burner_of(kind: Kind) -> Weapon:
    """Its flamer, in hand or not; failing that, its first weapon."""
    second = kind.second_weapon
    return second if second is not None and second.burns and not kind.weapon.burns else kind.weapon


def has_fuel(piece: Piece) -> bool:
    """Whether it can light a fire, if need be after reloading or changing weapons."""
    if piece.weapon.burns and piece.ammo + piece.reloads > 0:
        return True
    stowed = piece.stowed
    return stowed is not None and stowed.weapon.burns and stowed.ammo + stowed.reloads > 0


def despite_psi(chance: i64, opponent: Piece) -> i64:
    """Roughly what is left of a chance in close combat, once the opponent has spent psi (S37)."""
    return chance - chance * min(opponent.psi, _PSI_FOR_A_FIGHT) // (_PSI_FOR_A_FIGHT + 1)


@final
class Armoury:
    """Chances are in parts of `ONE`. Each is worked out when it is first asked for."""

    def __init__(self, tables: Tables) -> None:
        self.kinds: Final = tables.kinds
        self.odds: Final = [CombatOdds(kind, tables.kinds) for kind in tables.kinds]
        self.has_hard_targets: bool = any(kind.fireproof or kind.dice_to_kill > 1 for kind in tables.kinds)
        self._shots: dict[tuple[Kind, Weapon, Kind | None], CombatOdds] = {}
        self._strikes: dict[tuple[Kind, int], int] = {}
        self._fights: dict[tuple[Kind, Kind, bool, bool], int] = {}

    def with_weapon(self, kind: Kind, weapon: Weapon, target: Kind | None) -> CombatOdds:
        key = kind, weapon, target
        if key not in self._shots:
            self._shots[key] = CombatOdds(kind, self.kinds, weapon, target)
        return self._shots[key]

    def of(self, piece: Piece) -> CombatOdds:
        """With the weapon in its hand."""
        kind = piece.kind
        return self.odds[kind.number] if piece.weapon is kind.weapon else self.with_weapon(kind, piece.weapon, None)

    def against(self, piece: Piece, kind: i64) -> CombatOdds:
        """The same, at a target of the kind with this number."""
        if self.has_hard_targets and (self.kinds[kind].fireproof or self.kinds[kind].dice_to_kill > 1):
            return self.with_weapon(piece.kind, piece.weapon, self.kinds[kind])
        return self.of(piece)

    def _reaches(self, kind: Kind, score: i64) -> i64:
        key = kind, int(score)
        if key not in self._strikes:
            self._strikes[key] = in_parts(strike_chance(kind, score))
        return self._strikes[key]

    def hits(self, kind: Kind, thing: ObjectRules) -> i64:
        """That one attack harms the object (S39), counting psi only where the dice alone never would."""
        if thing.hits == 0:
            return 0
        chance = self._reaches(kind, thing.toughness)
        return chance if chance > 0 else self._reaches(kind, thing.toughness - kind.psi // thing.hits)

    def falls_to(self, defender: Kind, attacker: Kind, is_faced: bool, on_guard: bool) -> i64:
        """That he is the one to die, if it attacks until one of them does."""
        key = defender, attacker, is_faced, on_guard
        if key not in self._fights:
            wins, loses = fight_chances(attacker, defender, is_faced, on_guard)
            self._fights[key] = in_parts(wins / (wins + loses)) if is_faced and wins else in_parts(wins)
        return self._fights[key]
