"""The exact odds of a move, for a player who has not made it yet. Nothing here depends on a secret."""

from __future__ import annotations

from fractions import Fraction

from librt.vecs import vec
from mypy_extensions import i64

from engine.intruder.rules import controls, terms
from engine.intruder.rules.actions import caged_on, caught_on, prodded_on
from engine.intruder.rules.belongings import bonus_to, saving_item
from engine.intruder.rules.combat import is_last_wound
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.intruders import grows_on
from engine.intruder.rules.odds import (
    CERTAIN,
    any_power_chance,
    backfire_chance,
    death_chance,
    result_chance,
    venting_powers,
)
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.view import IntruderView

# What may come of a move, each with its chance. The first is what the player hopes or fears most.
Odds = dict[str, Fraction]


def _on(number: int) -> Fraction:
    return Fraction(min(number, 6), 6)


def _effects(position: Position, intruder: Counter, table: vec[i64], weapon: int, bonus: int) -> Odds:
    hits, beats = (
        Fraction(result_chance(position, table, weapon, results, 0, bonus), CERTAIN)
        for results in (terms.KILLED, terms.KILLED | terms.ASLEEP)
    )
    hit = "kills it" if is_last_wound(position, intruder) else "wounds it"
    effects = sorted([(hit, hits), ("puts it to sleep", beats - hits)], key=lambda effect: -effect[1])
    return {effect: chance for effect, chance in effects if chance}


def _attack(position: Position, member: Member, intruder: Counter, weapon: int) -> Odds:
    table, bonus = position.numbers.crew_action, bonus_to(position, member, terms.TO_ATTACK)
    odds = _effects(position, intruder, table, weapon, bonus) or {"no effect": Fraction(1)}
    if backfires := backfire_chance(position, table, weapon, 0, bonus):
        odds["he dies" if saving_item(position, member) == terms.NO_ITEM else "he must be saved"] = Fraction(
            backfires, CERTAIN
        )
    return odds


def _defence(position: Position, member: Member, weapon: int) -> Odds:
    bonus, cover = (bonus_to(position, member, roll) for roll in (terms.TO_DEFEND, terms.TO_SURVIVE))
    falls = Fraction(death_chance(position, position.life_stage(), weapon, 0, bonus, cover), CERTAIN)
    effects = _effects(position, position.counter(position.met), position.numbers.self_defence, weapon, bonus)
    return {
        "he lives" if saving_item(position, member) == terms.NO_ITEM else "he needs no saving": 1 - falls,
        **effects,
    }


def passengers(position: IntruderView, launcher: str, seats: int, are_chosen: bool = False) -> list[str]:
    """I19: the launcher, then others in the room in roster order; or, if they `are_chosen`, those who boarded."""
    room = position["crew"][launcher]["room"]
    others = [crew_id for crew_id, member in position["crew"].items() if member.get("room") == room]
    others = [crew_id for crew_id in others if not are_chosen or "boarded" in position["crew"][crew_id]]
    return list(dict.fromkeys([launcher, *others]))[:seats]


def _stowaway(position: Position, launcher: Member) -> Fraction:
    leaving = [member.number for member in controls.passengers(position, launcher)]
    held = sum(each.caged or each.asleep or each.prodder not in (terms.NO_ONE, *leaving) for each in position.counters)
    return _on(position.numbers.stowaway_on if position.intruders > held else 0)


def odds(state: IntruderState, view: IntruderView, move: str) -> Odds:
    """Of a move in `state`, of which `view` is a view. Empty for one that involves no chance."""
    position, tables, words = state.position, state.position.tables, move.split()
    if words == ["end"]:
        return {"it grows": _on(grows_on(position))} if view["phase"] == "crew" else {}
    member, items = position.crew[tables.crew_ids.index(words[1])], [item.name for item in tables.items]
    match words:
        case ["attack", _, counter, weapon]:
            return _attack(position, member, position.counter(int(counter[1:])), items.index(weapon))
        case ["defend", _, weapon]:
            return _defence(position, member, items.index(weapon))
        case ["cage", _, counter]:
            return {"cages it": _on(caged_on(position, member, position.counter(int(counter[1:]))))}
        case ["prod", _, _]:
            return {"controls it": _on(prodded_on(position, member))}
        case ["catch", _, _]:
            return {"catches it": _on(caught_on(position, member))}
        case ["vent", _, _]:
            clings = any_power_chance(position, venting_powers(position), position.unknown_powers)
            return {"an Intruder in there is lost to space": 1 - Fraction(clings, CERTAIN)}
        case ["launch", _]:
            return {"no stowaway": 1 - _stowaway(position, member)}
    return {}
