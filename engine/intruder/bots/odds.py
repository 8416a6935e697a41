"""The chances in a coming meeting with an Intruder, from the scenario's tables and the powers that it may have."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import terms
from engine.intruder.rules.intruders import cards_left
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import ASLEEP, BLASTER, CREW_KILLED, DART, FLAMETHROWER, GAS, IMPROVISED, KILLED

CERTAIN: Final[i64] = 1000


def on(needed: i64) -> i64:
    """The chance of a roll "on `needed`"."""
    return needed * CERTAIN // 6


def both(one: i64, other: i64) -> i64:
    return one * other // CERTAIN


def blend(one: i64, other: i64, chance_of_other: i64) -> i64:
    return one + both(other - one, chance_of_other)


def as_strength(chance: i64) -> i64:
    """About -ln(1 - chance), so that the strengths of several attackers add up."""
    return chance + both(chance, chance) * 4 // 5


def as_chance(strength: i64) -> i64:
    """About 1 - exp(-strength): the other way round."""
    return CERTAIN - CERTAIN * CERTAIN // (CERTAIN + strength + both(strength, strength) * 2 // 3)


def _share(table: vec[i64], column: i64, results: i64) -> i64:
    faces: i64 = 0
    for die in range(6):
        if table[column * 6 + die] & results:
            faces += 1
    return on(faces)


@final
class Odds:
    """At a life stage that is the present one or still to come. `kills` and `sleeps` are by weapon, for one attack."""

    def __init__(self, position: Position, stage: i64) -> None:
        stages = position.tables.stages
        stage = max(position.stage, min(stage, len(stages)))
        self.row = stages[stage - 1]
        self.lethal = stage >= position.numbers.lethal_from_stage
        self.draws = position.unknown_powers
        for later in range(position.stage, stage):
            self.draws += stages[later].new_powers
        self.cards = cards_left(position)
        self.kills = vec[i64]([0] * (IMPROVISED + 1))
        self.sleeps = vec[i64]([0] * (IMPROVISED + 1))
        for weapon in range(IMPROVISED + 1):
            if weapon == DART or (self.lethal and terms.is_weapon(weapon)):
                self.kills[weapon] = self._chance(position, position.numbers.crew_action, weapon, KILLED)
                self.sleeps[weapon] = self._chance(position, position.numbers.crew_action, weapon, ASLEEP)
        spared = _share(position.numbers.self_defence, IMPROVISED, ~CREW_KILLED)
        # The chance that a meeting costs a life.
        self.danger = both(on(self.row.attacks_on), both(CERTAIN - spared, on(self.row.kills_on)))

    def power(self, position: Position, power: i64) -> i64:
        if position.has_power(power):
            return CERTAIN
        return min(CERTAIN, CERTAIN * self.draws * position.deck[power] // max(1, self.cards))

    def _chance(self, position: Position, table: vec[i64], weapon: i64, result: i64) -> i64:
        plain = _share(table, weapon, result)
        if weapon == BLASTER:
            resisted = _share(table, terms.BLASTER_RESISTED, result)
            return blend(plain, resisted, self.power(position, terms.BLASTER_RESISTANT))
        if weapon == DART:
            return blend(plain, 0, self.power(position, terms.DART_IMMUNE))
        if weapon == GAS:
            return blend(plain, 0, self.power(position, terms.GAS_IMMUNE))
        if weapon == FLAMETHROWER:
            return blend(plain, 0, self.power(position, terms.FIRE_IMMUNE))
        return plain
