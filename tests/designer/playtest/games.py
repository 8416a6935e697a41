"""Sessions of either game, played some way at random."""

from functools import cache
from random import Random

from designer.playtest.model.session import Session
from engine.core.recording import Recording
from engine.formats.native.scenario_file import load_scenario

SCENARIOS = ("stealers/first-contact", "intruder/halcyon-station")


_FATAL = {"self-destruct", "flame", "vent", "freeze", "arm"}


def any_move(state, luck):
    """Every verb is as likely as any other, but for those that would cut the game short."""
    legal = state.legal_texts()
    verb = luck.choice(sorted({move.split()[0] for move in legal} - _FATAL))
    return luck.choice([move for move in legal if move.split()[0] == verb])


def play_on(session, moves, luck):
    for _ in range(moves):
        if not session.state.is_over():
            session.play(any_move(session.state, luck))
    return session


@cache
def recorded(name, moves, seed=3):
    return play_on(Session(Recording(scenario=load_scenario(name), seed=seed)), moves, Random(1)).recording()


@cache
def until_dice(name):
    """A recording whose last move rolls dice."""
    for luck in map(Random, range(1, 20)):  # a whole game may pass without a roll
        session = play_on(Session(recorded(name, 0)), 5, luck)
        while not session.state.is_over():
            if any(event.dice for event in session.play(any_move(session.state, luck))):
                return session.recording()
    raise AssertionError("no dice were rolled")


def whole(state):
    """Everything about a state: what is there, what has happened and what chance has in store."""
    chance = state.clone().chance
    to_come = [chance.roll() for _ in range(20)], [chance.draws.bits() for _ in range(5)]
    return state.view(-1), state.turn, state.phase_name(), list(state.legal_moves()), list(state.log), to_come
