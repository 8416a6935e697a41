"""A position together with its secrets and its dice: what the rules act on."""

from typing import cast

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Chance
from engine.core.runtime.state import State
from engine.stealers.rules.dice import NO_DICE, with_die
from engine.stealers.rules.position import Piece, Position, Stowed
from engine.stealers.rules.tables import Kind


class GameState(State):
    def __init__(self, position: Position, chance: Chance) -> None:
        super().__init__(chance)
        self.position = position
        self.slots = position.tables.slots
        self.cp: i64 = 0  # the Marines' secret
        # The Stealers' secrets: each piece's value, the bag, and the values of blips that found no room (S14).
        self.values = vec[i64]()
        self.bag = vec[i64]()
        self.lost_values = vec[i64]()
        # By `Recruit.number`: a blip's value as the scenario gives it, or `NONE`. Games share it: never change it.
        self.preset_values = vec[i64]()
        self.unlogged_dice = vec[i64]()

    def survivors(self) -> i64:
        return len(self.position.marines) + self.position.marines_exited()

    def new_piece(self, kind: Kind) -> Piece:
        piece = Piece(len(self.position.pieces), kind)
        second = kind.second_weapon
        if second is not None:
            piece.stowed = Stowed(second, second.ammo, 0, second.reloads, False)
        self.position.pieces.append(piece)
        self.values = append(self.values, 1)
        return piece

    def bring_on(self, piece: Piece, square: i64) -> None:
        """The piece joins its side's force on the board."""
        self.position.put(piece, square)
        self.position.force_of(piece.side).append(piece)
        self.count(self.slots.traffic + square, 1)

    def roll(self, dice: i64) -> i64:
        """Read the result with the functions of `dice`."""
        roll = NO_DICE
        for _ in range(dice):
            die = self.chance.roll()
            roll = with_die(roll, die)
            if self.log is not None:
                self.unlogged_dice = append(self.unlogged_dice, die)
        return roll


def game_of(state: State) -> GameState:
    """For conditions and effects, which are handed any game's state."""
    return cast(GameState, state)
