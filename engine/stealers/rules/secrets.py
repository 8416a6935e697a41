"""Dealing again what one side cannot know (S7, S13, S43)."""

from mypy_extensions import i64

from engine.stealers.rules.ambush import draw_ambush_value
from engine.stealers.rules.blips import value_from_full_bag
from engine.stealers.rules.board import NONE
from engine.stealers.rules.position import SET_UP, TO_REINFORCE
from engine.stealers.rules.state import GameState


def redraw_command_points(state: GameState) -> None:
    """The Stealers know only that the draw was at least what has been spent."""
    position = state.position
    if position.phase != SET_UP:
        least = max(position.numbers.fewest_cp, position.cp_spent - position.extra_cp)
        state.cp = state.chance.between(least, position.numbers.most_cp) + position.extra_cp - position.cp_spent


def _take_from_bag(state: GameState) -> i64:
    value = state.chance.weighted(state.bag)
    state.bag[value] -= 1
    return value


def _fresh_value(state: GameState, is_ambush: bool) -> i64:
    return draw_ambush_value(state) if is_ambush else value_from_full_bag(state)


def redraw_blips(state: GameState) -> None:
    """All blips that the Marines have not seen go back into the bag, and are drawn again. So are the preset ones."""
    position = state.position
    unseen = [piece for piece in position.swarm + position.lurkers if piece.is_blip]
    if position.decision == TO_REINFORCE:
        unseen.append(position.pieces[position.subject])
    for blip in unseen:
        if blip.from_bag:
            state.bag[state.values[blip.number]] += 1
    for value in state.lost_values:
        state.bag[value] += 1
    for blip in unseen:
        state.values[blip.number] = _take_from_bag(state) if blip.from_bag else _fresh_value(state, blip.kind.is_ambush)
    for index in range(len(state.lost_values)):
        state.lost_values[index] = _take_from_bag(state)
    state.preset_values = state.preset_values[:]
    for index in range(len(state.preset_values)):
        if state.preset_values[index] != NONE:
            state.preset_values[index] = _fresh_value(state, position.tables.recruited[index].is_ambush)
