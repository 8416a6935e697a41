"""A rollout: one imagined game, played on by fixed policies."""

from mypy_extensions import i64

from engine.core.runtime.state import NOBODY, Bot, State


class CommonRandomNumbers:
    """Keeps the luck of one imagined game alike under every candidate, so that fewer rollouts tell them apart.

    Candidates roll different numbers of dice, so one seed is not enough. Each game overrides `apply` to draw from a
    stream that depends on what the roll is for, such as the second close combat of turn 3.
    """

    def apply(self, world: State, move: i64) -> None:
        world.apply(move)


def rollout(world: State, first: Bot, second: Bot, dice: CommonRandomNumbers, last_turn: i64) -> i64:
    """Let two seated bots play until the game ends or `last_turn` has passed. Returns the number of moves."""
    moves: i64 = 0
    while world.winner == NOBODY and world.turn <= last_turn:
        dice.apply(world, first.choose() if world.to_move() == 0 else second.choose())
        moves += 1
    return moves
