"""What a life is worth beside a kill at 1000, and when to risk one on a weapon that may kill its user (I16, I27)."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.intruder.bots.abilities import ATTACKS, can
from engine.intruder.bots.chances import scaled
from engine.intruder.bots.crew.team import Team
from engine.intruder.rules.belongings import saving_item
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import ABOARD, NO_ITEM

GAME: Final[i64] = 10_000
_LEAST_CAUTION: Final[i64] = 100  # a death that loses the game then weighs as much as the kill that wins it


def life_worth(team: Team, member: Member) -> i64:
    if saving_item(team.position, member) != NO_ITEM:
        return team.weights.life // 4
    if team.agenda.limits.protects(member):
        return GAME
    return GAME if team.position.deaths + 1 >= team.agenda.limits.fatal_deaths else team.weights.life


def would_attack(team: Team, caution: i64) -> bool:
    """Whether anyone holds a weapon that is worth its risk. `caution` is the share of a life's worth that counts."""
    odds = team.appraisal.now
    for member in team.position.crew:
        if member.status == ABOARD and can(member, ATTACKS):
            life = scaled(life_worth(team, member), caution)
            for weapon in team.position.tables.weapons:
                if member.wields(weapon) and odds.kills[weapon] > scaled(odds.backfires[weapon], life):
                    return True
    return False


def _can_subdue(team: Team) -> bool:
    position, ship = team.position, team.ship
    return any(
        ship.stock(position, position.lying, item) + ship.buildable(position, item) > 0
        for item in position.tables.real_items
        if team.appraisal.now.subdues[item] > 0
    )


def attack_caution(team: Team, can_carry_off: bool) -> i64:
    """If no attack is worth a whole life, holding back is worth only as much as taking it alive is safe."""
    if would_attack(team, CERTAIN):
        return CERTAIN
    if can_carry_off and _can_subdue(team):
        return _LEAST_CAUTION * CERTAIN // max(_LEAST_CAUTION, team.appraisal.now.danger)
    return _LEAST_CAUTION
