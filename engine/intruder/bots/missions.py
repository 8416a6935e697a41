"""Errands that only a scenario's objectives ask for: being somewhere, bringing something, and stowing animals."""

from mypy_extensions import i64

from engine.intruder.bots.aims import Post, Task
from engine.intruder.bots.council import GO, Council
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import moves, terms
from engine.intruder.rules.crew import has_room_for, may_pick_up
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import ANIMAL, CAGE, CAGED_ANIMAL, HELD_ANIMAL, ITEM_KINDS, NOWHERE, SCIENCE
from engine.intruder.rules.triggers import ANY_ROLE


def task_in_hand(council: Council) -> Task | None:
    """The first for which the crew still have the people and the items."""
    if council.style.is_dutiful:
        for task in council.aims.tasks:
            if _is_possible(council, task):
                return task
    return None


def _is_possible(council: Council, task: Task) -> bool:
    for post in task.visits:
        if len([member for member in council.crew if post.what == ANY_ROLE or member.role == post.what]) < post.count:
            return False
    for post in task.deliveries:
        found: i64 = 0
        for lying in council.position.lying:
            found += 1 if lying % ITEM_KINDS == post.what else 0
        for member in council.crew:
            found += member.count(post.what)
        if found < post.count:
            return False
    return True


def send_on_missions(council: Council) -> None:
    task = council.task
    if task is not None:
        idlers = [member for member in council.crew if council.is_free(member)]
        for post in task.deliveries:
            _deliver(council, post)
        for post in task.visits:
            _visit(council, post)
        if council.now.lethal:
            _guard(council, [member for member in idlers if not council.is_free(member)], task.lasts)
    if council.position.stowed < council.aims.animals and not council.is_weary():
        _round_up_animals(council)


def _visit(council: Council, post: Post) -> None:
    missing = post.count
    for member in council.crew:
        is_bound_there = not council.is_free(member) and council.goals[member.number] == post.room
        if is_bound_there and (post.what == ANY_ROLE or member.role == post.what):
            missing -= 1
    for _ in range(missing):
        visitor = _nearest_free(council, post.room, post.what, -1)
        if visitor is not None:
            _send(council, visitor, post.room, GO)


def _guard(council: Council, runners: list[Member], lasts: bool) -> None:
    """Nobody is left to run an errand alone among grown Intruders."""
    for runner in runners:
        goal = council.goals[runner.number]
        if lasts or goal != runner.room:
            for member in council.crew:
                if council.is_free(member) and council.steps(member, goal) < FAR:
                    _send(council, member, goal, GO)


def _send(council: Council, member: Member, room: i64, errand: i64) -> None:
    if council.reaches(member, room):
        council.order(member, room, errand)
    else:
        council.head_for(member, room)


def _nearest_free(council: Council, room: i64, role: i64, taking: i64) -> Member | None:
    """`taking` is an item that he must be able to pick up, or -1."""
    position = council.position
    best: Member | None = None
    least = FAR
    for member in council.crew:
        fits = council.is_free(member) and (role == ANY_ROLE or member.role == role)
        fits = fits and (
            taking < 0 or (may_pick_up(position, member, taking) and has_room_for(position, member, taking))
        )
        fits = fits and (member.room == room or council.can_open(council.keys[member.number], room))
        if fits and council.steps(member, room) < least:
            best, least = member, council.steps(member, room)
    return best


def _deliver(council: Council, post: Post) -> None:
    missing = post.count
    for lying in council.position.lying:
        if lying == post.room * ITEM_KINDS + post.what:
            missing -= 1
    for member in council.crew:
        if missing > 0 and member.holds(post.what) and council.is_free(member):
            missing -= member.count(post.what)
            _send(council, member, post.room, GO)
    _fetch(council, post.what, ANY_ROLE, missing, post.room)


def _fetch(council: Council, item: i64, role: i64, count: i64, but_from: i64) -> None:
    for lying in council.position.lying:
        if count > 0 and lying % ITEM_KINDS == item and lying // ITEM_KINDS != but_from:
            member = _nearest_free(council, lying // ITEM_KINDS, role, item)
            if member is not None:
                _send(council, member, lying // ITEM_KINDS, item)
                count -= 1


def _round_up_animals(council: Council) -> None:
    """One of Science waits in the lab with a cage, and the others bring him what they catch."""
    keeper: Member | None = None
    for member in council.crew:
        if keeper is None and member.role == SCIENCE and (member.holds(CAGE) or member.holds(CAGED_ANIMAL)):
            keeper = member
    lab = NOWHERE if keeper is None else council.nearest(keeper, terms.LAB)
    if keeper is None or lab == NOWHERE:
        _fetch(council, CAGED_ANIMAL, SCIENCE, 1, NOWHERE)
        _fetch(council, CAGE, SCIENCE, 1, NOWHERE)
        return
    if len(council.crew) == 1 and not keeper.holds(CAGED_ANIMAL):
        return  # it takes two to cage one
    _send(council, keeper, lab, GO)
    for member in council.crew:
        if member.holds(HELD_ANIMAL) and council.is_free(member):
            _send(council, member, lab, GO)
    for counter in council.position.counters:
        if counter.kind == ANIMAL and council.threat[counter.room] == 0:
            for member in council.crew:
                has_a_hand = member.large == 0 and member.small <= council.position.numbers.catch_holding
                if has_a_hand and council.is_free(member) and council.reaches(member, counter.room):
                    council.order(member, counter.room, GO)
                    break


def animal_chore(council: Council, member: Member) -> i64:
    """An action towards stowing an animal, or `END`."""
    position = council.position
    if member.holds(CAGED_ANIMAL) and not moves.why_not(position, move_of(moves.STOW, member)):
        return move_of(moves.STOW, member)
    if position.stowed >= council.aims.animals:
        return END
    for helper in position.crew:
        move = move_of(moves.CAGE_ANIMAL, member, helper.number)
        if helper.role == SCIENCE and not moves.why_not(position, move):
            return move
    for counter in position.counters:
        move = move_of(moves.CATCH, member, 0, counter.number)
        if counter.room == member.room and not member.holds(HELD_ANIMAL) and not moves.why_not(position, move):
            return move
    return END
