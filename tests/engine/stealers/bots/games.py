"""Seeded games between named bots."""

from engine.analysis.running.trial import PreparedTrial, Trial
from engine.core.game import BotSpec
from engine.core.preferences import NO_SHORTCUTS
from engine.core.runtime.chance import Chance, bot_seed
from engine.stealers.game import GAME

MARINES, STEALERS = 0, 1
BOTS = ("random", "standard", "expert@8")


def table(scenario, marines="standard", stealers="standard", shortcuts=NO_SHORTCUTS):
    return PreparedTrial(Trial(scenario, (BotSpec.parse(marines), BotSpec.parse(stealers)), shortcuts=shortcuts))


def summary(scenario, games, marines="standard", stealers="standard", shortcuts=NO_SHORTCUTS):
    return table(scenario, marines, stealers, shortcuts).play(range(games), tallied=False).summary


def facing(side, bot, opponent="standard"):
    """The two sides' bots, in order."""
    return (bot, opponent) if side == MARINES else (opponent, bot)


def decisions(scenario, names, seeds):
    """The state at each decision of these games, and the move that is then made."""
    setup = GAME.prepare(scenario)
    bots = [setup.bot(side, BotSpec.parse(name)) for side, name in enumerate(names)]
    for seed in seeds:
        state = setup.start(Chance(seed))
        for side, bot in enumerate(bots):
            bot.sit(state.seat(side), bot_seed(seed, side))
        while not state.is_over():
            move = bots[state.to_move()].choose()
            yield state, move
            state.apply(move)


def written(scenario, names, seeds):
    return [state.move_text(move) for state, move in decisions(scenario, names, seeds)]
