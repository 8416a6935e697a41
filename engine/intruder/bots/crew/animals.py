"""Catching animals, caging them and stowing them in the lab, where the objectives ask for it (I17)."""

from mypy_extensions import i64

from engine.intruder.bots.abilities import STOWS, can
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.crew.dispatch import ANYBODY, distance, fetch, nearest_free, send
from engine.intruder.bots.crew.team import DROP, FREE, Agent, Team
from engine.intruder.bots.goals.facts import NamedFact
from engine.intruder.bots.goals.places import ItemIn, is_animal
from engine.intruder.bots.goals.tallies import Stowed
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import conditions, moves, terms
from engine.intruder.rules.crew import has_room_for
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Counter, Member, Position
from engine.intruder.rules.terms import (
    ABOARD,
    ANIMAL,
    CAGE,
    CAGED_ANIMAL,
    HELD_ANIMAL,
    NO_NAME,
    NO_ONE,
    NOWHERE,
    UNKNOWN,
)


def _holder(team: Team, item: i64, ability: i64) -> Agent | None:
    for agent in team.agents:
        if agent.errand == FREE and agent.member.holds(item) and (ability == ANYBODY or can(agent.member, ability)):
            return agent
    return None


def _pass_on(team: Team, item: i64, ability: i64) -> bool:
    """Get one into the hands of someone with the ability. False if there is none."""
    if fetch(team, item, 1, NOWHERE, ability) == 0:
        return True
    holder = _holder(team, item, ANYBODY)
    if holder is not None:
        holder.item = item
        team.order(holder, holder.member.room, DROP)
    return holder is not None


def _lab_for(team: Team, agent: Agent) -> i64:
    best, least = agent.member.room, FAR
    for lab in team.ship.walkable(terms.LAB):
        if distance(team, agent, lab) < least:
            best, least = lab, distance(team, agent, lab)
    return best


def send_to_stow(team: Team) -> None:
    keeper = _holder(team, CAGED_ANIMAL, STOWS)
    if keeper is not None:
        send(team, keeper, _lab_for(team, keeper))
    elif not _pass_on(team, CAGED_ANIMAL, STOWS):
        round_up(team, CAGED_ANIMAL, True)


def round_up(team: Team, item: i64, is_for_lab: bool) -> None:
    """To get an animal, held or caged. It takes two to cage one, so a keeper with a cage goes with the catcher."""
    ability = STOWS if is_for_lab else ANYBODY
    keeper = _holder(team, CAGE, ability) if item == CAGED_ANIMAL else None
    if keeper is not None and keeper.member.holds(HELD_ANIMAL):  # he cannot cage his own: another must catch it
        keeper.item = HELD_ANIMAL
        team.order(keeper, keeper.member.room, DROP)
        return
    if keeper is not None:
        team.order(keeper, keeper.member.room)
    elif item == CAGED_ANIMAL:
        _pass_on(team, CAGE, ability)
    catcher = _holder(team, HELD_ANIMAL, ANYBODY) if item == CAGED_ANIMAL else None
    if catcher is None:
        room = _send_catcher(team)
    else:
        room = catcher.member.room if keeper is None else _lab_for(team, keeper) if is_for_lab else keeper.member.room
        send(team, catcher, room)
    if keeper is not None and room != NOWHERE:
        send(team, keeper, room)


def rescue(team: Team, fluent: NamedFact) -> None:
    """Catch a named animal (I31), and bring it to the lab or the room that is asked for."""
    test, position = fluent.test, team.position
    tags = [tag for tag in position.tags if tag.name == test.name]
    if test.wanted == conditions.GONE:
        return
    if fluent.is_for_lab(team.state):
        if tags and tags[0].item == CAGED_ANIMAL:
            send_to_stow(team)
        else:
            round_up(team, CAGED_ANIMAL, True)
    elif not tags:
        _send_catcher(team)
    elif tags[0].holder == NO_ONE:
        fetch(team, CAGED_ANIMAL, 1, NOWHERE)
    elif test.room != NOWHERE:
        for agent in team.agents:
            if agent.member.number == tags[0].holder:
                send(team, agent, test.room)


def _is_wanted(team: Team, animal: Counter) -> bool:
    return team.agenda.wanted_name == NO_NAME or animal.name == team.agenda.wanted_name


def _has_free_hands(position: Position, member: Member) -> bool:
    is_light = member.large == 0 and member.small <= position.numbers.catch_holding
    return is_light and has_room_for(position, member, HELD_ANIMAL)


def _send_catcher(team: Team) -> i64:
    """To the nearest animal or, with none in sight, the counter least likely to be an Intruder. Returns its room."""
    position = team.position
    best: Agent | None = None
    room, least = NOWHERE, FAR * FAR
    for counter in position.counters:
        is_unseen = counter.kind == UNKNOWN
        may_be_one = is_unseen and position.stack_intruders[counter.stack] < position.stack_sizes[counter.stack]
        is_quarry = may_be_one or (counter.kind == ANIMAL and _is_wanted(team, counter))
        agent = nearest_free(team, counter.room, terms.MAY_CATCH) if is_quarry else None
        if agent is not None:
            doubt = team.threats.threat[counter.room] // 20 + (
                6 + suspicion(position, counter) // 100 if is_unseen else 0
            )
            if distance(team, agent, counter.room) + doubt < least:
                best, room, least = agent, counter.room, distance(team, agent, counter.room) + doubt
    if best is None:
        return NOWHERE
    if not _has_free_hands(position, best.member):
        for item in position.tables.real_items:
            if best.member.holds(item) and item != HELD_ANIMAL:
                best.item = item
                team.order(best, best.member.room, DROP)
                return room
    send(team, best, room)
    return room


def animal_chore(team: Team) -> i64:
    """An action towards the animals that the present errands want, or `END`."""
    stows = cages = catches = False
    for atom in team.agenda.errands:
        fluent = atom.fluent
        if isinstance(fluent, Stowed) and not atom.holds(team.state):
            stows = cages = catches = True
        elif isinstance(fluent, ItemIn) and is_animal(fluent.item) and fluent.value(team.state) < atom.low:
            cages, catches = cages or fluent.item == CAGED_ANIMAL, True
        elif isinstance(fluent, NamedFact) and not atom.holds(team.state):
            is_for_lab = fluent.is_for_lab(team.state)
            stows, cages, catches = stows or is_for_lab, cages or is_for_lab, True
    if not catches:
        return END
    position = team.position
    for member in position.crew:
        if member.status != ABOARD or member.acted:
            continue
        options = [int(move_of(moves.STOW, member))] if stows else []
        for keeper in position.crew:
            if cages and keeper.status == ABOARD and (can(keeper, STOWS) or not stows):
                options.append(move_of(moves.CAGE_ANIMAL, member, keeper.number))
        for counter in position.counters:
            if counter.room == member.room and _is_wanted(team, counter) and not (cages and member.holds(HELD_ANIMAL)):
                options.append(move_of(moves.CATCH, member, 0, counter.number))
        for move in options:
            if not moves.why_not(position, move):
                return move
    return END
