"""The chance that a hunt succeeds, and the life stage at which to begin it.

The hunt is reduced to a small Markov decision process, solved by dynamic programming. A state is the life stage, what
is known of multiplying, the Intruders to beat and to come, and the deaths. In each the crew hunt, or wait for growth.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.runtime.chance import derive
from engine.intruder.bots.abilities import ATTACKS, can
from engine.intruder.bots.chances import as_chance, as_strength, interpolate, scaled, suspicion
from engine.intruder.bots.crew.limits import Limits
from engine.intruder.bots.knowledge import ShipKnowledge, offspring_left
from engine.intruder.bots.matchups import intruder_key
from engine.intruder.bots.weights.crew import CrewWeights
from engine.intruder.rules import terms
from engine.intruder.rules.position import Position, item_of, room_of
from engine.intruder.rules.terms import ABOARD, IMPROVISED

EVERY_ONE: Final[i64] = -1  # as a quota

_WON: Final[i64] = CERTAIN * CERTAIN  # values are finer than chances, so that rounding decides nothing
_UNSOLVED: Final[i64] = -1
_MOST_INTRUDERS: Final[i64] = 8
_MOST_LIVES: Final[i64] = 16
_PURSUIT: Final[i64] = 400  # the risk of waiting a stage, with a stalker about and nowhere to hide
_NEXT_TO_NOTHING: Final[i64] = 20  # as a strength
_MOST_KEPT: Final = 50_000
_USUAL_HAUL: Final[i64] = 3500  # thousandths of a step, on the ships that the weights were fitted on

# What is known of multiplying. Above `_BREEDS`, it was not among the powers drawn at a meeting: see `_barren_at`.
_NOT_MET: Final[i64] = 0
_BREEDS: Final[i64] = 1


def _barren_at(stage: i64) -> i64:
    return _BREEDS + 1 + stage


@final
class Forecast:
    def __init__(self, chance: i64, stages_to_wait: i64, after_venting: i64) -> None:
        self.chance = chance
        self.stages_to_wait = stages_to_wait
        self.after_venting = after_venting  # the chance, if one were vented now


@final
class Hunt:
    """All that a forecast depends on."""

    def __init__(
        self, ship: ShipKnowledge, position: Position, limits: Limits, quota: i64, may_kill: bool, is_kept: bool
    ) -> None:
        self.matchups = ship.matchups.ahead(position)
        self.breeds = position.traits.multiplies
        self.items = position.tables.items
        # The wounds that a lone Intruder has already.
        self.wounds: i64 = 0
        if position.traits.wounds > 0 and position.intruders == 1:
            self.wounds = max([position.wounds_of(counter) for counter in position.counters])
        self.is_pursued = ship.is_stalked and len(ship.routes.shelters) == 0
        self.to_beat = min(_MOST_INTRUDERS, position.intruders if quota == EVERY_ONE else quota)
        self.to_come = min(_MOST_INTRUDERS - self.to_beat, offspring_left(position) if quota == EVERY_ONE else 0)
        self.lives = max(1, min(_MOST_LIVES, limits.fatal_deaths - position.deaths))
        self.stages: i64 = max(1, min(len(self.matchups), limits.last_stage - position.stage + 1))
        self.stages_to_spare: i64 = 0  # how many there is time to wait for
        self.may_kill = may_kill
        # A captive that is wanted as it is needs no freezer, and is as hard to get.
        self.may_freeze = is_kept or (limits.may_freeze and len(ship.routes.of_kind[terms.FREEZER]) > 0)
        self.may_vent = may_kill and limits.may_restrain and len(ship.routes.of_kind[terms.AIRLOCK]) > 0
        self.steps_saved = max(0, _USUAL_HAUL - ship.mean_haul)
        self.crew = position.aboard()
        self.fighters: i64 = 0
        self.held = vec[i64]([0] * len(self.items))
        self.lying = vec[i64]([0] * len(self.items))
        self.unbuilt = vec[i64]([0] * len(self.items))
        for member in position.crew:
            if member.status == ABOARD:
                self.fighters += 1 if can(member, ATTACKS) else 0
                if member.small + member.large > 0:
                    for item in position.tables.real_items:
                        self.held[item] += member.count(item)
        for lying in position.lying:
            self.lying[item_of(lying)] += 1 if ship.is_walkable[room_of(lying)] else 0
        self.suspects: i64 = 0
        for counter in position.counters:
            self.suspects += 1 if suspicion(position, counter) > 0 else 0
        self.suspects_each = max(1, self.suspects // max(1, position.intruders))

        key = intruder_key(position) + self.wounds
        for item in position.tables.real_items:
            self.unbuilt[item] = ship.buildable(position, item) if limits.may_build else 0
            key = derive(key, (self.held[item] * 1024 + self.lying[item]) * 32 + self.unbuilt[item])
        key = derive(key, ((self.to_beat * 32 + self.to_come) * 32 + self.lives) * 32 + self.stages)
        key = derive(key, (self.crew * 2048 + self.fighters) * 2048 + self.suspects_each)
        self.key = derive(key, (4 if may_kill else 0) + (2 if self.may_freeze else 0) + (1 if self.may_vent else 0))


@final
class Forecaster:
    """A forecast depends only on its `Hunt`, so those of earlier games are kept."""

    def __init__(self, weights: CrewWeights) -> None:
        self.weights = weights
        self._known: dict[int, Forecast] = {}

    def turns_to_hunt(self, hunt: Hunt) -> i64:
        return scaled(hunt.suspects + hunt.to_beat + hunt.to_come, self.weights.hunt_turns)

    def turns_to_wait(self, hunt: Hunt, stages: i64) -> i64:
        thousandths: i64 = 0
        for stage in range(stages):
            thousandths += self.weights.wait_margin * CERTAIN // hunt.matchups[stage].growth
        return thousandths // CERTAIN

    def forecast(self, hunt: Hunt, turns_left: i64, impatience: i64) -> Forecast:
        spare_turns = turns_left - self.turns_to_hunt(hunt)
        hunt.stages_to_spare = hunt.stages - 1
        while hunt.stages_to_spare > 0 and self.turns_to_wait(hunt, hunt.stages_to_spare) > spare_turns:
            hunt.stages_to_spare -= 1
        key = derive(hunt.key, impatience * 32 + hunt.stages_to_spare)
        found = self._known.get(key)
        if found is None:
            if len(self._known) >= _MOST_KEPT:
                self._known.clear()
            found = _Solver(hunt, self.weights, impatience).solve()
            self._known[key] = found
        return found


def _strength_at(hunt: Hunt, weights: CrewWeights, stage: i64, by_killing: bool, unbuilt: i64) -> i64:
    """The best items go to as many as can use them. By a later stage there has been time to fetch them."""
    matchup = hunt.matchups[stage]
    effects = (matchup.kills if by_killing else matchup.subdues)[:]
    fighters, hands = hunt.fighters * CERTAIN, hunt.crew * CERTAIN
    unfetched = CERTAIN if stage > 0 else weights.unfetched_weapon if by_killing else weights.unfetched_tool
    strength: i64 = 0
    while True:
        best = IMPROVISED
        for item in range(len(effects)):
            if effects[item] > effects[best]:
                best = item
        if best == IMPROVISED:
            return strength + scaled(as_strength(effects[best]), min(fighters, hands))
        amount = hunt.held[best] * CERTAIN + hunt.lying[best] * unfetched + hunt.unbuilt[best] * unbuilt
        amount = min(amount, hands)
        if hunt.items[best].is_weapon:
            amount = min(amount, fighters)
            fighters -= amount
        hands -= amount
        strength += scaled(as_strength(effects[best]), amount)
        effects[best] = 0


@final
class _Solver:
    """Stages count from the present one, and deaths from now."""

    def __init__(self, hunt: Hunt, weights: CrewWeights, impatience: i64) -> None:
        self.hunt = hunt
        self.weights = weights
        self.impatience = impatience + (_PURSUIT if hunt.is_pursued else 0)
        self.lives = hunt.lives
        self.first_search = min(CERTAIN, 2 * weights.first_search // (hunt.suspects_each + 2))
        self.later_search = min(CERTAIN, weights.later_search + scaled(hunt.steps_saved, weights.close_search))
        delivery = min(CERTAIN, weights.delivery + scaled(hunt.steps_saved, weights.close_delivery))
        # By stage * lives + deaths: that a meeting ends with one beaten, or with a captive that breaks free by growing.
        self.success = vec[i64]([0] * (hunt.stages * hunt.lives))
        self.outgrown = vec[i64]([0] * (hunt.stages * hunt.lives))
        for stage in range(hunt.stages):
            matchup = hunt.matchups[stage]
            killing = _strength_at(hunt, weights, stage, True, weights.unbuilt) if hunt.may_kill else i64(0)
            killing = killing * CERTAIN // max(CERTAIN, hunt.matchups[stage].hits - hunt.wounds * CERTAIN)
            subduing = _strength_at(hunt, weights, stage, False, weights.unbuilt)
            if killing + subduing < _NEXT_TO_NOTHING:  # so they are sure to build a tool
                subduing = _strength_at(hunt, weights, stage, False, weights.unfetched_tool)
            in_time = CERTAIN * CERTAIN // (CERTAIN + scaled(matchup.growth, weights.delivery_turns))
            disposal = CERTAIN if hunt.may_freeze else CERTAIN - matchup.survives_venting if hunt.may_vent else i64(0)
            for deaths in range(hunt.lives):
                share = scaled(weights.gathered, max(0, CERTAIN - deaths * weights.attrition // max(1, hunt.crew)))
                killed = as_chance(scaled(killing, share))
                held = scaled(as_chance(scaled(subduing, share)), delivery)
                taken = scaled(scaled(held, in_time), disposal)
                if matchup.is_grown and hunt.may_kill:  # they would rather kill it than haul it
                    taken = scaled(taken, weights.held)
                self.success[stage * hunt.lives + deaths] = max(killed, taken)
                self.outgrown[stage * hunt.lives + deaths] = scaled(held, CERTAIN - in_time) if taken > killed else 0
        self.counts = hunt.to_beat + hunt.to_come + 1
        self.kinds = _barren_at(hunt.stages)
        self.values = vec[i64]([_UNSOLVED] * (hunt.stages * self.kinds * self.counts * (hunt.to_come + 1) * self.lives))

    def solve(self) -> Forecast:
        hunt = self.hunt
        to_beat, to_come = hunt.to_beat, hunt.to_come
        chance = self._value(0, _NOT_MET, to_beat, to_come, 0)
        after_venting = self._meeting(0, _NOT_MET, to_beat, to_come, 0, True)
        stage: i64 = 0
        while to_beat > 0 and stage < hunt.stages_to_spare:
            if self._waiting(stage, _NOT_MET, to_beat, to_come, 0) <= self._hunting(
                stage, _NOT_MET, to_beat, to_come, 0
            ):
                break
            stage += 1
            if hunt.breeds and to_come > 0:
                to_beat, to_come = to_beat + 1, to_come - 1
        return Forecast(chance // CERTAIN, stage, after_venting // CERTAIN)

    def _value(self, stage: i64, known: i64, to_beat: i64, to_come: i64, deaths: i64) -> i64:
        if deaths >= self.lives or stage >= self.hunt.stages:
            return 0
        if to_beat <= 0:
            return _WON
        index = ((stage * self.kinds + known) * self.counts + to_beat) * (self.hunt.to_come + 1) + to_come
        index = index * self.lives + deaths
        value = self.values[index]
        if value == _UNSOLVED:
            value = self._hunting(stage, known, to_beat, to_come, deaths)
            if stage < self.hunt.stages_to_spare:
                value = max(value, self._waiting(stage, known, to_beat, to_come, deaths))
            self.values[index] = value
        return value

    def _grown(self, stage: i64, known: i64, to_beat: i64, to_come: i64, deaths: i64, is_met: bool = False) -> i64:
        if stage + 1 >= self.hunt.stages:
            return 0
        if to_come > 0 and (known == _BREEDS or self.hunt.breeds):
            to_beat, to_come = to_beat + 1, to_come - 1
        if is_met:
            return self._meeting(stage + 1, known, to_beat, to_come, deaths, False)
        return self._value(stage + 1, known, to_beat, to_come, deaths)

    def _waiting(self, stage: i64, known: i64, to_beat: i64, to_come: i64, deaths: i64) -> i64:
        return scaled(self._grown(stage, known, to_beat, to_come, deaths), CERTAIN - self.impatience)

    def _hunting(self, stage: i64, known: i64, to_beat: i64, to_come: i64, deaths: i64) -> i64:
        """The first turn in which it grows, is met, or both: growth comes between walking in and the meeting (I10)."""
        matchup = self.hunt.matchups[stage]
        search = self.first_search if known == _NOT_MET else self.later_search
        growth = matchup.growth * CERTAIN // (matchup.growth + scaled(search, CERTAIN - matchup.growth))
        value: i64 = 0
        if growth > 0:
            value = scaled(self._grown(stage, known, to_beat, to_come, deaths), CERTAIN - search)
            value = scaled(value + scaled(self._grown(stage, known, to_beat, to_come, deaths, True), search), growth)
        if known != _BREEDS and known != _barren_at(stage):
            return value + scaled(self._meeting(stage, known, to_beat, to_come, deaths, False), CERTAIN - growth)
        # A meeting that changes nothing leads back to this state.
        spared = scaled(CERTAIN - matchup.danger, CERTAIN - growth)
        value += scaled(self._attempt(stage, known, to_beat, to_come, deaths + 1), CERTAIN - growth - spared)
        value += scaled(self._change(stage, known, to_beat, to_come, deaths), spared)
        return value * CERTAIN // max(1, CERTAIN - scaled(spared, self._failure(stage, deaths)))

    def _meeting(self, stage: i64, known: i64, to_beat: i64, to_come: i64, deaths: i64, is_venting: bool) -> i64:
        """One at which powers are drawn."""
        matchups = self.hunt.matchups
        if self.hunt.breeds or known == _BREEDS or to_come == 0:
            return self._fight(stage, _BREEDS, to_beat, to_come, deaths, is_venting)
        ruled_out = matchups[known - _barren_at(0)].multiplies if known > _BREEDS else i64(0)
        chance = (matchups[stage].multiplies - ruled_out) * CERTAIN // max(1, CERTAIN - ruled_out)
        value = scaled(self._fight(stage, _BREEDS, to_beat + 1, to_come - 1, deaths, is_venting), chance)
        if chance < CERTAIN:
            value += scaled(
                self._fight(stage, _barren_at(stage), to_beat, to_come, deaths, is_venting), CERTAIN - chance
            )
        return value

    def _fight(self, stage: i64, known: i64, to_beat: i64, to_come: i64, deaths: i64, is_venting: bool) -> i64:
        matchup = self.hunt.matchups[stage]
        if is_venting:
            vented = self._value(stage, known, to_beat - 1, to_come, deaths)
            return interpolate(vented, self._value(stage, known, to_beat, to_come, deaths), matchup.survives_venting)
        spared = self._attempt(stage, known, to_beat, to_come, deaths)
        return interpolate(spared, self._attempt(stage, known, to_beat, to_come, deaths + 1), matchup.danger)

    def _attempt(self, stage: i64, known: i64, to_beat: i64, to_come: i64, deaths: i64) -> i64:
        """The crew's actions at a meeting."""
        if deaths >= self.lives:
            return 0
        failed = scaled(self._value(stage, known, to_beat, to_come, deaths), self._failure(stage, deaths))
        return failed + self._change(stage, known, to_beat, to_come, deaths)

    def _failure(self, stage: i64, deaths: i64) -> i64:
        return CERTAIN - self.success[stage * self.lives + deaths] - self.outgrown[stage * self.lives + deaths]

    def _change(self, stage: i64, known: i64, to_beat: i64, to_come: i64, deaths: i64) -> i64:
        """The part of an attempt's value that lies in other states."""
        index = stage * self.lives + deaths
        value = scaled(self._value(stage, known, to_beat - 1, to_come, deaths), self.success[index])
        if self.outgrown[index] > 0:
            value += scaled(self._grown(stage, known, to_beat, to_come, deaths), self.outgrown[index])
        return value
