"""Seeded games between named bots."""

from engine.analysis.running.trial import Table, Trial
from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance, bot_seed
from engine.core.runtime.state import play_out
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.schemes import Scheme
from engine.stealers.game import GAME

MARINES, STEALERS = 0, 1
BOTS = ("random", "standard", "expert@8")


def table(scenario, marines="standard", stealers="standard"):
    return Table(Trial(scenario, (BotSpec.parse(marines), BotSpec.parse(stealers))))


def summary(scenario, games, marines="standard", stealers="standard"):
    return table(scenario, marines, stealers).play(range(games), tallied=False).summary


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


def seated(setup, seed, **traits):
    """A game between standard Marines and Stealers who keep to one scheme."""
    state, scheme = setup.start(Chance(seed)), Scheme(seed, 20)
    for name, value in traits.items():
        setattr(scheme, name, value)
    bots = [setup.bot(side, BotSpec()) for side in (MARINES, STEALERS)]
    bots[MARINES].sit(state.seat(MARINES), seed + 1000)
    bots[STEALERS].adopt(state.seat(STEALERS), scheme, Mood())
    return state, bots


def stealers_moves(state, bots):
    """Each with its turn. A batch makes a bot's moves unchecked, so each is checked here."""
    while not state.is_over():
        side = state.to_move()
        text = state.move_text(bots[side].choose())
        if side == STEALERS:
            yield state.turn, text
        state.play(text)


def wins(scenario, games, **traits):
    setup, won = GAME.prepare(scenario), 0
    for seed in range(games):
        state, bots = seated(setup, seed, **traits)
        play_out(state, *bots)
        won += state.winner == STEALERS
    return won / games
