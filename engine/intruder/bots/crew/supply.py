"""Arming the crew: taking, handing over, fetching and building whatever will still work when it is needed."""

from mypy_extensions import i64

from engine.core.goals.runtime.atoms import CERTAIN
from engine.intruder.bots.abilities import is_in_use, key_of
from engine.intruder.bots.chances import scaled
from engine.intruder.bots.crew.appraisal import TRIFLE, is_in_the_way
from engine.intruder.bots.crew.team import BUILD, FREE, TAKE, Agent, Team
from engine.intruder.bots.routes import FAR
from engine.intruder.bots.stores import Store
from engine.intruder.rules import moves, terms
from engine.intruder.rules.movement import work_done
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import item_of, room_of
from engine.intruder.rules.terms import NOWHERE
from engine.intruder.rules.triggers import has_role


def _is_for_use(team: Team, item: i64) -> bool:
    """Whether it is worth anything, and the objectives leave the crew to do as they like with it."""
    limits = team.agenda.limits
    return team.appraisal.worth[item] > 0 and item not in limits.reserved and item not in limits.shunned


def hand_over(team: Team) -> i64:
    """Drop what is useless, or what another in the room needs more. `pick_up` then gives it to him."""
    position = team.position
    for agent in team.agents:
        if agent.rating.has_surplus:
            member = agent.member
            for item in position.tables.real_items:
                if (
                    member.holds(item)
                    and _is_better_dropped(team, agent, item)
                    and not is_in_use(position, member, item)
                ):
                    return move_of(moves.DROP, member, item)
    return END


def _is_better_dropped(team: Team, agent: Agent, item: i64) -> bool:
    position, member = team.position, agent.member
    if member.points < position.numbers.drop_cost or item in team.agenda.limits.reserved:
        return False
    if team.appraisal.worth[item] == 0:
        is_free = position.numbers.drop_cost == 0 and not team.agenda.errands
        return is_free and is_in_the_way(position, member, item)
    for other in team.agents:
        can_take = other.member.room == member.room and other.member.points >= position.numbers.take_cost
        if can_take and other.rating.gains[item] > agent.rating.losses[item] + 2 * TRIFLE:
            return _is_for_use(team, item)
    return False


def pick_up(team: Team) -> i64:
    """Of all that lies at someone's feet, the item that does the most good."""
    position = team.position
    best, most = END, TRIFLE
    for lying in position.lying:
        room, item = room_of(lying), item_of(lying)
        if position.crowd[room] > 0 and _is_for_use(team, item):
            for agent in team.agents:
                member = agent.member
                can_take = member.room == room and member.points >= position.numbers.take_cost
                if can_take and agent.rating.gains[item] > most:
                    best, most = move_of(moves.TAKE, member, item), agent.rating.gains[item]
    return best


def pick_up_for_others(team: Team) -> i64:
    """Bring spares out of a room that will lock behind him."""
    position = team.position
    for lying in position.lying:
        room, item = room_of(lying), item_of(lying)
        if position.crowd[room] > 0 and team.routes.rooms[room].locks and _is_lacking(team, item):
            for agent in team.agents:
                move = move_of(moves.TAKE, agent.member, item)
                if agent.member.room == room and not moves.why_not(position, move):
                    return move
    return END


def _is_lacking(team: Team, item: i64) -> bool:
    lacking: i64 = 0
    for agent in team.agents:
        if agent.rating.gains[item] > 2 * TRIFLE:
            lacking += 1
        elif agent.member.holds(item):
            lacking -= agent.member.count(item) - (0 if agent.rating.losses[item] < TRIFLE else 1)
    return lacking > 0 and _is_for_use(team, item)


def _is_opened_for(team: Team, agent: Agent, room: i64) -> bool:
    """He has the key, or someone who has is going there."""
    if team.can_open(key_of(agent.member), room) or agent.member.room == room:
        return True
    for other in team.agents:
        if team.can_open(key_of(other.member), room):
            is_going = other.errand != FREE and other.goal == room and other.member.room != room
            if is_going or team.position.is_next_to(other.member.room, room):
                return True
    return False


def _has_time(team: Team) -> bool:
    """Whether nothing gets worse while the crew arm themselves."""
    is_waiting = team.agenda.stages_to_wait() > 0
    return is_waiting or (team.appraisal.now.growth == 0 and team.turn < team.agenda.waits_until)


def _turns_for(team: Team, agent: Agent, steps: i64) -> i64:
    return team.ship.turns_for(team.ship.at_pace(agent.member, steps))


def _send_to_open(team: Team, store: Store, least: i64) -> None:
    """The nearest goes, if anyone would gain enough by what it holds."""
    items = [item for item in store.items if _is_lacking(team, item)]
    worth: i64 = sum([int(team.appraisal.worth[item]) for item in items])
    room = store.visit.room
    best: Agent | None = None
    for agent in team.agents:
        is_free = agent.errand == FREE and has_role(agent.member, store.visit.role) and team.may_stop(agent, room)
        is_worth_it = worth > 2 * least * _turns_for(team, agent, agent.steps[room] + 1)
        is_nearer = best is None or agent.steps[room] < best.steps[room]
        if is_free and is_worth_it and is_nearer and _is_opened_for(team, agent, room):
            best = agent
    if best is not None:
        team.head_for(best, room)


def send_for_items(team: Team) -> None:
    """Each item goes to whoever gains the most from it for each turn that he is away."""
    weights, appraisal = team.weights, team.appraisal
    least = scaled(weights.idle_fetching if _has_time(team) else weights.fetching, team.style.fetching)
    for store in team.ship.stores:
        if team.agenda.hunt is not None and store.is_shut(team.state, team.position):
            _send_to_open(team, store, least)
    for lying in team.position.lying:
        room, item = room_of(lying), item_of(lying)
        if appraisal.worth[item] <= least or 2 * team.threats.threat[room] > CERTAIN or not _is_for_use(team, item):
            continue
        best: Agent | None = None
        most: i64 = 0
        for agent in team.agents:
            gain = agent.rating.gains[item]
            if (
                gain > max(least, TRIFLE)
                and agent.errand == FREE
                and agent.member.points > 0
                and agent.steps[room] < FAR
            ):
                trips = 2 if appraisal.is_for_killing[item] else weights.tool_haste  # there and back
                away = max(1, _turns_for(team, agent, agent.steps[room] + 1) * trips - 1)
                appeal = gain * team.whim() // away if gain > least * away else i64(0)
                if appeal > most and _is_opened_for(team, agent, room):
                    best, most = agent, appeal
        if best is not None:
            best.item = item
            team.head_for(best, room, TAKE)


def send_to_build(team: Team) -> None:
    weights, numbers = team.weights, team.position.numbers
    if not team.agenda.limits.may_build or numbers.build_cost > team.ship.most_points:
        return
    least = scaled(weights.idle_building if _has_time(team) else weights.building, team.style.building)
    for item in team.position.tables.buildable_items:
        built = team.position.built[item]
        if built < numbers.most_built[item] and team.appraisal.worth[item] > least and _is_for_use(team, item):
            _staff(team, item, team.appraisal.worth[item] // (1 + built), least)


def _staff(team: Team, item: i64, worth: i64, least: i64) -> None:
    position = team.position
    hands: i64 = 0
    for agent in team.agents:
        if agent.errand == FREE and agent.member.profile.may_build(item):
            shop = team.nearest(agent, terms.WORKSHOP)
            if shop != NOWHERE:
                left = position.numbers.turns_to_build[item] - work_done(position, shop, item) - hands
                if left > 0 and worth > least * (left + 2 * _turns_for(team, agent, agent.steps[shop])):
                    agent.item = item
                    team.head_for(agent, shop, BUILD)
                    hands += 1
