"""The log, in plain sentences. Each function costs a batch next to nothing, since it returns at once without a log."""

from typing import Final

from mypy_extensions import i64

from engine.core.events import EVERYONE, Event, EventKind
from engine.core.runtime.state import DRAW
from engine.intruder.rules import terms
from engine.intruder.rules.position import Counter, Member, Tag
from engine.intruder.rules.state import GameState
from engine.intruder.rules.tables import Passage
from engine.intruder.rules.terms import CREW_SIDE, INTRUDER, INTRUDER_SIDE, NO_NAME, NOWHERE

_KIND_WORDS: Final = ("an Intruder", "a lab animal", "a dummy")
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
    "dies of the wound that he dealt",
    "dies",
)


def tell(
    state: GameState, kind: EventKind, side: i64, text: str, rooms: list[i64], die: i64 = 0, notable: bool = False
) -> None:
    log = state.log
    if log is not None:
        places = tuple([state.position.tables.rooms[room].name for room in rooms if room != NOWHERE])
        dice: tuple[int, ...] = (int(die),) if 1 <= die <= 6 else ()
        log.append(Event(kind, text[0].upper() + text[1:], state.turn, side, places, dice, notable=notable))


def who(state: GameState, member: Member) -> str:
    return state.position.tables.crew_titles[member.number]


def where(state: GameState, room: i64) -> str:
    return state.position.tables.rooms[room].title


def item_words(state: GameState, item: i64) -> str:
    return state.position.tables.items[item].words


def it(state: GameState, counter: Counter) -> str:
    if counter.face_up and counter.name != NO_NAME:
        return f"{state.position.tables.names[counter.name]} (k{counter.number})"
    noun = ("the Intruder", "the animal", "the dummy")[counter.kind] if counter.face_up else "counter"
    return f"{noun} k{counter.number}"


def _what(state: GameState, counter: Counter) -> str:
    name = "" if counter.name == NO_NAME else f"{state.position.tables.names[counter.name]}, "
    return name + _KIND_WORDS[counter.kind]


def _by_crew(state: GameState, member: Member, words: str, room: i64 = NOWHERE, die: i64 = 0) -> None:
    tell(state, "action", CREW_SIDE, f"{who(state, member)} {words}.", [member.room, room], die)


def announce(state: GameState, text: str) -> None:
    if state.log is not None:
        tell(state, "action", EVERYONE, text, [])


def phase_begins(state: GameState) -> None:
    if state.log is not None:
        tell(state, "phase", EVERYONE, f"Turn {state.turn}: {_PHASE_WORDS[state.position.phase]}", [])


def ending(state: GameState) -> None:
    if state.log is not None:
        verdict = "A draw" if state.winner == DRAW else ("The crew win", "The Intruder wins")[state.winner]
        reason = state.reason.replace("-", " ")
        tell(state, "end", EVERYONE, f"{verdict}: {reason}. The score is {state.position.score()}.", [])


def secret_place(state: GameState, counter: Counter) -> None:
    """For the designer's eyes."""
    log = state.log
    if log is not None and not counter.face_up and state.secrets.kinds[counter.number] == INTRUDER:
        text = f"Unknown to the crew, k{counter.number} is an Intruder."
        place = state.position.tables.rooms[counter.room].name
        log.append(Event("reveal", text, state.turn, INTRUDER_SIDE, (place,), only_for=INTRUDER_SIDE))


def counter_moves(state: GameState, counter: Counter, heading: i64, die: i64, is_stalking: bool) -> None:
    if state.log is not None:
        mover, here, there = it(state, counter), where(state, counter.room), where(state, heading)
        if heading == counter.room:
            tell(state, "action", INTRUDER_SIDE, f"{mover} stays in {here}.", [counter.room], die)
        else:
            text = f"{mover} {'stalks' if is_stalking else 'moves'} from {here} to {there}."
            tell(state, "move", INTRUDER_SIDE, text, [counter.room, heading], die)


def is_stopped(state: GameState, counter: Counter, passage: Passage, die: i64) -> None:
    if state.log is not None:
        there, own = where(state, passage.to), state.position.links[passage.link.number]
        cause = f"the way to {there} is {terms.LINK_STATES[own]}" if own >= terms.LOCKED else f"{there} is locked"
        text = f"{it(state, counter)} stays in {where(state, counter.room)}: {cause}."
        tell(state, "action", INTRUDER_SIDE, text, [counter.room], die)


def stirs(state: GameState, counter: Counter, die: i64) -> None:
    if state.log is not None:
        text = f"{it(state, counter)} {'sleeps on' if counter.asleep else 'wakes'}."
        tell(state, "action", INTRUDER_SIDE, text, [counter.room], die, notable=not counter.asleep)


def turned_up(state: GameState, counter: Counter) -> None:
    if state.log is not None:
        text = f"k{counter.number} is turned up in {where(state, counter.room)}: {_what(state, counter)}."
        tell(state, "reveal", INTRUDER_SIDE, f"Counter {text}", [counter.room])


def appears(state: GameState, counter: Counter) -> None:
    if state.log is not None:
        what = _what(state, counter) if counter.face_up else "a face-down counter"
        tell(
            state,
            "reveal",
            INTRUDER_SIDE,
            f"{what}, k{counter.number}, appears in {where(state, counter.room)}.",
            [counter.room],
        )
        secret_place(state, counter)


def item_appears(state: GameState, room: i64, item: i64) -> None:
    if state.log is not None:
        tell(state, "action", EVERYONE, f"{item_words(state, item)} appears in {where(state, room)}.", [room])


def hides(state: GameState, intruder: Counter) -> None:
    if state.log is not None:
        stack = [counter for counter in state.position.counters if counter.stack == intruder.stack]
        names = ", ".join([f"k{counter.number}" for counter in stack])
        text = f"An Intruder hides in {where(state, intruder.room)}, {'among' if len(stack) > 1 else 'as'} {names}."
        tell(state, "action", INTRUDER_SIDE, text, [intruder.room])
        for counter in stack:
            secret_place(state, counter)


def power_drawn(state: GameState, power: i64) -> None:
    if state.log is not None:
        tell(state, "reveal", INTRUDER_SIDE, f"A power is determined: {state.position.tables.powers[power].words}.", [])


def metamorphosis(state: GameState, die: i64, grows: bool) -> None:
    if state.log is not None:
        text = f"The Intruder {'grows to' if grows else 'stays at'} stage {state.position.stage}."
        tell(state, "action", INTRUDER_SIDE, text, [], die, notable=grows)


def breaks_free(state: GameState, intruder: Counter) -> None:
    if state.log is not None and intruder.is_controlled():
        how = "bursts its cage" if intruder.caged else "wakes" if intruder.asleep else "shakes off the prod"
        tell(state, "action", INTRUDER_SIDE, f"{it(state, intruder)} {how}.", [intruder.room], notable=True)


def prod_lapses(state: GameState, intruder: Counter) -> None:
    if state.log is not None:
        tell(
            state,
            "action",
            INTRUDER_SIDE,
            f"{it(state, intruder)} is no longer prodded.",
            [intruder.room],
            notable=True,
        )


def holds_back(state: GameState, intruder: Counter, die: i64) -> None:
    if state.log is not None:
        tell(state, "action", INTRUDER_SIDE, f"{it(state, intruder)} does not attack.", [intruder.room], die)


def attacks(state: GameState, intruder: Counter, victim: Member, die: i64) -> None:
    if state.log is not None:
        text = f"{it(state, intruder)} attacks {who(state, victim)} in {where(state, intruder.room)}."
        tell(state, "attack", INTRUDER_SIDE, text, [intruder.room], die)


def strikes(state: GameState, intruder: Counter, victim: Member, die: i64, kills: bool) -> None:
    if state.log is not None:
        text = f"{it(state, intruder)} {'strikes down' if kills else 'misses'} {who(state, victim)}."
        tell(state, "attack", INTRUDER_SIDE, text, [intruder.room], die)


def fights(
    state: GameState, member: Member, intruder: Counter, weapon: i64, die: i64, result: i64, cancelled: bool
) -> None:
    if state.log is not None:
        effect = "it is immune" if cancelled else "a disaster" if result == terms.CREW_KILLED else "no effect"
        if result & terms.KILLED:
            effect = "a kill" if intruder.wounds >= state.position.traits.wounds else "a wound"
        elif result & terms.ASLEEP:
            effect = "it falls asleep"
        elif result & terms.COWERS:
            effect = "it cowers"
        verb = "fights off" if state.position.victim == member.number else "attacks"
        text = f"{who(state, member)} {verb} {it(state, intruder)} with {item_words(state, weapon)}: {effect}."
        tell(state, "shot", CREW_SIDE, text, [member.room], die)


def dies(state: GameState, member: Member, cause: i64) -> None:
    if state.log is not None:
        text = f"{who(state, member)} {_DEATH_WORDS[cause]} in {where(state, member.room)}."
        tell(state, "death", CREW_SIDE, text, [member.room])


def counter_goes(state: GameState, counter: Counter, how: str) -> None:
    if state.log is not None:
        kind: EventKind = "death" if counter.kind == INTRUDER else "action"
        tell(state, kind, INTRUDER_SIDE, f"{it(state, counter)} {how}.", [counter.room])


def clings_on(state: GameState, intruder: Counter) -> None:
    if state.log is not None:
        tell(state, "action", INTRUDER_SIDE, f"{it(state, intruder)} is too quick, and clings on.", [intruder.room])


def walks(state: GameState, member: Member, room: i64, verb: str) -> None:
    if state.log is not None:
        tell(state, "move", CREW_SIDE, f"{who(state, member)} {verb} to {where(state, room)}.", [member.room, room])


def carries(state: GameState, member: Member, intruder: Counter, room: i64, pushes: bool) -> None:
    if state.log is not None:
        words = f"pushes {it(state, intruder)} into" if pushes else f"carries {it(state, intruder)} to"
        tell(state, "move", CREW_SIDE, f"{who(state, member)} {words} {where(state, room)}.", [member.room, room])


def handles(state: GameState, member: Member, verb: str, item: i64, tag: Tag | None = None) -> None:
    if state.log is not None:
        name = "" if tag is None or tag.name == NO_NAME else f", {state.position.tables.names[tag.name]}"
        _by_crew(state, member, f"{verb} {item_words(state, item)}{name}")


def handles_animal(state: GameState, member: Member, words: str, unnamed: str, name: i64) -> None:
    if state.log is not None:
        _by_crew(state, member, words.format(unnamed if name == NO_NAME else state.position.tables.names[name]))


def works_on(state: GameState, member: Member, verb: str, room: i64) -> None:
    if state.log is not None:
        _by_crew(state, member, f"{verb} {where(state, room)}", room)


def tries(state: GameState, member: Member, verb: str, counter: Counter, die: i64, needed: i64) -> None:
    if state.log is not None:
        outcome = "succeeds" if die <= needed else f"fails, needing {needed} or less"
        _by_crew(state, member, f"tries to {verb} {it(state, counter)}, and {outcome}", NOWHERE, die)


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
        tell(state, "action", INTRUDER_SIDE, text, [room], die)
