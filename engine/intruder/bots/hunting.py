"""The search: parties strong enough for what they may find walk in on the likeliest counters, and the rest close up."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.bots.council import GO, Council
from engine.intruder.bots.escort import may_vent, post_relay
from engine.intruder.bots.odds import CERTAIN, as_chance, blend, both, on
from engine.intruder.bots.routes import FAR
from engine.intruder.rules import terms
from engine.intruder.rules.intruders import grows_on
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import NOWHERE

# The danger of a meeting for which a style's `party` is meant.
_USUAL_DANGER: Final[i64] = 550
# Idle turns after which the crew begin to make do with smaller parties.
_PATIENCE: Final[i64] = 4
_MOST_LEADERS: Final[i64] = 12
# From this chance of an Intruder in a room, all who can go in.
_LIKELY: Final[i64] = 300
# The share of a party that must keep up while it stalks.
_CLOSENESS: Final[i64] = 850


def _strength_wanted(council: Council) -> i64:
    position, style = council.position, council.style
    danger = blend(council.now.danger, council.grown.danger, on(grows_on(position)))
    is_young = not council.now.lethal and not council.must_spare()
    wanted = (style.young_party if is_young else style.party) * danger // _USUAL_DANGER
    total: i64 = 0
    for member in council.crew:
        total += council.strengths[member.number]
    spare_lives = min(len(council.crew), council.aims.fatal_deaths - position.deaths)
    # It will never be less dangerous than at its first stage, so few lives to spare are no reason to hang back then.
    if spare_lives < len(council.crew) and position.stage > 1:
        wanted = wanted * len(council.crew) // max(1, spare_lives)
    if council.aims.endure:
        return 2 * wanted
    # Waiting is of use only while the Intruder is yet to grow into something that may be killed.
    if council.is_biding_time():
        wanted = total + 1
        council.idle = 0
    elif not (is_young and council.adult.lethal and grows_on(position) > 0):
        wanted = min(wanted, both(total, style.quorum))
        wanted = wanted * _PATIENCE // max(_PATIENCE, council.idle)
    turns_left = council.turns_left()
    turns_needed = len(council.suspects) + 2 * position.intruders
    return wanted * turns_left // turns_needed if turns_left < turns_needed else wanted


def send_hunters(council: Council) -> None:
    targets = vec[i64](capacity=len(council.suspects))
    for room in council.suspects:
        if not _send_to_switch(council, room):
            targets = append(targets, room)
    if council.style.muster != NOWHERE:
        _muster(council, council.style.muster)
    wanted = _strength_wanted(council)
    entered = vec[i64]()
    while True:
        room = _best_target(council, targets, entered, wanted)
        if room == NOWHERE:
            break
        _form_party(council, room, wanted)
        entered = append(entered, room)
        council.idle = 0
    _reinforce(council, entered)
    _close_up(council, targets, entered, wanted)


def _muster(council: Council, room: i64) -> None:
    for member in council.crew:
        if council.is_free(member) and council.reaches(member, room):
            council.order(member, room, GO)
        elif council.is_free(member) and council.steps(member, room) < FAR:
            council.head_for(member, room)


def _send_to_switch(council: Council, room: i64) -> bool:
    """A counter in an airlock, a shuttle room or a freezer is dealt with from outside, and one is enough for that."""
    kind = council.position.kind_of(room)
    if kind < terms.FREEZER or not (council.may_capture() if kind == terms.FREEZER else may_vent(council)):
        return False
    best: Member | None = None
    post = NOWHERE
    for door in council.routes.rooms[room].doors:
        for member in council.crew:
            if member.room == door and member.points == 0:
                return council.position.crowd[room] == 0
            is_weaker = best is None or council.strengths[member.number] < council.strengths[best.number]
            if is_weaker and council.threat[door] == 0 and council.is_free(member) and council.reaches(member, door):
                best, post = member, door
    if best is not None:
        council.order(best, post, GO)
        council.idle = 0
    return best is not None


def _strength_within_reach(council: Council, room: i64) -> i64:
    strength: i64 = 0
    keys: i64 = 0
    for member in council.crew:
        if council.is_free(member) and council.reaches(member, room):
            strength += council.strengths[member.number]
            keys |= 1 << member.role
    return strength if council.can_open(keys, room) else 0


def _whim(council: Council) -> i64:
    return CERTAIN + council.luck.below(council.style.whim + 1)


def _best_target(council: Council, targets: vec[i64], entered: vec[i64], wanted: i64) -> i64:
    best = NOWHERE
    most: i64 = 0
    for room in targets:
        if room not in entered:
            strength = _strength_within_reach(council, room)
            if strength > 0 and strength >= wanted:
                appeal = min(CERTAIN, council.threat[room]) * both(as_chance(strength), _whim(council))
                if appeal > most:
                    best, most = room, appeal
    return best


def _form_party(council: Council, room: i64, wanted: i64) -> None:
    """No more than it takes, unless the Intruder is likely to be there, or a key is needed."""
    is_likely = council.threat[room] >= _LIKELY
    takes_all = is_likely or council.position.is_locked(room)
    if is_likely and council.may_capture() and (council.must_spare() or not council.now.lethal):
        post_relay(council, room)
    strength: i64 = 0
    for member in council.crew:
        if council.is_free(member) and council.reaches(member, room):
            council.order(member, room, GO)
            strength += council.strengths[member.number]
            if strength >= wanted and not takes_all:
                return


def _reinforce(council: Council, entered: vec[i64]) -> None:
    for member in council.crew:
        for room in entered:
            if council.is_free(member) and council.reaches(member, room):
                council.order(member, room, GO)


def _leader(council: Council) -> Member | None:
    """Of those without orders, the one on whom the rest can gather soonest."""
    best: Member | None = None
    least: i64 = 0
    tried: i64 = 0
    for leader in council.crew:
        if council.is_free(leader) and tried < _MOST_LEADERS and (best is None or leader.room != best.room):
            tried += 1
            way: i64 = 0
            for member in council.crew:
                if council.is_free(member):
                    way += council.steps(member, leader.room) * council.strengths[member.number]
            if best is None or way < least:
                best, least = leader, way
    return best


def _quarry(council: Council, leader: Member, targets: vec[i64], entered: vec[i64]) -> i64:
    best = NOWHERE
    most: i64 = 0
    for room in targets:
        steps = council.steps(leader, room)
        if steps < FAR and room not in entered:
            appeal = council.threat[room] * _whim(council) // (steps + 3)
            if appeal > most:
                best, most = room, appeal
    return best


def _close_up(council: Council, targets: vec[i64], entered: vec[i64], wanted: i64) -> None:
    """Those who cannot search this turn gather, and advance as far as they can while keeping together."""
    leader = _leader(council)
    if leader is None:
        return
    strength: i64 = 0
    for member in council.crew:
        if council.is_free(member):
            strength += council.strengths[member.number]
    quarry = _quarry(council, leader, targets, entered)
    if strength >= wanted and quarry != NOWHERE:
        rally = _farthest_rally(council, leader, quarry, wanted)
    elif len(entered) > 0 and council.steps(leader, entered[0]) < FAR:
        rally = entered[0]
    elif council.style.stalks and not council.aims.endure and quarry != NOWHERE:
        rally = _stalking_post(council, leader, quarry, strength)
    else:
        rally = _refuge(council, leader)
    for member in council.crew:
        if council.is_free(member) and council.steps(member, rally) < FAR:
            council.head_for(member, rally)
    _close_up(council, targets, entered, wanted)  # any who are cut off from the leader


def _stalking_post(council: Council, leader: Member, quarry: i64, strength: i64) -> i64:
    """As near to it as the party gets without the risk of being walked in on."""
    room = leader.room
    post = council.safest_near(leader)
    for _ in range(council.position.numbers.points // council.position.numbers.move_cost):
        room = council.routes.step(room, quarry, council.keys[leader.number])
        if room == NOWHERE:
            break
        if council.risk(room) == 0 and _strength_within_reach(council, room) >= both(strength, _CLOSENESS):
            post = room
    return post


def _refuge(council: Council, leader: Member) -> i64:
    """For a long wait, the nearest room into which no counter can wander and all the crew can follow."""
    best, least = NOWHERE, FAR
    if council.is_biding_time() or council.aims.endure:
        for room in council.routes.shelters:
            steps = council.steps(leader, room)
            if steps < least and council.threat[room] == 0 and _admits_all(council, room):
                best, least = room, steps
    return council.safest_near(leader) if best == NOWHERE else best


def _admits_all(council: Council, room: i64) -> bool:
    """Nobody unlocks a room from inside, so those without a key must go in together with someone who has one."""
    for member in council.crew:
        is_let_in = member.room == room or council.can_open(council.keys[member.number], room)
        if council.is_free(member) and not is_let_in:
            return False
    return True


def _farthest_rally(council: Council, leader: Member, quarry: i64, wanted: i64) -> i64:
    room = rally = leader.room
    for _ in range(council.position.numbers.points // council.position.numbers.move_cost):
        room = council.routes.step(room, quarry, council.keys[leader.number])
        if room == NOWHERE:
            break
        if council.threat[room] == 0 and _strength_within_reach(council, room) >= wanted:
            rally = room
    return rally if council.threat[rally] == 0 else council.safest_near(leader)
