"""The odds of shots and close combat: exact for the player, and as tables of whole numbers for the bots."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import comb, perm
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.rules.combat import calls_for_parry, dice_score
from engine.stealers.rules.dice import NO_DICE, has_alike, highest, lowest, with_die, without_die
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


def _reaches(dice: int, score: int, needed: int = 1) -> Fraction:
    """That at least `needed` of the dice reach `score`."""
    low = _faces_below(score)
    ways = sum(comb(dice, hits) * (6 - low) ** hits * low ** (dice - hits) for hits in range(needed, dice + 1))
    return Fraction(ways, 6**dice)


def kill_chance(weapon: Weapon, bonus: int, target: Kind | None = None) -> Fraction:
    """Of one shot with this bonus for sustained fire (S22, S23), or of fire against one piece in it (S27)."""
    if target is not None and weapon.burns and target.fireproof:
        return Fraction(0)
    needed = 1 if target is None or weapon.burns else int(target.dice_to_kill)
    return _reaches(weapon.dice, weapon.kill_score - bonus, needed)


def full_auto_chance(weapon: Weapon, target: Kind | None = None) -> Fraction:
    """Against one piece or door, in one pass (S34)."""
    return _reaches(weapon.dice, weapon.full_auto_score, 1 if target is None else int(target.dice_to_kill))


def burst_chance(weapon: Weapon, fired: int) -> Fraction:
    """Of a shot or a full auto that brings the rounds fired to this number (S33)."""
    if fired <= weapon.bursts_after:
        return Fraction(0)
    return Fraction(
        sum(ways for roll, ways in _rolls(weapon.dice).items() if has_alike(roll, 3)), 6 ** int(weapon.dice)
    )


@cache
def _rolls(dice: int) -> dict[int, int]:
    """Each roll, with the number of ways in which it comes up."""
    if dice == 0:
        return {NO_DICE: 1}
    found: dict[int, int] = {}
    for roll, ways in _rolls(dice - 1).items():
        for face in range(1, 7):
            longer = int(with_die(roll, face))
            found[longer] = found.get(longer, 0) + ways
    return found


@cache
def _combat_rolls(dice: int) -> dict[int, int]:
    """As `_rolls`, with only the dice that can count in close combat: the best two and the lowest."""
    found: dict[int, int] = {}
    for roll, ways in _rolls(dice).items():
        kept = roll
        if dice > 3:
            best = highest(roll)
            kept = with_die(with_die(with_die(NO_DICE, best), highest(without_die(roll, best))), lowest(roll))
        found[kept] = found.get(kept, 0) + ways
    return found


def strike_chance(kind: Kind, score: int) -> Fraction:
    """That an attack on a door or an object reaches this score, without psi (S21, S39)."""
    dice, least = int(kind.combat_dice), score - int(kind.combat_bonus)
    return Fraction(sum(ways for roll, ways in _combat_rolls(dice).items() if dice_score(kind, roll) >= least), 6**dice)


def break_chance(kind: Kind) -> Fraction:
    """Of one attack on a door (S21, S35)."""
    return Fraction(1) if kind.cuts_doors else strike_chance(kind, kind.breaks_door)


def _after_parry(roll: int, parries: bool) -> list[tuple[int, int]]:
    """What the roll may become, each with its chance in sixths."""
    return [(with_die(without_die(roll, highest(roll)), face), 1) for face in range(1, 7)] if parries else [(roll, 6)]


def _margins(attacker: Kind, defender: Kind, is_faced: bool) -> Iterator[tuple[int, int, int]]:
    """The attacker's dice score and his margin once parries are over, with a weight."""
    dice = int(defender.combat_dice if is_faced else defender.flank_dice)
    edge = int(attacker.combat_bonus - (defender.combat_bonus if is_faced else defender.flank_bonus))

    def margin(attack: int, defence: int) -> int:
        return int(dice_score(attacker, attack) - dice_score(defender, defence)) + edge

    for attack, ways in _combat_rolls(attacker.combat_dice).items():
        for defence, other_ways in _combat_rolls(dice).items():
            parried = defender.parries and is_faced and calls_for_parry(-margin(attack, defence), attack)
            for new_attack, sixths in _after_parry(attack, parried):
                parried = attacker.parries and calls_for_parry(margin(new_attack, defence), defence)
                for new_defence, more_sixths in _after_parry(defence, parried):
                    weight = ways * other_ways * sixths * more_sixths
                    yield dice_score(attacker, new_attack) + edge, margin(new_attack, new_defence), weight


def _best_die_wins(dice: int, other_dice: int, edge: int) -> Fraction:
    ways = 0
    for best in range(1, 7):
        ways += (_rolls_below(dice, best + 1) - _rolls_below(dice, best)) * _rolls_below(other_dice, best + edge)
    return Fraction(ways, 6 ** (dice + other_dice))


def fight_chances(attacker: Kind, defender: Kind, is_faced: bool, on_guard: bool) -> tuple[Fraction, Fraction]:
    """That the attacker ends with the higher score, and that the defender does, without psi (S21, S36, S37, S44)."""
    dice = int(defender.combat_dice if is_faced else defender.flank_dice)
    if not (on_guard or attacker.parries or defender.parries or attacker.adds_lowest_die or defender.adds_lowest_die):
        edge = int(attacker.combat_bonus - (defender.combat_bonus if is_faced else defender.flank_bonus))
        return _best_die_wins(attacker.combat_dice, dice, edge), _best_die_wins(dice, attacker.combat_dice, -edge)
    outcomes: dict[tuple[int, int], int] = {}
    for score, margin, ways in _margins(attacker, defender, is_faced):
        outcomes[score, margin] = outcomes.get((score, margin), 0) + ways
    wins = loses = total = 0
    for (score, margin), ways in outcomes.items():
        for again, more_ways in _combat_rolls(dice).items():
            final_margin = score - int(dice_score(defender, again)) if on_guard and margin > 0 else margin
            wins += ways * more_ways * (final_margin > 0)
            loses += ways * more_ways * (final_margin < 0)
            total += ways * more_ways
    return Fraction(wins, total), Fraction(loses, total)


def win_chance(kind: Kind, other: Kind) -> Fraction:
    """That `kind` has the higher score in close combat, when they face each other (S21)."""
    return fight_chances(kind, other, True, False)[0]


def in_parts(chance: Fraction) -> int:
    return int(ONE) * chance.numerator // chance.denominator


def _paid_misses(weapon: Weapon, target: Kind | None) -> list[int]:
    """For each bonus to begin with, the chance that so many paid shots all miss."""
    bonuses = range(max(int(MOST_SHOTS), int(weapon.sustained_fire) + 1))
    misses = [in_parts(1 - kill_chance(weapon, bonus, target)) for bonus in bonuses]
    table = []
    for first in range(int(MOST_SHOTS)):
        chance, bonus = int(ONE), first
        for _ in range(int(MOST_SHOTS)):
            table.append(chance)
            chance = chance * misses[bonus] // int(ONE)
            bonus = min(bonus + int(weapon.sustained_step), int(weapon.sustained_fire))
    return table


def _overwatch_misses(weapon: Weapon, target: Kind | None) -> list[int]:
    """The chance that a Stealer lives through so many actions under overwatch, jams included (S25)."""
    dice, miss = int(weapon.dice), in_parts(1 - kill_chance(weapon, 0, target))
    fires_again = in_parts(Fraction(perm(_faces_below(weapon.kill_score), dice), 6**dice)) if weapon.jams else miss
    if weapon.jams and target is not None and target.dice_to_kill > 1:
        fires_again = (
            miss * in_parts(Fraction(perm(6, dice), 6**dice)) // int(ONE)
        )  # as if hits and jams were unrelated
    table, firing, jammed = [], int(ONE), 0
    for _ in range(int(MOST_SHOTS)):
        table.append(firing + jammed)
        jammed += firing * (miss - fires_again) // int(ONE)
        firing = firing * fires_again // int(ONE)
    return table


def _close_combat_kills(attacker: Kind, defender: Kind) -> list[int]:
    """The chance to kill with up to so many attacks: from the front, then from any other side."""
    one, (wins, loses) = int(ONE), map(in_parts, fight_chances(attacker, defender, True, False))
    is_alike = not defender.parries and (defender.flank_dice, defender.flank_bonus) == (
        defender.combat_dice,
        defender.combat_bonus,
    )
    surprises = wins if is_alike else in_parts(fight_chances(attacker, defender, False, False)[0])
    front, flank = [0], [0]
    for _ in range(int(MOST_ATTACKS)):
        flank.append(surprises + (one - surprises) * front[-1] // one)
        front.append(wins + (one - wins - loses) * front[-1] // one)
    return front + flank


@final
class CombatOdds:
    """What one kind of piece can expect of its dice, in parts of `ONE`. Make it once for a scenario.

    Its shots are with the kind's first weapon at an ordinary target, unless others are given.
    """

    def __init__(self, kind: Kind, kinds: list[Kind], weapon: Weapon | None = None, target: Kind | None = None) -> None:
        weapon = kind.weapon if weapon is None else weapon
        self.miss: i64 = in_parts(1 - kill_chance(weapon, 0, target))
        self.full_auto: i64 = in_parts(full_auto_chance(weapon, target)) if weapon.full_auto else 0  # kills, in a pass
        self.breaks_door: i64 = in_parts(break_chance(kind))
        self._paid_misses: Final = vec[i64](_paid_misses(weapon, target))
        self._overwatch_misses: Final = vec[i64](_overwatch_misses(weapon, target))
        self._kills: Final = vec[i64]([chance for other in kinds for chance in _close_combat_kills(kind, other)])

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
