"""Games in which the instinct tries things out, and what it should make of them."""

import random
from functools import cache

import numpy as np

from engine.core.game import BotSpec
from engine.core.runtime.chance import Chance, derive
from engine.core.runtime.state import play_out
from engine.stealers.bots.mood import Mood
from engine.stealers.bots.schemes import SIEGE, Scheme
from engine.stealers.bots.siege.instinct import Instinct, Judge
from engine.stealers.bots.style import USUAL_SPREAD
from engine.stealers.rules.tables import MARINES, STEALERS
from engine.stealers.setup import StealersSetup
from tools.instinct import network
from tools.instinct.sieges import siege

HANDFUL = 24  # games that one worker plays with the same weights
FOR_A_WHOLE_SQUAD = 0.2  # the reward for Marines killed, beside 1 for a win


@cache
def table_for(seed):
    setup = StealersSetup(siege(seed))
    return setup, setup.bot(MARINES, BotSpec()), setup.bot(STEALERS, BotSpec())


def play(board_seed, instinct, seed):
    """The journal of a game, whether the Stealers won it, and the share of the Marines who died."""
    setup, marines, stealers = table_for(board_seed)
    state = setup.start(Chance(seed))
    squad = len(state.position.marines) + len(state.position.undeployed)
    scheme = Scheme(derive(seed, STEALERS), USUAL_SPREAD)
    scheme.posture, scheme.waywardness = SIEGE, 100
    judge = stealers.judge = Judge(instinct)
    judge.keeps_journal = True
    marines.sit(state.seat(MARINES), derive(seed, MARINES))
    stealers.adopt(state.seat(STEALERS), scheme, Mood())
    play_out(state, marines, stealers)
    stealers.judge, stealers.stealers = Judge(instinct), None  # lets go of the journal
    return np.array(memoryview(judge.journal)), state.winner == STEALERS, 1 - len(state.position.marines) / squad


def practise(net, boards, foresight, seed):
    rng, instinct = random.Random(seed), Instinct(network.in_whole_numbers(net))
    gains = {name: np.zeros_like(part) for name, part in net.items()}
    wins = entropy = 0
    for _ in range(HANDFUL):
        board = rng.randrange(len(boards))
        journal, won, dead = play(boards[board], instinct, rng.getrandbits(48))
        wins += won
        if len(journal):
            reward = won + FOR_A_WHOLE_SQUAD * dead
            entropy += network.add_gradients(gains, net, network.Decisions(journal), board, reward, foresight)
    return gains, np.array([wins, entropy]) / HANDFUL
