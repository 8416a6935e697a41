"""The turn (I10) and the end of the game (I23)."""

from typing import final

from mypy_extensions import i64

from engine.core.runtime.state import DRAW, NOBODY
from engine.intruder.rules import narration, terms
from engine.intruder.rules.controls import count_down
from engine.intruder.rules.interaction import close_interaction, open_interaction
from engine.intruder.rules.intruders import metamorphose
from engine.intruder.rules.position import Member
from engine.intruder.rules.stalking import move_counters
from engine.intruder.rules.state import GameState
from engine.intruder.rules.terms import ALWAYS, CREW_SIDE, INTRUDER_SIDE
from engine.intruder.rules.verb import TO_END_PHASE, Verb


def fire(state: GameState, moment: i64) -> None:
    tables = state.position.tables
    if tables.has_triggers:
        tables.triggers.fire(state, moment)


def goes_on(state: GameState, moment: i64) -> bool:
    """I24: a stowaway is tested first, then this moment's triggers, then the other endings of I23 in their order."""
    position = state.position
    if position.stowaway:
        for rule in position.tables.stowaway_rules:  # those that ask for it may end the game otherwise
            rule.fire(state)
        state.finish(INTRUDER_SIDE, "stowaway")
    fire(state, moment)
    if position.deaths == len(position.crew) - position.absent:
        state.finish(INTRUDER_SIDE, "crew-lost")
    elif position.intruders == 0 and not position.tables.has_stages:
        state.finish(CREW_SIDE, "captured" if position.frozen > 0 else "killed")
    elif position.aboard() == 0:
        state.finish(DRAW, "evacuated")
    return state.winner == NOBODY


def _enter(state: GameState, phase: i64) -> None:
    state.position.phase = phase
    narration.phase_begins(state)


def begin_turn(state: GameState) -> None:
    if state.turn <= state.slots.last_turn:
        state.count(state.slots.survivors + state.turn - 1, state.survivors())
    _enter(state, terms.COUNTER_MOVEMENT)
    if not goes_on(state, terms.AT_TURN_START):
        return
    move_counters(state)
    if goes_on(state, ALWAYS):
        _enter(state, terms.FIRST_INTERACTION)
        open_interaction(state)


@final
class End(Verb):
    def __init__(self) -> None:
        super().__init__("end", TO_END_PHASE)

    def apply(self, state: GameState, member: Member, what: i64, target: i64) -> None:
        """Close the phase, and play on to the next decision."""
        phase = state.position.phase
        if phase == terms.CREW_MOVEMENT:
            _give_points(state, False)
        else:
            close_interaction(state)
        if not goes_on(state, ALWAYS):
            return
        if phase == terms.FIRST_INTERACTION:
            _enter(state, terms.CREW_MOVEMENT)
            _give_points(state, True)
        elif phase == terms.CREW_MOVEMENT:
            _enter(state, terms.METAMORPHOSIS)
            metamorphose(state)
            if goes_on(state, ALWAYS):
                _enter(state, terms.SECOND_INTERACTION)
                open_interaction(state)
        else:
            _end_turn(state)


def _give_points(state: GameState, is_movement: bool) -> None:
    for member in state.position.crew:
        if member.status == terms.ABOARD:
            member.points = member.profile.points if is_movement else 0


def _end_turn(state: GameState) -> None:
    """I14: the countdown, then rooms lock. After the last turn an undecided game is a draw."""
    position = state.position
    _enter(state, terms.SELF_DESTRUCT)
    count_down(state)
    position.unlocked = position.broken[:]
    if position.tables.has_house_links:
        for link in range(len(position.links)):
            if position.links[link] == terms.UNLOCKED:
                position.set_link(link, terms.LOCKED)
    position.disarmed = False
    fire(state, ALWAYS)
    if not goes_on(state, terms.AT_TURN_END):
        return
    if state.turn >= position.tables.turn_limit:
        state.finish(DRAW, "turn-limit")
    else:
        state.turn += 1
        begin_turn(state)


def conclude(state: GameState) -> None:
    """Log and count a game that has just ended."""
    narration.ending(state)
    if state.tally is None:
        return
    position, slots = state.position, state.slots
    bar = (position.score() - slots.lowest_score) // slots.score_step
    state.count(slots.score + max(0, min(bar, slots.score_bars - 1)), 1)
    state.count(slots.toll + position.deaths, 1)
    state.count(slots.stages + position.stage - 1, 1)
    for power in range(len(position.deck)):
        if position.has_power(power):
            state.count(slots.powers + power, 1)
    if position.powers == 0:
        state.count(slots.powers + terms.NO_POWER, 1)
