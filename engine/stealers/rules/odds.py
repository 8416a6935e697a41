"""The odds of shots and close combat: exact for the player, and as tables of whole numbers for the bots."""

from fractions import Fraction
from math import perm
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.tables import Kind, Weapon

# The tables count in parts of `ONE`, which is 1 << `SHIFT`. Whole numbers keep every machine's games the same.
ONE: Final[i64] = 1024
SHIFT: Final[i64] = 10
MOST_SHOTS: Final[i64] = 8
MOST_ATTACKS: Final[i64] = 4


def _faces_below(score: int) -> int:
    return min(max(score - 1, 0), 6)


def _rolls_below(dice: int, score: int) -> int:
    """Of the 6 ** `dice` rolls, those in which no die reaches `score`."""
    return int(_faces_below(score) ** dice)


def _reaches(dice: int, score: int) -> Fraction:
    return 1 - Fraction(_rolls_below(dice, score), 6**dice)


def kill_chance(weapon: Weapon, bonus: int) -> Fraction:
    """Of one shot with this bonus for sustained fire (S22, S23), or of fire against one piece in it (S27)."""
    return _reaches(weapon.dice, weapon.kill_score - bonus)


def break_chance(kind: Kind) -> Fraction:
    """Of one attack on a door (S21)."""
    return _reaches(kind.combat_dice, kind.breaks_door - kind.combat_bonus)


def win_chance(kind: Kind, other: Kind) -> Fraction:
    """That `kind` has the higher score in close combat, whichever attacks (S21)."""
    dice, other_dice = int(kind.combat_dice), int(other.combat_dice)
    edge = int(kind.combat_bonus - other.combat_bonus)
    ways = 0
    for best in range(1, 7):
        ways += (_rolls_below(dice, best + 1) - _rolls_below(dice, best)) * _rolls_below(other_dice, best + edge)
    return Fraction(ways, 6 ** (dice + other_dice))


def in_parts(chance: Fraction) -> int:
    return int(ONE) * chance.numerator // chance.denominator


def _paid_misses(weapon: Weapon) -> list[int]:
    """For each bonus to begin with, the chance that so many paid shots all miss."""
    bonuses = range(max(int(MOST_SHOTS), int(weapon.sustained_fire) + 1))
    misses = [in_parts(1 - kill_chance(weapon, bonus)) for bonus in bonuses]
    table = []
    for first in range(int(MOST_SHOTS)):
        chance, bonus = int(ONE), first
        for _ in range(int(MOST_SHOTS)):
            table.append(chance)
            chance = chance * misses[bonus] // int(ONE)
            bonus = min(bonus + int(weapon.sustained_step), int(weapon.sustained_fire))
    return table


def _overwatch_misses(weapon: Weapon) -> list[int]:
    """The chance that a Stealer lives through so many actions under overwatch, jams included (S25)."""
    dice, miss = int(weapon.dice), in_parts(1 - kill_chance(weapon, 0))
    fires_again = in_parts(Fraction(perm(_faces_below(weapon.kill_score), dice), 6**dice)) if weapon.jams else miss
    table, firing, jammed = [], int(ONE), 0
    for _ in range(int(MOST_SHOTS)):
        table.append(firing + jammed)
        jammed += firing * (miss - fires_again) // int(ONE)
        firing = firing * fires_again // int(ONE)
    return table


def _close_combat_kills(attacker: Kind, defender: Kind) -> list[int]:
    """The chance to kill with up to so many attacks: from the front, then from any other side."""
    one, wins, loses = int(ONE), in_parts(win_chance(attacker, defender)), in_parts(win_chance(defender, attacker))
    front, flank = [0], [0]
    for _ in range(int(MOST_ATTACKS)):
        flank.append(wins + (one - wins) * front[-1] // one)
        front.append(wins + (one - wins - loses) * front[-1] // one)
    return front + flank


@final
class CombatOdds:
    """What one kind of piece can expect of its dice, in parts of `ONE`. Make it once for a scenario."""

    def __init__(self, kind: Kind, kinds: list[Kind]) -> None:
        self.miss: i64 = in_parts(1 - kill_chance(kind.weapon, 0))
        self.breaks_door: i64 = in_parts(break_chance(kind))
        self._paid_misses = vec[i64](_paid_misses(kind.weapon))
        self._overwatch_misses = vec[i64](_overwatch_misses(kind.weapon))
        self._kills = vec[i64]([chance for other in kinds for chance in _close_combat_kills(kind, other)])

    def shots_miss(self, shots: i64, bonus: i64) -> i64:
        """That so many paid shots all miss, the first of which has this bonus."""
        return self._paid_misses[min(bonus, MOST_SHOTS - 1) * MOST_SHOTS + min(shots, MOST_SHOTS - 1)]

    def overwatch_misses(self, actions: i64) -> i64:
        return self._overwatch_misses[min(actions, MOST_SHOTS - 1)]

    def attacks_kill(self, defender: i64, attacks: i64, from_front: bool) -> i64:
        """That up to so many attacks kill a piece of the kind numbered `defender`."""
        row = defender * 2
        if not from_front:
            row += 1
        return self._kills[row * (MOST_ATTACKS + 1) + min(attacks, MOST_ATTACKS)]
