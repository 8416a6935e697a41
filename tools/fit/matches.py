"""Games between `standard` bots with given weights, on generated scenarios. Bundled scenarios are never played."""

import importlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Protocol, cast

from engine.core.preferences import Shortcuts
from engine.core.runtime.chance import Chance, bot_seed, derive
from engine.core.runtime.state import DRAW, Bot, State
from engine.core.runtime.triggers import UNBOUNDED
from engine.core.search.rollout import CommonRandomNumbers, rollout
from engine.games import game_named

Weights = Mapping[str, int]


class Fittable(Protocol):
    """What a game's `Setup` must offer."""

    def start(self, chance: Chance) -> State: ...

    def standard_bot(self, side: int, weights: Weights) -> Bot: ...

    def common_dice(self, seed: int) -> CommonRandomNumbers: ...


@cache
def training_setup(game_id: str, number: int) -> Fittable:
    scenario = importlib.import_module(f"engine.{game_id}.generate.training").training_scenario(number)
    return cast(Fittable, game_named(game_id).prepare(scenario, Shortcuts(is_rough=True)))


@dataclass(frozen=True)
class Match:
    """Each of `players` meets the same rival in the same games (common random numbers). A solitaire game has none."""

    game_id: str
    side: int
    players: Sequence[Weights]
    rival: Weights | None
    scenario: int
    seed: int
    games: int
    draw_score: float


def scores_of(match: Match, player: Bot) -> Iterator[float]:
    """In each game, where a win is 1."""
    setup = training_setup(match.game_id, match.scenario)
    seated = {match.side: player}
    if match.rival is not None:
        seated[1 - match.side] = setup.standard_bot(1 - match.side, match.rival)
    for game in range(match.games):
        seed = derive(match.seed, game)
        state = setup.start(Chance(seed))
        for side, bot in seated.items():
            bot.sit(state.seat(side), bot_seed(seed, side))
        rollout(state, seated.get(0, player), seated.get(1, player), setup.common_dice(seed), UNBOUNDED)
        yield 1 if state.winner == match.side else match.draw_score if state.winner == DRAW else 0


def play(match: Match) -> list[float]:
    """Each player's mean score."""
    setup = training_setup(match.game_id, match.scenario)
    return [fmean(scores_of(match, setup.standard_bot(match.side, weights))) for weights in match.players]
