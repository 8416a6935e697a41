"""Setting up: the pieces as the scenario places them (S7)."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64

from engine.core.runtime.chance import Chance
from engine.core.runtime.tally import Tally
from engine.stealers.rules import blips
from engine.stealers.rules.board import LOCKED, LOCKED_EXIT, NONE
from engine.stealers.rules.interface import StealersState
from engine.stealers.rules.objects import give, relocate
from engine.stealers.rules.position import LOOSE, Object, Position
from engine.stealers.rules.tables import Tables
from engine.stealers.rules.turns import play_on


def _furnish(position: Position) -> None:
    tables = position.tables
    for door in tables.locked:
        position.cells[door] |= LOCKED
    for square in tables.locked_exits:
        position.cells[square] |= LOCKED_EXIT
    if len(tables.objects) > 0:
        position.objects = [Object(rules) for rules in tables.objects]
    for thing in position.objects:
        if thing.rules.carried:
            give(position, thing, position.piece_on(thing.rules.square))
        elif thing.rules.square != NONE:
            relocate(position, thing, LOOSE, thing.rules.square)


@final
class Opening:
    """Starts games. It holds the scenario's secrets, which the `tables` must not, since a seat shows those."""

    def __init__(self, tables: Tables, preset_values: list[int]) -> None:
        self.tables = tables
        self.preset_values = vec[i64](preset_values)
        self.no_occupants = vec[i32]([0] * len(tables.board.cells))

    def start(self, chance: Chance, logged: bool, tally: Tally | None) -> StealersState:
        tables = self.tables
        position = Position(tables, tables.board.cells[:], self.no_occupants[:])
        position.shut = vec[i64]([1 if entry.shut else 0 for entry in tables.entries])
        position.dead = vec[i64]([0] * (2 * len(tables.kinds)))
        position.exited = position.dead[:]
        position.blips_due = tables.numbers.starting_blips
        for held in tables.numbers.bag:
            position.in_bag += held
        state = StealersState(position, chance)
        state.log = [] if logged else None
        state.tally = tally
        state.bag = tables.numbers.bag[:]
        state.preset_values = self.preset_values
        tables.triggers.begin(state)
        for index in range(len(tables.recruits)):
            recruit = tables.recruits[index]
            piece = blips.new_recruit(state, recruit)
            piece.recruit = index
            if recruit.square != NONE:
                state.bring_on(piece, recruit.square)
            elif recruit.entry != NONE:
                blips.lurk(state, piece, recruit.entry, False)
            else:
                position.undeployed.append(piece)
        _furnish(position)
        play_on(state)
        return state
