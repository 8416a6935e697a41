"""The log, in plain sentences. Each function costs a batch next to nothing, since it returns at once without a log."""

from typing import Final

from mypy_extensions import i64

from engine.core.events import EVERYONE, Event, EventKind
from engine.core.runtime.state import DRAW
from engine.intruder.rules import terms
from engine.intruder.rules.position import Counter, Member
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import CREW_SIDE, INTRUDER, INTRUDER_SIDE, NOWHERE

ITEM_WORDS: Final = (
    "a dart gun",
    "a blaster",
    "a gas canister",
    "a prod",
    "an animal",
    "a cage",
    "a flamethrower",
    "a caged animal",
    "an improvised weapon",
)
_KIND_WORDS: Final = ("an Intruder", "a lab animal", "a dummy")
_POWER_WORDS: Final = (
    "it has fast reflexes",
    "it resists blasters",
    "it is immune to gas",
    "it is immune to fire",
    "it multiplies",
    "it is immune to darts",
    "it is a blank",
)
_PHASE_WORDS: Final = (
    "counter movement",
    "first interaction",
    "crew movement",
    "metamorphosis",
    "second interaction",
    "self-destruct",
)
_DEATH_WORDS: Final = (
    "is killed by the Intruder",
    "is killed in the fight",
    "is lost to space",
    "freezes to death",
    "dies in the explosion",
)


def _tell(
    state: GameState, kind: EventKind, side: i64, text: str, rooms: list[i64], die: i64 = 0, notable: bool = False
) -> None:
    log = state.log
    if log is not None:
        places = tuple([state.position.tables.rooms[room].name for room in rooms if room != NOWHERE])
        dice: tuple[int, ...] = (int(die),) if 1 <= die <= 6 else ()
        log.append(Event(kind, text[0].upper() + text[1:], state.turn, side, places, dice, notable=notable))


def _who(state: GameState, member: Member) -> str:
    return state.position.tables.crew_titles[member.number]


def _where(state: GameState, room: i64) -> str:
    return state.position.tables.rooms[room].title


def _it(counter: Counter) -> str:
    noun = ("the Intruder", "the animal", "the dummy")[counter.kind] if counter.face_up else "counter"
    return f"{noun} k{counter.number}"


def _by_crew(state: GameState, member: Member, words: str, room: i64 = NOWHERE, die: i64 = 0) -> None:
    _tell(state, "action", CREW_SIDE, f"{_who(state, member)} {words}.", [member.room, room], die)


def announce(state: GameState, text: str) -> None:
    if state.log is not None:
        _tell(state, "action", EVERYONE, text, [])


def phase_begins(state: GameState) -> None:
    if state.log is not None:
        _tell(state, "phase", EVERYONE, f"Turn {state.turn}: {_PHASE_WORDS[state.position.phase]}", [])


def ending(state: GameState) -> None:
    if state.log is not None:
        verdict = "A draw" if state.winner == DRAW else ("The crew win", "The Intruder wins")[state.winner]
        reason = state.reason.replace("-", " ")
        _tell(state, "end", EVERYONE, f"{verdict}: {reason}. The score is {state.position.score()}.", [])


def secret_place(state: GameState, counter: Counter) -> None:
    """For the designer's eyes."""
    log = state.log
    if log is not None and not counter.face_up and state.secrets.kinds[counter.number] == INTRUDER:
        text = f"Unknown to the crew, k{counter.number} is an Intruder."
        place = state.position.tables.rooms[counter.room].name
        log.append(Event("reveal", text, state.turn, INTRUDER_SIDE, (place,), only_for=INTRUDER_SIDE))


def wanders(state: GameState, counter: Counter, heading: i64, die: i64, barred: bool) -> None:
    if state.log is not None:
        here, there = _where(state, counter.room), _where(state, heading)
        if barred or heading == counter.room:
            text = f"{_it(counter)} stays in {here}" + (f": {there} is locked." if barred else ".")
            _tell(state, "action", INTRUDER_SIDE, text, [counter.room], die)
        else:
            _tell(
                state,
                "move",
                INTRUDER_SIDE,
                f"{_it(counter)} moves from {here} to {there}.",
                [counter.room, heading],
                die,
            )


def stirs(state: GameState, counter: Counter, die: i64) -> None:
    if state.log is not None:
        text = f"{_it(counter)} {'sleeps on' if counter.asleep else 'wakes'}."
        _tell(state, "action", INTRUDER_SIDE, text, [counter.room], die, notable=not counter.asleep)


def turned_up(state: GameState, counter: Counter) -> None:
    if state.log is not None:
        text = f"k{counter.number} is turned up in {_where(state, counter.room)}: {_KIND_WORDS[counter.kind]}."
        _tell(state, "reveal", INTRUDER_SIDE, f"Counter {text}", [counter.room])


def appears(state: GameState, counter: Counter) -> None:
    if state.log is not None:
        what = _KIND_WORDS[counter.kind] if counter.face_up else "a face-down counter"
        _tell(
            state,
            "reveal",
            INTRUDER_SIDE,
            f"{what}, k{counter.number}, appears in {_where(state, counter.room)}.",
            [counter.room],
        )
        secret_place(state, counter)


def item_appears(state: GameState, room: i64, item: i64) -> None:
    if state.log is not None:
        _tell(state, "action", EVERYONE, f"{ITEM_WORDS[item]} appears in {_where(state, room)}.", [room])


def hides(state: GameState, intruder: Counter) -> None:
    if state.log is not None:
        stack = [counter for counter in state.position.counters if counter.stack == intruder.stack]
        names = ", ".join([f"k{counter.number}" for counter in stack])
        text = f"An Intruder hides in {_where(state, intruder.room)}, {'among' if len(stack) > 1 else 'as'} {names}."
        _tell(state, "action", INTRUDER_SIDE, text, [intruder.room])
        for counter in stack:
            secret_place(state, counter)


def power_drawn(state: GameState, power: i64) -> None:
    if state.log is not None:
        _tell(state, "reveal", INTRUDER_SIDE, f"A power is determined: {_POWER_WORDS[power]}.", [])


def metamorphosis(state: GameState, die: i64, grows: bool) -> None:
    if state.log is not None:
        text = f"The Intruder {'grows to' if grows else 'stays at'} stage {state.position.stage}."
        _tell(state, "action", INTRUDER_SIDE, text, [], die, notable=grows)


def breaks_free(state: GameState, intruder: Counter) -> None:
    if state.log is not None and intruder.is_controlled():
        how = "bursts its cage" if intruder.caged else "wakes" if intruder.asleep else "shakes off the prod"
        _tell(state, "action", INTRUDER_SIDE, f"{_it(intruder)} {how}.", [intruder.room], notable=True)


def prod_lapses(state: GameState, intruder: Counter) -> None:
    if state.log is not None:
        _tell(state, "action", INTRUDER_SIDE, f"{_it(intruder)} is no longer prodded.", [intruder.room], notable=True)


def holds_back(state: GameState, intruder: Counter, die: i64) -> None:
    if state.log is not None:
        _tell(state, "action", INTRUDER_SIDE, f"{_it(intruder)} does not attack.", [intruder.room], die)


def attacks(state: GameState, intruder: Counter, victim: Member, die: i64) -> None:
    if state.log is not None:
        text = f"{_it(intruder)} attacks {_who(state, victim)} in {_where(state, intruder.room)}."
        _tell(state, "attack", INTRUDER_SIDE, text, [intruder.room], die)


def strikes(state: GameState, intruder: Counter, victim: Member, die: i64, kills: bool) -> None:
    if state.log is not None:
        text = f"{_it(intruder)} {'strikes down' if kills else 'misses'} {_who(state, victim)}."
        _tell(state, "attack", INTRUDER_SIDE, text, [intruder.room], die)


def fights(
    state: GameState, member: Member, intruder: Counter, weapon: i64, die: i64, result: i64, cancelled: bool
) -> None:
    if state.log is not None:
        effect = "it is immune" if cancelled else "a disaster" if result == terms.CREW_KILLED else "no effect"
        if result & terms.KILLED:
            effect = "a kill"
        elif result & terms.ASLEEP:
            effect = "it falls asleep"
        elif result & terms.COWERS:
            effect = "it cowers"
        verb = "fights off" if state.position.victim == member.number else "attacks"
        text = f"{_who(state, member)} {verb} {_it(intruder)} with {ITEM_WORDS[weapon]}: {effect}."
        _tell(state, "shot", CREW_SIDE, text, [member.room], die)


def dies(state: GameState, member: Member, cause: i64) -> None:
    if state.log is not None:
        text = f"{_who(state, member)} {_DEATH_WORDS[cause]} in {_where(state, member.room)}."
        _tell(state, "death", CREW_SIDE, text, [member.room])


def counter_goes(state: GameState, counter: Counter, how: str) -> None:
    if state.log is not None:
        kind: EventKind = "death" if counter.kind == INTRUDER else "action"
        _tell(state, kind, INTRUDER_SIDE, f"{_it(counter)} {how}.", [counter.room])


def clings_on(state: GameState, intruder: Counter) -> None:
    if state.log is not None:
        _tell(state, "action", INTRUDER_SIDE, f"{_it(intruder)} is too quick, and clings on.", [intruder.room])


def walks(state: GameState, member: Member, room: i64, verb: str) -> None:
    if state.log is not None:
        _tell(state, "move", CREW_SIDE, f"{_who(state, member)} {verb} to {_where(state, room)}.", [member.room, room])


def carries(state: GameState, member: Member, intruder: Counter, room: i64, pushes: bool) -> None:
    if state.log is not None:
        words = f"pushes {_it(intruder)} into" if pushes else f"carries {_it(intruder)} to"
        _tell(state, "move", CREW_SIDE, f"{_who(state, member)} {words} {_where(state, room)}.", [member.room, room])


def handles(state: GameState, member: Member, verb: str, item: i64) -> None:
    if state.log is not None:
        _by_crew(state, member, f"{verb} {ITEM_WORDS[item]}")


def works_on(state: GameState, member: Member, verb: str, room: i64) -> None:
    if state.log is not None:
        _by_crew(state, member, f"{verb} {_where(state, room)}", room)


def tries(state: GameState, member: Member, verb: str, counter: Counter, die: i64, needed: i64) -> None:
    if state.log is not None:
        outcome = "succeeds" if die <= needed else f"fails, needing {needed} or less"
        _by_crew(state, member, f"tries to {verb} {_it(counter)}, and {outcome}", NOWHERE, die)


def does(state: GameState, member: Member, words: str) -> None:
    if state.log is not None:
        _by_crew(state, member, words)


def countdown_moves(state: GameState) -> None:
    if state.log is not None:
        announce(state, f"The countdown is at box {state.position.countdown} of {state.position.numbers.explodes_at}.")


def stowaway_roll(state: GameState, room: i64, die: i64) -> None:
    if state.log is not None:
        text = (
            "An Intruder has stowed away in the shuttle." if state.position.stowaway else "The shuttle gets away clean."
        )
        _tell(state, "action", INTRUDER_SIDE, text, [room], die)
