"""The crew's actions on the ship (I17): venting (I18), freezing, the self-destruct (I14) and the shuttles (I19)."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules import narration, terms
from engine.intruder.rules.belongings import untag_all
from engine.intruder.rules.counters import counters_in, take_off, turn_up
from engine.intruder.rules.crew import kill, kill_all_in, leave_ship
from engine.intruder.rules.intruders import any_uncontrolled, check_prods, defeat, determine_powers
from engine.intruder.rules.position import Member, Position, room_of
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import AIRLOCK, FREEZER, INTRUDER, NO_ONE, NOWHERE, OFF, SHUTTLE_ROOM
from engine.intruder.rules.verb import BEFORE_LAUNCH, IN_INTERACTION, IN_SECOND_INTERACTION, NOT_NEXT_TO, NextRoom, Verb


@final
class Vent(Verb):
    def __init__(self) -> None:
        super().__init__("vent CREW ROOM", IN_INTERACTION, NextRoom(), terms.MAY_VENT)

    def why_not(self, position: Position, member: Member, room: i64, target: i64) -> str | None:
        if position.kind_of(room) != AIRLOCK and position.kind_of(room) != SHUTTLE_ROOM:
            return "Only an airlock or a shuttle room can be vented (I17)."
        return None if position.is_next_to(member.room, room) else NOT_NEXT_TO

    def apply(self, state: GameState, member: Member, room: i64, target: i64) -> None:
        """I18: powers are determined first. Then all in it is lost to space, but an Intruder with fast reflexes."""
        position = state.position
        narration.works_on(state, member, "vents", room)
        for counter in counters_in(position, room):
            turn_up(state, counter)
            if counter.kind == INTRUDER:
                determine_powers(state)
        kill_all_in(state, room, terms.BY_VENTING)
        position.lying = vec[i64]([item for item in position.lying if room_of(item) != room])
        untag_all(position, NO_ONE, room, terms.GONE)
        for counter in counters_in(position, room):
            turn_up(state, counter)  # it may have multiplied into this very room
            if counter.kind != INTRUDER:
                narration.counter_goes(state, counter, "is lost to space")
                take_off(position, counter)
            elif position.traits.survives_venting:
                narration.clings_on(state, counter)
            else:
                defeat(state, counter, terms.VENTED)


@final
class Freeze(Verb):
    def __init__(self) -> None:
        super().__init__("freeze CREW ROOM", IN_INTERACTION, NextRoom(), terms.MAY_VENT)

    def why_not(self, position: Position, member: Member, room: i64, target: i64) -> str | None:
        if position.kind_of(room) != FREEZER:
            return "{room} is no freezer (I17)."
        return None if position.is_next_to(member.room, room) else NOT_NEXT_TO

    def apply(self, state: GameState, member: Member, room: i64, target: i64) -> None:
        """Every Intruder in it is captured, animals and dummies are removed, and crew die."""
        narration.works_on(state, member, "switches on", room)
        kill_all_in(state, room, terms.BY_FREEZING)
        for counter in counters_in(state.position, room):
            turn_up(state, counter)
            if counter.kind == INTRUDER:
                defeat(state, counter, terms.FROZEN)
            else:
                narration.counter_goes(state, counter, "is removed")
                take_off(state.position, counter)


def has_console(position: Position, room: i64) -> bool:
    return position.kind_of(room) == terms.COMMAND_ROOM or position.kind_of(room) == terms.COMPUTER_ROOM


@final
class Arm(Verb):
    def __init__(self) -> None:
        super().__init__("arm CREW", IN_SECOND_INTERACTION, ability=terms.MAY_ARM)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        if not has_console(position, member.room):
            return "The self-destruct is armed in a command or computer room (I17)."
        if position.countdown != OFF:
            return "The countdown is already running (I17)."
        if position.disarmed:
            return "The countdown was stopped this turn, and cannot start again until the next (I17)."
        return None

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        state.position.countdown = 0
        narration.does(state, member, "arms the self-destruct")


@final
class Disarm(Verb):
    def __init__(self) -> None:
        super().__init__("disarm CREW", IN_SECOND_INTERACTION, ability=terms.MAY_DISARM)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        if not has_console(position, member.room):
            return "The countdown is stopped in a command or computer room (I17)."
        return "The countdown is not running (I17)." if position.countdown == OFF else None

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        state.position.countdown = OFF
        state.position.disarmed = True
        narration.does(state, member, "stops the countdown")


def has_shuttle(position: Position, room: i64) -> bool:
    return position.kind_of(room) == SHUTTLE_ROOM and room not in position.launched


def _why_no_launch(position: Position, member: Member) -> str | None:
    if not has_shuttle(position, member.room):
        return "A shuttle is launched from a shuttle room whose shuttle is still there (I17)."
    if position.countdown <= position.numbers.launch_past:
        return "A shuttle launches only with the countdown past box {launch} (I17)."
    if position.numbers.choose_passengers and not member.has_boarded:
        boarded = [other for other in position.crew if other.room == member.room and other.has_boarded]
        if len(boarded) >= position.numbers.shuttle_seats:
            return "Every seat in the shuttle is taken (I33)."
    return None


def passengers(position: Position, launcher: Member) -> list[Member]:
    """I19: the launcher, then others in the room in roster order; or those whom the player has had board (I33)."""
    anyone = not position.numbers.choose_passengers
    others = [each for each in position.crew if each.room == launcher.room and (anyone or each.has_boarded)]
    return [launcher, *[each for each in others if each is not launcher]][: position.numbers.shuttle_seats]


@final
class Board(Verb):
    def __init__(self) -> None:
        super().__init__("board CREW", BEFORE_LAUNCH)
        self.is_house_rule = True

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        if not position.numbers.choose_passengers:
            return "On this ship a shuttle fills in roster order, when it is launched (I19)."
        return "{who} has a seat already (I33)." if member.has_boarded else _why_no_launch(position, member)

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        """I33: he keeps his seat until this interaction is closed."""
        member.has_boarded = True
        narration.does(state, member, "boards the shuttle")


@final
class Launch(Verb):
    def __init__(self) -> None:
        super().__init__("launch CREW", IN_SECOND_INTERACTION, ability=terms.MAY_LAUNCH)

    def why_not(self, position: Position, member: Member, what: i64, target: i64) -> str | None:
        return _why_no_launch(position, member)

    def apply(self, state: GameState, launcher: Member, what: i64, target: i64) -> None:
        """I19: an uncontrolled Intruder may have stowed away."""
        position = state.position
        room = launcher.room
        position.launched = append(position.launched, room)
        for member in passengers(position, launcher):
            narration.does(state, member, "launches the shuttle" if member is launcher else "gets away in it")
            untag_all(position, member.number, NOWHERE, terms.CARRIED_OFF)
            leave_ship(position, member, terms.ESCAPED)
            position.escaped += 1
        position.ship_lost = position.aboard() == 0
        check_prods(state)
        if any_uncontrolled(position):
            die = state.roll_for(position.numbers.stowaway_on)
            position.stowaway = die <= position.numbers.stowaway_on
            narration.stowaway_roll(state, room, die)


def count_down(state: GameState) -> None:
    """I14: a running countdown moves on one box, and at the last the ship explodes."""
    position = state.position
    if position.countdown == OFF:
        return
    position.countdown += 1
    narration.countdown_moves(state)
    if position.countdown >= position.numbers.explodes_at:
        narration.announce(state, "The ship explodes.")
        position.ship_lost = True
        for member in position.crew:
            if member.status == terms.ABOARD:
                kill(state, member, terms.BY_EXPLOSION)
        check_prods(state)
