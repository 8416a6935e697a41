"""The order of play (S7, S29, S31): all that the rules do by themselves between two decisions."""

from typing import Final

from mypy_extensions import i64

from engine.core.events import EVERYONE
from engine.core.runtime.state import NOBODY
from engine.stealers.rules import blips, conversion, moves
from engine.stealers.rules.actions import act
from engine.stealers.rules.ambush import lay_ambush
from engine.stealers.rules.board import NONE
from engine.stealers.rules.command_points import draw_command_points, may_redraw
from engine.stealers.rules.consoles import note_ready_consoles
from engine.stealers.rules.deployment import call_next_marine
from engine.stealers.rules.fire import put_out_fires
from engine.stealers.rules.legal import can_pay_for_an_action, has_a_target, may_interrupt
from engine.stealers.rules.narration import tell
from engine.stealers.rules.objects import wander
from engine.stealers.rules.position import (
    ACTING,
    ENDING_PHASE,
    MARINES_PHASE,
    OFFERING,
    PLACING_BLIPS,
    REINFORCE_PHASE,
    REINFORCING,
    RESOLVING,
    REVEALING,
    SET_UP,
    STARTING_TURN,
    STEALERS_PHASE,
    TO_ACT,
    TO_INTERRUPT,
    TO_REDRAW,
    TO_SHOOT_FREE,
    Piece,
    Position,
    Stowed,
)
from engine.stealers.rules.shooting import fire_overwatch, has_free_shot
from engine.stealers.rules.state import GameState
from engine.stealers.rules.tables import (
    AFTER_ACTION,
    AFTER_SET_UP,
    MARINES,
    MARINES_END,
    STEALERS,
    TURN_END,
    TURN_START,
)

MOST_JAMS_COUNTED: Final[i64] = 12


def make_move(state: GameState, move: i64) -> None:
    position = state.position
    decision = position.decision
    position.decision = NONE
    if moves.is_action(move):
        position.stage = RESOLVING
        act(state, position.pieces[moves.piece_of(move)], moves.ACTIONS[moves.verb_of(move)], moves.detail_of(move))
    else:
        moves.choice_of(move).apply(state, decision, moves.detail_of(move))
    play_on(state)


def play_on(state: GameState) -> None:
    position = state.position
    while position.decision == NONE and state.winner == NOBODY:
        stage = position.stage
        if stage == RESOLVING:
            _resolve_action(state)
        elif stage == REVEALING:
            if not conversion.convert_first_seen(state):
                position.stage = position.after_reveal
            elif len(position.marines) == 0:  # a false ambush counter made the last one's cannon burst
                _test_victory(state, AFTER_ACTION)
        elif stage == OFFERING:
            _offer_interrupt(state)
        elif stage == ACTING:
            note_ready_consoles(state)
            position.ask(MARINES if position.phase == MARINES_PHASE else STEALERS, TO_ACT, NONE)
        elif stage == ENDING_PHASE:
            _end_phase(state)
        elif stage == REINFORCING:
            _begin_reinforcing(state)
        elif stage == STARTING_TURN:
            _test_victory(state, TURN_START)
            _reveal_then(position, ACTING)
        elif stage == PLACING_BLIPS:
            _place_blips(state)
        else:
            call_next_marine(state)
    if state.winner != NOBODY:
        _close(state)


def _reveal_then(position: Position, stage: i64) -> None:
    position.stage = REVEALING
    position.after_reveal = stage


def _test_victory(state: GameState, moment: i64) -> None:
    """S31: the triggers come first; then the Stealers win if no Marine is left on the board."""
    state.position.tables.triggers.fire(state, moment)
    if len(state.position.marines) == 0:
        state.finish(STEALERS, "wiped-out")


def _place_blips(state: GameState) -> None:
    position = state.position
    if position.blips_due > 0 and position.in_bag > 0:
        blips.draw_next_blip(state)
        return
    position.blips_due = 0
    if position.phase == SET_UP:
        _test_victory(state, AFTER_SET_UP)
        if state.winner == NOBODY:
            _begin_turn(state)
    else:
        position.phase = STEALERS_PHASE
        position.stage = ACTING
        if state.log is not None:
            tell(state, "phase", "the Stealers' phase", STEALERS, [])


def _begin_turn(state: GameState) -> None:
    position = state.position
    position.phase = MARINES_PHASE
    position.stage = STARTING_TURN
    if state.log is not None:
        tell(state, "phase", f"turn {state.turn}: the Marines' phase", MARINES, [])
    draw_command_points(state)
    if may_redraw(position):
        position.ask(MARINES, TO_REDRAW, NONE)


def _resolve_action(state: GameState) -> None:
    """S29: after the dice and the defender's turn come overwatch, victory, conversions and the interrupt."""
    position = state.position
    actor = position.pieces[position.actor]
    if actor.side == STEALERS and not actor.is_blip:
        fire_overwatch(state, actor)
    _test_victory(state, AFTER_ACTION)
    position.last_verb = NONE
    _reveal_then(position, OFFERING if position.phase == STEALERS_PHASE else ACTING)


def _offer_interrupt(state: GameState) -> None:
    """S29: to a Marine who sees the Stealer and can pay. After his step, he is offered the free shot."""
    position = state.position
    position.stage = ACTING
    actor = position.pieces[position.actor]
    if actor.square == NONE or actor.is_blip:
        return
    if actor.side == MARINES:
        if has_free_shot(position, actor) and has_a_target(position, actor):
            position.ask(MARINES, TO_SHOOT_FREE, actor.number)
    elif state.cp > 0:
        note_ready_consoles(state)
        for marine in position.marines:
            if may_interrupt(position, marine) and can_pay_for_an_action(position, marine, state.cp):
                position.ask(MARINES, TO_INTERRUPT, actor.number)
                return


def _end_phase(state: GameState) -> None:
    position = state.position
    position.active = NONE
    position.stepper = NONE  # S24
    if position.phase == STEALERS_PHASE:
        lay_ambush(state)
        _end_turn(state)
        return
    _test_victory(state, MARINES_END)
    for marine in position.marines:
        marine.finish()  # S9
        marine.just_turned = False
    _reveal_then(position, REINFORCING)


def _begin_reinforcing(state: GameState) -> None:
    position = state.position
    position.phase = REINFORCE_PHASE
    if state.tally is not None and len(position.lurkers) + blips.blips_to_come(position) > 0:
        _count_blocked_entries(state)
    position.blips_due = min(position.blips_per_turn, blips.blips_to_come(position))
    position.stage = PLACING_BLIPS
    if position.blips_due > 0 and state.log is not None:
        tell(state, "phase", "reinforcements", STEALERS, [])


def _count_blocked_entries(state: GameState) -> None:
    position = state.position
    for number in range(i64(len(position.tables.entries))):
        for marine in position.marines:
            if marine.square == position.tables.entries[number].square and not position.shut[number]:
                state.count(state.slots.entries_blocked + number, 1)


def _refresh(pieces: list[Piece]) -> None:
    for piece in pieces:
        piece.ap = piece.kind.ap
        piece.aim = NONE
        piece.finished = False
        piece.has_stepped = False
        piece.just_turned = False
        piece.waiting = False
        piece.overwatch = False
        piece.guard = False
        piece.just_switched = False


def _clear_jams(marines: list[Piece]) -> None:
    for marine in marines:
        marine.jammed = False
        stowed = marine.stowed
        if stowed is not None and stowed.jammed:
            marine.stowed = Stowed(stowed.weapon, stowed.ammo, stowed.fired, stowed.reloads, False)


def _end_turn(state: GameState) -> None:
    """S7: victory is checked; then all that lasts a turn is cleared, and every piece gets its AP back."""
    position = state.position
    _test_victory(state, TURN_END)
    if state.winner != NOBODY:
        return
    put_out_fires(position)
    wander(state)
    if position.numbers.jams_clear:  # S46
        _clear_jams(position.marines)
    _refresh(position.marines)
    _refresh(position.swarm)
    _refresh(position.lurkers)
    state.cp = 0
    position.cp_spent = 0
    if state.turn >= position.numbers.turn_limit:
        state.finish(position.numbers.at_turn_limit, "turn-limit")
        return
    _count_survivors(state)
    state.turn += 1
    _begin_turn(state)


def _count_survivors(state: GameState) -> None:
    if state.tally is not None:
        state.count(state.slots.survivors + state.turn - 1, state.survivors())


def _close(state: GameState) -> None:
    state.position.decision = NONE
    _count_survivors(state)
    state.count(state.slots.jams + min(state.position.jams, MOST_JAMS_COUNTED), 1)
    if state.log is not None:
        result = ["the Marines win", "the Stealers win", "the game is a draw"][state.winner]
        reason = state.reason.replace("-", " ")
        tell(state, "end", f"{result}: {reason}", state.winner if state.winner <= STEALERS else EVERYONE, [])
