"""Catching animals, caging them and stowing them in the lab, where the objectives ask for it (I17)."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.goals.runtime.atoms import TURN, at_least
from engine.intruder.bots.abilities import STOWS, can
from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.crew.departures import holder_of
from engine.intruder.bots.crew.dispatch import ANYBODY, distance, fetch, nearest_free, send
from engine.intruder.bots.crew.team import DROP, FREE, Agent, Team
from engine.intruder.bots.goals.exclusions import can_be_staffed
from engine.intruder.bots.goals.facts import NamedFact, PersonFact, is_stowing
from engine.intruder.bots.goals.places import CrewIn, ItemIn, is_animal
from engine.intruder.bots.goals.tallies import Stowed
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import moves, terms
from engine.intruder.rules.conditions import CAUGHT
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
from engine.intruder.rules.triggers import ANY_ROLE, has_role

# A chance of an Intruder that is not worth a spare hand's look: a little less than that of one who has hidden (I22).
_TOO_LIKELY: Final[i64] = 300
_AMPLE_SLACK: Final[i64] = 4 * TURN


def _is_wanted(team: Team, name: i64, wanted: i64) -> bool:
    """With no name wanted, any animal will do that the objectives do not need for something else."""
    return name not in team.agenda.limits.spared_names if wanted == NO_NAME else name == wanted


def _name_in_hand(position: Position, member: Member) -> i64:
    """Of the animal that he would put into a cage."""
    for tag in position.tags:
        if tag.holder == member.number and tag.item == HELD_ANIMAL:
            return tag.name
    return NO_NAME


def _holds_wanted(team: Team, member: Member, wanted: i64) -> bool:
    return member.holds(HELD_ANIMAL) and _is_wanted(team, _name_in_hand(team.position, member), wanted)


def _not_to_catch(team: Team, name: i64, is_for_cage: bool) -> list[int]:
    """An animal cannot be handed on, so it is not for one who is needed elsewhere, or would have to let another go."""
    position, agenda = team.position, team.agenda
    crew = [member for member in position.crew if member.status == ABOARD]
    if is_for_cage:
        return [int(each.number) for each in crew if _name_in_hand(position, each) in agenda.limits.spared_names]
    must_stay = name == NO_NAME or name in agenda.limits.kept_names
    needed = [] if must_stay else [int(person) for person in agenda.limits.left_behind]
    for atom in [atom for step in team.planner.steps for atom in step.atoms]:
        fluent = atom.fluent
        if isinstance(fluent, CrewIn) and fluent.role != ANY_ROLE:
            fitting = [int(member.number) for member in crew if has_role(member, fluent.role)]
            needed += fitting if len(fitting) <= atom.low else []
        elif isinstance(fluent, PersonFact) and fluent.test.status == terms.ESCAPED:
            needed += [int(fluent.test.person)] if must_stay and atom.has_floor() else []
        elif isinstance(fluent, NamedFact) and fluent.is_for_shuttle(team.state):
            needed += [int(holder_of(fluent, team.state))] if must_stay and atom.has_floor() else []
        elif is_stowing(atom, team.state):
            needed += [int(member.number) for member in crew if can(member, STOWS)]
    return needed if any(can(each, terms.MAY_CATCH) and int(each.number) not in needed for each in crew) else []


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


def round_up(team: Team, item: i64, is_for_lab: bool, name: i64 = NO_NAME) -> None:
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
    catchers = [agent for agent in team.agents if agent.errand == FREE and _holds_wanted(team, agent.member, name)]
    if item != CAGED_ANIMAL or not catchers:
        room = _send_catcher(team, name, item == CAGED_ANIMAL)
    else:
        catcher = catchers[0]
        room = catcher.member.room if keeper is None else _lab_for(team, keeper) if is_for_lab else keeper.member.room
        send(team, catcher, room)
    if keeper is not None and room != NOWHERE:
        send(team, keeper, room)


def rescue(team: Team, fluent: NamedFact) -> None:
    """Catch a named animal (I31), and bring it to the lab or the room that is asked for."""
    test, position = fluent.test, team.position
    tags = [tag for tag in position.tags if tag.name == test.name]
    if fluent.is_for_lab(team.state):
        if tags and tags[0].item == CAGED_ANIMAL:
            send_to_stow(team)
        else:
            round_up(team, CAGED_ANIMAL, True, test.name)
    elif _is_to_be_left(team, fluent):
        _leave_in_cage(team, test.name, test.room)
    elif not tags:
        _send_catcher(team, test.name, False)
    elif tags[0].holder == NO_ONE:
        fetch(team, CAGED_ANIMAL, 1, NOWHERE)
    elif test.room != NOWHERE:
        for agent in team.agents:
            if agent.member.number == tags[0].holder:
                send(team, agent, test.room)


def _is_to_be_left(team: Team, animal: NamedFact) -> bool:
    """Whether it must be caught in a room where nobody can stay with it. Only a caged one can be put down (I12)."""
    room = animal.test.room
    if animal.test.wanted != CAUGHT or room == NOWHERE:
        return False
    with_holder = at_least(CrewIn(team.ship, room, ANY_ROLE), 1)
    for step in team.planner.steps:
        if any(atom.fluent is animal for atom in step.atoms):
            counts = [atom for atom in step.atoms if atom.fluent.key == with_holder.fluent.key]
            return any(atom.high == 0 for atom in counts) or not can_be_staffed(
                [with_holder, *step.atoms], team.position
            )
    return False


def _leave_in_cage(team: Team, name: i64, room: i64) -> None:
    cages = [tag for tag in team.position.tags if tag.name == name and tag.item == CAGED_ANIMAL]
    if not cages:
        round_up(team, CAGED_ANIMAL, False, name)
    elif cages[0].holder == NO_ONE:
        fetch(team, CAGED_ANIMAL, 1, room)
    for agent in team.agents:
        if cages and agent.member.number == cages[0].holder:
            agent.item = CAGED_ANIMAL
            send(team, agent, room, DROP)


def _has_free_hands(position: Position, member: Member) -> bool:
    is_light = member.large == 0 and member.small <= position.numbers.catch_holding
    return is_light and has_room_for(position, member, HELD_ANIMAL)


def may_be_quarry(team: Team, counter: Counter, name: i64) -> bool:
    if counter.kind == UNKNOWN:
        return team.position.stack_intruders[counter.stack] < team.position.stack_sizes[counter.stack]
    return counter.kind == ANIMAL and _is_wanted(team, counter.name, name)


def _doubt(team: Team, counter: Counter) -> i64:
    """The steps that it counts for, that a counter may be something else, or have an Intruder with it."""
    unseen = 6 + suspicion(team.position, counter) // 100 if counter.kind == UNKNOWN else 0
    return team.threats.threat[counter.room] // 20 + unseen


def _worth_a_look(team: Team, name: i64) -> list[Counter]:
    """Without those face down that someone is going to already. Once a named animal is in sight, no other is."""
    counters = [counter for counter in team.position.counters if may_be_quarry(team, counter, name)]
    if name != NO_NAME and any(counter.kind == ANIMAL for counter in counters):
        return [counter for counter in counters if counter.kind == ANIMAL]
    taken = vec[i64]([agent.needed_in for agent in team.agents])
    return [counter for counter in counters if counter.kind == ANIMAL or counter.room not in taken]


def _have_better_to_do(team: Team) -> bool:
    """With a hunt to come and time to spare, that is to fetch weapons."""
    agenda = team.agenda
    has_time = agenda.way is not None and agenda.way.slack >= _AMPLE_SLACK
    return team.is_evacuating or agenda.hunt is not None or (has_time and agenda.will_hunt(team.state))


def send_seekers(team: Team) -> None:
    """Those with nothing to do turn up other counters, or lend a hand with the catch, since each has a roll."""
    if len(team.sought) == 0 or _have_better_to_do(team):
        return
    for agent in team.agents:
        member = agent.member
        if agent.errand != FREE or team.agenda.limits.protects(member):
            continue
        room, least = NOWHERE, FAR
        for name in team.sought:
            can_help = can(member, terms.MAY_CATCH) and _has_free_hands(team.position, member)
            for counter in _worth_a_look(team, name):
                steps = agent.steps[counter.room] + _doubt(team, counter)
                is_open = team.may_stop(agent, counter.room) and team.threats.threat[counter.room] < _TOO_LIKELY
                if steps < least and is_open and (can_help or counter.kind == UNKNOWN):
                    room, least = counter.room, steps
        if room != NOWHERE:
            send(team, agent, room)


def _send_catcher(team: Team, name: i64, is_for_cage: bool) -> i64:
    """To the nearest animal or, with none in sight, the counter least likely to be an Intruder. Returns its room."""
    position, busy = team.position, _not_to_catch(team, name, is_for_cage)
    team.sought = append(team.sought, name)
    best: Agent | None = None
    room, least = NOWHERE, FAR * FAR
    for counter in _worth_a_look(team, name):
        doubt = _doubt(team, counter)
        agent = nearest_free(team, counter.room, terms.MAY_CATCH, last=busy) if doubt < least else None
        steps = least if agent is None else distance(team, agent, counter.room) + doubt
        if steps < least:
            best, room, least = agent, counter.room, steps
    if best is None:
        return NOWHERE
    is_laden = not _has_free_hands(position, best.member)
    for item in position.tables.real_items:
        if best.member.holds(item) and (is_for_cage if item == HELD_ANIMAL else is_laden):
            best.item = item
            team.order(best, best.member.room, DROP)
            return room
    send(team, best, room)
    return room


def _chore(team: Team, name: i64, cages: bool, stows: bool) -> i64:
    position, busy = team.position, _not_to_catch(team, name, cages)
    for member in position.crew:
        if member.status != ABOARD or member.acted:
            continue
        options = [int(move_of(moves.STOW, member))] if stows else []
        for keeper in position.crew if cages and _holds_wanted(team, member, name) else []:
            if keeper.status == ABOARD and (can(keeper, STOWS) or not stows):
                options.append(move_of(moves.CAGE_ANIMAL, member, keeper.number))
        is_free = int(member.number) not in busy and not (cages and member.holds(HELD_ANIMAL))
        for counter in position.counters:
            if is_free and counter.room == member.room and _is_wanted(team, counter.name, name):
                options.append(move_of(moves.CATCH, member, 0, counter.number))
        for move in options:
            if not moves.why_not(position, move):
                return move
    return END


def animal_chore(team: Team) -> i64:
    """An action towards the animals that the present errands want, or `END`."""
    for atom in team.agenda.errands:
        fluent, move = atom.fluent, END
        if isinstance(fluent, Stowed) and not atom.holds(team.state):
            move = _chore(team, NO_NAME, True, True)
        elif isinstance(fluent, ItemIn) and is_animal(fluent.item) and fluent.value(team.state) < atom.low:
            move = _chore(team, NO_NAME, fluent.item == CAGED_ANIMAL, False)
        elif isinstance(fluent, NamedFact) and _is_to_be_left(team, fluent):
            move = _chore(team, fluent.test.name, True, False)
        elif isinstance(fluent, NamedFact) and not atom.holds(team.state):
            is_for_lab = fluent.is_for_lab(team.state)
            move = _chore(team, fluent.test.name, is_for_lab, is_for_lab)
        if move != END:
            return move
    return END
