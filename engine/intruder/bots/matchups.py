"""The odds of a meeting with an Intruder at each life stage, from the rules' tables and the powers that it may have."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.bots.abilities import MULTIPLIES, SURVIVES_VENTING, may_attack_at, restrains_on
from engine.intruder.bots.chances import scaled, thousandths
from engine.intruder.rules import odds, terms
from engine.intruder.rules.intruders import cards_left
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import ASLEEP, CREW_KILLED, IMPROVISED, KILLED


def _by_item() -> vec[i64]:
    return vec[i64]([0] * (IMPROVISED + 1))


@final
class Matchup:
    """All in thousandths. The lists are by item, bare hands last, and for one roll."""

    def __init__(self, position: Position, stage: i64) -> None:
        numbers, draws = position.numbers, odds.draws_by(position, stage)
        self.stage = stage
        self.row = row = position.tables.stages[stage - 1]
        self.is_grown = stage >= numbers.lethal_from_stage
        self.growth = thousandths(odds.on(row.grows_on)) if stage < len(position.tables.stages) else i64(0)
        self.multiplies = thousandths(odds.power_chance(position, MULTIPLIES, draws))
        self.survives_venting = thousandths(odds.power_chance(position, SURVIVES_VENTING, draws))

        # As an action: that it kills, that it subdues (a weapon by sleep), and that it kills its user.
        self.kills, self.subdues, self.backfires = _by_item(), _by_item(), _by_item()
        # As a defence: the first two again, and that the defender dies.
        self.defence_kills, self.defence_subdues, self.defender_dies = _by_item(), _by_item(), _by_item()
        for item in range(IMPROVISED + 1):
            if not terms.is_weapon(item):
                rolls = restrains_on(row, item, True) + restrains_on(row, item, False)
                self.subdues[item] = thousandths(odds.on(rolls)) // 2
                continue
            table = numbers.self_defence
            self.defence_kills[item] = thousandths(odds.result_chance(position, table, item, KILLED, draws))
            self.defence_subdues[item] = thousandths(odds.result_chance(position, table, item, ASLEEP, draws))
            self.defender_dies[item] = thousandths(odds.death_chance(position, row, item, draws))
            if may_attack_at(numbers, item, stage):
                table = numbers.crew_action
                self.kills[item] = thousandths(odds.result_chance(position, table, item, KILLED, draws))
                self.subdues[item] = thousandths(odds.result_chance(position, table, item, ASLEEP, draws))
                self.backfires[item] = thousandths(odds.result_chance(position, table, item, CREW_KILLED, draws))
        # That a meeting costs a life.
        self.danger = scaled(thousandths(odds.on(row.attacks_on)), self.defender_dies[IMPROVISED])


def intruder_key(position: Position) -> i64:
    """One number for all that is known of the Intruders' stage and powers."""
    return ((position.powers * 256 + position.unknown_powers) * 1024 + cards_left(position)) * 16 + position.stage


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
