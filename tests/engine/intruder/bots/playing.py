"""Seats a bot and follows its game."""

from collections import Counter

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance, bot_seed, derive
from engine.core.runtime.state import play_out
from engine.intruder.game import GAME
from engine.intruder.scenario.templates import ClearShip, KillNone, LoseNoMore, Stage, TakeItAlive


def seated(setup, name, seed, bot=None):
    state = setup.start(Chance(derive(1, seed)))
    bot = bot or setup.bot(0, BotSpec.parse(name))
    bot.sit(state.seat(0), bot_seed(seed, 0))
    return state, bot


def moves_of(state, bot):
    """Plays to the end. A batch makes a bot's moves unchecked, so each is checked here."""
    made = []
    while not state.is_over():
        move = bot.choose()
        assert move in state.legal_moves(), state.move_text(move)
        made.append(state.move_text(move))
        state.apply(move)
    return made


def verbs(scenario, name, games):
    setup = GAME.prepare(scenario)
    return Counter(move.split()[0] for seed in range(games) for move in moves_of(*seated(setup, name, seed)))


def shares(scenario, name, games):
    """Of each reason for which a game ended, and of the games `won`."""
    setup = GAME.prepare(scenario)
    bot = setup.bot(0, BotSpec.parse(name))
    found = Counter()
    for seed in range(games):
        state, _ = seated(setup, name, seed, bot)
        play_out(state, bot, bot)
        found[state.reason] += 1 / games
        found["won"] += (state.winner == 0) / games
    return found


def with_template(scenario, id):
    fields = {
        "take-it-alive": {"stages": (Stage(steps=(TakeItAlive(),)),), "throughout": (KillNone(),)},
        "beat-the-clock": {"stages": (Stage(steps=(ClearShip(by_turn=15),)),)},
        "lose-no-more": {"throughout": (LoseNoMore(),)},
    }
    return scenario.replace(**fields[id])
