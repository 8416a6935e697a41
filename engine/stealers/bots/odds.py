"""The chances that the bots reckon with, in parts of `ONE`. Whole numbers keep every machine's games the same."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.tables import Kind, Weapon

ONE: Final[i64] = 1024
SHIFT: Final[i64] = 10
MOST_SHOTS: Final[i64] = 8
MOST_BLOWS: Final[i64] = 4


def _all_below(dice: int, score: int) -> int:
    """Of the 6 ** `dice` rolls, those in which no die reaches `score`."""
    return int(min(max(score - 1, 0), 6) ** dice)


def _miss(weapon: Weapon, bonus: int) -> int:
    return int(1024 * _all_below(weapon.dice, int(weapon.kill_score) - bonus) // 6 ** int(weapon.dice))


def _paid_misses(weapon: Weapon) -> list[int]:
    """For each bonus to begin with, up to `MOST_SHOTS` - 1, the chance that so many paid shots all miss."""
    table = []
    for first in range(int(MOST_SHOTS)):
        chance, bonus = 1024, first
        for _ in range(int(MOST_SHOTS)):
            table.append(chance)
            chance = chance * _miss(weapon, bonus) // 1024
            bonus = min(bonus + int(weapon.sustained_step), int(weapon.sustained_fire))
    return table


def _overwatch_misses(weapon: Weapon) -> list[int]:
    """The chance that a Stealer lives through so many actions under overwatch, jams included."""
    faces, without_double = min(max(int(weapon.kill_score) - 1, 0), 6), 1024
    for die in range(int(weapon.dice)):
        without_double = without_double * max(faces - die, 0) // 6
    miss = _miss(weapon, 0)
    goes_on = without_double if weapon.jams else miss
    table, firing, jammed = [], 1024, 0
    for _ in range(int(MOST_SHOTS)):
        table.append(firing + jammed)
        jammed += firing * (miss - goes_on) // 1024
        firing = firing * goes_on // 1024
    return table


def _wins(attacker: Kind, defender: Kind) -> int:
    """The chance that the first kind has the higher score in close combat."""
    dice, others = int(attacker.combat_dice), int(defender.combat_dice)
    edge = int(attacker.combat_bonus - defender.combat_bonus)
    ways = 0
    for best in range(1, 7):
        ways += (_all_below(dice, best + 1) - _all_below(dice, best)) * _all_below(others, best + edge)
    return int(1024 * ways // 6 ** (dice + others))


def _slayings(attacker: Kind, defender: Kind) -> list[int]:
    """The chance to kill with up to so many attacks: from the front, then from any other side."""
    wins, loses = _wins(attacker, defender), _wins(defender, attacker)
    front, flank = [0], [0]
    for _ in range(int(MOST_BLOWS)):
        flank.append(wins + (1024 - wins) * front[-1] // 1024)
        front.append(wins + (1024 - wins - loses) * front[-1] // 1024)
    return front + flank


@final
class Prowess:
    """What one kind of piece can expect of its dice."""

    def __init__(self, kind: Kind, kinds: list[Kind]) -> None:
        weapon = kind.weapon
        self.miss: i64 = _miss(weapon, 0)
        self.paid_misses = vec[i64](_paid_misses(weapon))
        self.overwatch_misses = vec[i64](_overwatch_misses(weapon))
        self.slayings = vec[i64]([chance for other in kinds for chance in _slayings(kind, other)])

    def misses_with(self, shots: i64, bonus: i64) -> i64:
        return self.paid_misses[min(bonus, MOST_SHOTS - 1) * MOST_SHOTS + min(shots, MOST_SHOTS - 1)]

    def slays(self, defender: i64, attacks: i64, from_front: bool) -> i64:
        """`defender` is a kind's number."""
        row = defender * 2
        if not from_front:
            row += 1
        return self.slayings[row * (MOST_BLOWS + 1) + min(attacks, MOST_BLOWS)]
