"""The crew's choices in an interaction. An Intruder that has been met has no unknown powers, so the odds are exact."""

from typing import Final

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.intruder.bots.abilities import ATTACKS, already_restrains, can, restraining_move, restrains_on, roll_of
from engine.intruder.bots.chances import scaled, suspicion
from engine.intruder.bots.crew.animals import animal_chore
from engine.intruder.bots.crew.equipment import scan
from engine.intruder.bots.crew.escort import destination, may_switch
from engine.intruder.bots.crew.evacuation import console_or_launch
from engine.intruder.bots.crew.stakes import GAME, attack_caution, life_worth
from engine.intruder.bots.crew.team import Team
from engine.intruder.rules import moves, terms
from engine.intruder.rules.belongings import bonus_to
from engine.intruder.rules.interaction import will_panic
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Counter, Member
from engine.intruder.rules.terms import ABOARD, FACES, IMPROVISED, INTRUDER, NOWHERE, OFF
from engine.intruder.rules.triggers import has_role

# Beside a kill at 1000.
_CAPTURE: Final[i64] = 1100
_USED_UP: Final[i64] = 30

_LAST_TURNS: Final[i64] = 3  # too few to take it alive

# Which action comes first, from the last to the first: those that spend nothing, or help the next, go early.
_RESTRAIN: Final[i64] = 1
_SUBDUE_TO_KILL: Final[i64] = 2
_KILL_AT_A_COST: Final[i64] = 3
_KILL: Final[i64] = 4
_SUBDUE_TO_TAKE: Final[i64] = 5


def _is_needed(team: Team, item: i64) -> bool:
    """Whether the objectives need every one that is left."""
    needed, position = team.agenda.limits.reserved_of(item), team.position
    return needed > 0 and 0 < team.ship.stock(position, position.lying, item) <= needed


def _price(team: Team, item: i64) -> i64:
    """Of using an item up."""
    if team.position.tables.items[item].uses == 0:
        return 0
    return CERTAIN // 2 if _is_needed(team, item) else _USED_UP


def _kill_worth(team: Team) -> i64:
    if not team.agenda.limits.may_kill:
        return -GAME
    clears_the_ship = team.position.intruders == 1 and not team.position.tables.has_stages
    return -CERTAIN if team.agenda.takes_alive and not clears_the_ship else CERTAIN


def _prepare(team: Team) -> None:
    if team.is_attentive():
        team.review()
    team.appraise()


def defence(team: Team) -> i64:
    _prepare(team)
    victim, odds = team.position.crew[team.position.victim], team.appraisal.now
    sleep = team.appraisal.control_worth(odds) // 2
    best, most = IMPROVISED, -100 * GAME
    for weapon in team.position.tables.weapons:
        if victim.wields(weapon):
            worth = odds.defence_kills[weapon] * _kill_worth(team) + odds.defence_subdues[weapon] * sleep
            worth = (worth - odds.defender_dies[weapon] * life_worth(team, victim)) // CERTAIN - _price(team, weapon)
            if worth > most:
                best, most = weapon, worth
    return move_of(moves.DEFEND, victim, best)


def _is_for_taking(team: Team, intruder: Counter) -> bool:
    """Whether to try for control and not for a kill. A panic would leave a grown one unguarded."""
    if not team.appraisal.now.is_grown or not team.may_kill():
        return True
    return not will_panic(team.position) and destination(team, intruder) != NOWHERE


def _may_restrain(team: Team, member: Member, item: i64, intruder: Counter) -> bool:
    """A cage is gone once it holds one (I17)."""
    rules = team.position.tables.items[item]
    may_spend = team.agenda.takes_alive and not team.agenda.limits.guards_animals
    if rules.restrains == terms.AS_CAGE and not may_spend and _is_needed(team, item):
        return False
    is_allowed = team.agenda.limits.may_restrain and can(member, terms.MAY_RESTRAIN)
    return is_allowed and not already_restrains(rules, intruder)


def _against(team: Team, intruder: Counter) -> i64:
    """The next action against it: each member's best, in the order of their kinds."""
    position, odds = team.position, team.appraisal.now
    taking = _is_for_taking(team, intruder)
    kill = _kill_worth(team)
    if taking and intruder.is_controlled() and odds.is_grown:
        kill = min(0, kill)
    hold = 0 if intruder.caged else _CAPTURE if taking else team.appraisal.control_worth(odds)
    caution = attack_caution(team, team.turns_left() > _LAST_TURNS and destination(team, intruder) != NOWHERE)
    best = END
    first: i64 = 0
    for member in position.crew:
        if member.room != intruder.room or member.acted:
            continue
        choice, rank = END, first
        most: i64 = 0
        for item in range(len(position.tables.items)):
            if not member.wields(item):
                continue
            rules = position.tables.items[item]
            if rules.restrains != terms.NO_RESTRAINT and _may_restrain(team, member, item, intruder):
                needed = restrains_on(odds.row, rules, intruder.asleep, bonus_to(position, member, roll_of(rules)))
                if hold * needed // FACES > most:
                    choice, most, rank = restraining_move(member, rules, intruder), hold * needed // FACES, _RESTRAIN
            if rules.is_weapon and can(member, ATTACKS):
                worth = scaled(odds.kills[item], kill) + scaled(odds.sedates[item], 0 if intruder.asleep else hold)
                worth -= scaled(odds.backfires[item], scaled(life_worth(team, member), caution)) + _price(team, item)
                if worth > most:
                    choice, most = move_of(moves.ATTACK, member, item, intruder.number), worth
                    rank = _KILL_AT_A_COST if rules.uses > 0 else _KILL
                    if odds.sedates[item] > odds.kills[item]:
                        rank = _SUBDUE_TO_TAKE if taking else _SUBDUE_TO_KILL
        if choice != END and rank > first:
            best, first = choice, rank
    return best


def _switch(team: Team, room: i64) -> i64:
    """Vent or freeze a room, if anyone is next to it."""
    position = team.position
    for member in position.crew:
        if (
            member.status == ABOARD
            and not member.acted
            and position.is_next_to(member.room, room)
            and can(member, terms.MAY_VENT)
        ):
            return move_of(moves.FREEZE if position.kind_of(room) == terms.FREEZER else moves.VENT, member, room)
    return END


def _is_worth_a_switch(team: Team, counter: Counter) -> bool:
    """One that survives venting is at least shown by it, and its decoys are gone."""
    _prepare(team)
    position = team.position
    if position.traits.survives_venting and position.kind_of(counter.room) != terms.FREEZER:
        return not counter.face_up and team.agenda.is_plain_hunt() and not team.is_keeping_away()
    return may_switch(team, counter.room)


def _duty(team: Team, member: Member) -> i64:
    position = team.position
    if position.kind_of(member.room) == terms.LAB and position.box > 0 and team.agenda.is_plain_hunt():
        move = move_of(moves.INVENTORY, member)  # each counter out of the box is one decoy fewer
        return END if moves.why_not(position, move) else move
    uses_countdown = position.countdown != OFF or team.is_evacuating or team.agenda.wants_countdown
    return console_or_launch(team, member) if uses_countdown or team.style.keeps_calm else END


def _duty_before_fight(team: Team, move: i64) -> i64:
    """The last who could arm or launch for the win, or avert the explosion, spends no action on the Intruder."""
    position, agenda = team.position, team.agenda
    is_last_box = position.countdown != OFF and position.countdown + 1 >= agenda.limits.fatal_box
    has_duties = agenda.escapers > 0 or agenda.wants_countdown or is_last_box
    if move == END or position.phase != terms.SECOND_INTERACTION or not has_duties:
        return move
    fighter = position.crew[moves.member_of(move)]
    duty = console_or_launch(team, fighter)
    others = [each for each in position.crew if each.room == fighter.room and each is not fighter and not each.acted]
    return move if duty == END or any(console_or_launch(team, each) != END for each in others) else duty


def _holds_just_the_victims(team: Team, room: i64) -> bool:
    inside = [agent for agent in team.agents if agent.member.room == room]
    return len(inside) == team.victims and all(has_role(agent.member, team.victim_role) for agent in inside)


def action(team: Team) -> i64:
    position = team.position
    for counter in position.counters:
        move = END
        if team.agenda.limits.spares(counter):
            continue
        if position.crowd[counter.room] > 0:
            if counter.shows(INTRUDER):
                _prepare(team)
                move = _duty_before_fight(team, _against(team, counter))
        elif team.ship.has_switch(counter.room) and suspicion(position, counter) > 0:
            move = _switch(team, counter.room)
            move = move if move != END and _is_worth_a_switch(team, counter) else END
        if move != END:
            return move
    if team.is_attentive():
        team.review()
    if team.agenda.errands:
        room = team.room_to_vent
        move = _switch(team, room) if room != NOWHERE and _holds_just_the_victims(team, room) else END
        if move != END:
            team.room_to_vent = NOWHERE
        move = animal_chore(team) if move == END else move
        if move != END:
            return move
    if position.phase == terms.SECOND_INTERACTION:
        for member in position.crew:
            move = _duty(team, member) if member.status == ABOARD and not member.acted else END
            if move != END:
                return move
    return scan(team) if len(position.tables.scanning_items) > 0 else END
