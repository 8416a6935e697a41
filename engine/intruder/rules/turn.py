"""The turn (I10) and the end of the game (I23)."""

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.state import DRAW, NOBODY
from engine.intruder.rules import story, terms
from engine.intruder.rules.controls import count_down
from engine.intruder.rules.counters import move_counters
from engine.intruder.rules.hunt import Hunt
from engine.intruder.rules.interaction import close_interaction, open_interaction
from engine.intruder.rules.intruders import metamorphose
from engine.intruder.rules.terms import ALWAYS, CREW_SIDE, INTRUDER_SIDE


def fire(hunt: Hunt, moment: i64) -> None:
    tables = hunt.board.tables
    if tables.has_triggers:
        tables.triggers.fire(hunt, moment)


def goes_on(hunt: Hunt, moment: i64) -> bool:
    """Test this moment's triggers (I24), and then the endings of I23, in their order."""
    fire(hunt, moment)
    board = hunt.board
    if board.stowaway:
        hunt.finish(INTRUDER_SIDE, "stowaway")
    elif board.deaths == len(board.crew):
        hunt.finish(INTRUDER_SIDE, "crew-lost")
    elif board.intruders == 0:
        hunt.finish(CREW_SIDE, "captured" if board.frozen > 0 else "killed")
    elif board.aboard() == 0:
        hunt.finish(DRAW, "evacuated")
    return hunt.winner == NOBODY


def _enter(hunt: Hunt, phase: i64) -> None:
    hunt.board.phase = phase
    story.phase_begins(hunt)


def begin_turn(hunt: Hunt) -> None:
    board = hunt.board
    if hunt.turn <= hunt.slots.last_turn:
        hunt.count(hunt.slots.survivors + hunt.turn - 1, len(board.crew) - board.deaths)
    _enter(hunt, terms.COUNTER_MOVEMENT)
    if not goes_on(hunt, terms.AT_TURN_START):
        return
    move_counters(hunt)
    if goes_on(hunt, ALWAYS):
        _enter(hunt, terms.FIRST_INTERACTION)
        open_interaction(hunt)


def end_phase(hunt: Hunt) -> None:
    """The move `end`: close the phase, and play on to the next decision."""
    phase = hunt.board.phase
    if phase == terms.CREW_MOVEMENT:
        _give_points(hunt, 0)
    else:
        close_interaction(hunt)
    if not goes_on(hunt, ALWAYS):
        return
    if phase == terms.FIRST_INTERACTION:
        _enter(hunt, terms.CREW_MOVEMENT)
        _give_points(hunt, hunt.board.numbers.points)
    elif phase == terms.CREW_MOVEMENT:
        _enter(hunt, terms.METAMORPHOSIS)
        metamorphose(hunt)
        if goes_on(hunt, ALWAYS):
            _enter(hunt, terms.SECOND_INTERACTION)
            open_interaction(hunt)
    else:
        _end_turn(hunt)


def _give_points(hunt: Hunt, points: i64) -> None:
    for member in hunt.board.crew:
        if member.status == terms.ABOARD:
            member.points = points


def _end_turn(hunt: Hunt) -> None:
    """I14: the countdown, then rooms lock. After the last turn an undecided game is a draw."""
    board = hunt.board
    _enter(hunt, terms.SELF_DESTRUCT)
    count_down(hunt)
    board.unlocked = vec[i64]()
    board.disarmed = False
    fire(hunt, ALWAYS)
    if not goes_on(hunt, terms.AT_TURN_END):
        return
    if hunt.turn >= board.tables.turn_limit:
        hunt.finish(DRAW, "turn-limit")
    else:
        hunt.turn += 1
        begin_turn(hunt)


def conclude(hunt: Hunt) -> None:
    """Log and count a game that has just ended."""
    story.ending(hunt)
    if hunt.tally is None:
        return
    board, slots = hunt.board, hunt.slots
    bar = (board.score() - slots.lowest_score) // slots.score_step
    hunt.count(slots.score + max(0, min(bar, slots.score_bars - 1)), 1)
    hunt.count(slots.toll + board.deaths, 1)
    hunt.count(slots.stages + board.stage - 1, 1)
    for power in range(terms.NO_POWER):
        if board.has_power(power):
            hunt.count(slots.powers + power, 1)
    if board.powers == 0:
        hunt.count(slots.powers + terms.NO_POWER, 1)
