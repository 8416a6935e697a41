"""What each item is worth to each of the crew, by its odds at the life stage when it is likely to be used."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.intruder.bots.abilities import ATTACKS, can
from engine.intruder.bots.chances import as_strength, interpolate, scaled
from engine.intruder.bots.matchups import Matchup
from engine.intruder.bots.weights.crew import CrewWeights
from engine.intruder.rules import terms
from engine.intruder.rules.crew import has_room_for, may_pick_up
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.terms import IMPROVISED, ITEM_KINDS

TRIFLE: Final[i64] = 25  # the least gain that is worth a point of movement
_SECOND_TOOL: Final[i64] = 200  # the share of its worth that a tool keeps beside something better


@final
class Rating:
    """One of the crew with what he holds. The lists are by item."""

    def __init__(self) -> None:
        self.strength: i64 = 0
        self.gains = vec[i64]([0] * ITEM_KINDS)  # by taking one
        self.losses = vec[i64]([0] * ITEM_KINDS)  # by giving one up
        self.best_gain: i64 = 0
        self.has_surplus = False  # whether he holds something that is of much less use to him than it could be


@final
class Appraisal:
    """`stages_to_wait` is how long the crew mean to keep out of the way."""

    def __init__(
        self, weights: CrewWeights, matchups: list[Matchup], stages_to_wait: i64, may_kill: bool, may_restrain: bool
    ) -> None:
        self.weights = weights
        self.may_kill = may_kill
        self.may_restrain = may_restrain
        last: i64 = len(matchups) - 1
        self.now = matchups[0]
        self.first = matchups[min(stages_to_wait, last)]  # at the first meeting that they seek
        self.second = matchups[min(stages_to_wait + 1, last)]
        self.adult = self.second  # the next that may be killed
        for matchup in matchups:
            if not self.adult.is_grown and matchup.stage > self.adult.stage:
                self.adult = matchup
        self.danger = interpolate(self.first.danger, self.second.danger, self.first.growth)

        # By item: its worth in empty hands, and whether that lies in killing.
        self.worth = vec[i64]([0] * ITEM_KINDS)
        self.is_for_killing = vec[bool]([False] * ITEM_KINDS)
        for item in range(ITEM_KINDS):
            killing = self._kill_chance(item) - self._kill_chance(IMPROVISED) if may_kill else i64(0)
            first, second = self._control(self.first, item), self._control(self.second, item)
            subduing = interpolate(first, second, weights.tool_later)
            self.worth[item] = max(killing, subduing)
            self.is_for_killing[item] = killing > subduing
        self._ratings: dict[int, Rating] = {}

    def control_worth(self, matchup: Matchup) -> i64:
        if not self.may_kill:
            return CERTAIN
        if matchup.is_grown:
            return self.weights.held
        return self.weights.control if self.may_restrain else 0

    def _control(self, matchup: Matchup, item: i64) -> i64:
        is_allowed = self.may_restrain or terms.is_weapon(item)
        return scaled(matchup.subdues[item], self.control_worth(matchup)) if is_allowed else 0

    def _kill_chance(self, item: i64) -> i64:
        later = self.weights.later if self.first.is_grown else CERTAIN
        return interpolate(self.first.kills[item], self.adult.kills[item], later)

    def _prowess(self, member: Member, matchup: Matchup) -> i64:
        """The worth of his best action, where a sure kill is 1000."""
        best: i64 = 0
        for item in range(IMPROVISED + 1):
            if member.wields(item) and (can(member, ATTACKS) or not terms.is_weapon(item)):
                best = max(best, max(matchup.kills[item] if self.may_kill else 0, self._control(matchup, item)))
        return best

    def _gain(self, member: Member, item: i64) -> i64:
        """What the first of an item adds to him. He has one action: a tool's until it is grown, and then a weapon's."""
        worth, attacks = self.worth, can(member, ATTACKS)
        if worth[item] == 0 or (terms.is_weapon(item) and not attacks):
            return scaled(self.weights.defence, self.first.defence_subdues[item]) if worth[item] > 0 else 0
        weapon: i64 = 0
        tool: i64 = 0
        for other in range(ITEM_KINDS):
            if other != item and member.holds(other) and (attacks or not terms.is_weapon(other)):
                if self.is_for_killing[other]:
                    weapon = max(weapon, worth[other])
                else:
                    tool = max(tool, worth[other])
        if self.is_for_killing[item]:
            return max(0, worth[item] - weapon)
        if self.first.is_grown and attacks and self.may_kill:
            tool = max(tool, weapon + self.first.kills[IMPROVISED])
        return max(scaled(worth[item], _SECOND_TOOL), worth[item] - tool) + (0 if attacks else TRIFLE)

    def rating(self, position: Position, member: Member) -> Rating:
        key = member.load * len(terms.ROLES) + member.role
        rating = self._ratings.get(key)
        if rating is None:
            rating = self._ratings[key] = self._rate(position, member)
        return rating

    def _rate(self, position: Position, member: Member) -> Rating:
        rating = Rating()
        prowess = interpolate(self._prowess(member, self.first), self._prowess(member, self.second), self.first.growth)
        rating.strength = as_strength(prowess) + self.weights.body
        for item in range(ITEM_KINDS):
            if member.holds(item):
                rating.losses[item] = self._gain(member, item) if member.count(item) == 1 else 0
                is_useless = self.worth[item] == 0 and is_in_the_way(position, member, item)
                if is_useless or rating.losses[item] + 2 * TRIFLE < self.worth[item]:
                    rating.has_surplus = True
            elif may_pick_up(position, member, item) and has_room_for(position, member, item):
                rating.gains[item] = self._gain(member, item)
                rating.best_gain = max(rating.best_gain, rating.gains[item])
        return rating


def is_in_the_way(position: Position, member: Member, item: i64) -> bool:
    """Whether holding it may keep him from taking something else."""
    return terms.is_large(item) or not has_room_for(position, member, item)
