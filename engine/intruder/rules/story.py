"""The log, in plain sentences. Each function costs a batch next to nothing, since it returns at once without a log."""

from typing import Final

from mypy_extensions import i64

from engine.core.events import EVERYONE, Event, EventKind
from engine.core.runtime.state import DRAW
from engine.intruder.rules import terms
from engine.intruder.rules.board import Counter, Member
from engine.intruder.rules.hunt import Hunt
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


def _tell(hunt: Hunt, kind: EventKind, side: i64, text: str, rooms: list[i64], die: i64 = 0) -> None:
    log = hunt.log
    if log is not None:
        places = tuple([hunt.board.tables.rooms[room].name for room in rooms if room != NOWHERE])
        dice: tuple[int, ...] = (int(die),) if 1 <= die <= 6 else ()
        log.append(Event(kind, text[0].upper() + text[1:], hunt.turn, side, places, dice))


def _who(hunt: Hunt, member: Member) -> str:
    return hunt.board.tables.crew_titles[member.number]


def _where(hunt: Hunt, room: i64) -> str:
    return hunt.board.tables.rooms[room].title


def _it(counter: Counter) -> str:
    noun = ("the Intruder", "the animal", "the dummy")[counter.kind] if counter.face_up else "counter"
    return f"{noun} k{counter.number}"


def _by_crew(hunt: Hunt, member: Member, deed: str, room: i64 = NOWHERE, die: i64 = 0) -> None:
    _tell(hunt, "action", CREW_SIDE, f"{_who(hunt, member)} {deed}.", [member.room, room], die)


def announce(hunt: Hunt, text: str) -> None:
    if hunt.log is not None:
        _tell(hunt, "action", EVERYONE, text, [])


def phase_begins(hunt: Hunt) -> None:
    if hunt.log is not None:
        _tell(hunt, "phase", EVERYONE, f"Turn {hunt.turn}: {_PHASE_WORDS[hunt.board.phase]}", [])


def ending(hunt: Hunt) -> None:
    if hunt.log is not None:
        verdict = "A draw" if hunt.winner == DRAW else ("The crew win", "The Intruder wins")[hunt.winner]
        reason = hunt.reason.replace("-", " ")
        _tell(hunt, "end", EVERYONE, f"{verdict}: {reason}. The score is {hunt.board.score()}.", [])


def secret_place(hunt: Hunt, counter: Counter) -> None:
    """For the designer's eyes."""
    log = hunt.log
    if log is not None and not counter.face_up and hunt.secrets.kinds[counter.number] == INTRUDER:
        text = f"Unknown to the crew, k{counter.number} is an Intruder."
        place = hunt.board.tables.rooms[counter.room].name
        log.append(Event("reveal", text, hunt.turn, INTRUDER_SIDE, (place,), only_for=INTRUDER_SIDE))


def wanders(hunt: Hunt, counter: Counter, heading: i64, die: i64, barred: bool) -> None:
    if hunt.log is not None:
        here, there = _where(hunt, counter.room), _where(hunt, heading)
        if barred or heading == counter.room:
            text = f"{_it(counter)} stays in {here}" + (f": {there} is locked." if barred else ".")
            _tell(hunt, "action", INTRUDER_SIDE, text, [counter.room], die)
        else:
            _tell(
                hunt,
                "move",
                INTRUDER_SIDE,
                f"{_it(counter)} moves from {here} to {there}.",
                [counter.room, heading],
                die,
            )


def stirs(hunt: Hunt, counter: Counter, die: i64) -> None:
    if hunt.log is not None:
        text = f"{_it(counter)} {'sleeps on' if counter.asleep else 'wakes'}."
        _tell(hunt, "action", INTRUDER_SIDE, text, [counter.room], die)


def turned_up(hunt: Hunt, counter: Counter) -> None:
    if hunt.log is not None:
        text = f"k{counter.number} is turned up in {_where(hunt, counter.room)}: {_KIND_WORDS[counter.kind]}."
        _tell(hunt, "reveal", INTRUDER_SIDE, f"Counter {text}", [counter.room])


def appears(hunt: Hunt, counter: Counter) -> None:
    if hunt.log is not None:
        what = _KIND_WORDS[counter.kind] if counter.face_up else "a face-down counter"
        _tell(
            hunt,
            "reveal",
            INTRUDER_SIDE,
            f"{what}, k{counter.number}, appears in {_where(hunt, counter.room)}.",
            [counter.room],
        )
        secret_place(hunt, counter)


def item_appears(hunt: Hunt, room: i64, item: i64) -> None:
    if hunt.log is not None:
        _tell(hunt, "action", EVERYONE, f"{ITEM_WORDS[item]} appears in {_where(hunt, room)}.", [room])


def hides(hunt: Hunt, intruder: Counter) -> None:
    if hunt.log is not None:
        stack = [counter for counter in hunt.board.counters if counter.stack == intruder.stack]
        names = ", ".join([f"k{counter.number}" for counter in stack])
        text = f"An Intruder hides in {_where(hunt, intruder.room)}, {'among' if len(stack) > 1 else 'as'} {names}."
        _tell(hunt, "action", INTRUDER_SIDE, text, [intruder.room])
        for counter in stack:
            secret_place(hunt, counter)


def power_drawn(hunt: Hunt, power: i64) -> None:
    if hunt.log is not None:
        _tell(hunt, "reveal", INTRUDER_SIDE, f"A power is determined: {_POWER_WORDS[power]}.", [])


def metamorphosis(hunt: Hunt, die: i64, grows: bool) -> None:
    if hunt.log is not None:
        text = f"The Intruder {'grows to' if grows else 'stays at'} stage {hunt.board.stage}."
        _tell(hunt, "action", INTRUDER_SIDE, text, [], die)


def breaks_free(hunt: Hunt, intruder: Counter) -> None:
    if hunt.log is not None and intruder.is_controlled():
        how = "bursts its cage" if intruder.caged else "wakes" if intruder.asleep else "shakes off the prod"
        _tell(hunt, "action", INTRUDER_SIDE, f"{_it(intruder)} {how}.", [intruder.room])


def prod_lapses(hunt: Hunt, intruder: Counter) -> None:
    if hunt.log is not None:
        _tell(hunt, "action", INTRUDER_SIDE, f"{_it(intruder)} is no longer prodded.", [intruder.room])


def holds_back(hunt: Hunt, intruder: Counter, die: i64) -> None:
    if hunt.log is not None:
        _tell(hunt, "action", INTRUDER_SIDE, f"{_it(intruder)} does not attack.", [intruder.room], die)


def attacks(hunt: Hunt, intruder: Counter, victim: Member, die: i64) -> None:
    if hunt.log is not None:
        text = f"{_it(intruder)} attacks {_who(hunt, victim)} in {_where(hunt, intruder.room)}."
        _tell(hunt, "attack", INTRUDER_SIDE, text, [intruder.room], die)


def strikes(hunt: Hunt, intruder: Counter, victim: Member, die: i64, kills: bool) -> None:
    if hunt.log is not None:
        text = f"{_it(intruder)} {'strikes down' if kills else 'misses'} {_who(hunt, victim)}."
        _tell(hunt, "attack", INTRUDER_SIDE, text, [intruder.room], die)


def fights(hunt: Hunt, member: Member, intruder: Counter, weapon: i64, die: i64, result: i64, cancelled: bool) -> None:
    if hunt.log is not None:
        effect = "it is immune" if cancelled else "a disaster" if result == terms.CREW_KILLED else "no effect"
        if result & terms.KILLED:
            effect = "a kill"
        elif result & terms.ASLEEP:
            effect = "it falls asleep"
        elif result & terms.COWERS:
            effect = "it cowers"
        verb = "fights off" if hunt.board.victim == member.number else "attacks"
        text = f"{_who(hunt, member)} {verb} {_it(intruder)} with {ITEM_WORDS[weapon]}: {effect}."
        _tell(hunt, "shot", CREW_SIDE, text, [member.room], die)


def dies(hunt: Hunt, member: Member, cause: i64) -> None:
    if hunt.log is not None:
        text = f"{_who(hunt, member)} {_DEATH_WORDS[cause]} in {_where(hunt, member.room)}."
        _tell(hunt, "death", CREW_SIDE, text, [member.room])


def counter_goes(hunt: Hunt, counter: Counter, how: str) -> None:
    if hunt.log is not None:
        kind: EventKind = "death" if counter.kind == INTRUDER else "action"
        _tell(hunt, kind, INTRUDER_SIDE, f"{_it(counter)} {how}.", [counter.room])


def clings_on(hunt: Hunt, intruder: Counter) -> None:
    if hunt.log is not None:
        _tell(hunt, "action", INTRUDER_SIDE, f"{_it(intruder)} is too quick, and clings on.", [intruder.room])


def walks(hunt: Hunt, member: Member, room: i64, verb: str) -> None:
    if hunt.log is not None:
        _tell(hunt, "move", CREW_SIDE, f"{_who(hunt, member)} {verb} to {_where(hunt, room)}.", [member.room, room])


def carries(hunt: Hunt, member: Member, intruder: Counter, room: i64, pushes: bool) -> None:
    if hunt.log is not None:
        deed = f"pushes {_it(intruder)} into" if pushes else f"carries {_it(intruder)} to"
        _tell(hunt, "move", CREW_SIDE, f"{_who(hunt, member)} {deed} {_where(hunt, room)}.", [member.room, room])


def handles(hunt: Hunt, member: Member, verb: str, item: i64) -> None:
    if hunt.log is not None:
        _by_crew(hunt, member, f"{verb} {ITEM_WORDS[item]}")


def works_on(hunt: Hunt, member: Member, verb: str, room: i64) -> None:
    if hunt.log is not None:
        _by_crew(hunt, member, f"{verb} {_where(hunt, room)}", room)


def tries(hunt: Hunt, member: Member, verb: str, counter: Counter, die: i64, needed: i64) -> None:
    if hunt.log is not None:
        outcome = "succeeds" if die <= needed else f"fails, needing {needed} or less"
        _by_crew(hunt, member, f"tries to {verb} {_it(counter)}, and {outcome}", NOWHERE, die)


def does(hunt: Hunt, member: Member, deed: str) -> None:
    if hunt.log is not None:
        _by_crew(hunt, member, deed)


def countdown_moves(hunt: Hunt) -> None:
    if hunt.log is not None:
        announce(hunt, f"The countdown is at box {hunt.board.countdown} of {hunt.board.numbers.explodes_at}.")


def stowaway_roll(hunt: Hunt, room: i64, die: i64) -> None:
    if hunt.log is not None:
        text = "An Intruder has stowed away in the shuttle." if hunt.board.stowaway else "The shuttle gets away clean."
        _tell(hunt, "action", INTRUDER_SIDE, text, [room], die)
