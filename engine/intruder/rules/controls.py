"""The crew's actions on the ship (I17): venting (I18), freezing, the self-destruct (I14) and the shuttles (I19)."""

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.rules import story, terms
from engine.intruder.rules.board import Board, Member
from engine.intruder.rules.counters import counters_in, take_off, turn_up
from engine.intruder.rules.crew import kill, kill_all_in, leave_ship
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.intruders import any_uncontrolled, check_prods, defeat, determine_powers
from engine.intruder.rules.movement import NOT_NEXT_TO
from engine.intruder.rules.terms import AIRLOCK, COMMAND, ENGINEER, FREEZER, INTRUDER, ITEM_KINDS, OFF, SHUTTLE_ROOM


def why_not_vent(board: Board, member: Member, room: i64) -> str:
    if board.kind_of(room) != AIRLOCK and board.kind_of(room) != SHUTTLE_ROOM:
        return "Only an airlock or a shuttle room can be vented (I17)."
    return "" if board.is_next_to(member.room, room) else NOT_NEXT_TO


def vent(hunt: Hunt, member: Member, room: i64) -> None:
    """I18: powers are determined first. Then all in the room is lost to space, but an Intruder with fast reflexes."""
    board = hunt.board
    story.works_on(hunt, member, "vents", room)
    for counter in counters_in(board, room):
        turn_up(hunt, counter)
        if counter.kind == INTRUDER:
            determine_powers(hunt)
    kill_all_in(hunt, room, terms.BY_VENTING)
    board.lying = vec[i64]([item for item in board.lying if item // ITEM_KINDS != room])
    for counter in counters_in(board, room):
        turn_up(hunt, counter)  # it may have multiplied into this very room
        if counter.kind != INTRUDER:
            story.counter_goes(hunt, counter, "is lost to space")
            take_off(board, counter)
        elif board.has_power(terms.FAST_REFLEXES):
            story.clings_on(hunt, counter)
        else:
            defeat(hunt, counter, terms.VENTED)


def why_not_freeze(board: Board, member: Member, room: i64) -> str:
    if board.kind_of(room) != FREEZER:
        return "{room} is no freezer (I17)."
    return "" if board.is_next_to(member.room, room) else NOT_NEXT_TO


def freeze(hunt: Hunt, member: Member, room: i64) -> None:
    """Every Intruder in it is captured, animals and dummies are removed, and crew die."""
    story.works_on(hunt, member, "switches on", room)
    kill_all_in(hunt, room, terms.BY_FREEZING)
    for counter in counters_in(hunt.board, room):
        turn_up(hunt, counter)
        if counter.kind == INTRUDER:
            defeat(hunt, counter, terms.FROZEN)
        else:
            story.counter_goes(hunt, counter, "is removed")
            take_off(hunt.board, counter)


def has_console(board: Board, room: i64) -> bool:
    return board.kind_of(room) == terms.COMMAND_ROOM or board.kind_of(room) == terms.COMPUTER_ROOM


def why_not_arm(board: Board, member: Member) -> str:
    if member.role != COMMAND or not has_console(board, member.room):
        return "Only Command, in a command or computer room, arms the self-destruct (I17)."
    if board.countdown != OFF:
        return "The countdown is already running (I17)."
    return "The countdown was stopped this turn, and cannot start again until the next (I17)." if board.disarmed else ""


def arm(hunt: Hunt, member: Member) -> None:
    hunt.board.countdown = 0
    story.does(hunt, member, "arms the self-destruct")


def why_not_disarm(board: Board, member: Member) -> str:
    if member.role == ENGINEER or not has_console(board, member.room):
        return "Only Command or Science, in a command or computer room, stops the countdown (I17)."
    return "The countdown is not running (I17)." if board.countdown == OFF else ""


def disarm(hunt: Hunt, member: Member) -> None:
    hunt.board.countdown = OFF
    hunt.board.disarmed = True
    story.does(hunt, member, "stops the countdown")


def has_shuttle(board: Board, room: i64) -> bool:
    return board.kind_of(room) == SHUTTLE_ROOM and room not in board.launched


def why_not_launch(board: Board, member: Member) -> str:
    if not has_shuttle(board, member.room):
        return "A shuttle is launched from a shuttle room whose shuttle is still there (I17)."
    if board.countdown <= board.numbers.launch_past:
        return "A shuttle launches only with the countdown past box {launch} (I17)."
    return ""


def launch(hunt: Hunt, launcher: Member) -> None:
    """I19: the launcher, then others in roster order. If an uncontrolled Intruder is left, it may have stowed away."""
    board = hunt.board
    room = launcher.room
    board.launched = append(board.launched, room)
    others = [member for member in board.crew if member.room == room and member is not launcher]
    for member in [launcher, *others][: board.numbers.shuttle_seats]:
        story.does(hunt, member, "launches the shuttle" if member is launcher else "gets away in it")
        leave_ship(board, member, terms.ESCAPED)
        board.escaped += 1
    board.ship_lost = board.aboard() == 0
    check_prods(hunt)
    if any_uncontrolled(board):
        die = hunt.roll_for(board.numbers.stowaway_on)
        board.stowaway = die <= board.numbers.stowaway_on
        story.stowaway_roll(hunt, room, die)


def count_down(hunt: Hunt) -> None:
    """I14: a running countdown moves on one box, and at the last the ship explodes."""
    board = hunt.board
    if board.countdown == OFF:
        return
    board.countdown += 1
    story.countdown_moves(hunt)
    if board.countdown >= board.numbers.explodes_at:
        story.announce(hunt, "The ship explodes.")
        board.ship_lost = True
        for member in board.crew:
            if member.status == terms.ABOARD:
                kill(hunt, member, terms.BY_EXPLOSION)
        check_prods(hunt)
