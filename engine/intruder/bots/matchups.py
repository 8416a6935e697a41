"""The odds of a meeting with an Intruder at each life stage, from the rules' tables and the powers that it may have."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.runtime.chance import derive
from engine.intruder.bots.abilities import best_bonus, may_attack_at, multiplying_powers, restrains_on, roll_of
from engine.intruder.bots.chances import scaled, thousandths
from engine.intruder.rules import odds, terms
from engine.intruder.rules.intruders import cards_left, gain_power, powers_due
from engine.intruder.rules.position import Position
from engine.intruder.rules.tables import Tables
from engine.intruder.rules.terms import ASLEEP, IMPROVISED, KILLED


def _projected(position: Position, stage: i64) -> Position:
    """With the powers that come with a later stage."""
    if len(position.tables.staged_powers) == 0 or stage == position.stage:
        return position
    later = position.clone()
    later.stage = stage
    for power in powers_due(later):
        gain_power(later, power)
    return later


def _by_item(tables: Tables) -> vec[i64]:
    return vec[i64]([0] * len(tables.items))


@final
class Matchup:
    """All in thousandths. The lists are by item, bare hands among them, and for one roll. To kill is to roll IK."""

    def __init__(self, position: Position, stage: i64) -> None:
        numbers, tables, draws = position.numbers, position.tables, odds.draws_by(position, stage)
        position = _projected(position, stage)
        self.stage = stage
        self.row = row = tables.stages[stage - 1]
        self.is_grown = stage >= numbers.lethal_from_stage
        self.growth = thousandths(odds.on(row.grows_on)) if stage < len(tables.stages) else i64(0)
        self.multiplies = thousandths(odds.any_power_chance(position, multiplying_powers(tables), draws))
        self.survives_venting = thousandths(odds.any_power_chance(position, odds.venting_powers(position), draws))
        # How many IK results it takes, and at how many of the crew it strikes in a meeting.
        self.hits: i64 = CERTAIN
        blows = CERTAIN
        for power in range(len(tables.powers)):
            traits = tables.powers[power].traits
            if traits.wounds + traits.extra_attacks + traits.extra_victims > 0:
                chance = thousandths(odds.power_chance(position, power, draws))
                self.hits += chance * traits.wounds
                blows += chance * (traits.extra_attacks + traits.extra_victims)

        # As an action: that it kills, that it subdues (a weapon by sleep), and that it kills its user.
        self.kills, self.subdues, self.backfires = _by_item(tables), _by_item(tables), _by_item(tables)
        self.sedates = _by_item(tables)
        # As a defence: the first two again, and that the defender dies.
        self.defence_kills, self.defence_subdues = _by_item(tables), _by_item(tables)
        self.defender_dies = _by_item(tables)
        for item in range(len(tables.items)):
            rules = tables.items[item]
            if rules.is_weapon:
                self._rate_weapon(position, item, draws)
            bonus = best_bonus(tables, roll_of(rules))
            rolls = restrains_on(row, rules, True, bonus) + restrains_on(row, rules, False, bonus)
            self.subdues[item] = max(self.sedates[item], rolls * CERTAIN // (2 * terms.FACES))
        # That a meeting costs a life.
        one_blow = scaled(thousandths(odds.on(row.attacks_on)), self.defender_dies[IMPROVISED])
        self.danger = min(CERTAIN, scaled(one_blow, blows))

    def _rate_weapon(self, position: Position, item: i64, draws: i64) -> None:
        rules, table = position.tables.items[item], position.numbers.self_defence
        bonus = rules.bonus if rules.bonus_to == terms.TO_DEFEND else i64(0)
        self.defence_kills[item] = thousandths(odds.result_chance(position, table, item, KILLED, draws, bonus))
        self.defence_subdues[item] = thousandths(odds.result_chance(position, table, item, ASLEEP, draws, bonus))
        self.defender_dies[item] = thousandths(odds.death_chance(position, self.row, item, draws, bonus))
        if may_attack_at(position.tables, item, self.stage):
            table, bonus = position.numbers.crew_action, rules.bonus if rules.bonus_to == terms.TO_ATTACK else i64(0)
            self.kills[item] = thousandths(odds.result_chance(position, table, item, KILLED, draws, bonus))
            self.sedates[item] = thousandths(odds.result_chance(position, table, item, ASLEEP, draws, bonus))
            self.backfires[item] = thousandths(odds.backfire_chance(position, table, item, draws, bonus))


def intruder_key(position: Position) -> i64:
    """One number for all that is known of the Intruders' stage and powers."""
    return derive(position.powers, (position.unknown_powers * 1024 + cards_left(position)) * 16 + position.stage)


@final
class Matchups:
    """Kept for every game on the ship."""

    def __init__(self) -> None:
        self._known: dict[int, list[Matchup]] = {}

    def ahead(self, position: Position) -> list[Matchup]:
        """The present life stage's, then those of each that it can still grow to."""
        key = intruder_key(position)
        found = self._known.get(key)
        if found is None:
            found = [Matchup(position, position.stage)]
            while found[-1].growth > 0:
                found.append(Matchup(position, found[-1].stage + 1))
            self._known[key] = found
        return found
