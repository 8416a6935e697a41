"""What each item is worth to each of the crew, by its odds at the life stage when it is likely to be used."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.core.runtime.chance import derive
from engine.intruder.bots.abilities import ATTACKS, can, load_key, may_act_with, roll_of
from engine.intruder.bots.chances import as_strength, interpolate, scaled
from engine.intruder.bots.matchups import Matchup
from engine.intruder.bots.weights.crew import CrewWeights
from engine.intruder.rules import terms
from engine.intruder.rules.crew import has_room_for, may_pick_up
from engine.intruder.rules.kinds import ItemRules
from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.tables import Tables
from engine.intruder.rules.terms import FACES, IMPROVISED

TRIFLE: Final[i64] = 25  # the least gain that is worth a point of movement
_SECOND_TOOL: Final[i64] = 200  # the share of its worth that a tool keeps beside something better
_PARTY: Final[i64] = 3
_EACH_ROOM_SCANNED: Final[i64] = 80
_SEALING: Final[i64] = 150


@final
class Rating:
    """One of the crew with what he holds. The lists are by item."""

    def __init__(self, kinds: i64) -> None:
        self.strength: i64 = 0
        self.gains = vec[i64]([0] * kinds)  # by taking one
        self.losses = vec[i64]([0] * kinds)  # by giving one up
        self.best_gain: i64 = 0
        self.has_surplus = False  # whether he holds something that is of much less use to him than it could be


@final
class Appraisal:
    """`stages_to_wait` is how long the crew mean to keep out of the way."""

    def __init__(
        self,
        tables: Tables,
        weights: CrewWeights,
        matchups: list[Matchup],
        stages_to_wait: i64,
        may_kill: bool,
        may_restrain: bool,
    ) -> None:
        self.tables = tables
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
        self.worth = vec[i64]([0] * len(tables.items))
        self.is_for_killing = vec[bool]([False] * len(tables.items))
        for item in self.tables.real_items:
            killing = self._kill_chance(item) - self._kill_chance(IMPROVISED) if may_kill else i64(0)
            first, second = self._control(self.first, item), self._control(self.second, item)
            subduing = interpolate(first, second, weights.tool_later)
            self.worth[item] = max(killing, subduing)
            self.is_for_killing[item] = killing > subduing
        # By item: the part of its worth that needs no action, and so adds to that of whatever else one holds.
        self.aid = vec[i64]([self._aid(rules) for rules in tables.items])
        self.as_action = self.worth[:]
        for item in tables.real_items:
            if self.worth[item] == 0 and tables.items[item].is_weapon:
                self.aid[item] += self._as_a_shield(item)
            self.worth[item] += self.aid[item]
        self._ratings: dict[int, Rating] = {}

    def _aid(self, item: ItemRules) -> i64:
        """Any one of a party is attacked only now and then."""
        life, faces = scaled(self.weights.life, self.danger) // _PARTY, item.bonus * CERTAIN // FACES
        worth = (life if item.saves else 0) + min(item.scans, 3) * _EACH_ROOM_SCANNED + (_SEALING if item.seals else 0)
        if item.bonus_to == terms.TO_DEFEND or item.bonus_to == terms.TO_SURVIVE:
            return worth + scaled(life, faces)
        if item.bonus_to == terms.TO_ATTACK and not item.is_weapon:
            return worth + (faces if self.may_kill else 0)
        helps_to_restrain = item.bonus_to in (terms.TO_CAGE, terms.TO_PROD) and item.bonus_to != roll_of(item)
        return worth + (scaled(faces, self.control_worth(self.first)) if helps_to_restrain else 0)

    def _as_a_shield(self, item: i64) -> i64:
        """For what it does in self-defence, beyond bare hands."""
        matchup = self.second
        saved = max(0, matchup.defender_dies[IMPROVISED] - matchup.defender_dies[item])
        kills = max(0, matchup.defence_kills[item] - matchup.defence_kills[IMPROVISED]) if self.may_kill else i64(0)
        return (scaled(self.weights.life, saved) + kills) * matchup.row.attacks_on // (FACES * _PARTY)

    def _aid_to(self, member: Member, item: i64) -> i64:
        """A bonus to a roll that he has nothing to make with is worth less."""
        rules, aid = self.tables.items[item], self.aid[item]
        if aid == 0 or not member.profile.may_use(item):
            return 0
        if rules.bonus_to in (terms.TO_ATTACK, terms.TO_CAGE, terms.TO_PROD):
            for other in self.tables.real_items:
                if (
                    member.holds(other)
                    and may_act_with(member, other)
                    and roll_of(self.tables.items[other]) == rules.bonus_to
                ):
                    return aid
            return scaled(aid, _SECOND_TOOL)
        return aid

    def control_worth(self, matchup: Matchup) -> i64:
        if not self.may_kill:
            return CERTAIN
        if matchup.is_grown:
            return self.weights.held
        return self.weights.control if self.may_restrain else 0

    def _control(self, matchup: Matchup, item: i64) -> i64:
        is_allowed = self.may_restrain or self.tables.items[item].is_weapon
        return scaled(matchup.subdues[item], self.control_worth(matchup)) if is_allowed else 0

    def _kill_chance(self, item: i64) -> i64:
        later = self.weights.later if self.first.is_grown else CERTAIN
        return interpolate(self.first.kills[item], self.adult.kills[item], later)

    def _prowess(self, member: Member, matchup: Matchup) -> i64:
        """The worth of his best action, where a sure kill is 1000."""
        best: i64 = 0
        for item in range(len(self.tables.items)):
            if member.wields(item) and may_act_with(member, item):
                best = max(best, max(matchup.kills[item] if self.may_kill else 0, self._control(matchup, item)))
        return best

    def _gain(self, member: Member, item: i64) -> i64:
        """What the first of an item adds to him."""
        return self._aid_to(member, item) + self._gain_in_action(member, item)

    def _gain_in_action(self, member: Member, item: i64) -> i64:
        """He has one action: a tool's until it is grown, and then a weapon's."""
        worth, attacks = self.as_action, can(member, ATTACKS)
        if worth[item] == 0 or not member.profile.may_use(item):
            return 0
        if not may_act_with(member, item):
            return scaled(self.weights.defence, self.first.defence_subdues[item])
        weapon: i64 = 0
        tool: i64 = 0
        for other in self.tables.real_items:
            if other != item and member.holds(other) and may_act_with(member, other):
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
        key = derive(load_key(member), member.profile.number)
        rating = self._ratings.get(key)
        if rating is None:
            rating = self._ratings[key] = self._rate(position, member)
        return rating

    def _rate(self, position: Position, member: Member) -> Rating:
        rating = Rating(len(self.tables.items))
        prowess = interpolate(self._prowess(member, self.first), self._prowess(member, self.second), self.first.growth)
        rating.strength = as_strength(prowess) + self.weights.body
        for item in self.tables.real_items:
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
    return position.tables.items[item].is_large or not has_room_for(position, member, item)
